"""Knock-outs: on a server, in a folder, and revealed a tie at a time."""

import json
import shutil
import signal
import sqlite3
from contextlib import closing

import pytest
from contest import eventually
from entrants import played, replay
from harness import koth
from organising import add_round, admin, catch_up, pass_a_moment, refused, reschedule
from own import adder, crowd, says

ANY_NUMBER = {"moves": None, "imagine": None}
SOLO = {
    "table": "seats = 1, options = { steps = 3 }",
    "turn": "if s.left > 0 then return { 1 } end",
}


@pytest.fixture
def host(serve, tmp_path):
    """Starts a contest of the game `sums`, with a finished tournament of these sources."""

    def start(sources, game=adder(**ANY_NUMBER), games=2, **config):
        (tmp_path / "sums.lua").write_text(game)
        sums = {"file": str(tmp_path / "sums.lua"), "games": games}
        contest = serve(games={"sums": sums}, order="rating", **config)
        contest.tokens = {name: contest.register(f"by-{name}") for name in sources}
        for name, source in sources.items():
            contest.submit(contest.tokens[name], name, source, "sums")
        contest.run("sums")
        return contest

    return start


def ranked(count):
    """S1 beats S2, and so on."""
    return {f"S{seed}": says(100 - seed) for seed in range(1, count + 1)}


def gamblers(count):
    return {f"G{number}": says(f"math.random({number + 4}) % 3 + 1") for number in range(count)}


def knock_out(contest, size, **fields):
    number = admin(contest, "run", game="sums", knockout=size, **fields)["tournament"]
    contest.settle()
    return number


def bracket_of(contest, number):
    return contest.leaderboard("sums", tournament=number)["bracket"]


def assert_adds_up(tie, matches):
    assert [match["match"] for match in matches] == tie["matches"]
    wins = dict.fromkeys(tie["bots"], 0)
    for match in matches:
        places = match.get("places") or [1 + (match["winner"] == 1 - seat) for seat in (0, 1)]
        seated = list(zip(match["bots"], places))
        for name, place in seated:
            wins[name] += sum(place < theirs for other, theirs in seated if other != name)
    assert list(wins.values()) == tie["wins"]
    order = sorted(zip((-count for count in tie["wins"]), tie["seeds"], tie["bots"]))
    assert tie["through"] == [name for _, _, name in order[: tie["going_on"]]]


def test_six_get_two_byes_and_nothing_else_changes(host):
    contest = host(ranked(8))
    admin(contest, "disqualify", game="sums", name="S3", reason="a copy")

    def the_rest():
        marks = admin(contest, "marks", game="sums")
        return contest.leaderboard("sums"), marks, contest.ok("bot", game="sums", name="S1")

    before = the_rest()
    number = knock_out(contest, 6)
    board = contest.leaderboard("sums", tournament=number)
    keys = ("stage", "bots", "seeds", "from", "wins", "winner", "decided_by")
    assert [tuple(tie[key] for key in keys) for tie in board["bracket"]] == [
        ("quarter-final", ["S5", "S6"], [4, 5], [None, None], [4, 0], "S5", "series"),
        ("quarter-final", ["S4", "S7"], [3, 6], [None, None], [4, 0], "S4", "series"),
        ("semi-final", ["S1", "S5"], [1, 4], [None, 1], [4, 0], "S1", "series"),
        ("semi-final", ["S2", "S4"], [2, 3], [None, 2], [4, 0], "S2", "series"),
        ("final", ["S1", "S2"], [1, 2], [3, 4], [4, 0], "S1", "series"),
    ]
    assert (board["seeded_by"], board["standings"]) == (1, before[0]["standings"])
    assert the_rest() == before
    for op in ("marks", "recount"):
        assert "ranks nobody" in refused(contest, op, game="sums", tournament=number)["message"]

    final = [contest.ok("match", match=id)["match"] for id in board["bracket"][4]["matches"]]
    assert [match["bots"][0]["name"] for match in final] == ["S1", "S2"] * 2
    assert final[0]["seed"] == final[1]["seed"] != final[2]["seed"] == final[3]["seed"]
    admin(contest, "rename", game="sums", name="S1", to="Best")
    assert bracket_of(contest, number)[4]["winner"] == "Best"
    rows = contest.ok("tournaments", game="sums", kind="knockout")["tournaments"]
    assert [(row["winner"], row["entrants"]) for row in rows] == [("Best", 6)]
    shown = contest.client("leaderboard", "sums", "--tournament", number).stdout
    assert "Best (1) 4, S2 (2) 0" in shown
    table = contest.ok("leaderboard", game="sums", tournament=number, format="markdown")["text"]
    assert table.endswith("| 5 | final | Best (1) 4, S2 (2) 0 | Best |\n")


