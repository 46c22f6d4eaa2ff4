"""Devinette through the commands and the server."""

import json

import pytest
from entrants import all_seeds
from harness import ROOT, koth, koth_json
from live import Game

HALVER = (ROOT / "bots" / "guess" / "Champion.lua").read_text()
WASTED = "an attempt was wasted: return one whole number from 1 to 100"


def returning(value):
    return f"function getActions() return {value} end"


def test_the_halving_bot_comes_first_with_about_5_point_2_a_round():
    standings = koth_json("tournament", "guess", "house", "--seed", "7")["standings"]
    assert [row["name"] for row in standings] == ["Champion", "Quarters", "Gambler", "Starter"]
    # The standard error over these 2,000 rounds is 0.03.
    assert standings[0]["points"] / 100 == pytest.approx(5.2, abs=0.1)


@pytest.mark.parametrize("value, number", [("50", 50), ("{50}", 50), ("100.0", 100), ("1", 1)])
def test_a_whole_number_alone_or_in_a_list_is_a_guess(write_bot, tmp_path, value, number):
    bot = write_bot(returning(value))
    koth("match", "guess", bot, "--rule", "rounds=1", "--trace", tmp_path / "trace")
    assert json.loads((tmp_path / "trace").read_text().splitlines()[0])["actions"] == [[number]]
    assert koth_json("check", "guess", bot)["warnings"] == []


@pytest.mark.parametrize(
    "value", ["0", "101", "306", "50.5", '"50"', "{50, 51}", '{50, "x"}', "{{50}}", "0 / 0", "nil"]
)
def test_anything_else_uses_up_an_attempt_and_check_says_so(write_bot, value):
    bot = write_bot(returning(value))
    played = koth_json("match", "guess", bot)
    assert (played["scores"], played["bots"][0]["steps"]) == ([0], 1000)
    assert WASTED in koth_json("check", "guess", bot)["warnings"]


def test_there_is_no_forward_model(write_bot):
    played = koth_json("match", "guess", write_bot(returning("simulate()")), "--rule", "rounds=1")
    assert "this game has no forward model" in played["bots"][0]["first_error"]


def test_a_run_has_at_most_10000_rounds_and_the_longest_can_be_watched(write_bot, tmp_path):
    idle = write_bot(returning("nil"))
    played = koth_json("match", "guess", idle, "--rule", "rounds=10000", "--html", tmp_path / "p")
    assert played["bots"][0]["steps"] == 100000
    assert "10000" in koth("match", "guess", idle, "--rule", "rounds=10001", expect=2).stderr


def test_a_bot_submitted_over_tcp_appears_in_the_leaderboard(serve):
    contest = serve("--game", "guess")
    token = contest.register("ada")
    contest.submit(token, "Halver", HALVER, "guess")
    contest.submit(token, "Fifty", returning(50), "guess")
    contest.run("guess")
    board = json.loads(contest.fetch("/api/v1/games/guess/leaderboard").body)
    assert [(row["name"], row["owner"]) for row in board["standings"]] == [
        ("Halver", "ada"),
        ("Fifty", "ada"),
    ]


def test_a_contest_that_was_not_told_to_play_it_takes_no_bot_for_it(serve):
    contest = serve()
    refusal = contest.refusal("submit", token=contest.admin, game="guess", name="A", source=HALVER)
    assert refusal["code"] == "closed"


def test_no_submission_meets_a_seed_that_was_public_before_it(serve):
    contest = serve("--game", "guess", games={"guess": {"games": 2}})
    contest.submit(contest.admin, "First", returning(50), "guess")
    public = set()
    for name, source in [("Second", HALVER), ("Third", returning(1)), ("Second", returning(2))]:
        contest.submit(contest.admin, name, source, "guess")
        contest.settle()
        seeds = all_seeds(contest, "guess", provisional=True, bot=name)
        assert len(seeds) == 4 and not seeds & public
        public |= seeds
    contest.run("guess")
    assert not all_seeds(contest, "guess") & public


def test_a_live_player_is_told_the_secret_only_when_the_round_is_over(serve):
    game = Game(serve(), "guess", rules={"rounds": 1})
    assert game.opening["run"]["scenes"][0]["secret"] is None
    for _ in range(10):
        game.steer()
    *scenes, ending = (data for _, data in game.to_the_end())
    assert [scene["secret"] for scene in scenes[:9]] == [None] * 9
    assert 1 <= scenes[9]["secret"] <= 100 and ending["scores"] == [0]
