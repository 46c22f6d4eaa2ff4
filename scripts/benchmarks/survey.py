"""What a unit of fuel buys, for each kind of work that Lua or its library does for a bot."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

from rig import KOTH, Figures

FUEL = 10_000_000

WORK = Path(__file__).with_name("survey.txt").read_text()
PREAMBLE, CALLS = WORK.split("\n-- calls\n")


def spend(call: str, fuel: int) -> tuple[float, int]:
    """The CPU seconds of a bot that repeats `call` until about `fuel` is gone, and what it spent."""
    game, call = call.split(": ") if ": " in call else ("spacewar", call)
    source = f"""{PREAMBLE}
        local before = fuel()
        while before - fuel() < {fuel} do for i = 1, 20 do {call} end end
        error("spent " .. before - fuel())"""
    with tempfile.NamedTemporaryFile("w", suffix=".lua") as bot:
        print(source, file=bot, flush=True)
        limits = ["--limit=load_fuel=1000000000", "--limit=watchdog_ms=60000"]
        words = [str(KOTH), "match", game, bot.name, "Starter", "--json", *limits]
        with subprocess.Popen(words, stdout=subprocess.PIPE) as process:
            assert process.stdout
            message = json.load(process.stdout)["bots"][0]["forfeit"]["message"]
            _, process.returncode, usage = os.wait4(process.pid, 0)
    assert "spent" in message, f"{call}: {message}"
    return usage.ru_utime + usage.ru_stime, int(message.split()[-1])


def nanoseconds_a_fuel() -> Figures:
    calls = [line for line in CALLS.splitlines() if line and not line.startswith("--")]
    figures = {}
    for call in calls:
        (seconds, spent), (start, _) = spend(call, FUEL), spend(call, 0)
        figures[call] = (seconds - start) * 1e9 / spent
    return figures


def survey() -> Figures:
    figures = nanoseconds_a_fuel()
    return {
        f"ns a fuel: {call}": figures[call] for call in sorted(figures, key=figures.__getitem__)
    }
