"""Games that open and close by themselves, and seasons of one game."""

import itertools
import json
import signal
import time

import pytest
from contest import IDLE, LOSER, SPINNER, eventually
from entrants import gambler, replay
from harness import koth
from organising import (
    FAR_OFF,
    Recipe,
    add_round,
    admin,
    at,
    catch_up,
    pass_a_moment,
    reconfigure,
    refused,
)
from own import adder, says

LONG_AGO = "2020-01-01T00:00:00Z"
SEASON = "spacewar-2028"


def set_games(contest, **games):
    """Lays these over the games' sections, where None takes a game out. A name has _ for -."""
    sections = dict(contest.config["games"])
    for name, keys in games.items():
        name = name.replace("_", "-")
        sections[name] = keys and {**sections.get(name, {}), **keys}
    reconfigure(contest, games={name: keys for name, keys in sections.items() if keys})
    catch_up(contest)


def listed(contest, key="games"):
    return {game["name"]: game for game in contest.ok("games")[key]}


def kinds(contest, game):
    return [row["kind"] for row in contest.ok("tournaments", game=game)["tournaments"]][::-1]


def enter_two(contest, game="spacewar"):
    for name, source in (("Winner", SPINNER), ("Loser", LOSER)):
        contest.submit(contest.token, name, source, game)


@pytest.fixture
def contest(serve):
    contest = serve()
    contest.token = contest.register("ada")
    return contest


def test_two_seasons_of_two_games_end_with_a_hidden_knock_out_of_six(serve, tmp_path):
    (tmp_path / "sums.lua").write_text(adder(moves=None, imagine=None))
    sums = {"file": str(tmp_path / "sums.lua"), "games": 1}
    contest = serve(games={"pacman": {"enabled": False}, "sums": sums}, order="rating")
    process = contest.process.pid
    contest.token = contest.register("ada")
    enter_two(contest)
    for number in (1, 2):
        contest.submit(contest.token, f"Says{number}", says(number), "sums")

    ends = pass_a_moment()
    second = {"opens_at": FAR_OFF, "games": 1}
    set_games(
        contest,
        spacewar={"closes_at": ends},
        sums={"closes_at": ends},
        spacewar_2028={"game": "spacewar", "rules": {"reload_frames": 9}, **second},
        sums_2028={"game": "sums", "rules": {"steps": 5}, **second},
    )
    finals = {game: contest.leaderboard(game) for game in ("spacewar", "sums")}
    assert all(board["final"] for board in finals.values())
    assert list(listed(contest, "upcoming")) == [SEASON, "sums-2028"]

    set_games(contest, spacewar_2028={"opens_at": ends}, sums_2028={"opens_at": ends})
    for game in (SEASON, "sums-2028"):
        assert contest.ok("bots", game=game)["bots"] == contest.leaderboard(game)["standings"] == []
    contest.submit(contest.token, "Loser", SPINNER, SEASON)
    contest.submit(contest.token, "Winner", LOSER, SEASON)
    for number in range(1, 8):
        contest.submit(contest.token, f"Says{number}", says(number), "sums-2028")
    ends = pass_a_moment()
    contest.config["schedule"]["hide_final"] = True
    set_games(contest, spacewar_2028={"closes_at": ends}, sums_2028={"closes_at": ends})

    cup = admin(contest, "run", game="sums-2028", knockout=6)
    contest.settle()
    assert cup["hidden"] and listed(contest)[SEASON]["winner"] is None
    assert [row["ties"] for row in admin(contest, "reveal")["knockouts"]] == [5]
    for shown in range(1, 6):
        admin(contest, "reveal", tournament=cup["tournament"])
        bracket = contest.leaderboard("sums-2028", tournament=cup["tournament"])["bracket"]
        winners = ["Says4", "Says5", "Says7", "Says6", "Says7"][:shown]
        assert [tie["winner"] for tie in bracket] == winners + [None] * (5 - shown)

    games = listed(contest)
    assert {name: game["winner"]["name"] for name, game in games.items()} == {
        "spacewar": "Winner",
        "sums": "Says2",
        SEASON: "Loser",
        "sums-2028": "Says7",
    }
    assert games["sums-2028"]["champion"]["tournament"] == cup["tournament"]
    assert games[SEASON]["title"] == "Spacewar 2028" and games["sums-2028"]["title"].endswith(
        "2028"
    )
    assert contest.leaderboard(SEASON)["rules"]["reload_frames"] == 9
    assert contest.leaderboard("sums-2028")["final"]
    assert {game: contest.leaderboard(game) for game in finals} == finals
    assert contest.process.pid == process and contest.ok("status")["closed"]


