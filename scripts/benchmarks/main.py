"""Runs groups of benchmarks several times, and prints each figure's median and range."""

import argparse
import os
import platform
import re
import statistics
import subprocess
from functools import partial
from pathlib import Path
from typing import Callable

import arcade
import course
import growth
import heavy
import local
import own
import remote
import seats
import serving
import survey
from rig import KOTH, Figures
from versus import versus

GROUPS: dict[str, Callable[[], Figures]] = {
    "engine": local.engine,
    "fuel": survey.survey,
    "workers": local.workers,
    "games": local.games,
    "own": own.own,
    "seats": seats.seats,
    "server": serving.server,
    "queue": remote.queue,
    "heavy": heavy.heavy,
    "arcade": arcade.arcade,
    "course": course.course,
    "scale": growth.scale,
}


def describe_machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    versions = subprocess.check_output([KOTH, "--version"], text=True).splitlines()
    return (
        f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores, "
        f"load {os.getloadavg()[0]:.1f}; {versions[0]}, {versions[-1]}"
    )


def show(figure: float) -> str:
    return f"{figure:,.0f}" if figure >= 100 else f"{figure:.3g}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument(
        "--against", type=Path, metavar="KOTH", help="another build to compare with"
    )
    parser.add_argument("groups", nargs="*", metavar="|".join(GROUPS))
    arguments = parser.parse_args()
    if arguments.runs < 1 or not set(arguments.groups) <= set(GROUPS):
        parser.error("--runs must be at least 1, and the groups are " + ", ".join(GROUPS))
    if arguments.against and not os.access(arguments.against, os.X_OK):
        parser.error(f"{arguments.against} is no program: give it from the top of the source tree")

    print(f"{describe_machine()}\nmedian (range) of {arguments.runs} runs", flush=True)
    chosen = [GROUPS[name] for name in arguments.groups]
    if arguments.against:
        chosen.append(partial(versus, arguments.against))
    for group in chosen or GROUPS.values():
        runs = [group() for _ in range(arguments.runs)]
        for label in runs[0]:
            seen = [run[label] for run in runs]
            median, low, high = map(show, (statistics.median(seen), min(seen), max(seen)))
            print(f"{label:<56}{median:>9}  ({low} to {high})", flush=True)


if __name__ == "__main__":
    main()
