"""A new version plays the field at once, for a provisional rank."""

import contextlib
import itertools
import re
import signal
import sqlite3

import pytest
from contest import IDLE, LOSER, SPINNER, eventually, state_of
from entrants import ENDLESS, FEAST, await_progress, enter, gambler, games, glutton, played, start


def provisional(contest, name, game="spacewar"):
    return contest.ok("provisional", game=game, name=name)


def await_runs(contest, name, runs):
    eventually(lambda: provisional(contest, name)["done"] >= runs)


def test_provisional_matches_get_time_beside_a_tournament_but_less_than_half(serve):
    contest = serve(jobs=1)
    token = enter(contest, "AB")
    start(contest.restart(games=games(ENDLESS)))
    await_progress(contest.restart(), 1)

    def progress():
        return provisional(contest, "C")["done"], contest.ok("status")["running"][0]["done"]

    contest.submit(token, "C", gambler("C"))
    await_runs(contest, "C", 1)
    await_progress(contest, progress()[1] + 50)  # by when the time that it had in hand is spent
    before = progress()
    await_runs(contest, "C", before[0] + 400)
    own, tournaments = (now - then for now, then in zip(progress(), before))
    assert own < tournaments < 3 * own
    contest.ok("withdraw", token=token, game="spacewar", name="C")
    assert provisional(contest, "C")["state"] == "cancelled"


def test_a_tournament_finishes_under_a_steady_stream_of_submissions(serve):
    contest = serve(jobs=1, quotas={"submissions_per_hour": 100000})
    enter(contest, "ABC")
    start(contest.restart(jobs=0, games=games(30)))
    contest.restart(jobs=1, games=games(ENDLESS))
    tokens = [contest.register(f"eager{number}") for number in range(3)]
    marks = itertools.count()

    def submit_and_look():
        for number, token in enumerate(tokens):
            contest.submit(token, f"Eager{number}", gambler(next(marks)))
        return contest.leaderboard()["matches"]

    assert eventually(submit_and_look) == 180
    assert contest.ok("status")["provisional"] == 3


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
    contest.submit(bo, "Jumper", LOSER)
    contest.submit(bo, "Leaper", LOSER + " _ = 1")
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


@pytest.mark.parametrize("has_tournament", [True, False])
@pytest.mark.parametrize("restarts", [True, False])
def test_a_provisional_rank_counts_what_the_others_did(serve, has_tournament, restarts):
    contest = serve()
    token = contest.register("ada")
    for name, source in [("Spinner", SPINNER), ("Jumper", LOSER), ("Leaper", LOSER + " _ = 1")]:
        contest.submit(token, name, source)
    contest.settle()
    if has_tournament:
        contest.run()
    if restarts:
        contest.restart()
    before = played(contest)
    contest.submit(token, "Twin", SPINNER)
    contest.settle()
    # Spinner keeps level with Twin only if its wins over the jumpers count. It is the earlier.
    standing = provisional(contest, "Twin")["standing"]
    assert (standing["rank"], standing["entrants"]) == (2, 4)
    assert standing["opponents"][0]["name"] == "Spinner"
    assert played(contest) - before == 0  # its source has met all the others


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


def test_an_estimate_comes_at_once_and_closes_in(serve):
    contest = serve()
    token = contest.register("ada")
    for number in range(4):
        contest.submit(token, f"Loser{number}", f"{LOSER} _ = '{number}'")
    contest.settle()
    contest.restart(jobs=0, games=games(100)).submit(token, "Spinner", SPINNER)
    assert provisional(contest, "Spinner")["estimate"] is None

    contest.restart(jobs=1)
    seen = []
    while (reply := provisional(contest, "Spinner"))["state"] == "running":
        seen += [reply["estimate"]] if reply["estimate"] else []
    assert all(1 == each["rank_low"] <= each["rank"] <= each["rank_high"] <= 5 for each in seen)
    assert 0 < seen[0]["matches"] < seen[-1]["matches"] and seen[-1]["rank_high"] == 1
    assert (reply["estimate"], reply["standing"]["rank"]) == (None, 1)
    assert reply["standing"]["wins"] == 800


@pytest.mark.parametrize("game", ["spacewar", "pacman"])
def test_play_stops_at_the_budget_and_the_rank_is_called_an_estimate(serve, write_bot, game):
    contest = serve()
    enter(contest, "ABC", game)
    contest.restart(games={game: {"games": ENDLESS}}, provisional_seconds=1)
    contest.client("register", "bo")
    bot = write_bot(LOSER if game == "spacewar" else gambler("New", game), "New.lua")
    shown = contest.client("submit", game, bot, "--wait").stdout
    reply = provisional(contest, "New", game)
    estimate, standing = reply["estimate"], reply["standing"]
    assert reply["state"] == "finished" and estimate["rank"] == standing["rank"]
    assert 0 < estimate["matches"] == standing["wins"] + standing["losses"] + standing["draws"]
    assert "This is an estimate" in shown
    low, high = estimate["rank_low"], estimate["rank_high"]
    likely = f", and likely from {low} to {high}" if low < high else ""
    assert f"about {estimate['rank']} of 4{likely}, after" in shown
    assert provisional(contest.restart(), "New", game) == reply


def test_the_budget_is_not_renewed_by_a_restart(serve):
    contest = serve()
    token = enter(contest, "A")
    contest.restart(games=games(ENDLESS)).submit(token, "B", gambler("B"))
    with contextlib.closing(sqlite3.connect(contest.data / "koth.db")) as database:
        eventually(lambda: database.execute("SELECT 1 FROM events WHERE seconds >= 1").fetchall())
    contest.restart(provisional_seconds=1).settle()
    assert played(contest) == 0 and provisional(contest, "B")["estimate"]["matches"] > 0


def test_long_matches_do_not_hold_up_short_ones_even_of_the_same_account(serve):
    contest = serve(jobs=1, limits=FEAST)
    token = enter(contest, "AB")
    # Its trial is quick, so nothing tells that its matches are long.
    contest.submit(token, "Heavy", glutton("Heavy", from_step=100))
    eventually(lambda: "R" in map(state_of, contest.workers()))
    contest.submit(token, "Light", gambler("Light"))
    estimate = eventually(lambda: provisional(contest, "Light")["estimate"])
    await_runs(contest, "Light", 8)
    assert estimate["entrants"] == 4 and provisional(contest, "Heavy")["done"] == 0

    contest.ok("withdraw", token=token, game="spacewar", name="Light")
    contest.ok("withdraw", token=token, game="spacewar", name="Heavy")
    eventually(lambda: "R" not in map(state_of, contest.workers()))
    assert contest.metric("worker_restarts_total") == 0
