"""Runs groups of benchmarks several times, and prints each figure's median and range."""

import argparse
import os
import platform
import re
import statistics
import subprocess
from pathlib import Path

import arcade
import course
import growth
import heavy
import local
import remote
import serving
from rig import KOTH

GROUPS = {
    "engine": local.engine,
    "workers": local.workers,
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
    parser.add_argument("groups", nargs="*", metavar="|".join(GROUPS))
    arguments = parser.parse_args()
    if arguments.runs < 1 or not set(arguments.groups) <= set(GROUPS):
        parser.error("--runs must be at least 1, and the groups are " + ", ".join(GROUPS))

    print(f"{describe_machine()}\nmedian (range) of {arguments.runs} runs", flush=True)
    for group in arguments.groups or GROUPS:
        runs = [GROUPS[group]() for _ in range(arguments.runs)]
        for label in runs[0]:
            seen = [run[label] for run in runs]
            median, low, high = map(show, (statistics.median(seen), min(seen), max(seen)))
            print(f"{label:<56}{median:>9}  ({low} to {high})", flush=True)


if __name__ == "__main__":
    main()
