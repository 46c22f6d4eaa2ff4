"""This build against another.

On a shared machine, one run after another can differ by half. So the programs run at once on one
core, where whatever slows one slows all, and their CPU times are compared.
"""

import os
import subprocess
import tempfile
from pathlib import Path
from typing import Sequence

from rig import CLASSIC, KOTH, Figures, first_start, games_of

SEARCHER = Path(__file__).with_name("Searcher.lua")
FRAMES = 3000

Command = Sequence[object]


def cpu_seconds_at_once(*commands: Command) -> list[float]:
    """Of each command, with the processes that it has waited for."""
    core = max(os.sched_getaffinity(0))
    processes = [
        subprocess.Popen(["taskset", "-c", str(core), *map(str, words)], stdout=subprocess.DEVNULL)
        for words in commands
    ]
    seconds = []
    for process in processes:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
        assert status == 0, process.args
        seconds.append(usage.ru_utime + usage.ru_stime)
    return seconds


def search(other: Path) -> Figures:
    with tempfile.NamedTemporaryFile("w", suffix=".lua") as idle:
        print("function getActions() end", file=idle, flush=True)
        match = ["match", "spacewar", SEARCHER, idle.name, "--seed=1"]
        script = f"dofile [[{SEARCHER}]] for _ = 1, {FRAMES} do getActions() end"
        ours, theirs, bare = cpu_seconds_at_once(
            [KOTH, *match], [other, *match], ["lua5.4", "-e", script]
        )
    return {
        "a search bot, times as fast": theirs / ours,
        "a search bot, % more time than unmetered lua5.4": 100 * (ours / bare - 1),
    }


def versus(other: Path) -> Figures:
    figures = search(other)
    fields: dict[str, Command] = {"the classic field": ["spacewar", *CLASSIC, "--games=3"]}
    fields |= {f"{game}'s house bots": [game, "house", "--games=2"] for game in games_of(other)}
    for label, field in fields.items():
        words = ["tournament", *field, "--jobs=1", "--seed=1"]
        ours, theirs = cpu_seconds_at_once([KOTH, *words], [other, *words])
        figures[f"{label}, times as fast"] = theirs / ours
    ours, theirs = cpu_seconds_at_once(first_start(KOTH), first_start(other))
    return {**figures, "a new server's first leaderboards, times as fast": theirs / ours}
