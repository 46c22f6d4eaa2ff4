"""A contest of a host's game."""

import base64
import json
import shlex

import pytest
from contest import IDLE, SPINNER, eventually
from harness import koth, koth_json
from organising import admin, enrol, join, refused
from own import adder, line_of, says, shipped
from live import Game

# Their house bots would take long.
NO_OTHERS = {"spacewar": {"enabled": False}, "pacman": {"enabled": False}}


@pytest.fixture
def path(write_bot):
    return write_bot(adder(), "games/sums.lua")


@pytest.fixture
def host(serve, path):
    """Returns a function that starts a server with that file as the game "adder"."""

    def start(source=None, settings=(), **config):
        path.write_text(source or adder())
        games = {"adder": {"file": str(path), "games": 1, **dict(settings)}}
        return serve(games={**games, **(NO_OTHERS if config.get("house_bots") else {})}, **config)

    return start


def enter(contest, **actions):
    for name, action in actions.items():
        contest.submit(contest.register(name.lower()), name, says(action), game="adder")
    contest.settle()


def points_of(board):
    return [(row["name"], row["points"]) for row in board["standings"]]


def test_bots_are_submitted_placed_and_ranked_through_the_client(host, write_bot, tmp_path):
    contest = host(settings={"order": "points", "rules": {"steps": 4}}, house_bots=True)
    contest.settle()
    contest.client("register", "ada")
    assert "--rule steps=4" in contest.client("game", "get", "adder", cwd=tmp_path).stdout
    assert (tmp_path / "adder.lua").read_text() == adder()
    bot = write_bot(says(3), "Bold.lua")
    submitted = contest.client("submit", "adder.lua", bot, "--wait", cwd=tmp_path)
    assert "12.00 points" in submitted.stdout
    placed = contest.ok("provisional", game="adder", name="Bold")["standing"]
    assert (placed["rank"], placed["points"]) == (1, 12)
    assert "12" in contest.client("challenge", "adder", bot, "Starter", "--games=1").stdout
    contest.miss_a_night()
    board = contest.leaderboard("adder")
    assert points_of(board)[0] == ("Bold", 12) and board["standings"][0]["points_low"] == 12
    assert "points_high" in contest.client("leaderboard", "adder", "--format=csv").stdout
    assert "12-4" in contest.client("matches", "adder", "Bold").stdout
    assert "adder" in contest.client("leaderboard", "addre", expect=2).stderr


def test_a_newcomer_is_placed_by_points_among_rivals_after_a_restart_too(host):
    contest = host(settings={"order": "points"})
    enter(contest, One=1, Three=3)
    contest.run("adder")
    contest.restart()
    enter(contest, Two=2)
    assert contest.ok("provisional", game="adder", name="Two")["standing"]["rank"] == 2


@pytest.mark.parametrize("restarts", [False, True])
def test_a_rival_has_its_tournaments_points_and_not_those_against_the_newcomer(host, restarts):
    # Mimic opens with 3 and then plays as the other has: 5 points against One, and 7 against Two.
    contest = host(settings={"order": "points"})
    mimic = """local other function setup(seat) other = 3 - seat end
        function getActions(g) return g.left == 3 and 3 or g.sums[other] // (3 - g.left) end"""
    contest.submit(contest.register("mimic"), "Mimic", mimic, game="adder")
    enter(contest, One=1)
    assert points_of(contest.run("adder")) == [("Mimic", 5), ("One", 3)]
    if restarts:
        contest.restart()
    enter(contest, Two=2)
    placed = contest.ok("provisional", game="adder", name="Two")["standing"]
    assert (placed["rank"], placed["points"]) == (1, 6)


def test_fetching_never_writes_over_another_file(host, tmp_path):
    contest = host()
    for _ in range(2):
        contest.client("game", "get", "adder", cwd=tmp_path)
    (tmp_path / "adder.lua").write_text("-- mine")
    assert "differs" in contest.client("game", "get", "adder", cwd=tmp_path, expect=1).stderr
    assert "built into" in contest.client("game", "get", "pacman", cwd=tmp_path, expect=1).stderr


