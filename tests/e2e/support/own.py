"""Small games of a host's own, for tests."""

from harness import OWN_GAMES

# Each part has a line to itself, so that a test knows where a fault should be said to be.
PARTS = {
    "table": "seats = 2, options = { steps = 3 }",
    "start": "return { left = options.steps, seats = seats, sums = { 0, 0 } }",
    "turn": "if s.left > 0 then return { 1, s.seats } end",
    "view": "return s",
    "moves": "return { 1, 2, 3 }",
    "step": "s.left = s.left - 1 for p, n in pairs(actions) do s.sums[p] = s.sums[p] + n end",
    "score": "return s.sums[seat]",
    "draw": "g.text(1, 1, g.name(1) .. ' ' .. s.sums[1]) g.rect(0, 5, 5, 5, 'red', 3)",
    "imagine": "return { left = s.left, seats = s.seats, sums = s.sums }",
}
ARGUMENTS = {"start": "seats, options", "step": "s, actions", "draw": "s, g"}


def line_of(part):
    return list(PARTS).index(part) + 1


def adder(**changes):
    """A game in which each seat adds up its actions. A part that is None is left out."""
    parts = {**PARTS, **changes}
    lines = [f"local game = {{ {parts.pop('table')} }}"]
    for name, body in parts.items():
        head = f"function game.{name}({ARGUMENTS.get(name, 's, seat')})"
        lines.append("" if body is None else f"{head} {body} end")
    return "\n".join([*lines, "return game", ""])


def says(action):
    """A bot that always returns this expression."""
    return f"function getActions(gameInfo) return {action} end\n"


def shipped(name):
    return str(OWN_GAMES / f"{name}.lua")
