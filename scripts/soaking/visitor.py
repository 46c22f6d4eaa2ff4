"""A well-behaved client of both ports, which never waits for ever."""

import contextlib
import http.client
import json
import random
import re
import socket
import time
from typing import Any, Callable, Iterator
from urllib.parse import urlsplit

from rig import Server

PATIENCE_SECONDS = 120


def wait_until(holds: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not holds():
        assert time.monotonic() < deadline, f"waited in vain until {what}"
        time.sleep(0.05)


def line_of(op: str, **fields: Any) -> bytes:
    return json.dumps({"op": op, **fields}).encode() + b"\n"


class Visitor:
    def __init__(self, server: Server) -> None:
        self.server = server
        self.tcp = server.tcp
        self.http = (server.tcp[0], urlsplit(server.site).port or 0)

    def connect(self, address: tuple[str, int]) -> socket.socket:
        return socket.create_connection(address, PATIENCE_SECONDS)

    @contextlib.contextmanager
    def request(self, path: str, body: str | None = None, **headers: str) -> Iterator[Any]:
        connection = http.client.HTTPConnection(*self.http, timeout=PATIENCE_SECONDS)
        with contextlib.closing(connection):
            connection.request("GET" if body is None else "POST", path, body, headers)
            with connection.getresponse() as response:
                yield response

    def get(self, path: str, **headers: str) -> bytes:
        with self.request(path, None, **headers) as response:
            assert response.status == 200, f"{path}: {response.status} {response.read()}"
            return bytes(response.read())

    def ask(self, op: str, **fields: Any) -> Any:
        """The reply, from either port."""
        if random.random() < 0.5:
            with self.connect(self.tcp) as line, line.makefile("rb") as replies:
                line.sendall(line_of(op, **fields))
                return json.loads(replies.readline())
        headers = {"Authorization": f"Bearer {fields.pop('token')}"} if "token" in fields else {}
        with self.request(f"/api/v1/{op}", json.dumps(fields), **headers) as response:
            return json.load(response)

    def ok(self, op: str, **fields: Any) -> Any:
        reply = self.ask(op, **fields)
        assert reply["ok"], f"{op}: {reply}"
        return reply

    def open_game(self, game: str, opponent: str) -> str | None:
        """A live game's id, or None if its worker was killed as it started."""
        reply = self.ask("play", game=game, opponent=opponent)
        assert reply["ok"] or "worker has gone" in reply["error"]["message"], reply
        return str(reply["live"]) if reply["ok"] else None

    def all_matches(self, **fields: Any) -> Iterator[Any]:
        cursor = 0
        while cursor is not None:
            page = self.ok("matches", cursor=cursor, limit=500, **fields)
            yield from page["matches"]
            cursor = page["cursor"]

    def total(self, metric: str, **labels: str) -> int:
        """The sum of a metric's rows that have these labels."""
        rows = re.findall(rf"^koth_{metric}({{.*}})? (\d+)$", self.get("/metrics").decode(), re.M)
        assert rows, f"there is no metric {metric}"
        wanted = [f'{name}="{value}"' for name, value in labels.items()]
        return sum(int(count) for have, count in rows if all(each in have for each in wanted))

    def settle(self) -> None:
        def is_idle() -> bool:
            status = self.ok("status")
            return not (status["running"] or status["provisional"] or status["submissions"])

        wait_until(is_idle, "nothing was being played")