def test_a_game_shows_only_its_title_until_it_opens_by_the_clock(serve, tmp_path):
    (tmp_path / "sums.lua").write_text(
        adder(table="seats = 2, options = { steps = 3 }, rules = 'Surprise!'")
    )
    later = {"opens_at": FAR_OFF, "games": 1}
    games = {
        "spacewar": later,
        "pacman": {**later, "rules": {"max_ticks": 77}},
        "sums": {**later, "file": str(tmp_path / "sums.lua")},
    }
    contest = serve(house_bots=True, games=games, schedule={"nightly": True})
    token = contest.register("ada")
    reply = contest.ok("games")
    assert reply["games"] == [] and not games.keys() & listed(contest, "arcade").keys()
    assert reply["upcoming"][1] == {"name": "pacman", "title": "Pac-Man", "opens_at": FAR_OFF}
    assert "Surprise" not in json.dumps(reply) and contest.ok("status")["next_run"] is None
    for game in games:
        assert contest.ok("bots", game=game)["bots"] == []
        bot = {"token": token, "game": game, "name": "Early", "source": IDLE}
        for op in ("submit", "try", "play", *(["game"] if game == "sums" else [])):
            assert contest.refusal(op, **bot)["message"] == f"{game} opens at {FAR_OFF}"
        assert refused(contest, "run", game=game)["code"] == "closed"
    assert f"sums opens at {FAR_OFF}" in contest.client("status").stdout

    soon = at(time.time() + 2)
    reconfigure(contest, games={**games, "sums": {**games["sums"], "opens_at": soon}})
    eventually(lambda: contest.leaderboard("sums")["standings"])
    assert (
        list(listed(contest)) == ["sums"] and "Surprise" in contest.ok("game", game="sums")["html"]
    )


def test_a_game_that_has_ended_outlasts_its_section_and_a_restart(contest, tmp_path):
    season = {"game": "spacewar", "games": 1, "rules": {"reload_frames": 9}}
    set_games(contest, spacewar_2028=season, spring={"game": "pacman"})
    enter_two(contest, SEASON)
    set_games(contest, spacewar_2028={"closes_at": pass_a_moment()})
    final = contest.leaderboard(SEASON)
    late = {"token": contest.token, "name": "Late", "source": IDLE}
    assert contest.refusal("submit", game=SEASON, **late)["code"] == "closed"
    assert contest.ok("submit", game="spacewar", **late) and not contest.ok("status")["closed"]

    set_games(contest, spacewar_2028=None, spring=None)
    for _ in range(2):
        assert list(listed(contest)) == ["spacewar", "pacman", SEASON]
        ended = listed(contest)[SEASON]
        assert (ended["winner"]["name"], ended["games"]) == ("Winner", 1)
        assert ended["rules"]["reload_frames"] == 9
        assert contest.ok("game", game=SEASON)["flags"] == " --rule reload_frames=9"
        assert contest.leaderboard(SEASON) == final and SEASON not in listed(contest, "arcade")
        match = next(contest.all_matches(SEASON))["match"]
        assert contest.ok("film", match=match)["film"]["game"] == SEASON
        (tmp_path / "old.replay").write_bytes(replay(contest, match))
        koth("replay", "verify", tmp_path / "old.replay")
        contest.restart(signal.SIGKILL)


@pytest.mark.parametrize("games, is_spared", [(1, True), (5, False)])
def test_retention_spares_a_final_in_half_of_its_room(serve, games, is_spared):
    contest = serve(
        retention_mb=1, games={"spacewar": {"games": games}, SEASON: {"game": "spacewar"}}
    )
    token = contest.register("ada")
    for game, name in itertools.product(["spacewar", SEASON], "AB"):
        contest.submit(token, name, says(f"print(math.random(0)), '{name}'"), game)
    contest.settle()
    set_games(contest, spacewar={"closes_at": pass_a_moment()})
    contest.run(SEASON)

    def recorded(game):
        ids = [row["match"] for row in contest.all_matches(game)]
        return {contest.ok("match", match=id)["match"]["has_replay"] for id in ids}

    assert recorded("spacewar") == {True, is_spared} and recorded(SEASON) == {True, False}


def test_a_final_stands_when_its_close_moves_from_the_schedule_to_the_game(contest):
    enter_two(contest)
    ends = pass_a_moment()
    reconfigure(contest, schedule={"nightly": False, "closes_at": ends})
    catch_up(contest)
    final = contest.leaderboard()
    del contest.config["schedule"]["closes_at"]
    closed = {"closes_at": ends}
    set_games(contest, spacewar=closed, pacman=closed, spacewar_2028={"game": "spacewar"})
    enter_two(contest, SEASON)
    contest.miss_a_night()
    assert (kinds(contest, "spacewar"), kinds(contest, SEASON)) == (["final"], ["nightly"])
    assert contest.leaderboard() == final


@pytest.mark.parametrize("slip", [None, FAR_OFF])
def test_a_close_that_is_put_back_has_its_final_again(contest, slip):
    enter_two(contest)
    ends = pass_a_moment()
    set_games(contest, spacewar={"closes_at": ends})
    final = contest.leaderboard(), admin(contest, "marks", game="spacewar")
    set_games(contest, spacewar={"closes_at": slip})
    pass_a_moment()
    contest.submit(contest.token, "Winner", IDLE)
    contest.run()
    set_games(contest, spacewar={"closes_at": ends})
    assert (contest.leaderboard(), admin(contest, "marks", game="spacewar")) == final