def test_a_tie_that_stays_level_goes_to_the_better_seed(host):
    contest = host({"A": says("1, 'a'"), "B": says("1, 'b'")})
    [tie] = bracket_of(contest, knock_out(contest, 8))
    assert (tie["decided_by"], tie["wins"], len(tie["matches"])) == ("seed", [0, 0], 24)
    assert tie["winner"] == contest.leaderboard("sums")["standings"][0]["name"]


@pytest.mark.parametrize(
    "game, count, sizes",
    [
        (adder(**SOLO), 3, [2, 2]),
        (adder(), 5, [2] * 4),
        (crowd(seats=3), 6, [3, 3, 3]),
        (crowd(seats=4), 7, [3, 4, 4]),
        (crowd(), 3, [3]),
    ],
    ids=["one seat", "two", "three", "four", "any number"],
)
def test_each_tie_is_what_its_matches_add_up_to(host, tmp_path, game, count, sizes):
    contest = host(gamblers(7), game)
    number = knock_out(contest, count)
    bracket = bracket_of(contest, number)
    assert [len(tie["bots"]) for tie in bracket] == sizes
    for tie in bracket:
        matches = contest.all_matches("sums", tournament=number, tie=tie["tie"], limit=3)
        assert_adds_up(tie, list(matches))
    (tmp_path / "last.replay").write_bytes(replay(contest, bracket[-1]["deciding"]))
    koth("replay", "verify", tmp_path / "last.replay")


def test_nothing_gives_a_later_tie_away(host, tmp_path):
    heard = tmp_path / "heard"
    contest = host(gamblers(6), on_tournament=["sh", "-c", f"cat >> {heard}"])
    number = knock_out(contest, 6, hidden=True)
    contest.stop()
    shutil.copytree(contest.data, tmp_path / "before")
    admin(contest.start(), "reveal", tournament=number, ties=99)
    whole = bracket_of(contest, number)
    eventually(lambda: heard.exists() and "bracket" in heard.read_text())
    contest.stop()
    heard.unlink()
    contest.data = tmp_path / "before"
    contest.start()

    for shown in range(5):
        assert admin(contest, "reveal")["knockouts"][0]["ties_shown"] == shown
        bracket = bracket_of(contest, number)
        assert bracket[:shown] == whole[:shown]
        for tie, truth in zip(bracket[shown:], whole[shown:]):
            known = [(source or 0) <= shown for source in truth["from"]]
            assert tie == {
                **truth,
                **dict.fromkeys(["wins", "winner", "decided_by", "deciding"]),
                **{
                    key: [each if is_known else None for each, is_known in zip(truth[key], known)]
                    for key in ("bots", "seeds")
                },
                "through": [],
                "matches": [],
            }
            event, _, _, leg = truth["deciding"].split("-")
            guesses = [truth["deciding"], f"{event}-1-1-{leg}"]
            said = [refused(contest, op, match=id) for op in ("match", "film") for id in guesses]
            assert said == [said[0]] * 4 and said[0]["code"] == "hidden"
        listed = [match["match"] for match in contest.all_matches("sums", tournament=number)]
        assert listed == [id for tie in whole[:shown] for id in tie["matches"]]
        next_tie = {"game": "sums", "tournament": number, "tie": shown + 1}
        assert refused(contest, "matches", **next_tie)["code"] == "hidden"
        row = contest.ok("tournaments", game="sums")["tournaments"][0]
        assert (row["hidden"], row["ties_shown"], row["winner"]) == (True, shown, None)
        assert contest.ok("games")["games"][-1]["champion"] is None and not heard.exists()
        for _ in range(2):
            admin(contest, "reveal", tournament=number, ties=shown + 1)
    assert bracket_of(contest, number) == whole


