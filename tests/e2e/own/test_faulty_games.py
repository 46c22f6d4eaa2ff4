"""A host's game that goes wrong: its line is named, and no bot is blamed."""

import shlex

import pytest
from harness import koth, koth_json
from own import PARTS, adder, line_of, says
from runaways import STALL

CYCLE = "local t = {} t.t = t return { t }"
HUGE = "local t = {} for i = 1, 3 do t[i] = ('x'):rep(500000) end return t"
FUNCTIONS = ["start", "turn", "view", "moves", "step", "score", "draw"]

FAULTS = [
    *[(part, "local oops = nil + 1", "arithmetic on a nil") for part in FUNCTIONS],
    *[(part, "while true do end", "out of fuel") for part in FUNCTIONS],
    *[(part, CYCLE, "holds itself") for part in ("turn", "view", "moves")],
    *[(part, "return { 0 / 0 }", "NaN") for part in ("turn", "view", "moves")],
    *[(part, HUGE, "1 MiB") for part in ("turn", "view", "moves")],
    ("score", CYCLE, "finite number"),
    ("score", "return 0 / 0", "NaN"),
    ("score", "return 1, math.huge", "tie-break"),
    ("draw", "g.circle(0 / 0, 1, 1)", "finite number"),
    ("draw", "local t = {} t[1] = t g.rect(1, 1, 1, 1, 'red', t)", "holds itself"),
    ("draw", "for i = 1, 3 do g.text(1, 1, ('x'):rep(500000)) end", "1 MiB"),
    ("draw", "for i = 1, 10001 do g.circle(1, 1, 1) end", "10000 shapes"),
    ("draw", "g.text(1, 1, g.name(3))", "no such seat"),
    ("turn", "return { 3 }", "no seat 3"),
    ("turn", "return 1", "list of seats"),
    ("turn", "return { 1 }", "has not ended after 100000 steps"),
    ("step", "reject(3, 'no')", "no such seat"),
    ("step", "local t = {} while true do t[#t + 1] = ('x'):rep(1e5) .. #t end", "out of"),
    ("step", "local function f() return 1 + f() end f()", ""),
    ("step", "('a'):rep(40):find(('a-'):rep(20) .. 'b')", "out of fuel"),
    ("step", STALL, "CPU time"),
    ("view", "return { print }", "function"),
    ("view", "return nil", "must be a table"),
    ("moves", "return { a = 1 }", "list of actions"),
]


@pytest.mark.parametrize("part, body, words", FAULTS, ids=[f"{p}: {b[:24]}" for p, b, _ in FAULTS])
def test_a_fault_is_named_with_its_line(write_bot, tmp_path, part, body, words):
    game = write_bot(adder(**{part: body}), "adder.lua")
    flags = ["--seed=5", "--html", tmp_path / "page.html"]
    error = koth_json("match", game, "Random", "Starter", *flags, expect=1)["error"]
    assert error["code"] == "game_failed" and words in error["message"]
    assert f"adder.lua:{line_of(part)}: " in error["message"]


@pytest.mark.parametrize("part", FUNCTIONS)
def test_check_finds_a_fault_and_its_command_repeats_it(write_bot, tmp_path, part):
    game = write_bot(adder(**{part: f"assert(math.random(9) > 1) {PARTS[part]}"}), "a game.lua")
    [error] = koth_json("game", "check", game, "--rule=steps=4", expect=1)["errors"]
    assert error["message"].startswith(f"a_game.lua:{line_of(part)}: assertion failed")
    again = koth(*shlex.split(error["repeat"])[1:], cwd=tmp_path, expect=1)
    assert error["message"] in again.stderr


@pytest.mark.parametrize(
    "changes, words",
    [
        (dict(imagine="return { left = 9, seats = 2, sums = s.sums }"), "view.left is 3, but 9"),
        (dict(imagine="return nil + 1"), "arithmetic on a nil"),
        (dict(imagine="while true do end"), "out of fuel"),
        (dict(step="if actions[1] then s.left = s.left - 1 end"), "has not ended"),
        (dict(step="s.left = s.left - 1 + 0 * actions[2]"), "nil value"),
        (dict(view="return seat == 2 and {} or s", imagine=None), "field 'sums'"),
        (dict(table="seats = 2, options = { steps = 3 }, bots = { Bad = 'if' }"), "Bad.lua:1"),
        (
            dict(table="seats = { 1, 2 }, options = { steps = 3 }", turn="return { 1, 2 }"),
            "no seat 2",
        ),
    ],
)
def test_check_finds_what_only_some_bots_or_seats_bring_out(write_bot, changes, words):
    errors = koth_json("game", "check", write_bot(adder(**changes), "adder.lua"), expect=1)[
        "errors"
    ]
    assert words in errors[0]["message"]


