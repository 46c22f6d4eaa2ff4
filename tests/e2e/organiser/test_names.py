"""Renaming and erasing, in old boards too."""

import json
import random
import shutil
import signal
import sqlite3
from contextlib import closing

from contest import eventually
from entrants import ENDLESS, gambler, games, replay, start
from harness import ROOT, koth_json
from organising import (
    admin,
    await_tournament,
    enrol,
    join,
    pass_a_moment,
    refused,
    reschedule,
    stored_bytes,
    stored_words,
)

SPACEWAR = {"game": "spacewar"}
TALKER = """local steps = 0 -- swordfish
function getActions()
  steps = steps + 1
  if steps == 110 then print("swordfish logged") error("swordfish raised") end
  return {"turn left", "fire missile"}
end
"""


def everything(contest, game="spacewar"):
    """What is public about a game's results."""
    rows = contest.ok("tournaments", game=game)["tournaments"]
    numbers = [row["tournament"] for row in rows if row["state"] == "finished"]
    bots = [bot["name"] for bot in contest.ok("bots", game=game)["bots"]]
    return {
        "tournaments": rows,
        "latest": contest.leaderboard(game),
        "boards": [contest.leaderboard(game, tournament=number) for number in numbers],
        "pairs": [
            {
                json.dumps({pair["a"]: pair["wins"], pair["b"]: pair["losses"]}, sort_keys=True)
                for pair in contest.leaderboard(game, tournament=number, pairs=True)["pairs"]
            }
            for number in numbers
        ],
        "matches": [list(contest.all_matches(game, tournament=number)) for number in numbers],
        "placings": {name: contest.ask("provisional", game=game, name=name) for name in bots},
    }


def renamed(seen, names):
    """`seen` as it should be after these renames."""

    def replace(value):
        text = json.dumps(value, ensure_ascii=False)
        for old, new in names.items():
            text = text.replace(old, new)
        return json.loads(text)

    pairs = [
        {json.dumps(replace(json.loads(pair)), sort_keys=True) for pair in board}
        for board in seen["pairs"]
    ]
    return {**replace({**seen, "pairs": None}), "pairs": pairs}


def test_a_rename_changes_the_name_everywhere_and_nothing_else(serve):
    contest = serve()
    token, other = contest.register("oldowner"), contest.register("bo")
    for name in ("Aardvark", "Middle"):
        contest.submit(token, name, gambler(name))
    for name, mark in (("Other", "Other"), ("Twin", "Aardvark")):
        contest.submit(other, name, gambler(mark))
    contest.run()
    contest.run()
    contest.ok("withdraw", token=token, name="Aardvark", **SPACEWAR)
    admin(contest, "recount", tournament=1, withdrawn=True)
    before = everything(contest)

    assert (
        refused(contest, "rename", name="Aardvark", to="twin", **SPACEWAR)["code"] == "name_taken"
    )
    assert refused(contest, "rename", name="oldowner", to="BO")["code"] == "name_taken"
    admin(contest, "rename", name="aardvark", to="Zebra", **SPACEWAR)
    admin(contest, "rename", name="oldowner", to="newowner")
    wanted = renamed(before, {"Aardvark": "Zebra", "oldowner": "newowner"})
    assert everything(contest) == wanted
    assert everything(contest.restart()) == wanted
    assert contest.ok("account", token=token)["name"] == "newowner"
    admin(contest, "recount", tournament=2, withdrawn=True)
    assert contest.leaderboard()["removed"] == ["Zebra"]


def test_a_running_tournament_takes_up_a_new_name(serve):
    contest = serve(games=games(60))
    token = contest.register("oldowner")
    for name in ("Aardvark", "Middle", "Other"):
        contest.submit(token, name, gambler(name))
    number = start(contest)
    eventually(
        lambda: "Aardvark" in json.dumps(contest.ok("status")) or contest.leaderboard()["matches"]
    )
    admin(contest, "rename", name="Aardvark", to="Zebra", **SPACEWAR)
    admin(contest, "rename", name="oldowner", to="newowner")
    contest.settle()
    board = contest.leaderboard(tournament=number, pairs=True)
    assert {(row["name"], row["owner"]) for row in board["standings"]} == {
        (name, "newowner") for name in ("Zebra", "Middle", "Other")
    }
    (zebra,) = [row for row in board["standings"] if row["name"] == "Zebra"]
    assert sum(pair["wins"] for pair in board["pairs"] if pair["a"] == "Zebra") == zebra["wins"]
    assert "Aardvark" not in json.dumps(contest.ok("provisional", name="Other", **SPACEWAR))


