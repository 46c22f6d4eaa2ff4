"""What the benchmarks share: the program, a server on loopback, and reading /proc."""

import contextlib
import json
import os
import re
import socket
import sqlite3
import subprocess
import time
import urllib.request
from pathlib import Path
from typing import Any, Iterable, Iterator

ROOT = Path(__file__).resolve().parents[2]
KOTH = ROOT / "build" / "koth"
CLASSIC = sorted((ROOT / "bots" / "spacewar" / "classic").glob("*.lua"))
PATIENCE_SECONDS = 1800

# One run's figures, each by its label.
Figures = dict[str, float]

FIRST_START = """set -e
folder=$(mktemp -d)
"$0" serve --data "$folder/data" --tcp 127.0.0.1:0 --http 127.0.0.1:0 2>"$folder/log" &
trap 'kill $! && wait; rm -r "$folder"' EXIT
until grep -qs listening "$folder/log"; do kill -0 $! && sleep 0.02 || exit; done
"$0" status --wait --server "$(sed -n 's/.*listening tcp=\\([^ ]*\\).*/\\1/p' "$folder/log")"
"""


def first_start(program: Path) -> list[str]:
    """A command that starts a new server as it comes, and stops it at its first leaderboards."""
    return ["sh", "-c", FIRST_START, str(program)]


def games_of(program: Path) -> list[str]:
    version = subprocess.check_output([program, "--version"], text=True)
    return re.findall(r"^(\w+) rules ", version, re.M)


def resident_mib(pid: int) -> float:
    """The most that the process has ever had resident."""
    found = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    assert found
    return int(found[1]) / 1024


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@contextlib.contextmanager
def running(
    words: list[str], log: Path, ready: str, **environment: str
) -> Iterator[tuple["subprocess.Popen[bytes]", re.Match[str]]]:
    """A process, once its log matches `ready`, and that match."""
    with log.open("w") as errors:
        process = subprocess.Popen(words, stderr=errors, env={**os.environ, **environment})
    try:
        while not (found := re.search(ready, log.read_text())):
            assert process.poll() is None, log.read_text()
            time.sleep(0.01)
        yield process, found
    finally:
        process.terminate()
        process.wait()


class Server:
    """`koth serve` with no house bots, from entering a `with` block to leaving it."""

    def __init__(
        self, folder: Path, environment: dict[str, str] | None = None, /, **config: Any
    ) -> None:
        self.folder = folder
        self.environment = environment or {}
        self.database = folder / "data" / "koth.db"
        self.config = {
            "data": "data",
            "tcp": "127.0.0.1:0",
            "http": "127.0.0.1:0",
            "house_bots": False,
            "schedule": {"nightly": False},
            "quotas": {"bots_per_account": 1000, "submissions_per_hour": 10000},
            **config,
        }

    def __enter__(self) -> "Server":
        settings = self.folder / "koth.json"
        settings.write_text(json.dumps(self.config))
        words = [str(KOTH), "serve", "--config", str(settings)]
        self.stack = contextlib.ExitStack()
        self.process, found = self.stack.enter_context(
            running(
                words,
                self.folder / "log",
                r"listening tcp=\S+:(\d+) http=(\S+) ",
                **self.environment,
            )
        )
        self.tcp, self.site = ("127.0.0.1", int(found[1])), found[2]
        self.token = (self.folder / "data" / "admin.token").read_text().strip()
        self.socket = self.connect()
        self.replies = self.socket.makefile("rb")
        return self

    def __exit__(self, *exception: object) -> None:
        self.replies.close()
        self.socket.close()
        self.stack.close()

    def connect(self) -> socket.socket:
        return socket.create_connection(self.tcp)

    def ask(self, op: str, **fields: Any) -> Any:
        request = {"op": op, "token": self.token, "game": "spacewar", **fields}
        self.socket.sendall(json.dumps(request).encode() + b"\n")
        reply = json.loads(self.replies.readline())
        assert reply["ok"], reply
        return reply

    def get(self, path: str) -> bytes:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(self.site + path) as response:
            return bytes(response.read())

    def metric(self, name: str) -> float:
        found = re.search(rf"^koth_{name} (\S+)", self.get("/metrics").decode(), re.M)
        assert found
        return float(found[1])

    def settle(self, pause: float = 0.02) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (status := self.ask("status"))["running"] or status["provisional"]:
            assert time.monotonic() < deadline
            time.sleep(pause)

    def workers(self) -> list[int]:
        pid = self.process.pid
        return [
            int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        ]


def enter_quietly(folder: Path, bots: Iterable[tuple[str, str]]) -> None:
    """Enters bots by name and source, and spares the wait for their provisional matches."""
    with Server(folder, jobs=0) as server:
        for name, source in bots:
            server.ask("submit", name=name, source=source)
    with contextlib.closing(sqlite3.connect(server.database)) as database, database:
        database.execute("UPDATE events SET state = 'cancelled'")
