"""The cost of the NATS queue, with the broker, the coordinator and a worker on the same cores."""

import contextlib
import os
import shutil
import tempfile
from pathlib import Path
from typing import Iterator

from growth import enter_quitters
from local import classic_tournament
from rig import CLASSIC, KOTH, ROOT, Figures, Server, cpu_seconds, enter_quietly, running
from serving import time_tournament

PASSWORD = "benchmark"


@contextlib.contextmanager
def farm(folder: Path) -> Iterator[str]:
    """A broker on loopback, and a worker for it that plays two matches at once. Gives the URL."""
    program = shutil.which("nats-server", path=os.environ["PATH"] + ":/usr/sbin")
    assert program, "there is no nats-server"
    config = ROOT / "config" / "nats-server.conf"
    words = [program, "-c", str(config), "-p", "-1", "-sd", str(folder)]
    ready = r"(?s)client connections on (\S+).*ready"
    with running(words, folder / "broker.log", ready, KOTH_NATS_PASSWORD=PASSWORD) as (_, found):
        url = f"nats://koth:{PASSWORD}@{found[1]}"
        words = [str(KOTH), "worker", "--nats", url, "--jobs", "2"]
        with running(words, folder / "worker.log", "broker-connected"):
            yield url


def intake(folder: Path, url: str) -> Figures:
    """What whole matches cost a coordinator that checks and stores them, and plays none."""
    enter_quietly(folder, ((bot.stem, bot.read_text()) for bot in CLASSIC))
    with Server(folder, jobs=0, nats={"url": url, "audit_one_in": 0}) as server:
        time_tournament(server, pause=0.2)
        matches = server.ask("leaderboard")["leaderboard"]["matches"]
        spent = sum(map(cpu_seconds, [server.process.pid, *server.workers()]))
        return {"classic results a CPU-second of the coordinator": matches / spent}


def flood(folder: Path, url: str) -> Figures:
    """Short matches, which come back as fast as the queue and the store can go."""
    enter_quitters(folder, 50)
    with Server(folder, jobs=0, nats={"url": url, "audit_one_in": 0}) as server:
        return {"short results a second, checked and stored": time_tournament(server)}


def queue() -> Figures:
    with tempfile.TemporaryDirectory() as name, farm(Path(name)) as url:
        direct, _ = classic_tournament("--jobs", "2")
        queued, _ = classic_tournament("--jobs", "0", "--nats", url)
        return {
            "through the queue against local workers, %": 100 * queued / direct,
            **intake(Path(tempfile.mkdtemp(dir=name)), url),
            **flood(Path(tempfile.mkdtemp(dir=name)), url),
        }