def test_what_was_played_stays_put_when_the_file_changes_breaks_and_goes(host, path, tmp_path):
    contest = host()
    enter(contest, One=1, Two=2)
    first = contest.run("adder")
    match = next(contest.all_matches("adder"))["match"]
    film = contest.ok("film", match=match)["film"]

    path.write_text(adder(table="seats = 1, options = { steps = 3 }", score="return -s.sums[1]"))
    admin(contest, "reload")
    assert points_of(contest.run("adder")) == [("One", -3), ("Two", -6)]
    path.write_text("return {")
    assert f"{path}:1:" in refused(contest, "reload")["message"]
    path.write_text(adder(step="s.left = s.lfet - 1"))
    assert f"adder.lua:{line_of('step')}:" in refused(contest, "reload")["message"]
    assert contest.log.count("game-changed") == 1
    assert points_of(contest.run("adder")) == [("One", -3), ("Two", -6)]

    path.unlink()
    contest.restart(games={})
    assert contest.leaderboard("adder", tournament=first["tournament"]) == first
    assert contest.ok("film", match=match)["film"] == film
    contest.client("replay", "get", match, tmp_path / "old.koth")
    assert koth_json("replay", "verify", tmp_path / "old.koth")["hash"] == film["hash"]
    contest.client("admin", "archive", "adder", tmp_path / "site", "--data", contest.data)
    assert "adder" not in [game["name"] for game in contest.ok("games")["arcade"]]
    assert contest.refusal("play", game="adder")["code"] == "closed"


def test_a_reload_adds_a_game_and_follows_its_house_bots(serve, path):
    contest = serve(house_bots=True, games={**NO_OTHERS, "pebbles": {"file": shipped("pebbles")}})

    def reload_with(bot):
        bots = f"bots = {{ {bot} = 'function getActions() end' }}"
        path.write_text(adder(table=f"seats = 2, options = {{ steps = 3 }}, {bots}"))
        config = {**contest.config, "games": {**contest.config["games"], "a": {"file": str(path)}}}
        (contest.folder / "koth.json").write_text(json.dumps(config))
        admin(contest, "reload")
        return {row["name"] for row in contest.run("a")["standings"]}

    assert reload_with("Old") == {"Old", "Random", "Starter"}
    assert reload_with("New") == {"New", "Random", "Starter"}


def test_a_round_keeps_its_marks_and_its_version_of_the_game(host, path):
    contest = host(settings={"order": "points"})
    for person, action in zip(enrol(contest, "name\nAda A\nBo B"), (1, 2)):
        contest.submit(join(contest, person), f"Says{action}", says(action), game="adder")
    contest.settle()
    now = contest.ok("status")["now"]
    eventually(lambda: contest.ok("status")["now"] > now)
    deadline = contest.ok("status")["now"]
    contest.restart(schedule={"nightly": False, "rounds": [{"name": "one", "deadline": deadline}]})
    eventually(lambda: contest.ask("marks", token=contest.admin, game="adder", round="one")["ok"])
    marks = admin(contest, "marks", game="adder", round="one")
    assert sorted(row["points"] for row in marks["marks"]) == [3, 6]
    path.write_text(adder(score="return -s.sums[seat]"))
    admin(contest, "reload")
    contest.run("adder")
    contest.restart()
    assert admin(contest, "marks", game="adder", round="one") == marks


@pytest.mark.parametrize("fault", ["error('oops')", "while true do end"])
def test_a_faulty_game_counts_for_nobody_and_the_others_play_on(host, path, tmp_path, fault):
    step = f"s.left = s.left - 1 if actions[1] == 3 and actions[2] == 1 then {fault} end"
    contest = host(adder(step=step))
    enter(contest, One=1, Three=3)
    board = contest.run("adder")
    assert (board["matches"], board["voided"]) == (1, 1)
    assert not any(row["benched"] or row["losses"] for row in board["standings"])
    [found] = admin(contest, "faults")["faults"]
    assert found["message"].startswith(f"adder.lua:{line_of('step')}:") and found["count"] == 2
    assert contest.log.count("game-failed") == 1 and found["repeat"] in contest.log
    assert found["repeat"] in contest.client("admin", "faults", "--data", contest.data).stdout
    for name, action in (("One", 1), ("Three", 3)):
        (tmp_path / f"{name}.lua").write_text(says(action))
    assert (
        "the game failed" in koth(*shlex.split(found["repeat"])[1:], cwd=tmp_path, expect=1).stderr
    )
    tried = dict(token=contest.admin, game="adder", source=says(3), opponent="One")
    assert contest.refusal("try", **tried)["code"] == "game_failed"

    for name, source in (("Idle", IDLE), ("Spinner", SPINNER)):
        contest.submit(contest.admin, name, source)
    assert contest.run()["matches"] == 4
    path.write_text(adder())
    admin(contest, "reload")
    assert admin(contest, "faults")["faults"] == [] and contest.run("adder")["voided"] == 0


def test_a_tournament_that_mostly_fails_leaves_the_last_board_and_marks(host, path, write_bot):
    contest = host()
    enter(contest, One=1, Two=2)
    board, marks = contest.run("adder"), admin(contest, "marks", game="adder")
    path.write_text(adder(score="return nil"))
    contest.restart()
    run = contest.client("admin", "run", "adder", "--wait", "--data", contest.data, expect=1)
    assert "koth admin faults" in run.stderr and "tournament-cancelled" in contest.log
    assert contest.leaderboard("adder") == board
    assert admin(contest, "marks", game="adder") == marks
    contest.client("register", "late")
    late = contest.client("submit", "adder", write_bot(says(3), "Late.lua"), "--wait").stdout
    assert "the game itself failed" in late and "Provisional rank" not in late


