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


def crowd(seats="{ 2, 64 }", **changes):
    """The adder, for many seats that all act in each step."""
    parts = {
        "table": f"seats = {seats}, options = {{ steps = 3 }}",
        "start": "local s = { left = options.steps, all = {}, sums = {} } "
        "for p = 1, seats do s.all[p], s.sums[p] = p, 0 end return s",
        "turn": "if s.left > 0 then return s.all end",
        "imagine": None,
    }
    return adder(**{**parts, **changes})


def dice(mark):
    """A bot for those games that plays at random. Each mark gives another source."""
    return says(f"math.random(3), '{mark}'")


def pair_results(matches, bot, opponent):
    """Their wins, losses and draws, as a tournament's list of matches has them."""
    counts = [0, 0, 0]
    for match in matches:
        places = match.get("places") or [1 + (match["winner"] == 1 - seat) for seat in (0, 1)]
        seated = list(zip(match["bots"], places))
        for own in (place for name, place in seated if name == bot and place):
            for other in (place for name, place in seated if name == opponent and place):
                counts[0 if own < other else 1 if own > other else 2] += 1
    return counts


def assert_adds_up(board, list_matches):
    """`list_matches` takes a bot, an opponent and an outcome, any of which may be None."""
    rows = {row["name"]: row for row in board["standings"]}
    originals = [name for name, row in rows.items() if not row["copy_of"]]
    matches = list_matches(None, None, None)
    assert len({match["match"] for match in matches}) == len(matches) == board["matches"]
    for pair in board["pairs"]:
        a, b = (rows[name]["copy_of"] or name for name in (pair["a"], pair["b"]))
        counted = [0, 0, 0] if a == b else pair_results(matches, a, b)
        assert counted == [pair["wins"], pair["losses"], pair["draws"]], pair
    for name, row in rows.items():
        own = list_matches(name, None, None)
        results = [pair_results(own, name, other) for other in originals if other != name]
        assert [sum(column) for column in zip(*results)] == [
            row[key] for key in ("wins", "losses", "draws")
        ]
    for name in rows.keys() - originals:
        original = rows[name]["copy_of"]
        assert list_matches(name, original, None) == list_matches(original, name, None) == []
    for pair in board["pairs"][:: len(board["pairs"]) // 3]:
        for outcome, key in (("win", "wins"), ("loss", "losses"), ("draw", "draws")):
            assert len(list_matches(pair["a"], pair["b"], outcome)) == pair[key]
