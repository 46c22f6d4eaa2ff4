"""The benchmarks that need no server."""

import json
import resource
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, Iterable

from rig import CLASSIC, KOTH, ROOT, Figures, first_start, games_of

PHASES = ("bot", "hand-over", "rules", "rest")

# It logs a word for each try whose whole ring could be drawn.
RING_TRIER = """function getActions(g)
  local radius = POINTS * 0.105 / (2 * math.pi)
  for _ = 1, g.ink > POINTS * 0.105 and 20 or 0 do
    local x, ring = radius + (9 - 2 * radius) * math.random(), {}
    for i = 1, POINTS do
      local angle = 2 * math.pi * i / POINTS
      ring[i] = { x + radius * math.cos(angle), 15.9 - radius + radius * math.sin(angle) }
    end
    if tryStroke(ring).ink > (POINTS - 2) * 0.104 then print("tried") end
  end
end"""


def run_engine(game: str, bots: Iterable[Path]) -> Any:
    program = ROOT / "build" / "tests" / "bench_engine"
    return json.loads(subprocess.check_output([program, game, *bots]))


def smash_attempt_ms(points: int) -> float:
    """The mean CPU time of a try of a ring, from anywhere along the top of each of 20 levels."""
    with tempfile.NamedTemporaryFile("w", suffix=".lua") as bot:
        print(f"local POINTS = {points}", RING_TRIER, file=bot, flush=True)
        words = ["match", "smash", bot.name, "--rule=levels=20", "--limit=fuel=1000000000"]
        before = cpu_of_children()
        played = json.loads(subprocess.check_output([KOTH, *words, "--seed=1", "--json"]))
        return 1000 * (cpu_of_children() - before) / len(played["bots"][0]["log"].split())


def engine() -> Figures:
    spacewar = run_engine("spacewar", CLASSIC)
    pacman = run_engine("pacman", [ROOT / "bots" / "pacman" / "Starter.lua"])
    echo = run_engine("echo", [ROOT / "bots" / "echo" / "Hasty.lua"])
    sprint = run_engine("sprint", [ROOT / "bots" / "sprint" / "Hurdler.lua"])
    stickman = run_engine("stickman", [ROOT / "bots" / "stickman" / "Windmill.lua"])
    samples = sum(spacewar[phase] for phase in PHASES)
    return {
        **{f"a match's time: {phase}, %": 100 * spacewar[phase] / samples for phase in PHASES},
        "Spacewar rules alone, matches a CPU-second": spacewar["runs_a_second"],
        "Pac-Man rules alone, million ticks a CPU-second": pacman["steps_a_second"] / 1e6,
        "Écho Labyrinthe rules alone, times real time": echo["steps_a_second"] / 30,
        "Cyber Sprint rules alone, times real time": sprint["steps_a_second"] / 60,
        "Stickman Fight rules alone, times real time": stickman["steps_a_second"] / 60,
        **{f"a Draw To Smash attempt of {n} points, ms": smash_attempt_ms(n) for n in (33, 128)},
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


def games() -> Figures:
    figures = {}
    for game in games_of(KOTH):
        before = cpu_of_children()
        words = ["tournament", game, "house", "--games=2", "--jobs=1", "--seed=1", "--json"]
        runs = json.loads(subprocess.check_output([KOTH, *words]))["runs"]
        figures[f"a run of {game}'s house bots, CPU ms"] = (
            1000 * (cpu_of_children() - before) / runs
        )
    started = time.monotonic()
    subprocess.run(first_start(KOTH), stdout=subprocess.DEVNULL, check=True)
    return {**figures, "a new server's first leaderboards, s": time.monotonic() - started}