def test_it_is_the_same_after_a_kill_at_any_point(host):
    """A kill leaves any part of its results on disk, and no bracket."""
    contest = host(gamblers(6), games=1)
    number = knock_out(contest, 6)
    whole = bracket_of(contest, number)
    event = int(whole[0]["deciding"].split("-")[0])
    results = f"FROM results WHERE series = (SELECT series FROM events WHERE id = {event})"
    for lost in ["1", "0", "id % 2", "id % 3", "round >= 256", "round >= 768", "round = 0"]:
        contest.stop(signal.SIGKILL)
        with closing(sqlite3.connect(contest.data / "koth.db")) as database, database:
            count = database.execute(f"DELETE {results} AND {lost}").rowcount
            database.execute(
                "UPDATE events SET (state, bracket, champion, last_result)"
                f" = ('running', NULL, NULL, NULL) WHERE id = {event}"
            )
        contest.start().settle()
        assert bracket_of(contest, number) == whole
        assert played(contest, "sums") >= count and (lost != "0" or played(contest, "sums") == 0)


def test_a_hidden_round_is_followed_by_its_knock_out_through_real_kills(host):
    contest = host(ranked(6), games=25)
    cup = {"name": "Cup", "deadline": pass_a_moment(), "knockout": 6, "hidden": True}
    contest.restart(schedule={"nightly": False, "rounds": [cup]})

    def running():
        return [row["kind"] for row in contest.ok("status")["running"] if row["done"] > 0]

    for _ in range(2):
        eventually(lambda: running() in (["knockout"], []), pause=0.002)
        contest.restart(signal.SIGKILL)
    contest.settle()
    rows = contest.ok("tournaments", game="sums")["tournaments"]
    assert [(row["kind"], row["round"]) for row in rows[:2]] == [
        ("knockout", "Cup"),
        ("round", "Cup"),
    ]
    assert len(rows) == 3 and rows[0]["ties_shown"] is None
    assert contest.refusal("leaderboard", game="sums", tournament=3)["code"] == "hidden"

    reveal = ["admin", "reveal", 3, "--data", contest.data]
    assert "shows 0 of its 5 ties" in contest.client(*reveal).stdout
    assert contest.leaderboard("sums")["round"] == "Cup"
    assert "shows 1 of its 5 ties" in contest.client(*reveal).stdout
    assert "is revealed" in contest.client(*reveal, "--ties", 5).stdout
    assert [tie["wins"] for tie in bracket_of(contest, 3)] == [[50, 0]] * 5


def test_a_round_that_is_played_again_has_its_knock_out_again(host):
    contest = host(ranked(3))
    add_round(contest, "Cup", knockout=2)
    contest.submit(contest.tokens["S3"], "S3", says(100), "sums")
    admin(contest, "extend", name="by-S3", round="Cup", until=pass_a_moment())
    catch_up(contest)
    rows = contest.ok("tournaments", game="sums", kind="knockout")["tournaments"]
    assert [(row["winner"], row["superseded"]) for row in rows] == [("S3", False), ("S1", True)]


