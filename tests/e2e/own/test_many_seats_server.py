"""A contest of a game with more than two seats."""

import signal

import pytest
from archive import matches_in
from contest import eventually
from entrants import await_progress, played, replay, set_costs
from harness import koth_json
from live import Game
from organising import add_round, admin, catch_up, pass_a_moment, stored_words
from own import assert_adds_up, crowd, dice, says
from runaways import STALL

NO_OTHERS = {"spacewar": {"enabled": False}, "pacman": {"enabled": False}}
CROWD = {"game": "crowd"}

# A trial seats it as the game does when nobody says, and there it is quick.
STALLER = says(f"gameInfo.seats == 4 and {STALL} or 1")


@pytest.fixture
def host(serve, write_bot):
    def start(seats="{ 2, 64 }", settings=(), **config):
        path = write_bot(crowd(seats), "games/crowd.lua")
        games = {"crowd": {"file": str(path), "games": 2, **dict(settings)}}
        return serve(games={**games, **NO_OTHERS}, **config)

    return start


def enter(contest, names="", **sources):
    """Each bot has an account of its own. Gives their tokens."""
    tokens = {}
    for name, source in {**{name: dice(name) for name in names}, **sources}.items():
        tokens[name] = contest.register(f"owner-{name.lower()}")
        contest.submit(tokens[name], name, source, **CROWD)
    contest.settle()
    return tokens


def lister(contest, **fields):
    def list_matches(bot, opponent, outcome):
        asked = {"bot": bot, "opponent": opponent, "outcome": outcome}
        asked = {key: value for key, value in asked.items() if value}
        return list(contest.all_matches("crowd", limit=7, **asked, **fields))

    return list_matches


def tables(contest, **fields):
    return [(row["bots"], row["scores"]) for row in contest.all_matches("crowd", **fields)]


def test_matches_add_up_through_a_benching_a_recount_and_an_archive(host, tmp_path):
    contest = host("{ 2, 4 }", limits={"watchdog_ms": 30})
    tokens = enter(contest, "ABCDE", Copy=dice("A"), Staller=STALLER)
    assert contest.ok("provisional", name="Staller", **CROWD)["standing"]["benched"]
    board = contest.run("crowd", pairs=True)
    assert (board["seats"], board["order"], board["voided"]) == (4, "rating", 0)
    assert [row["name"] for row in board["standings"] if row["benched"]] == ["Staller"]
    assert_adds_up(board, lister(contest))

    for name in ("Copy", "Staller"):
        listed = lister(contest)(name, None, None)[0]
        match = contest.ok("match", match=listed["match"], token=tokens[name])["match"]
        assert [bot["name"] for bot in match["bots"]] == listed["bots"]
        assert match["counted"]["places"] == listed["places"]
        assert [bot["name"] for bot in match["bots"] if "log" in bot] == [name]
        (tmp_path / "replay").write_bytes(replay(contest, listed["match"]))
        assert koth_json("replay", "verify", tmp_path / "replay")["scores"] == listed["scores"]

    for name in "AB":
        admin(contest, "disqualify", name=name, reason="late", **CROWD)
    admin(contest, "recount", tournament=board["tournament"])
    recounted = contest.leaderboard("crowd", pairs=True)
    assert recounted["removed"] == ["A", "B"]
    assert_adds_up(recounted, lister(contest))
    kept = [pair for pair in board["pairs"] if not {"A", "B"} & {pair["a"], pair["b"]}]
    assert recounted["pairs"] == kept

    site = tmp_path / "site"
    contest.client("admin", "archive", "crowd", site, "--data", contest.data)
    archived = [(row["bots"], row["scores"]) for row in matches_in(site, "crowd")]
    assert sorted(archived) == sorted(tables(contest))


def test_a_night_plays_only_the_tables_of_what_has_changed(host):
    contest = host(settings={"seats": 3})
    tokens = enter(contest, "ABCDEF")
    contest.miss_a_night()
    first = tables(contest)
    assert played(contest, "crowd") == len(first) == 20
    admin(contest, "rename", name="A", to="Z", **CROWD)
    contest.miss_a_night()
    assert played(contest, "crowd") == 0
    contest.submit(tokens["B"], "B", dice("new"), **CROWD)
    contest.settle()
    contest.miss_a_night()
    assert played(contest, "crowd") == 10


def test_a_night_is_fitted_by_how_often_each_bot_really_plays(host):
    contest = host(settings={"games": 100}, jobs=1, provisional_seconds=1)
    token = enter(contest, "ABC")["C"]
    for name in "DEFGHIJ":
        contest.submit(token, name, dice(name), **CROWD)
    contest.settle()
    heavy = "SELECT source FROM versions JOIN bots ON id = bot WHERE name IN ('A', 'B')"
    set_costs(contest, f"iif(source IN ({heavy}), 100, 0.001)")
    assert admin(contest.start(), "costs", **CROWD)["fitting_matches_per_bot"] == 103
    contest.miss_a_night()
    board = contest.leaderboard("crowd")
    assert 0.19 < 200 * board["matches"] / 86400 < 0.81 and "on average" in board["notes"][0]


