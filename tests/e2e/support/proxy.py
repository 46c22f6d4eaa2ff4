"""A real nginx on loopback, with TLS and the manual's own settings, in front of a server."""

import http.client
import json
import os
import re
import shutil
import socket
import ssl

from contest import eventually
from farm import Process
from harness import PATIENCE_SECONDS, ROOT

NGINX = shutil.which("nginx", path=os.environ["PATH"] + ":/usr/sbin")
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class Proxy:
    def __init__(self, folder, tls):
        self.folder, self.tls, self.process = folder, tls, None
        # Held until nginx has it too, so that no other test is given the port.
        self.holder = socket.socket()
        self.holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self.holder.bind(("127.0.0.1", 0))
        self.port = self.holder.getsockname()[1]
        self.url = f"https://localhost:{self.port}"

    def start(self, contest):
        page = (ROOT / "docs" / "contest.md").read_text()
        server = re.search(r"^```nginx\n(.*?)^```", page, re.M | re.S)[1]
        for old, new in {
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "/etc/ssl/koth.pem": self.tls["certificate"],
            "/etc/ssl/koth.key": self.tls["key"],
            "http://127.0.0.1:1980": contest.site,
        }.items():
            assert old in server
            server = server.replace(old, new)
        paths = "".join(f"{kind}_temp_path {self.folder};" for kind in TEMPORARY)
        settings = self.folder / "nginx.conf"
        settings.write_text(
            f"daemon off; master_process off; pid {self.folder}/pid; events {{}}"
            f"http {{ access_log off; {paths} {server} }}"
        )
        self.process = Process(self.folder / "nginx", [NGINX, "-e", "stderr", "-c", settings])
        eventually(lambda: (self.folder / "pid").exists() or self.process.process.poll())
        assert self.process.process.poll() is None, self.process.log
        return self

    def close(self):
        self.holder.close()
        if self.process:
            self.process.kill()

    def fetch(self, path, body=None, source="127.0.0.1", **headers):
        """The response, not yet read. `source` is the client's own address."""
        connection = http.client.HTTPSConnection(
            "localhost",
            self.port,
            timeout=PATIENCE_SECONDS,
            source_address=(source, 0),
            context=ssl.create_default_context(cafile=self.tls["certificate"]),
        )
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        method, text = ("GET", None) if body is None else ("POST", json.dumps(body))
        connection.request(method, path, text, {"Connection": "close", **headers})
        return connection.getresponse()

    def ask(self, op, body, **more):
        """As the site's page does."""
        with self.fetch(f"/api/v1/{op}", body, Origin=self.url, **more) as response:
            return json.load(response)
