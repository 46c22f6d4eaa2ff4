"""A bot's versions: listing, fetching, going back and withdrawing."""

import hashlib
import json

import pytest
from contest import IDLE, JUMPER, SPINNER

VIPER = {"game": "spacewar", "name": "Viper"}


@pytest.fixture
def entered(serve):
    """Viper wins in version 1, and loses in version 2, which is in play."""
    contest = serve()
    token = contest.register("ada")
    contest.submit(token, "Other", JUMPER)
    contest.submit(token, "Viper", SPINNER)
    contest.submit(token, "Viper", JUMPER)
    return contest, token


def versions_ranked(contest):
    return {row["name"]: row["version"] for row in contest.run()["standings"]}


def test_every_version_is_listed_and_can_be_fetched(entered):
    contest, token = entered
    assert [
        (v["version"], v["size"], v["hash"]) for v in contest.ok("bot", **VIPER)["versions"]
    ] == [
        (number, len(source), hashlib.sha256(source.encode()).hexdigest())
        for number, source in ((2, JUMPER), (1, SPINNER))
    ]
    assert contest.ok("source", token=token, **VIPER)["source"] == JUMPER
    assert contest.ok("source", token=token, version=1, **VIPER)["source"] == SPINNER


def test_a_version_that_never_was_is_refused(entered):
    contest, token = entered
    for op in ("source", "revert"):
        for version in (0, 3):
            error = contest.refusal(op, token=token, version=version, **VIPER)
            assert error == {"code": "not_found", "message": f"Viper has no version {version}"}
    assert contest.ok("bot", **VIPER)["version"] == 2


def test_a_reverted_bot_plays_as_it_did_and_numbering_goes_on(entered):
    contest, token = entered
    contest.run()
    assert contest.ok("revert", token=token, version=1, **VIPER)["version"] == 1
    winner = contest.run()["standings"][0]
    assert (winner["name"], winner["version"], winner["wins"]) == ("Viper", 1, 4)
    assert [row["version"] for row in contest.ok("bot", **VIPER)["history"]] == [2, 1]
    assert contest.submit(token, "Viper", IDLE)["version"] == 3


def test_identical_source_is_no_new_version_whatever_its_line_ends(entered):
    contest, token = entered
    for source, version in (
        (JUMPER, 2),
        ("\ufeff" + JUMPER.replace("\n", "\r\n"), 2),
        (SPINNER, 1),
    ):
        receipt = contest.submit(token, "Viper", source)
        assert (receipt["version"], receipt["new"]) == (version, False)
    bot = contest.ok("bot", **VIPER)
    assert (bot["version"], len(bot["versions"])) == (1, 2)


@pytest.mark.parametrize("op, fields", [("revert", {"version": 2}), ("submit", {"source": JUMPER})])
def test_a_withdrawn_bot_keeps_its_name_and_can_come_back(entered, op, fields):
    contest, token = entered
    contest.submit(token, "Third", IDLE)
    assert contest.ok("withdraw", token=token, **VIPER)["status"] == "withdrawn"
    assert versions_ranked(contest) == {"Other": 1, "Third": 1}
    error = contest.refusal("submit", token=contest.register("bo"), source=IDLE, **VIPER)
    assert error["code"] == "name_taken"
    contest.ok(op, token=token, **VIPER, **fields)
    assert versions_ranked(contest) == {"Other": 1, "Third": 1, "Viper": 2}


def test_the_client_does_it_all(entered, write_bot):
    contest, token = entered

    def say(command, *words, **options):
        env = {"KOTH_TOKEN": token}
        return contest.client(command, "spacewar", *words, env=env, **options).stdout

    def current():
        return [row.split()[0] for row in say("versions", "Viper").splitlines() if "current" in row]

    assert current() == ["2"]
    assert (say("source", "Viper"), say("source", "viper", 1)) == (JUMPER, SPINNER)
    assert say("revert", "Viper", 1) == "Viper version 1 is active.\n"
    assert current() == ["1"]
    assert say("withdraw", "Viper") == "Viper version 1 is withdrawn.\n"
    assert json.loads(say("versions", "Viper", "--json"))["status"] == "withdrawn"
    assert "source of Viper version 2" in say("submit", write_bot(JUMPER, "Viper.lua"))
    assert current() == ["2"]
    assert say("revert", "Viper", "last", expect=2) == say("source", "Nobody", expect=1) == ""


def test_submit_waits_for_the_rank_the_records_and_the_errors(entered, write_bot):
    contest, token = entered
    late = "local n = 0\nfunction getActions()\n  n = n + 1\n  assert(n ~= 101, 'late')\nend\n"
    words = ["submit", "spacewar", write_bot(late, "Late.lua"), "--wait"]
    shown = contest.client(*words, env={"KOTH_TOKEN": token}).stdout
    assert "Late.lua:4: late" in shown and "Other" in shown and "Viper" in shown
    again = json.loads(contest.client(*words, "--json", env={"KOTH_TOKEN": token}).stdout)
    standing = again["provisional"]["standing"]
    assert (again["new"], standing["entrants"], len(standing["opponents"])) == (False, 3, 2)
