"""A stand-in for a router, on loopback. It keeps a table of ports, and forwards nothing."""

import re
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

OUTER = "192.88.99.1"  # counts as public. It is only ever text: nothing has it, or connects to it
_KIND = "urn:schemas-upnp-org:device:InternetGatewayDevice:1"
_SERVICE = "urn:schemas-upnp-org:service:WANIPConnection:1"
_NAMING = {"RemoteHost": "string", "ExternalPort": "ui2", "Protocol": "string"}
_MAPPING = _NAMING | {
    "InternalPort": "ui2",
    "InternalClient": "string",
    "Enabled": "boolean",
    "PortMappingDescription": "string",
    "LeaseDuration": "ui4",
}
_LEADS_TO = {"InternalPort": "ui2", "InternalClient": "string"}
_ACTIONS = {
    "GetExternalIPAddress": {"out": {"ExternalIPAddress": "string"}},
    "GetSpecificPortMappingEntry": {"in": _NAMING, "out": _LEADS_TO},
    "AddPortMapping": {"in": _MAPPING},
    "DeletePortMapping": {"in": _NAMING},
}
_DEVICE = f"""<root xmlns="urn:schemas-upnp-org:device-1-0"><device>
<deviceType>{_KIND}</deviceType><UDN>uuid:1</UDN><serviceList><service>
<serviceType>{_SERVICE}</serviceType><serviceId>urn:upnp-org:serviceId:WANIPConn1</serviceId>
<SCPDURL>/service</SCPDURL><controlURL>/control</controlURL><eventSubURL>/events</eventSubURL>
</service></serviceList></device></root>"""


def _description():
    actions, variables = "", {}
    for action, directions in _ACTIONS.items():
        variables |= directions.get("in", {}) | directions.get("out", {})
        listed = "".join(
            f"<argument><name>New{name}</name><direction>{direction}</direction>"
            f"<relatedStateVariable>{name}</relatedStateVariable></argument>"
            for direction, arguments in directions.items()
            for name in arguments
        )
        actions += f"<action><name>{action}</name><argumentList>{listed}</argumentList></action>"
    table = "".join(
        f'<stateVariable sendEvents="no"><name>{n}</name><dataType>{t}</dataType></stateVariable>'
        for n, t in variables.items()
    )
    return (
        f'<scpd xmlns="urn:schemas-upnp-org:service-1-0"><actionList>{actions}</actionList>'
        f"<serviceStateTable>{table}</serviceStateTable></scpd>"
    )


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._answer(200, _description() if self.path == "/service" else self.server.device)

    def do_POST(self):
        action = self.headers["SOAPAction"].strip('"').rpartition("#")[2]
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        fields = dict(re.findall(r"<New(\w+)>(.*?)</", body))
        error = self.server.carry_out(action, fields)
        known = self.server.ports.get(int(fields.get("ExternalPort", 0)), {})
        known = known | {"ExternalIPAddress": self.server.outer}
        asked = () if error else _ACTIONS[action].get("out", ())
        values = "".join(f"<New{name}>{known[name]}</New{name}>" for name in asked)
        inside = (
            '<s:Fault><detail><UPnPError xmlns="urn:schemas-upnp-org:control-1-0">'
            f"<errorCode>{error}</errorCode></UPnPError></detail></s:Fault>"
            if error
            else f'<u:{action}Response xmlns:u="{_SERVICE}">{values}</u:{action}Response>'
        )
        envelope = '<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/">'
        self._answer(500 if error else 200, f"{envelope}<s:Body>{inside}</s:Body></s:Envelope>")

    def _answer(self, status, text):
        self.send_response(status)
        self.send_header("Content-Length", str(len(text)))
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


class Gateway(ThreadingHTTPServer):
    def __init__(self, refuses=lambda fields: 0, outer=OUTER, device=_DEVICE, says="127.0.0.1"):
        """`refuses` gives the error, if any, for a mapping. `says` is where it claims to be."""
        super().__init__(("127.0.0.1", 0), _Handler)
        self.refuses, self.outer, self.device, self._says = refuses, outer, device, says
        self.ports, self.asked = {}, 0
        self.tells = True  # where a port leads
        self._ears = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._ears.bind(("", 1900))
        group = socket.inet_aton("239.255.255.250") + socket.inet_aton("127.0.0.1")
        self._ears.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, group)
        for work in (self.serve_forever, self._answer_searches):
            threading.Thread(target=work, daemon=True).start()

    def _answer_searches(self):
        location = f"LOCATION: http://{self._says}:{self.server_port}/"
        answer = f"HTTP/1.1 200 OK\r\nST: {_KIND}\r\nUSN: uuid:1::{_KIND}\r\n{location}\r\n\r\n"
        with suppress(OSError):
            while True:
                self._ears.sendto(answer.encode(), self._ears.recvfrom(2000)[1])

    def carry_out(self, action, fields):
        if action == "DeletePortMapping":
            del self.ports[int(fields["ExternalPort"])]
        elif action == "GetSpecificPortMappingEntry":
            return 0 if self.tells and int(fields["ExternalPort"]) in self.ports else 714
        elif action == "AddPortMapping":
            self.asked += 1
            if error := self.refuses(fields):
                return error
            self.ports[int(fields["ExternalPort"])] = fields
        return 0
