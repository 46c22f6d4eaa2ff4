"""Whether workers leak: the same ones do the same work, lap after lap, and must not keep growing.

The rounds cannot tell. There a worker's size is mostly that of its last jobs, and one that is
killed takes its leak with it.
"""

import re
from pathlib import Path

import entries
import vitals
from entries import GAMES
from visitor import Visitor

# Each block is then a mapping of its own. One that is freed leaves no trace, and one that is lost
# takes a whole page, however small it is. The server sets a threshold of its own.
ENVIRONMENT = {"GLIBC_TUNABLES": "glibc.malloc.mmap_threshold=0"}
LAPS = 8
POOLS = 4  # for matches, trials, tries and films


def mapped_kib(pid: int) -> int:
    """All that it could write, so a bot's arena counts the same whatever was in it."""
    return int(re.findall(r"VmData:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0])


def enter(visitor: Visitor, game: str, name: str) -> str:
    source = entries.fresh(entries.GOOD[game][0])
    visitor.ok("submit", token=visitor.server.token, game=game, name=name, source=source)
    visitor.settle()
    return source


def run_lap(visitor: Visitor) -> dict[int, int]:
    """One thing at a time, so that each goes to its pool's first worker. Gives their sizes."""
    for game in GAMES:
        source = enter(visitor, game, "Runner")
        visitor.ok("try", token=visitor.server.token, game=game, source=source, opponent="Pacer")
        match = visitor.ok("matches", game=game, bot="Runner", provisional=True)["matches"][0]
        visitor.get(f"/api/v1/film?match={match['match']}", **{"Accept-Encoding": "deflate"})
    vitals.at_rest(visitor)
    return {pid: mapped_kib(pid) for pid in visitor.server.workers()}


def check_workers(visitor: Visitor) -> str:
    """A buffer may double now and then. Only a leak grows in most laps."""
    for game in GAMES:
        enter(visitor, game, "Pacer")
    laps = [run_lap(visitor) for _ in range(1 + LAPS)]
    lasting = [pid for pid in laps[0] if pid in laps[-1]]
    assert len(lasting) >= POOLS, f"only {len(lasting)} workers lasted through the drill"
    growths = [[b[pid] - a[pid] for a, b in zip(laps, laps[1:])] for pid in lasting]
    most = max(sum(kib > 0 for kib in growth) for growth in growths)
    verdict = f"{len(lasting)} workers: the worst grew in {most} of {LAPS} laps"
    assert most <= LAPS / 2, f"{verdict}, which is a leak. In KiB: {growths}"
    return verdict
