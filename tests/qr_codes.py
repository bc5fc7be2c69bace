"""Reading a QR code off a picture, as a phone's camera would."""

import subprocess

from tests.support import require


def scanned(picture):
    require("zbarimg")
    command = ["zbarimg", "--quiet", "--raw", "--nodbus", "-Sdisable", "-Sqrcode.enable", picture]
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()
