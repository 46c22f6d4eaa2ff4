"""Small Spacewar bots for the tests, and shorthands for playing them."""

import json

from harness import ROOT, koth_json

FRAMES = 3000
CLASSIC = ROOT / "bots" / "spacewar" / "classic"

IDLE = "function getActions() end\n"
BROKEN = "function getActions()\n  return {\nend\n"  # does not compile, at line 3


def acting(actions):
    """A bot that returns the same Lua expression in every frame."""
    return f"function getActions(gameInfo, botVars) return {actions} end\n"


def match(*args, **options):
    return koth_json("match", "spacewar", "--seed", "7", *args, **options)


def traced_match(folder, *args):
    """Returns the result and the lines of its trace."""
    trace = folder / "trace.jsonl"
    result = match(*args, "--trace", trace)
    return result, [json.loads(line) for line in trace.read_text().splitlines()]


def figures(leaderboard):
    """All of a leaderboard that its seed decides."""
    return {key: value for key, value in leaderboard.items() if key != "finished_at"}
