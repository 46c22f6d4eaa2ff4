"""The bots that the soak submits."""

import random
import uuid

from rig import ROOT

GAMES = (ROOT / "engine" / "games" / "registry.txt").read_text().split()

# The house bots, but for the champions, which take too long.
GOOD = {
    game: [
        path
        for path in sorted((ROOT / "bots" / game).rglob("*.lua"))
        if "editor" not in path.parts[-3:] and path.stem != "Champion"
    ]
    for game in GAMES
}
GOOD_NAMES = ["Ash", "Birch", "Cèdre"]

# These behave for a trial's 100 steps. Each is named after the forfeit that it then earns.
LATE_RUNAWAYS = {
    "fuel": "local n = 0 function getActions() n = n + 1 while n > 100 do end end",
    "memory": """local n, hoard = 0, {}
        function getActions() n = n + 1 hoard[n] = n > 100 and ("x"):rep(900000) end""",
}

# A trial must refuse these.
RUNAWAYS = [
    "while true do end",
    "function getActions() while true do pcall(getActions) end end",
    "function getActions() local s = 'x' while true do s = s .. s end end",
    "function getActions() string.find(('a'):rep(50), ('a*'):rep(50) .. 'b') end",
]
BROKEN = [
    "function getActions( return end",
    "error('not today')",
    "local nothing",
    "function setup() return nil + 1 end function getActions() end",
    "\x1bLuaT",
    "-" * 300_000,
]


def fresh(source: str) -> str:
    """The same bot, as source that the server has never seen."""
    return f"{source}\n-- {uuid.uuid4()} {'.' * random.randrange(4000)}\n"


def good(game: str) -> str:
    return fresh(random.choice(GOOD[game]).read_text("utf-8"))
