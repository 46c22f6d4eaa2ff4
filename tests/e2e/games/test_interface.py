"""Turns, levels, long actions, copies and costs, through the games of tests/sample_games."""

import json
from functools import partial

import harness
import pytest
from contest import IDLE
from harness import SAMPLE_KOTH

koth = partial(harness.koth, program=SAMPLE_KOTH)
koth_json = partial(harness.koth_json, program=SAMPLE_KOTH)

NUMBERS = "local list = {} for i = 1, %d do list[i] = 1 end"


@pytest.fixture
def bot(write_bot):
    """Returns a function that saves a bot with this body for getActions."""
    return lambda body: write_bot(f"function getActions(g, vars) {body} end")


def play(bot, *flags):
    played = koth_json("match", "vault", bot, bot, "--seed", "7", *flags)
    assert [each["first_error"] for each in played["bots"]] == [None, None]
    return played


def traced(bot, tmp_path):
    play(bot, "--trace", tmp_path / "trace")
    return [json.loads(line) for line in (tmp_path / "trace").read_text().splitlines()]


def test_a_bot_is_asked_and_granted_fuel_only_on_its_turn(bot):
    played = play(bot("print(g.step, (fuel() + 25000) // 50000)"))
    logs = [each["log"].split() for each in played["bots"]]
    assert logs == ["0 1 4 2 8 3".split(), "1 1 5 2 9 3".split()]


def test_a_hidden_field_is_nil_to_the_bot_and_shown_in_the_trace(bot, tmp_path):
    body = "assert(g.otherSecret == nil) for name in pairs(g) do assert(name ~= 'otherSecret') end"
    assert isinstance(traced(bot(body), tmp_path)[0]["state"]["otherSecret"], int)


def test_an_action_holds_256_numbers_flat_or_in_pairs(bot, tmp_path):
    flat = "local list = {} for i = 0, 255 do list[i + 1] = i end return list"
    pairs = "local list = {} for i = 0, 127 do list[i + 1] = {2 * i, 2 * i + 1} end return list"
    for body in (flat, pairs):
        assert traced(bot(body), tmp_path)[0]["actions"] == [list(range(256)), []]
        assert koth_json("check", "vault", bot(body))["warnings"] == []


@pytest.mark.parametrize(
    "body, warning",
    [
        (NUMBERS % 257 + " return list", "an action has at most 256"),
        ("return {1, 0 / 0}", "infinite or NaN"),
        ("return {1, {x = 2, y = 3}}", "a table among the actions was ignored"),
    ],
)
def test_check_names_numbers_that_were_dropped(bot, body, warning):
    [found] = koth_json("check", "vault", bot(body))["warnings"]
    assert warning in found


def test_check_names_a_number_in_a_game_of_words(bot):
    warnings = koth_json("check", "pacman", bot("return 1"), "--rule", "max_ticks=5")["warnings"]
    assert "a number among the actions was ignored" in warnings[0]


def test_a_copy_is_built_from_what_the_seat_knows_and_is_paid_for(bot):
    body = """local before = fuel() local copy = simulate()
        assert(before - fuel() >= 1000 and copy.ownSecret == g.ownSecret and not copy.otherSecret)
        print(copy:step({5, 6}, {}, 2).sum - g.sum)"""
    assert play(bot(body))["bots"][0]["log"] == "11\n" * 3


def test_a_simulation_that_the_game_has_outgrown_is_not_reset(bot):
    body = """first = first or simulate()
        print((pcall(first.reset, first)), (pcall(first.reset, first, simulate())))
        assert(simulate():reset(first):copy().step)"""
    lines = play(bot(body))["bots"][0]["log"].splitlines()
    assert lines == ["true\ttrue", "false\tfalse", "false\tfalse"]


def test_a_film_has_a_stage_only_when_the_level_changes(serve):
    contest = serve("--game", "drift", program=SAMPLE_KOTH)
    [run] = contest.ok("try", token=contest.admin, game="drift", source=IDLE)["film"]["runs"]
    assert (run["stage"], run["stage_changes"]) == (0, [[10, 1], [20, 2], [30, 3], [40, 4]])
    assert len(run["scenes"]) == 41


def test_limits_and_games_are_the_games_own_until_something_overrides_them(serve, write_bot):
    def described(*flags, **config):
        contest = serve("--game", "all", *flags, program=SAMPLE_KOTH, **config)
        games = {game["name"]: game for game in contest.ok("games")["games"]}
        vault, other = games["vault"], games["drift"]
        return vault["games"], vault["limits"]["fuel"], other["limits"]["fuel"]

    own = {"vault": {"games": 5, "limits": {"fuel": 7000}}}
    assert described(limits={"log": 0}) == (3, 50000, 1000000)
    assert described(limits={"fuel": 6000}) == (3, 6000, 6000)
    assert described(games=own, limits={"fuel": 6000}) == (5, 7000, 6000)
    assert described("--limit", "fuel=8000", games=own) == (5, 8000, 8000)

    bots = [write_bot(f"{IDLE} _ = '{name}'", f"{name}.lua") for name in "AB"]
    board = koth_json("tournament", "vault", *bots)
    assert (board["matches"], board["limits"]["fuel"]) == (6, 50000)


def test_a_game_needs_no_starter(serve, tmp_path):
    games = serve("--game", "vault", program=SAMPLE_KOTH).ok("games")["games"]
    assert [(game["name"], game["starter"]) for game in games] == [("vault", None)]
    assert "no starter" in koth("new", "vault", tmp_path / "New.lua", expect=1).stderr