def test_a_season_that_the_schedules_close_has_shut_plays_nothing_until_that_is_mended(serve):
    games = {"pacman": {"enabled": False}}
    contest = serve(house_bots=True, games=games, schedule={"closes_at": LONG_AGO})
    set_games(contest, spring={"game": "pacman", "games": 1, "rules": {"max_ticks": 10}})
    assert kinds(contest, "spring") == []
    set_games(contest, spring={"closes_at": FAR_OFF})
    assert kinds(contest, "spring") == ["opening"]


def test_an_extension_of_one_close_reopens_no_other(contest):
    enter_two(contest)
    ends = {"closes_at": pass_a_moment()}
    set_games(contest, spacewar=ends, pacman=ends, spacewar_2028={"game": "spacewar", **ends})
    assert "name a game" in refused(contest, "extend", name="ada", until=FAR_OFF)["message"]
    contest.client("admin", "extend", "ada", FAR_OFF, "--game", SEASON, "--data", contest.data)
    extensions = contest.ok("account", token=contest.token)["extensions"]
    assert extensions == [{"round": None, "ends_at": FAR_OFF, "games": [SEASON]}]
    late = {"token": contest.token, "name": "Late", "source": IDLE}
    assert contest.ok("submit", game=SEASON, **late)["state"] == "accepted"
    assert contest.refusal("submit", game="spacewar", **late)["code"] == "closed"
    assert not admin(contest, "marks", game="spacewar")["pending"]


def test_a_round_plays_its_own_games_and_none_that_came_later(contest):
    enter_two(contest)
    for name in "AB":
        contest.submit(contest.token, name, gambler(name, "pacman"), "pacman")
    add_round(contest, "Both")
    add_round(contest, "One", games=["pacman"], hidden=True)
    assert (kinds(contest, "spacewar"), kinds(contest, "pacman")) == (["round"], ["round"] * 2)
    assert not admin(contest, "run", game="spacewar")["hidden"]
    assert "does not play" in refused(contest, "run", game="spacewar", round="One")["message"]

    set_games(contest, spacewar_2028={"game": "spacewar"})
    enter_two(contest, SEASON)
    admin(contest, "extend", name="ada", round="Both", until=pass_a_moment())
    catch_up(contest)
    assert kinds(contest, SEASON) == []


def test_an_author_and_the_organiser_use_a_season_by_its_name(contest, write_bot, tmp_path):
    set_games(
        contest, spacewar_2028={"game": "spacewar", "games": 1, "rules": {"reload_frames": 9}}
    )
    enter_two(contest, SEASON)
    contest.client("register", "bo")
    advice = contest.client("game", "get", SEASON).stdout
    assert "koth new spacewar" in advice and "--rule reload_frames=9" in advice
    bot = write_bot(IDLE, "Idle.lua")
    assert "of 3" in contest.client("submit", SEASON, bot, "--wait").stdout
    assert "Winner" in contest.client("challenge", SEASON, bot, "Winner", "--games", 1).stdout
    contest.run(SEASON)
    contest.client("admin", "archive", SEASON, tmp_path / "site", "--data", contest.data)
    assert "Winner" in koth("matches", SEASON, "--from", tmp_path / "site").stdout


def test_a_name_stays_that_games(contest):
    set_games(contest, cup={"game": "spacewar"})
    contest.config["games"]["cup"] = {"game": "pacman"}
    (contest.folder / "koth.json").write_text(json.dumps(contest.config))
    cause = "games.cup: that has been a season of spacewar here"
    assert cause in refused(contest, "reload")["message"]
    contest.stop()
    with pytest.raises(AssertionError, match=cause):
        contest.start()
    contest.process = None


def round_of(*games, deadline=FAR_OFF):
    return {"rounds": [{"name": "One", "deadline": deadline, "games": list(games)}]}


@pytest.mark.parametrize(
    "games, schedule, cause",
    [
        ({"cup": {"game": "chess"}}, {}, 'games.cup: there is no game "chess"'),
        ({"cup": {"game": 3}}, {}, 'expected a "game" in quotes'),
        ({"cup": {"game": "pacman", "file": "a.lua"}}, {}, "and not both"),
        ({"cup": {}}, {}, 'a season needs "game"'),
        ({"pacman": {"game": "spacewar"}}, {}, "pacman is a built-in game"),
        ({"pacman": {"opens_at": FAR_OFF, "closes_at": LONG_AGO}}, {}, "open before it closes"),
        ({}, round_of("cup"), 'schedule.rounds[0].games: there is no game "cup"'),
        ({}, round_of(), "expected a list of games"),
        ({"pacman": {"closes_at": LONG_AGO}}, round_of("pacman"), "and the close of pacman"),
    ],
)
def test_a_slip_in_the_file_is_named(tmp_path, games, schedule, cause):
    (tmp_path / "koth.json").write_text(json.dumps({"schedule": schedule, "games": games}))
    assert cause in koth("serve", "--check", "--config", tmp_path / "koth.json", expect=1).stderr


def test_the_recipe_for_a_year_round_ladder(serve):
    recipe = Recipe("seasons.md")
    contest = recipe.start(serve)
    contest.settle()
    assert list(listed(contest, "upcoming")) == ["spacewar-summer"]
    assert "semi-final" in recipe.run_step()
