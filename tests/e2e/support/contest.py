"""A real server on loopback, and clients for its two ports."""

import contextlib
import http.client
import json
import os
import re
import signal
import socket
import sqlite3
import subprocess
import time

from harness import KOTH, PATIENCE_SECONDS, assert_no_sanitizer_report, command_line, koth

IDLE = "function getActions() return {} end\n"
# Every fourth jump destroys the ship. It still draws with SPINNER once in 30,000 matches, and a
# server's seeds are fresh, so a test that counts wins there takes LOSER.
JUMPER = 'function getActions() return {"hyperspace"} end\n'
SPINNER = 'function getActions() return {"turn right", "fire engine"} end\n'


def quitter(step):
    """A bot that forfeits at this step, by making too long a string. A trial has 100 steps."""
    offence = "string.rep('x', 1 << 21)"
    return f"local n = 0 function getActions() n = n + 1 if n == {step} then {offence} end end"


LOSER = quitter(2900)


def eventually(look, pause=0.02):
    """The first true value that `look` gives."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (seen := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause)
    return seen


class Line:
    """One TCP connection."""

    def __init__(self, address, wrap=lambda plain: plain):
        self.socket = wrap(socket.create_connection(address, timeout=PATIENCE_SECONDS))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.file = self.socket.makefile("rb")

    def send(self, data):
        self.socket.sendall(data)

    def read(self):
        """The next reply, or None at the end."""
        line = self.file.readline()
        return json.loads(line) if line else None

    def tell(self, op, **fields):
        self.send(json.dumps({"op": op, **fields}).encode() + b"\n")

    def ask(self, op, **fields):
        self.tell(op, **fields)
        return self.read()

    def close(self):
        self.file.close()
        self.socket.close()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()


class Contest:
    """`koth serve` on ports of its own. `config` is laid over quick defaults."""

    def __init__(self, folder, *flags, program=KOTH, **config):
        self.program = program
        self.folder = folder
        self.data = folder / "data"
        self.flags = flags
        self.config = {
            "house_bots": False,
            "jobs": 2,
            "schedule": {"nightly": False},
            **config,
            "games": {"spacewar": {"games": 2}, "pacman": {"games": 1}, **config.get("games", {})},
        }
        self.process = None
        self.wrap = lambda plain: plain
        self.token = ""  # for settle and leaderboard, in a contest for members

    def start(self, **popen):
        self.folder.mkdir(parents=True, exist_ok=True)
        (self.folder / "koth.json").write_text(json.dumps(self.config))
        ports = ["--tcp", "127.0.0.1:0", "--http", "127.0.0.1:0"]
        words = ["serve", "--config", self.folder / "koth.json", "--data", self.data, *ports]
        with open(self.folder / "log", "wb") as log:
            command = command_line(*words, *self.flags, program=self.program)
            self.process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=log, **popen)
        listening = re.compile(r"listening tcp=(\S+:(\d+)) http=(\S+:(\d+))")
        eventually(lambda: listening.search(self.log) or self.process.poll() is not None)
        found = listening.search(self.log)
        assert found, self.log
        self.server, self.site = found[1], found[3]
        self.tcp, self.http = ("127.0.0.1", int(found[2])), ("127.0.0.1", int(found[4]))
        self.admin = (self.data / "admin.token").read_text().strip()
        return self

    def stop(self, how=signal.SIGTERM):
        process, self.process = self.process, None
        if process:
            process.send_signal(how)
            status = process.wait(PATIENCE_SECONDS)
            assert_no_sanitizer_report(self.log)
            assert status == (-how if how == signal.SIGKILL else 0), self.log

    def restart(self, how=signal.SIGTERM, **config):
        self.stop(how)
        self.config.update(config)
        return self.start()

    def start_a_night(self, **config):
        """Restarts as if the last nightly run had been long ago."""
        self.stop()
        with contextlib.closing(sqlite3.connect(self.data / "koth.db")) as database, database:
            database.execute("INSERT OR REPLACE INTO facts VALUES ('last_night', 20200101)")
        return self.restart(schedule={"nightly": True}, **config)

    def miss_a_night(self, **config):
        self.start_a_night(**config).settle()

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def workers(self):
        return workers_of(self.process.pid)

    def connect(self):
        return Line(self.tcp, self.wrap)

    def ask(self, op, **fields):
        with self.connect() as line:
            return line.ask(op, **fields)

    def ok(self, op, **fields):
        reply = self.ask(op, **fields)
        assert reply["ok"], reply
        return reply

    def refusal(self, op, **fields):
        reply = self.ask(op, **fields)
        assert not reply["ok"], reply
        return reply["error"]

    @contextlib.contextmanager
    def stream(self, path, body=None, method=None, **headers):
        """The response, not yet read. A header's name takes _ for -."""
        connection = http.client.HTTPConnection(*self.http, timeout=PATIENCE_SECONDS)
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        if isinstance(body, dict):
            body = json.dumps(body)
        with contextlib.closing(connection):
            connection.request(method or ("GET" if body is None else "POST"), path, body, headers)
            yield connection.getresponse()

    def fetch(self, *args, **more):
        """The same, with its content as `.body`."""
        with self.stream(*args, **more) as response:
            response.body = response.read()
        return response

    def metric(self, name):
        text = self.fetch("/metrics").body.decode()
        return float(re.search(rf"^koth_{re.escape(name)} (\S+)$", text, re.M)[1])

    def client(self, *args, env=None, **options):
        return koth(*args, env={"KOTH_SERVER": self.server, **(env or {})}, **options)

    def register(self, name):
        return self.ok("register", name=name)["token"]

    def submit(self, token, name, source, game="spacewar"):
        return self.ok("submit", token=token, game=game, name=name, source=source)

    def settle(self):
        """Waits until nothing is being played."""

        def is_idle():
            status = self.ok("status", token=self.token)
            return not any(status[key] for key in ("running", "provisional", "submissions", "due"))

        eventually(is_idle)

    def leaderboard(self, game="spacewar", **fields):
        return self.ok("leaderboard", token=self.token, game=game, **fields)["leaderboard"]

    def run(self, game="spacewar", **fields):
        """Plays a tournament to its end, and gives its leaderboard."""
        number = self.ok("run", token=self.admin, game=game)["tournament"]
        self.settle()
        return self.leaderboard(game, tournament=number, **fields)

    def all_matches(self, game="spacewar", **fields):
        cursor = 0
        while cursor is not None:
            page = self.ok("matches", game=game, cursor=cursor, **fields)
            yield from page["matches"]
            cursor = page["cursor"]


def is_worker(pid):
    try:
        with open(f"/proc/{pid}/comm") as name:
            return name.read() == "koth-worker\n"
    except (FileNotFoundError, ProcessLookupError):
        return False


def workers_of(pid):
    """Only those that have started: one stopped before its exec would hold up its parent."""
    with open(f"/proc/{pid}/task/{pid}/children") as children:
        return [child for child in map(int, children.read().split()) if is_worker(child)]


def state_of(pid):
    """Linux's letter for a process: R if it wants the CPU, and Z once it has ended."""
    try:
        with open(f"/proc/{pid}/stat") as stat:
            return stat.read().rsplit(")", 1)[1].split()[0]
    except (FileNotFoundError, ProcessLookupError):
        return "Z"


def is_alive(pid):
    return state_of(pid) != "Z"


def mode_of(path):
    return os.stat(path).st_mode & 0o777