def test_erasing_removes_names_source_and_logs_and_leaves_the_results_whole(serve, tmp_path):
    contest = serve()
    token = join(contest, enrol(contest, "name,team,id\nRealname,leaver,id4711\n")[0])
    stayer = contest.register("stayer")
    contest.submit(token, "Talker", TALKER)
    contest.submit(token, "Sharer", gambler("shared"))
    contest.submit(stayer, "Keeper", gambler("shared"))
    contest.submit(stayer, "Chatter", TALKER.replace("swordfish", "marlin"))
    contest.run()
    before = everything(contest)
    match = next(contest.all_matches(bot="Talker", opponent="Chatter"))["match"]
    gone = (b"Realname", b"id4711", b"leaver", b"Talker", b"swordfish")
    assert all(word in stored_words(contest) for word in (*gone, b"swordfish logged"))

    assert admin(contest, "erase", name="leaver") == {
        "ok": True,
        "name": "erased-3",
        "pending": False,
    }
    wanted = renamed(before, {"Talker": "erased-1", "Sharer": "erased-2", "leaver": "erased-3"})
    after = everything(contest)
    for key in ("pairs", "matches", "placings"):
        assert after[key] == wanted[key]
    figures = [(row["name"], row["owner"], row["mean"]) for row in wanted["latest"]["standings"]]
    assert [
        (row["name"], row["owner"], row["mean"]) for row in after["latest"]["standings"]
    ] == figures
    (tmp_path / "match.koth").write_bytes(replay(contest, match))
    assert koth_json("replay", "verify", tmp_path / "match.koth")["hash"]
    assert "marlin logged" in json.dumps(contest.ok("match", token=stayer, match=match))
    assert contest.ok("source", token=stayer, name="Keeper", **SPACEWAR)["source"] == gambler(
        "shared"
    )
    assert contest.refusal("account", token=token)["code"] == "bad_token"
    for op in ("source", "disqualify"):
        assert refused(contest, op, name="erased-1", reason="x", **SPACEWAR)["code"] == "gone"
    assert [row["account"] for row in admin(contest, "marks", **SPACEWAR)["marks"]] == ["stayer"]
    assert [word for word in gone if word in stored_words(contest)] == []

    contest.submit(stayer, "Again", TALKER)
    assert contest.ok("source", token=stayer, name="Again", **SPACEWAR)["source"] == TALKER


def test_what_is_erased_has_left_the_files_when_the_reply_comes(serve):
    """Rows that grow and go in any order are moved between pages, and leave copies behind."""
    dice = random.Random(1)
    contest = serve(jobs=0)
    names = [f"Realname{dice.getrandbits(40):x}" for _ in range(300)]
    enrol(contest, "name\n" + "\n".join(names))
    for part in range(10):
        rows = (f"{name},{name * dice.randint(1, 50)}\n" for name in dice.sample(names, 60))
        enrol(contest, "name,note\n" + "".join(rows))
    for person in dice.sample(enrol(contest, "name\n" + "\n".join(names)), 150):
        who = {"name": person["account"], "member": dice.choice([person["member"], None])}
        assert not admin(contest, "erase", **who)["pending"]
        assert person["name"].encode() not in stored_bytes(contest)


def test_a_reader_that_holds_the_log_makes_an_erasure_pending(serve):
    contest = serve(jobs=0)
    person = enrol(contest, "name\nRealname\n")[0]
    with closing(sqlite3.connect(contest.data / "koth.db", isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM members").fetchall()
        assert admin(contest, "erase", name=person["account"])["pending"]
    assert b"Realname" not in stored_bytes(contest.restart(signal.SIGKILL))


def test_source_that_a_running_tournament_needs_is_erased_when_that_ends(serve):
    contest = serve(games=games(ENDLESS), jobs=0)
    contest.submit(contest.register("leaver"), "Talker", TALKER)
    stayer = contest.register("stayer")
    contest.submit(stayer, "Keeper", gambler(1))
    number = start(contest)
    assert admin(contest, "erase", name="leaver")["pending"]
    contest.restart()

    def has_source():
        return b"swordfish" in stored_bytes(contest)

    assert has_source()
    admin(contest, "cancel", tournament=number)
    contest.ok("withdraw", token=stayer, name="Keeper", **SPACEWAR)
    eventually(lambda: not has_source())


def test_the_released_data_folder_can_be_renamed_marked_and_exported(serve, tmp_path):
    shutil.copytree(ROOT / "tests/fixtures/data-1/data", tmp_path / "contest-0" / "data")
    past = {"name": "Past", "deadline": "2099-01-01T00:00Z"}
    contest = serve(schedule={"nightly": False, "rounds": [past]})
    contest.settle()
    before = everything(contest)
    first = min(row["name"] for row in before["latest"]["standings"])
    admin(contest, "rename", name=first, to="zzz", **SPACEWAR)
    assert everything(contest) == renamed(before, {first: "zzz"})

    bots = [bot for row in admin(contest, "accounts")["accounts"] for bot in row["bots"]]
    versions = sum(len(contest.ok("bot", game=b["game"], name=b["name"])["versions"]) for b in bots)
    assert len(admin(contest, "export")["files"]) == versions > len(bots)
    assert len(admin(contest, "marks", **SPACEWAR)["marks"]) == 2

    reschedule(contest, rounds=[{**past, "deadline": pass_a_moment()}])
    await_tournament(contest, round="Past")
    in_play = {
        (b["name"], b["version"])
        for b in bots
        if (b["game"], b["status"]) == ("spacewar", "active")
    }
    assert {(row["name"], row["version"]) for row in contest.leaderboard()["standings"]} == in_play