@pytest.mark.parametrize(
    "source, words",
    [
        ("return {", "adder.lua:1: unexpected symbol"),
        ("local game = {}", "must end by returning"),
        ("while true do end", "adder.lua:1: out of fuel"),
        (adder(table="seats = 2, titel = 'x'"), 'adder.lua:1: a game has no member "titel"; did'),
        (adder(score=None), '"score" must be a function'),
        (adder(table=""), '"seats"'),
        (adder(table="seats = { 3, 65 }"), "1 to 64"),
        (adder(table="seats = 2, order = 'best'"), '"order" must be'),
        (adder(table="seats = 2, limits = { fule = 1 }"), 'no limit "fule"'),
        (adder(table="seats = 2, options = { x = {} }"), 'the option "x"'),
        (adder(table="seats = 2, bots = { ['a b'] = '' }"), "bots:"),
        ("io.open('x')", "adder.lua:1:"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_file_that_is_no_game_is_refused_with_the_cause(write_bot, source, words):
    assert words in koth("game", "check", write_bot(source, "adder.lua"), expect=1).stderr


LATE = "s.left, s.kept = s.left - 1, s.kept or actions"


@pytest.mark.parametrize(
    "changes",
    [
        {},
        dict(step="s.left = s.left - 1 for _ = 1, #tostring(actions[2]) == 4 and 1e18 or 0 do end"),
        dict(step=LATE, score="return (s.kept[seat] or 0) + 1"),
    ],
    ids=["at once", "for ever", "later"],
)
def test_a_bot_cannot_void_a_match_with_an_action_that_breaks_the_game(write_bot, changes):
    game = write_bot(adder(moves=None, **changes), "adder.lua")
    match = koth_json(
        "match", game, write_bot(says(1), "A.lua"), write_bot(says("'junk'"), "B.lua")
    )
    honest, wrecker = match["bots"]
    assert (honest["forfeit"], wrecker["forfeit"]["code"], match["winner"]) == (None, "action", 0)
    assert wrecker["forfeit"]["message"].startswith("adder.lua:")


COMPARING = {
    "together": dict(
        step="s.left = s.left - 1 s.won = actions[1] and actions[2] and actions[1] > actions[2]"
    ),
    "in turns": dict(
        turn="if s.left > 0 then return { s.left % 2 + 1 } end",
        step="s.left = s.left - 1 if s.left % 2 == 1 then s.bid = actions[1] "
        "else s.won = s.bid and actions[2] and s.bid > actions[2] end",
    ),
}


def play_with_wrecker(write_bot, manner, action, seat):
    table = "seats = 2, options = { steps = 6 }"
    game = write_bot(adder(table=table, moves=None, **COMPARING[manner]), "adder.lua")
    bots = [write_bot(says(5), "Honest.lua")]
    bots.insert(seat, write_bot(says(action), "Wrecker.lua"))
    return koth_json("match", game, *bots)


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("manner", COMPARING)
@pytest.mark.parametrize(
    "action", ["{}", "gameInfo.left < 3 and {} or 1", "gameInfo.left < 3 and '9' or 1"]
)
def test_a_bad_action_is_not_blamed_on_the_one_that_it_is_compared_with(
    write_bot, manner, action, seat
):
    bots = play_with_wrecker(write_bot, manner, action, seat)["bots"]
    assert [bot["name"] for bot in bots if bot["forfeit"]] == ["Wrecker"]


@pytest.mark.parametrize("seat", [0, 1])
def test_where_either_action_may_be_the_bad_one_neither_wins(write_bot, seat):
    assert play_with_wrecker(write_bot, "together", "'9'", seat)["winner"] is None


def test_a_game_with_no_moves_that_would_fail_anyway_blames_no_bot(write_bot):
    game = write_bot(adder(moves=None, step="s.left = s.left - 1 assert(s.left > 0)"), "adder.lua")
    bot = write_bot(says(1))
    assert koth_json("match", game, bot, bot, expect=1)["error"]["code"] == "game_failed"


def test_check_warns_of_a_game_that_junk_breaks(write_bot):
    found = koth_json("game", "check", write_bot(adder(moves=None), "adder.lua"))
    assert f"adder.lua:{line_of('step')}:" in found["warnings"][-1]["message"]


@pytest.mark.parametrize(
    "changes, words",
    [
        (dict(turn="return nil", imagine=None), "ends before its first step"),
        (dict(moves=None, step="s.left = s.left - 1"), "Starter never acts"),
        (dict(step="s.left = s.left - 1 return { sums = actions }"), "not return a new one"),
    ],
)
def test_check_warns_of_a_game_in_which_play_decides_nothing(write_bot, changes, words):
    shown = koth("game", "check", write_bot(adder(**changes), "adder.lua")).stdout
    assert words in shown and "100% are drawn" in shown


def test_junk_gets_past_a_check_of_an_actions_length(write_bot):
    step = "s.left = s.left - 1 local a = actions[1] if type(a) == 'table' and #a == 5 then"
    game = write_bot(adder(moves=None, step=f"{step} s.big = a[5] > 9 end"), "adder.lua")
    assert "attempt to compare" in koth("game", "check", game).stdout
