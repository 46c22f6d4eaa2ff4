"""Entrants whose results depend on the seed, and ways to watch a server play them."""

import base64
import sqlite3
from contextlib import closing
from datetime import timezone

from contest import eventually

MOVES = {
    "spacewar": '"turn left", "fire engine", "fire missile", "hyperspace"',
    "pacman": '"up", "left", "down", "right"',
}

# So many games that no test sees the end of them.
ENDLESS = 100000

# The largest there is: one corridor, with the ghosts so far down it that a run lasts to its end.
WINDING_MAZE = "\n".join(
    ["#" * 256, "#P" + "." * 253 + "#"]
    + ["#" * 254 + ".#", "#" + "." * 254 + "#", "#." + "#" * 254, "#" + "." * 254 + "#"] * 62
    + ["#" * 254 + ".#", "#432-1" + "." * 249 + "#"]
    + ["#" * 256] * 4
)


def marked(mark):
    """A line that does nothing, and makes a bot no copy of one with another mark."""
    return f"local _ = [==[{mark}]==]\n"


def gambler(mark, game="spacewar"):
    """A bot that moves at random. Each mark gives another source."""
    return (
        f"local moves = {{{MOVES[game]}}}\n"
        f"function getActions() return moves[math.random(#moves)] end\n{marked(mark)}"
    )


def burner(fuel):
    """A bot that spends this much on every decision."""
    return f"function getActions() local floor = fuel() - {fuel} while fuel() > floor do end end"


# Limits under which a `glutton` takes many minutes over a match.
FEAST = {"fuel": 100_000_000, "bank": 100_000_000}


def glutton(mark, from_step=0):
    """Under the usual limits it is light. Under FEAST it spends its fuel, from a step on."""
    return (
        "local step = 0\n"
        "function getActions()\n"
        f"  while step >= {from_step} and fuel() > 20000000 do end\n"
        "  step = step + 1\n"
        f"end\n{marked(mark)}"
    )


def games(count):
    """The configuration's `games`, with this many Spacewar games each way."""
    return {"spacewar": {"games": count}, "pacman": {"games": 1}}


def enter(contest, names, game="spacewar", owner="ada"):
    """Registers an account with a gambler for each name, and gives its token."""
    token = contest.register(owner)
    for name in names:
        contest.submit(token, name, gambler(name, game), game)
    contest.settle()
    return token


def set_costs(contest, seconds):
    """Stops it, and has it as if each trial had taken so long. `seconds` may be SQL of `source`."""
    contest.stop()
    with closing(sqlite3.connect(contest.data / "koth.db")) as database, database:
        database.execute(f"UPDATE costs SET seconds = {seconds}, runs = 0")


def start(contest, game="spacewar"):
    return contest.ok("run", token=contest.admin, game=game)["tournament"]


def await_progress(contest, runs):
    """Waits until the first running tournament has done so many runs, or none is left."""
    eventually(lambda: all(row["done"] >= runs for row in contest.ok("status")["running"][:1]))


def played(contest, game="spacewar"):
    """The runs that workers have played since the server started."""
    return contest.metric(f'matches_total{{game="{game}"}}')


def seeds(contest, game="spacewar", **fields):
    """The set of seeds of each pair of bots, in seat order."""
    found = {}
    for row in contest.all_matches(game, **fields):
        seed = contest.ok("match", match=row["match"])["match"]["seed"]
        found.setdefault(tuple(row["bots"]), set()).add(seed)
    return found


def all_seeds(contest, game="spacewar", **fields):
    return set().union(*seeds(contest, game, **fields).values())


def replay(contest, match):
    return base64.b64decode(contest.ok("replay", match=match)["replay"])


def stamp(moment):
    return moment.astimezone(timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ")


def undated(board):
    return {**board, "finished_at": None}