def test_a_fault_on_another_machine_reaches_the_organiser(host, farm):
    farm.add_worker("far")
    contest = host(adder(score="assert(s.sums[1] == 3) return 0"), jobs=0, nats=farm.section())
    enter(contest, One=1, Two=2)
    assert contest.run("adder")["voided"] == 1 and admin(contest, "faults")["faults"]


def test_the_organiser_is_told_of_a_bot_that_breaks_the_game(host):
    contest = host(adder(moves=None))
    enter(contest, One=1, Wrecker="gameInfo.sums[3 - gameInfo.seat] == 1 and 'junk' or 2")
    assert [row["wins"] for row in contest.run("adder")["standings"]] == [2, 0]
    assert admin(contest, "faults")["faults"][0]["forfeited"] == "Wrecker"


def test_a_server_films_no_game_but_its_organisers(host, write_bot, tmp_path):
    contest = host()
    for source, is_filmed in ((adder(), True), (adder() + "-- changed\n", False)):
        game = write_bot(source, "adder.lua")
        koth("match", game, "Random", "Starter", "--replay", tmp_path / "match.koth")
        replay = base64.b64encode((tmp_path / "match.koth").read_bytes()).decode()
        assert contest.ask("film", replay=replay)["ok"] == is_filmed


@pytest.mark.parametrize(
    "games, words",
    [
        ({"pacman": {"file": "a.lua"}}, "built-in"),
        ({"docs": {"file": "a.lua"}}, "uses the name"),
        ({"a/b": {"file": "a.lua"}}, "a game's name has"),
        ({"mine": {}}, 'needs "file"'),
        ({"mine": {"file": "b.lua"}}, "cannot read"),
        ({"mine": {"rules": {"step": 1}, "file": "a.lua"}}, "its rules are steps"),
        ({"mine": {"rules": {"steps": 1e9}, "file": "a.lua"}}, "has errors"),
    ],
)
def test_checking_a_configuration_checks_its_games(write_bot, games, words):
    write_bot(adder(), "a.lua")
    config = write_bot(json.dumps({"games": games}), "koth.json")
    assert words in koth("serve", "--check", "--config", config, expect=1).stderr


def test_a_live_game_waits_for_its_person_and_takes_any_legal_value(host):
    moves = "return { { 2, to = 'b', [7] = 0.5 } }"
    step = "s.left = s.left - 1 s.sums[2] = s.sums[2] + (actions[2] and actions[2][7] or 0)"
    contest = host(adder(moves=moves, step=step))
    game = Game(contest, "adder", opponent="Random", seat=1)
    [move] = game.opening["run"]["scenes"][0]["moves"]
    assert game.until_still() == []
    assert game.steer([None])["error"]["code"] == "bad_request"
    game.steer(5)
    assert "legal" in game.next()[1]["rejected"]
    game.steer(move)
    game.steer(dict(reversed(move.items())))
    ending = game.ending()
    assert (ending["scores"], ending["winner"]) == ([0, 1], 1)
    assert len(contest.ok("film", replay=ending["replay"])["film"]["runs"][0]["scenes"]) == 4


def test_a_live_player_is_sent_nothing_but_their_view(host):
    start = "return { left = 2, seats = 2, sums = { 4242, 0 }, secrets = { 'mine', 'theirs' } }"
    contest = host(adder(start=start, view="return { seat and s.secrets[seat] or s }", draw=None))
    game = Game(contest, "adder", opponent="Random")
    game.steer(1)
    game.steer(1)
    *scenes, _ = game.to_the_end()
    sent = json.dumps([game.opening["run"], scenes])
    assert "mine" in sent and "theirs" not in sent and "4242" not in sent


@pytest.mark.parametrize("part", ["start", "step", "draw"])
def test_a_live_game_that_fails_ends_and_the_organiser_is_told(host, part):
    contest = host(adder(**{part: "error('oops')"}))
    game = Game(contest, "adder", opponent="Random")
    game.steer(1)
    assert "the game itself failed" in game.ending()["error"]
    assert "oops" in admin(contest, "faults")["faults"][0]["message"]


def test_a_file_on_the_command_line_is_a_contest(serve):
    contest = serve("--game", shipped("pebbles"), house_bots=True)
    contest.settle()
    assert [game["name"] for game in contest.ok("games")["games"]] == ["pebbles"]
    assert contest.leaderboard("pebbles")["matches"] == 20
