"""The bots that the soak submits."""

import random
import uuid

from rig import ROOT

BUILT_IN = (ROOT / "engine" / "games" / "registry.txt").read_text().split()

# A host's game with many seats, and with enough rounds for a late runaway to run away.
OWN: dict[str, dict[str, object]] = {
    "lowest-alone": {
        "file": str(ROOT / "config" / "games" / "lowest-alone.lua"),
        "seats": 12,
        "games": 1,
        "rules": {"rounds": 150},
    }
}
GAMES = [*BUILT_IN, *OWN]

# The house bots, but for the champions, which take too long.
GOOD = {
    game: [
        path.read_text("utf-8")
        for path in sorted((ROOT / "bots" / game).rglob("*.lua"))
        if "editor" not in path.parts[-3:] and path.stem != "Champion"
    ]
    for game in BUILT_IN
} | {game: ["function getActions(g) return math.random(#g.moves) end"] for game in OWN}
GOOD_NAMES = ["Ash", "Birch", "Cèdre"]

# This behaves for a trial's 100 steps. Draw To Smash has few decisions, and three falls outlast it.
LATE = """local n, hoard = 0, {}
function getActions(g)
  n = n + 1
  if n > (g.ink and 3 or 100) then %s end
  return g.ink and { 0.1, 16, 0.1, 15 }
end"""

# Each is named after the forfeit that it then earns.
LATE_RUNAWAYS = {
    "fuel": LATE % "while true do end",
    "memory": LATE % 'for _ = 1, g.ink and 9 or 1 do hoard[#hoard + 1] = ("x"):rep(900000) end',
}

# A trial must refuse these.
RUNAWAYS = [
    "while true do end",
    "function getActions() while true do pcall(getActions) end end",
    "function getActions() local s = 'x' while true do s = s .. s end end",
    "function getActions() string.find(('a'):rep(50), ('a*'):rep(50) .. 'b') end",
    "function getActions() local t = {} for i = 1, 1e6 do t[1 + i * 2^-52] = true end end",
]
BROKEN = [
    "function getActions( return end",
    "error('not today')",
    "local nothing",
    "function setup() return nil + 1 end function getActions() end",
    "\x1bLuaT",
    "-" * 1_100_000,
]


def fresh(source: str) -> str:
    """The same bot, as source that the server has never seen."""
    return f"{source}\n_ = '{uuid.uuid4()}' -- {'.' * random.randrange(4000)}\n"


def good(game: str) -> str:
    return fresh(random.choice(GOOD[game]))
