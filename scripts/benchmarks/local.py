"""The benchmarks that need no server."""

import json
import resource
import subprocess
import time
from pathlib import Path
from typing import Any, Iterable

from rig import CLASSIC, KOTH, ROOT, Figures

PHASES = ("bot", "hand-over", "rules", "rest")


def run_engine(game: str, bots: Iterable[Path]) -> Any:
    program = ROOT / "build" / "tests" / "bench_engine"
    return json.loads(subprocess.check_output([program, game, *bots]))


def engine() -> Figures:
    spacewar = run_engine("spacewar", CLASSIC)
    pacman = run_engine("pacman", [ROOT / "bots" / "pacman" / "Starter.lua"])
    echo = run_engine("echo", [ROOT / "bots" / "echo" / "Hasty.lua"])
    sprint = run_engine("sprint", [ROOT / "bots" / "sprint" / "Hurdler.lua"])
    samples = sum(spacewar[phase] for phase in PHASES)
    return {
        **{f"a match's time: {phase}, %": 100 * spacewar[phase] / samples for phase in PHASES},
        "Spacewar rules alone, matches a CPU-second": spacewar["runs_a_second"],
        "Pac-Man rules alone, million ticks a CPU-second": pacman["steps_a_second"] / 1e6,
        "Écho Labyrinthe rules alone, times real time": echo["steps_a_second"] / 30,
        "Cyber Sprint rules alone, times real time": sprint["steps_a_second"] / 60,
    }


def cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def classic_tournament(*flags: str) -> tuple[float, float]:
    """Matches a second, and matches a CPU-second over all its processes."""
    started, cpu = time.monotonic(), cpu_of_children()
    board = subprocess.run(
        [KOTH, "tournament", "spacewar", *CLASSIC, "--json", *flags],
        capture_output=True,
        check=True,
    ).stdout
    matches = json.loads(board)["matches"]
    return matches / (time.monotonic() - started), matches / (cpu_of_children() - cpu)


def workers() -> Figures:
    one, per_cpu_second = classic_tournament("--jobs", "1", "--games", "5")
    two, _ = classic_tournament("--jobs", "2", "--games", "5")
    return {
        "classic field, matches a CPU-second": per_cpu_second,
        "two workers against one, times": two / one,
    }
