"""What bad networks and a short-tempered kernel do to a contest."""

import contextlib
import os
import random
import select
import signal
import socket
import struct
import time
from pathlib import Path

import entries
from rig import Server
from visitor import PATIENCE_SECONDS, Visitor, line_of

CROWD = 30


class Port:
    """One of the two ports, and how a request is put to it."""

    def __init__(self, visitor: Visitor, name: str, token: str) -> None:
        self.visitor = visitor
        self.is_http = name == "http"
        self.address = visitor.http if self.is_http else visitor.tcp
        self.token = token

    def request(self, op: str, **fields: object) -> bytes:
        body = line_of(op, token=self.token, **fields)
        head = (
            f"POST /api/v1/{op} HTTP/1.1\r\nHost: localhost\r\n"
            f"Authorization: Bearer {self.token}\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        return head.encode() + body if self.is_http else body

    def trickle(self) -> None:
        """Slow, but in time, and so answered."""
        request = self.request("status")
        with self.visitor.connect(self.address) as line:
            line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            for start in range(0, len(request), 10):
                line.sendall(request[start:][:10])
                time.sleep(0.02)
            assert line.recv(4096).startswith(b"HTTP/1.1 200" if self.is_http else b'{"ok":true')

    def stall(self) -> None:
        """Stops in mid-request, or before one, until the server hangs up."""
        request = self.request("status")
        with self.visitor.connect(self.address) as line:
            line.sendall(request[: random.choice([0, random.randrange(len(request))])])
            with contextlib.suppress(ConnectionResetError), line.makefile("rb") as replies:
                assert b'"ok":true' not in replies.read()

    def never_read(self) -> None:
        """A crowd asks for far more than its connections hold, and takes none of it."""
        matches = self.visitor.ok("matches", game=entries.GAMES[0])["matches"]
        with contextlib.ExitStack() as stack:
            lines = [stack.enter_context(socket.socket()) for _ in range(CROWD)]
            for line in lines:
                line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
                line.connect(self.address)
                line.sendall(self.request("film", match=random.choice(matches)["match"]) * 20)
            for line in lines:
                assert select.select([line], [], [], PATIENCE_SECONDS)[0], "no answer began"
            time.sleep(1)

    def ask_widely(self) -> None:
        """Ten at once, each with as many values as it may have, or with 2 MiB of them."""
        is_allowed = random.random() < 0.5
        request = self.request("status", ignored=[{}] * (9990 if is_allowed else 520_000))
        expected = b'"ok":true' if is_allowed else b'"too_large"'
        with contextlib.ExitStack() as stack:
            lines = []
            for _ in range(10):
                lines.append(stack.enter_context(self.visitor.connect(self.address)))
                lines[-1].sendall(request)
            for line in lines:
                with line.makefile("rb") as replies:
                    reply = next(text for text in replies if text.startswith(b"{"))
                assert expected in reply or b'"busy"' in reply, reply

    def vanish(self) -> None:
        """Goes in mid-request, or before the answer, with or without a reset."""
        game, opponent = random.choice(entries.GAMES), entries.GOOD_NAMES[0]
        request = random.choice(
            [
                self.request("submit", game=game, name="Gone", source=entries.BROKEN[0]),
                self.request("submit", game=game, name="Gone", source=entries.good(game)),
                self.request("try", game=game, opponent=opponent, source=entries.good(game)),
                self.request("play", game=game, opponent=opponent),
                *[self.request("leaderboard", game=game, pairs=True) * 3] * 8,
            ]
        )
        with self.visitor.connect(self.address) as line:
            line.sendall(request[: random.choice([len(request), random.randrange(len(request))])])
            line.setsockopt(
                socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", random.randrange(2), 0)
            )
            time.sleep(random.choice([0, 0.001, 0.01]))


def leave_a_game_unwatched(visitor: Visitor) -> None:
    visitor.open_game(random.choice(entries.GAMES), entries.GOOD_NAMES[0])


def kill_if(pid: int, state: str, parent: int) -> bool:
    # The descriptor names one process for good, and that one is checked to be the server's.
    with contextlib.ExitStack() as stack, contextlib.suppress(OSError):
        process = os.pidfd_open(pid)
        stack.callback(os.close, process)
        status = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        if status[:2] == [state, str(parent)]:
            signal.pidfd_send_signal(process, random.choice([signal.SIGKILL, signal.SIGTERM]))
            return True
    return False


def kill_worker(server: Server, state: str) -> bool:
    """Kills a child of the server that is running ("R") or sleeping ("S"), if one soon is."""
    for _ in range(100):
        workers = server.workers()
        random.shuffle(workers)
        if any(kill_if(pid, state, server.process.pid) for pid in workers):
            return True
        time.sleep(0.01)
    return False


class Assassin:
    """Kills busy workers, but lets a run finish in between: koth gives one up at its third loss."""

    def __init__(self, visitor: Visitor) -> None:
        self.visitor = visitor
        self.runs_at_last_kill = 0

    def strike(self) -> bool:
        has_moved_on = self.visitor.total("matches_total") > self.runs_at_last_kill
        has_killed = has_moved_on and kill_worker(self.visitor.server, "R")
        if has_killed:
            self.runs_at_last_kill = self.visitor.total("matches_total")
        return has_killed
