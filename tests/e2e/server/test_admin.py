"""koth admin, and the ways of registering."""

import json

import pytest
from contest import IDLE, JUMPER, SPINNER


def admin(contest, *words, **options):
    return contest.client("admin", *words, "--data", contest.data, **options)


def enter_three(contest):
    token = contest.register("ada")
    for name, source in (("Spinner", SPINNER), ("Jumper", JUMPER), ("Idle", IDLE)):
        contest.submit(token, name, source)
    return token


def names_in(board):
    return {row["name"] for row in board["standings"]}


def test_run_can_wait_for_the_leaderboard(serve):
    contest = serve()
    assert "at least two bots" in admin(contest, "run", "spacewar", expect=1).stderr
    enter_three(contest)
    board = json.loads(admin(contest, "run", "spacewar", "--wait", "--json").stdout)
    assert board == contest.leaderboard() and (board["tournament"], board["matches"]) == (1, 12)


def test_a_cancelled_tournament_has_no_leaderboard_and_is_not_resumed(serve):
    contest = serve(jobs=0)
    enter_three(contest)
    assert admin(contest, "run", "spacewar").stdout == "Tournament 1 has started.\n"
    assert admin(contest, "run", "spacewar").stdout == "Tournament 2 waits its turn.\n"
    assert admin(contest, "cancel", 1).stdout == "Tournament 1 is cancelled.\n"
    assert [running["tournament"] for running in contest.ok("status")["running"]] == [2]
    assert "cancelled already" in admin(contest, "cancel", 1, expect=1).stderr
    assert "no tournament 3" in admin(contest, "cancel", 3, expect=1).stderr

    contest.restart(jobs=2).settle()
    listed = contest.ok("tournaments", game="spacewar")["tournaments"]
    assert [(t["tournament"], t["state"]) for t in listed] == [(2, "finished"), (1, "cancelled")]
    assert "cancelled" in contest.refusal("leaderboard", game="spacewar", tournament=1)["message"]


def test_a_disqualified_bot_is_out_with_its_reason_until_reinstated(serve):
    contest = serve()
    token = enter_three(contest)
    bot = {"game": "spacewar", "name": "Idle"}
    assert "reason" in admin(contest, "disqualify", "spacewar", "Idle", "", expect=1).stderr
    assert "not disqualified" in admin(contest, "reinstate", "spacewar", "Idle", expect=1).stderr

    admin(contest, "disqualify", "spacewar", "Idle", "a copy of Zoë's")
    assert "disqualified: a copy of Zoë's" in contest.client("versions", "spacewar", "Idle").stdout
    for op, fields in (
        ("submit", {"source": SPINNER}),
        ("revert", {"version": 1}),
        ("withdraw", {}),
    ):
        error = contest.refusal(op, token=token, **bot, **fields)
        assert error["code"] == "disqualified" and "a copy of Zoë's" in error["message"]
    assert names_in(contest.run()) == {"Spinner", "Jumper"}

    assert admin(contest, "reinstate", "spacewar", "Idle").stdout == "Idle version 1 is active.\n"
    assert contest.ok("bot", **bot)["reason"] is None
    assert names_in(contest.run()) == {"Spinner", "Jumper", "Idle"}


def test_a_reset_token_replaces_the_old_one(serve):
    contest = serve()
    old = enter_three(contest)
    new = admin(contest, "reset-token", "ADA").stdout.split()[-1]
    assert contest.refusal("account", token=old)["code"] == "bad_token"
    assert "You are ada" in contest.client("login", new).stdout
    assert contest.client("source", "spacewar", "Idle").stdout == IDLE
    for name, words in (("bo", "nobody"), ("house", "nobody"), ("organiser", "admin.token")):
        assert words in admin(contest, "reset-token", name, expect=1).stderr


def test_an_invitation_admits_one_account(serve):
    contest = serve(registration="invitation")
    first, second = admin(contest, "invite", 2).stdout.split()
    for words in ([], ["--invitation", "invite_0"]):
        assert "invitation" in contest.client("register", "ada", *words, expect=1).stderr
    contest.client("register", "ada", "--invitation", first)
    assert contest.refusal("register", name="bo", invitation=first)["code"] == "forbidden"
    # A name that is taken does not use the invitation up.
    assert contest.refusal("register", name="ada", invitation=second)["code"] == "name_taken"
    assert contest.restart().ok("register", name="bo", invitation=second)["name"] == "bo"
    assert "from 1 to 1000" in admin(contest, "invite", 0, expect=1).stderr


def test_closing_registration_keeps_the_accounts_that_there_are(serve):
    contest = serve()
    assert contest.ok("status")["registration"] == "open"
    token = contest.register("ada")
    invitation = admin(contest, "invite").stdout.strip()
    assert contest.restart(registration="closed").ok("status")["registration"] == "closed"
    assert contest.refusal("register", name="bo", invitation=invitation)["code"] == "closed"
    assert contest.submit(token, "Idle", IDLE)["version"] == 1


@pytest.mark.parametrize("way", ["environment", "default folder"])
def test_the_organisers_token_is_found_without_a_flag(serve, tmp_path, way):
    contest = serve()
    assert "--data FOLDER" in contest.client("admin", "invite", cwd=tmp_path, expect=1).stderr
    env = {"KOTH_TOKEN": contest.admin} if way == "environment" else {}
    if way == "default folder":
        (tmp_path / "koth-data").symlink_to(contest.data)
    assert contest.client("admin", "invite", env=env, cwd=tmp_path).stdout.startswith("invite_")


def test_a_token_that_is_not_the_organisers_is_traced_to_its_source(serve, tmp_path):
    contest = serve()

    def said(*words, **env):
        return contest.client("admin", "invite", *words, env=env, cwd=tmp_path, expect=1).stderr

    contest.client("register", "ada")
    assert "needs the organiser's token: give --data FOLDER" in said()
    assert "the token in KOTH_TOKEN is not" in said(KOTH_TOKEN=contest.register("bo"))
    (tmp_path / "last-year").mkdir()
    (tmp_path / "last-year" / "admin.token").write_text("koth_1_" + "0" * 40)
    assert "the token in last-year/admin.token is not" in said("--data", "last-year")
    contest.client("login", contest.admin)
    contest.client("admin", "invite", cwd=tmp_path)
