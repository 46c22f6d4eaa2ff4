"""Starting and stopping a server, and the way from a submission to the leaderboard."""

import hashlib
import json
import os
import signal

import pytest
from contest import IDLE, JUMPER, LOSER, SPINNER, eventually, is_alive, mode_of
from harness import ROOT, koth


def test_a_first_start_enters_the_house_bots_and_ranks_them(serve):
    contest = serve(house_bots=True, games={"spacewar": {"games": 1}})
    contest.settle()
    board = contest.leaderboard()
    house = {
        path.stem
        for path in (ROOT / "bots" / "spacewar").rglob("*.lua")
        if "editor" not in path.parts
    }
    assert {row["name"] for row in board["standings"]} == house
    assert {row["owner"] for row in board["standings"]} == {"house"}
    assert board["matches"] == len(house) * (len(house) - 1)
    assert [row["share"] < 0.5 for row in board["standings"] if row["name"] == "Hyper"] == [True]

    contest.restart()
    assert contest.ok("status")["running"] == []
    assert contest.leaderboard() == board


def test_the_leaderboard_is_empty_before_the_first_tournament(serve):
    board = serve().leaderboard(pairs=True)
    assert (board["tournament"], board["standings"], board["pairs"]) == (None, [], [])


def test_a_submitted_bot_is_ranked_and_is_still_there_after_a_restart(serve):
    contest = serve()
    ada, bo = contest.register("ada"), contest.register("bo")
    receipt = contest.submit(ada, "Spinner", SPINNER)
    assert (receipt["name"], receipt["version"]) == ("Spinner", 1)
    assert receipt["hash"] == hashlib.sha256(SPINNER.encode()).hexdigest()
    contest.submit(bo, "Jumper", LOSER)

    board = contest.run(pairs=True)
    wanted = {"rank": 1, "name": "Spinner", "owner": "ada", "version": 1, "mean": 5, "stddev": 0}
    assert wanted.items() <= board["standings"][0].items()
    assert board["pairs"] == [{"a": "Jumper", "b": "Spinner", "wins": 0, "losses": 4, "draws": 0}]
    assert "pairs" not in contest.leaderboard()

    contest.restart()
    assert json.loads(contest.fetch("/api/v1/games/spacewar/leaderboard?pairs=1").body) == board
    assert contest.submit(ada, "Spinner", IDLE)["version"] == 2


@pytest.mark.parametrize(
    "source, words",
    [
        ("function getActions()\n  return {\nend\n", "Viper.lua:3:"),
        ("function setup() end\n", "no getActions"),
        ("function setup()\n  error('oh')\nend\n" + IDLE, "Viper.lua:2: oh"),
        ("function setup(team) assert(team == 'red', 'red only') end\n" + IDLE, "red only"),
        ("function getActions() while true do end end\n", "out of fuel"),
    ],
)
def test_a_broken_version_is_refused_and_the_earlier_one_stays_in_play(serve, source, words):
    contest = serve()
    token = contest.register("ada")
    contest.submit(token, "Viper", IDLE)
    error = contest.refusal("submit", token=token, game="spacewar", name="Viper", source=source)
    assert error["code"] == "bot_rejected" and words in error["message"]
    bot = contest.ok("bot", game="spacewar", name="Viper")
    assert (bot["version"], bot["status"], len(bot["versions"])) == (1, "active", 1)


def test_an_error_in_a_decision_is_accepted_with_a_warning(serve):
    contest = serve()
    receipt = contest.submit(contest.register("ada"), "Viper", "function getActions()\nf()\nend")
    assert receipt["warnings"][0].startswith("Viper.lua:2:")


def test_names_are_unique_after_folding_and_belong_to_one_account(serve):
    contest = serve()
    ada, bo = contest.register("Straße"), contest.register("bo")
    for taken in ("STRASSE", "House", "organiser"):
        assert contest.refusal("register", name=taken)["code"] == "name_taken"
    assert contest.refusal("register", name="a b")["code"] == "bad_name"
    contest.submit(ada, "Viper", IDLE)
    error = contest.refusal("submit", token=bo, game="spacewar", name="ｖiper", source=SPINNER)
    assert error["code"] == "name_taken" and "Straße" in error["message"]
    assert contest.submit(ada, "VIPER", SPINNER)["name"] == "Viper"


def test_tokens_are_checked_and_never_stored_or_logged(serve):
    contest = serve()
    token = contest.register("ada")
    other_digit = "0" if token[-1] != "0" else "1"
    for wrong in ("", "nonsense", token[:-1], token[:-1] + other_digit, "koth_2_"):
        assert contest.refusal("account", token=wrong)["code"] == "bad_token"
    assert contest.ok("account", token=token)["name"] == "ada"
    contest.stop()
    assert mode_of(contest.data / "admin.token") == mode_of(contest.data / "koth.db") == 0o600
    kept = (contest.data / "koth.db").read_bytes() + contest.log.encode()
    assert token.encode() not in kept and contest.admin.encode() not in kept


def test_a_deleted_admin_token_is_replaced(serve):
    contest = serve()
    first = contest.admin
    assert contest.restart().admin == first
    (contest.data / "admin.token").unlink()
    contest.restart()
    assert contest.refusal("account", token=first)["code"] == "bad_token"
    assert contest.ok("account", token=contest.admin)["organiser"]


def test_a_second_server_on_the_same_folder_or_port_is_refused(serve, tmp_path):
    contest = serve()
    free = ["--tcp", "127.0.0.1:0", "--http", "127.0.0.1:0"]
    assert "another koth server" in koth("serve", "--data", contest.data, *free, expect=1).stderr
    for flag in ("--tcp", "--http"):
        done = koth("serve", "--data", tmp_path / "other", *free, flag, contest.server, expect=1)
        assert f"cannot listen on {contest.server}: the port is in use" in done.stderr
    assert contest.ok("status")["running"] == []


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_stopping_in_mid_tournament_leaves_no_worker(serve, how):
    contest = serve(house_bots=True, games={"spacewar": {"games": 50}})
    eventually(lambda: contest.ok("status")["running"][0]["done"] > 0)
    workers = eventually(lambda: len(started := contest.workers()) == 2 and started)
    with contest.connect():
        contest.stop(how)
    eventually(lambda: not any(map(is_alive, workers)))


def test_a_killed_worker_is_replaced_and_costs_nobody_anything(serve):
    contest = serve(games={"spacewar": {"games": 100}})
    token = contest.register("ada")
    contest.submit(token, "Spinner", SPINNER)
    contest.submit(token, "Jumper", JUMPER)
    contest.ok("run", token=contest.admin, game="spacewar")
    workers = eventually(lambda: len(contest.workers()) == 3 and contest.workers())
    for pid in workers:
        os.kill(pid, signal.SIGKILL)
    contest.settle()
    assert contest.metric("worker_restarts_total") == 3
    assert contest.leaderboard()["matches"] == 200
    assert all(match["forfeits"] == [None, None] for match in contest.all_matches())