def test_a_knock_out_that_is_added_to_a_played_round_is_played_once_from_its_result(host):
    contest = host(ranked(3))
    add_round(contest, "Cup")
    contest.submit(contest.tokens["S3"], "S3", says(100), "sums")
    contest.run("sums")
    [cup] = contest.config["schedule"]["rounds"]
    reschedule(contest, rounds=[{**cup, "knockout": 2}])
    catch_up(contest)
    catch_up(contest.restart())
    rows = contest.ok("tournaments", game="sums")["tournaments"]
    assert [row["kind"] for row in rows] == ["knockout", "forced", "round", "forced"]
    assert (rows[0]["round"], rows[0]["winner"], rows[0]["entrants"]) == ("Cup", "S1", 2)


def test_what_cannot_be_a_knock_out_is_refused(host):
    contest = host(ranked(2))
    for op, fields, cause in [
        ("run", {"knockout": 1}, "from 2 to 128"),
        ("run", {"knockout": 2, "final": True}, "the latest board"),
        ("run", {"hidden": True}, "is for a knock-out"),
        ("run", {"knockout": 2, "game": "pacman"}, "needs a pacman leaderboard"),
        ("reveal", {"tournament": 1, "ties": 1}, "of a knock-out"),
        ("matches", {"tie": 1}, "of a knock-out"),
    ]:
        assert cause in refused(contest, op, **{"game": "sums", **fields})["message"]
    number = admin(contest.restart(jobs=0), "run", game="sums", knockout=2, hidden=True)
    assert "is running" in refused(contest, "reveal", tournament=number["tournament"])["message"]
    admin(contest, "run", game="sums")
    assert refused(contest, "run", game="sums", knockout=2)["code"] == "busy"


def from_folder(folder, *words):
    return json.loads(koth(*words, "--from", folder, "--json").stdout)


def assert_folder_has(folder, bracket):
    for tie in bracket:
        assert_adds_up(tie, from_folder(folder, "matches", "sums", "--tie", tie["tie"])["matches"])
    koth("replay", "get", bracket[-1]["deciding"], folder / "last", "--from", folder)
    koth("replay", "verify", folder / "last")
    assert not any("tie" in match for match in from_folder(folder, "matches", "sums")["matches"])


@pytest.mark.parametrize("game", [adder(**SOLO), adder(), crowd(seats=3)], ids="123")
def test_a_local_tournament_ends_with_one_that_its_folder_keeps(tmp_path, write_bot, game):
    bots = [write_bot(source, f"{name}.lua") for name, source in gamblers(6).items()]
    words = ["tournament", write_bot(game, "sums.lua"), *bots, "--games", 1, "--json"]

    def play(*flags):
        return json.loads(koth(*words, *flags).stdout)

    board = play("--knockout", 5, "--seed", 7, "--jobs", 1)
    assert board["standings"] == play("--seed", 7)["standings"]
    seeds = {pair for tie in board["bracket"] for pair in zip(tie["seeds"], tie["bots"])}
    assert seeds == {(row["rank"], row["name"]) for row in board["standings"][:5]}
    for flags in (["--seed", 7], []):
        again = play("--knockout", 5, "--jobs", 3, "--out", tmp_path / "site", *flags)
        assert again["bracket"] == board["bracket"]
    assert_folder_has(tmp_path / "site", board["bracket"])


def test_an_archive_has_the_ties_that_are_on_show(host, tmp_path):
    contest = host(gamblers(4))
    number = knock_out(contest, 4, hidden=True)
    admin(contest, "reveal", tournament=number, ties=2)
    folder = tmp_path / "site"
    contest.client(
        "admin", "archive", "sums", folder, "--tournament", number, "--data", contest.data
    )
    bracket = from_folder(folder, "leaderboard", "sums")["bracket"]
    assert [tie["wins"] for tie in bracket] == [tie["wins"] for tie in bracket_of(contest, number)]
    assert bracket[2]["matches"] == [] and bracket[1]["deciding"] in bracket[1]["matches"]
    assert_folder_has(folder, bracket[:2])
