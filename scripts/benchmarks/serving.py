"""The benchmarks of a server with the classic field."""

import contextlib
import http.client
import re
import resource
import socket
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from local import classic_tournament
from rig import CLASSIC, ROOT, Figures, Server, enter_quietly, resident_mib

BOARD = "/api/v1/games/spacewar/leaderboard"
SECONDS, RATE, IDLE_CLIENTS = 3, 200, 1000


def time_tournament(server: Server, pause: float = 0.02) -> float:
    """Matches a second."""
    started = time.monotonic()
    server.ask("run")
    server.settle(pause)
    return float(server.ask("leaderboard")["leaderboard"]["matches"]) / (time.monotonic() - started)


def mean_replay_size(server: Server) -> float:
    sizes, cursor = [], 0
    while cursor is not None:
        page = server.ask("matches", cursor=cursor, limit=500)
        sizes += [
            len(server.get(f"/api/v1/replay?match={row['match']}")) for row in page["matches"]
        ]
        cursor = page["cursor"]
    return statistics.mean(sizes)


def time_submission(server: Server) -> float:
    source = (ROOT / "bots" / "spacewar" / "Starter.lua").read_text()
    started = time.monotonic()
    server.ask("submit", name="Starter", source=source)
    while server.ask("provisional", name="Starter")["state"] == "running":
        time.sleep(0.01)
    return time.monotonic() - started


def requests_a_second(server: Server) -> float:
    report = subprocess.check_output(
        ["wrk", "-t1", "-c16", f"-d{SECONDS}s", server.site + BOARD], text=True
    )
    found = re.search(r"Requests/sec:\s+([\d.]+)", report)
    assert found and "Non-2xx" not in report, report
    return float(found[1])


def latency_under_load(server: Server) -> float:
    """The 99th percentile in ms, each counted from when its request was due."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with contextlib.ExitStack() as stack:
        for _ in range(IDLE_CLIENTS):
            stack.enter_context(socket.create_connection(server.tcp))
        client = http.client.HTTPConnection(server.site.removeprefix("http://"))
        stack.callback(client.close)
        for _ in range(3):
            server.ask("run")
        delays, started = [], time.monotonic()
        for number in range(2 * SECONDS * RATE):
            due = started + number / RATE
            time.sleep(max(0, due - time.monotonic()))
            client.request("GET", BOARD)
            client.getresponse().read()
            delays.append(time.monotonic() - due)
        assert server.ask("status")["running"]
    return 1000 * statistics.quantiles(delays, n=100)[-1]


def server() -> Figures:
    direct, _ = classic_tournament("--jobs", "2")
    with tempfile.TemporaryDirectory() as folder:
        enter_quietly(Path(folder), ((bot.stem, bot.read_text()) for bot in CLASSIC))
        with Server(Path(folder), jobs=2) as running:
            return {
                "through the server against the command line, %": 100
                * time_tournament(running)
                / direct,
                "a stored Spacewar replay, bytes": mean_replay_size(running),
                "leaderboard over HTTP, idle, requests a second": requests_a_second(running),
                "submit to provisional rank, s": time_submission(running),
                "leaderboard during a tournament, p99 ms": latency_under_load(running),
                "server's peak memory, MiB": resident_mib(running.process.pid),
                "a worker's peak memory, MiB": max(map(resident_mib, running.workers())),
            }
