"""Self-signed certificates for made-up names."""

import os
import subprocess
import sys

import pytest

from tests.support import require


def certificate(folder, names, common_name="test"):
    """One file with the key and then the certificate. `names` is as `DNS:a.test,IP:10.0.0.5`."""
    require("openssl")
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -out - -keyout -"
    command = ["openssl", *request.split(), "-config", os.devnull, "-subj", f"/CN={common_name}"]
    command += ["-addext", f"subjectAltName={names}"] if names else []
    path = folder / f"{common_name}.pem"
    path.write_bytes(subprocess.run(command, check=True, capture_output=True).stdout)
    return path


def trust(path, monkeypatch):
    if sys.platform != "linux":
        pytest.skip("only on Linux can a test add to the system's root certificates")
    monkeypatch.setenv("SSL_CERT_FILE", str(path))