def test_a_tournament_that_is_killed_goes_on_to_a_whole_board(host):
    contest = host(settings={"games": 300, "seats": 3}, provisional_seconds=1)
    enter(contest, "ABCD")
    admin(contest, "run", **CROWD)
    await_progress(contest, 100)
    contest.restart(signal.SIGKILL).settle()
    board = contest.leaderboard("crowd")
    assert board["matches"] == 1200
    assert {row["wins"] + row["losses"] + row["draws"] for row in board["standings"]} == {1800}


def test_a_newcomer_is_placed_at_tables_of_as_many_as_there_are_owners(host):
    contest = host()
    enter(contest, One=says(1), Dice=dice("x"), Three=says(3))
    contest.run("crowd")
    token = enter(contest, Faulty=says("gameInfo.left == 1 and gameInfo.seats > 3 and #nil or 3"))
    placed = contest.ok("provisional", name="Faulty", token=token["Faulty"], **CROWD)
    own = lister(contest, provisional=True)("Faulty", None, None)
    assert [row["bots"].index("Faulty") for row in own] == [0, 1, 2, 3]
    assert placed["standing"]["rank"] in (2, 3) and placed["problems"]["errors"] == 4
    assert contest.ok("match", match=placed["problems"]["messages"][0]["match"])
    opponents = {row["name"]: row for row in placed["standing"]["opponents"]}
    assert (opponents["One"]["wins"], opponents["Three"]["losses"]) == (4, 4)


def test_a_field_too_small_for_its_table_is_still_ranked(host):
    contest = host("{ 3, 8 }")
    enter(contest, Three=says(3), Copy=says(3))
    assert contest.ok("provisional", name="Copy", **CROWD)["state"] == "finished"
    assert contest.run("crowd")["matches"] == 0
    enter(contest, One=says(1))
    assert contest.ok("provisional", name="One", **CROWD)["standing"]["rank"] == 3
    board = contest.run("crowd", pairs=True)
    assert [row["place"] for row in board["standings"]] == [1, 1, 3] and board["matches"] == 4
    assert "too few owners for 3 seats" in board["notes"][0]
    assert board["standings"][2]["losses"] == 8 and len(tables(contest)) == 4


def test_an_extension_leaves_the_other_tables_of_a_round_as_they_were(host):
    contest = host(settings={"seats": 3})
    tokens = enter(contest, "ABCDE")
    late = contest.register("late")
    deadline = pass_a_moment()
    contest.submit(late, "Late", dice("late"), **CROWD)
    contest.submit(tokens["A"], "A", dice("again"), **CROWD)
    extended = pass_a_moment()
    add_round(contest, "One", deadline)
    before = tables(contest)

    admin(contest, "extend", name="late", round="One", until=extended)
    catch_up(contest)
    after = tables(contest)
    assert after[: len(before)] == before
    assert len(after) == len(before) + 10 and all(
        "Late" in bots for bots, _ in after[len(before) :]
    )

    admin(contest, "extend", name="owner-a", round="One", until=extended)
    catch_up(contest)
    others = [table for table in after if "A" not in table[0]]
    assert [table for table in tables(contest) if "A" not in table[0]] == others
    marks = admin(contest, "marks", round="One", **CROWD)["marks"]
    assert sorted(row["bot"] for row in marks) == [*"ABCDE", "Late"]


def test_an_erasure_takes_the_logs_from_every_seat(host):
    contest = host()
    talker = "function getActions() print(('ssap'):reverse() .. 'WORD') return 1 end"
    enter(contest, "AB", Talker=talker.replace("WORD", "mine"), Other=talker)
    contest.run("crowd")
    assert b"passmine" in stored_words(contest)
    admin(contest, "erase", name="owner-talker")
    eventually(lambda: b"passmine" not in stored_words(contest))
    assert b"passWORD" in stored_words(contest)


def test_the_house_fills_the_seats_of_a_try_a_challenge_and_a_live_game(host, write_bot):
    contest = host()
    token = enter(contest, Two=says(2))["Two"]
    asked = {"token": token, "source": says(3), "film": False, **CROWD}
    match = contest.ok("try", opponent="Two", seats=6, seat=4, **asked)["match"]
    names = ["Random", "Starter", "Random-2", "Starter-2", "Draft", "Two"]
    assert [bot["name"] for bot in match["bots"]] == names and match["places"][4] == 1
    assert len(contest.ok("try", **asked)["match"]["bots"]) == 3
    assert "opponent" in contest.refusal("try", seats=2, **asked)["message"]
    assert "2 to 64 seats" in contest.refusal("try", seats=65, **asked)["message"]
    assert "less than 3" in contest.refusal("try", seat=3, **asked)["message"]

    bot = write_bot(says(1), "Timid.lua")
    words = ["challenge", "crowd", bot, "Two", "--games=2", "--seats=4", "--server", contest.server]
    series = koth_json(*words, env={"KOTH_TOKEN": token})
    assert (series["losses"], [row["seat"] for row in series["matches"]]) == (4, [0, 1, 2, 3])

    game = Game(contest, "crowd", seats=4, seat=2, opponent="Two")
    assert [bot["name"] for bot in game.opening["bots"]] == ["Random", "Starter", "Player", "Two"]
    for _ in range(3):
        game.steer(3)
        game.next()
    ending = game.ending()
    assert ending["scores"][1:] == [3, 9, 6] and ending["places"][2] == 1
    game.close()
