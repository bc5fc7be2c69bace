"""A real nginx with TLS, set up as the hosting page has it."""

import re
import subprocess
from contextlib import contextmanager

from tests.browser import LAN_NAME
from tests.certificates import certificate, trust
from tests.e2e.processes import free_port, wait_for
from tests.support import ROOT, require


@contextmanager
def two_servers_behind_nginx(processes, folder, monkeypatch, changes=(), path=""):
    """Yields its port. `changes` are made to the page's configuration. The data is in k and m."""
    require("nginx")
    page = (ROOT / "docs" / "technical" / "hosting.md").read_text("utf-8")
    site = re.search(r"```nginx\n(.*?)```", page, re.S)[1]
    port, pem = free_port(), certificate(folder, f"IP:127.0.0.1,DNS:{LAN_NAME}")
    flags = ("--behind-proxy", "--public-url", f"https://{LAN_NAME}:{port}{path}")
    for example, real in {
        ":8811": ":" + processes.server("--node", "K", *flags, data=folder / "k").port,
        ":8812": ":" + processes.server("--node", "M", *flags, data=folder / "m").port,
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl/club/fullchain.pem": pem,
        "/etc/ssl/club/privkey.pem": pem,
        **dict(changes),
    }.items():
        assert example in site
        site = site.replace(example, str(real))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    folders, config = "".join(f"{kind}_temp_path {kind};" for kind in kinds), folder / "nginx.conf"
    config.write_text(
        f"daemon off; pid pid; events {{}} http {{ access_log access; {folders} {site} }}"
    )
    trust(pem, monkeypatch)
    with subprocess.Popen(["nginx", "-p", folder, "-c", config, "-e", "errors"]) as nginx:
        try:
            wait_for((folder / "pid").exists, "nginx")
            yield port
        finally:
            nginx.terminate()
