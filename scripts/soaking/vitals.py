"""The server's size at rest, and whether it stays flat."""

import contextlib
import os
import re
import time
from pathlib import Path
from typing import NamedTuple, Sequence

from visitor import Visitor, wait_until

CORES = min(len(os.sched_getaffinity(0)), 8)
# For matches and as their spare, for trials, tries and films. A live game's goes with the game.
POOLED_WORKERS = 1 + 1 + max(2, CORES) + max(3, CORES) + 2
PIPES_PER_WORKER = 2
MOST_GROWTH_MIB = 2.0
MOST_MIB = 128
# A quarter of `in_flight_mb` for films and pairs, and a little for the site's files and the leaderboards.
MOST_KEPT_MIB = 16 + 2


class Vitals(NamedTuple):
    mib: float  # apart from the films and pairs that it keeps, which have their own bound
    descriptors: int  # apart from the workers' pipes
    workers: int

    def __str__(self) -> str:
        return "{:.1f} MiB, {} descriptors, {} workers".format(*self)


def private_mib(pid: int) -> float:
    """Memory that no file backs, swapped out or not. A process that has ended has none."""
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        status = Path(f"/proc/{pid}/status").read_text()
        return sum(map(int, re.findall(r"(?:RssAnon|VmSwap):\s+(\d+)", status))) / 1024
    return 0


def glance(visitor: Visitor) -> Vitals:
    pid, workers = visitor.server.process.pid, visitor.server.workers()
    descriptors = len(os.listdir(f"/proc/{pid}/fd")) - PIPES_PER_WORKER * len(workers)
    kept_mib = visitor.total("in_flight_bytes") / 2**20
    assert kept_mib <= MOST_KEPT_MIB, f"{kept_mib:.1f} MiB is still in flight, with nobody there"
    return Vitals(private_mib(pid) - kept_mib, descriptors, len(workers))


def at_rest(visitor: Visitor) -> Vitals:
    """Waits for the server to finish its work, and to let go of everyone who has left."""
    visitor.settle()
    wait_until(lambda: visitor.total("connections") == 1, "only this connection was open")
    wait_until(lambda: len(visitor.server.workers()) <= POOLED_WORKERS, "spare workers had gone")
    glances = []

    def is_still() -> bool:
        glances.append(glance(visitor))
        time.sleep(0.05)
        return glances[-3:] == [glances[-1]] * 3

    wait_until(is_still, "the server was still")
    return glances[-1]


def check_descriptors(rests: Sequence[Vitals]) -> str:
    counts = [rest.descriptors for rest in rests]
    assert counts[-1] <= counts[0], f"descriptors grew: {counts}"
    return f"descriptors: {counts[0]}, then {counts[-1]}"


def check_peak(visitor: Visitor) -> str:
    status = Path(f"/proc/{visitor.server.process.pid}/status").read_text()
    peak = int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) / 1024
    verdict = f"the server's peak: {peak:.1f} MiB"
    assert peak < MOST_MIB, f"{verdict}, which is not under {MOST_MIB}"
    return verdict


def check_memory(rests: Sequence[Vitals]) -> str:
    """A leak raises the floor."""
    sizes = [rest.mib for rest in rests]
    half = len(sizes) // 2
    early, late = min(sizes[:half]), min(sizes[half:])
    verdict = f"the server: {early:.1f} MiB, then {late:.1f}"
    assert late <= early + MOST_GROWTH_MIB, f"{verdict}, which is growth"
    return verdict
