"""A new version plays the field at once, for a provisional rank."""

import re
import signal

import pytest
from contest import IDLE, JUMPER, SPINNER, eventually
from entrants import ENDLESS, await_progress, enter, gambler, games, played, start


def provisional(contest, name, game="spacewar"):
    return contest.ok("provisional", game=game, name=name)


def await_runs(contest, name, runs):
    eventually(lambda: provisional(contest, name)["done"] >= runs)


def test_provisional_matches_go_ahead_of_a_long_tournament(serve):
    contest = serve(jobs=1)
    token = enter(contest, "AB")
    start(contest.restart(games=games(ENDLESS)))
    await_progress(contest.restart(), 1)

    def tournament_runs():
        return contest.ok("status")["running"][0]["done"]

    contest.submit(token, "C", gambler("C"))
    await_runs(contest, "C", 1)
    halted = tournament_runs()
    await_runs(contest, "C", provisional(contest, "C")["done"] + 50)
    assert tournament_runs() == halted
    contest.ok("withdraw", token=token, game="spacewar", name="C")
    await_progress(contest, halted + 1)
    assert provisional(contest, "C")["state"] == "cancelled"


def test_accounts_share_the_workers_however_many_bots_they_send_and_whenever(serve):
    contest = serve(games=games(ENDLESS))
    ada, bo = enter(contest, "A"), contest.register("bo")
    for name in "BCD":
        contest.submit(ada, name, gambler(name))
    await_runs(contest, "B", 400)
    contest.submit(bo, "Z", gambler("Z"))
    await_runs(contest, "Z", 1)

    def progress():
        return {name: provisional(contest, name)["done"] for name in "BCDZ"}

    before = progress()
    await_runs(contest, "Z", before["Z"] + 200)
    gained = {name: done - before[name] for name, done in progress().items()}
    assert gained["C"] == gained["D"] == 0
    assert 1 / 3 < gained["B"] / gained["Z"] < 3


@pytest.mark.parametrize("retention_mb", [100, 0])
def test_submit_wait_shows_the_rank_each_record_and_errors_by_line(serve, write_bot, retention_mb):
    contest = serve(retention_mb=retention_mb)
    bo = contest.register("bo")
    contest.submit(bo, "Jumper", JUMPER)
    contest.submit(bo, "Leaper", JUMPER + "-- again")
    contest.settle()
    contest.client("register", "ada")
    late_fault = "local n = 0\nfunction getActions()\n  n = n + 1\n  if n == 200 then oops() end\n"
    viper = write_bot(late_fault + '  return {"turn right", "fire engine"}\nend\n', "Viper.lua")
    shown = contest.client("submit", "spacewar", viper, "--wait").stdout
    assert "Provisional rank of Viper version 1: 1 of 3" in shown
    assert re.search(r"Jumper +4 +0 +0\nLeaper +4 +0 +0\n", shown)
    assert "Errors: 8." in shown
    assert len(re.findall(r"Viper\.lua:4: .*oops.*\(match [\d-]+\)", shown)) == 1
    assert "problems" not in contest.ok("provisional", token=bo, game="spacewar", name="Viper")
    assert contest.leaderboard()["standings"] == []


def test_a_provisional_rank_counts_what_the_others_did_to_one_another(serve):
    contest = serve()
    token = contest.register("ada")
    for name, source in [("Spinner", SPINNER), ("Jumper", JUMPER), ("Leaper", JUMPER + "--")]:
        contest.submit(token, name, source)
    contest.settle()
    contest.run()
    before = played(contest)
    contest.submit(token, "Twin", SPINNER)
    contest.settle()
    # Spinner keeps level with Twin only if its wins over the jumpers count. Names then decide.
    standing = provisional(contest, "Twin")["standing"]
    assert (standing["rank"], standing["entrants"]) == (2, 4)
    assert played(contest) - before == 2  # its source has met all but itself


def test_a_newer_version_cancels_the_older_ones_matches(serve):
    contest = serve(games=games(ENDLESS))
    token = enter(contest, "A")
    contest.submit(token, "B", gambler("B"))
    await_runs(contest.restart(games=games(2)), "B", 10)
    contest.submit(token, "B", IDLE)
    contest.settle()
    standing = provisional(contest, "B")["standing"]
    assert (standing["version"], standing["wins"] + standing["losses"] + standing["draws"]) == (
        2,
        4,
    )
    assert contest.restart().ok("status")["provisional"] == 0


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_provisional_matches_resume_after_a_restart(serve, how):
    contest = serve(games=games(150))
    token = enter(contest, "A")
    contest.submit(token, "B", gambler("B"))
    await_runs(contest, "B", 100)
    contest.restart(how).settle()
    assert played(contest) <= (200 if how == signal.SIGTERM else 300)
    [record] = provisional(contest, "B")["standing"]["opponents"]
    assert record["wins"] + record["losses"] + record["draws"] == 300
