"""Games with more than two seats."""

import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from own import GAMES
from rig import KOTH, Figures

# It goes any way but into a wall or a body, as its matches would otherwise be over at once.
WANDERER = """local OFFSET = { up = 1, down = -1, left = -100, right = 100 }
function getActions(g)
  local head, first = g.bodies[g.seat][1], math.random(4)
  for turn = first, first + 3 do
    local move = g.moves[turn % 4 + 1]
    local cell = head + OFFSET[move]
    local is_free = cell > 100 and cell < 1200 and cell % 100 >= 1 and cell % 100 <= 11
    for _, body in ipairs(g.bodies) do
      for i = 1, #body - 1 do is_free = is_free and body[i] ~= cell end
    end
    if is_free then return move end
  end
end"""
PICKER = "function getActions(g) return g.moves[math.random(#g.moves)] end"


def measure(*words: object) -> tuple[Any, float, float]:
    """A command's document, the CPU seconds of all its processes, and the MiB of the largest."""
    command = ["/usr/bin/time", "--format=%U %S %M", KOTH, *words, "--seed=1", "--json"]
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=True)
    user, system, kibibytes = map(float, done.stderr.split()[-3:])
    return json.loads(done.stdout), user + system, kibibytes / 1024


def tournament(game: str, source: str, bots: int, *flags: str) -> tuple[Any, float, float]:
    with tempfile.TemporaryDirectory() as folder:
        for bot in range(bots):
            Path(folder, f"Bot{bot}.lua").write_text(f"{source}\nlocal _ = {bot}")
        return measure("tournament", GAMES / game, folder, "--jobs=1", *flags)


def snakes() -> Figures:
    board, seconds, _ = tournament("snakes.lua", WANDERER, 4, "--games=1000")
    with tempfile.NamedTemporaryFile("w", suffix=".lua") as bot:
        print(WANDERER, file=bot, flush=True)
        words = [str(KOTH), "match", str(GAMES / "snakes.lua"), *[bot.name] * 4, "--json"]
        played = [subprocess.check_output([*words, f"--seed={seed}"]) for seed in range(100)]
    turns = sum(json.loads(match)["bots"][0]["steps"] for match in played) / len(played)
    return {
        "four snakes, matches a CPU-second": board["matches"] / seconds,
        "  turns a match": turns,
    }


def seats() -> Figures:
    figures = snakes()
    words = ["match", GAMES / "lowest-alone.lua", *["Random"] * 64, "--rule=rounds=1000"]
    _, figures["64 seats and 1,000 steps, CPU seconds"], figures["  MiB"] = measure(*words)
    for bots in (30, 300):
        flags = ["--seats=4", "--games=10", "--rule=rounds=2"]
        board, seconds, memory = tournament("lowest-alone.lua", PICKER, bots, *flags)
        figures[f"{bots} bots at 4 seats, matches"] = board["matches"]
        figures[f"  microseconds for one of {bots} bots'"] = 1e6 * seconds / board["matches"]
        figures[f"  MiB for {bots} bots"] = memory
    return figures
