"""A long tournament tells how far it is, how it stands, and what it costs."""

import re

from contest import IDLE, JUMPER, SPINNER, eventually
from entrants import ENDLESS, burner, enter, games, start
from harness import koth_json

BUSY = burner(30000)


def running(contest, **fields):
    return contest.ok("status", **fields)["running"][0]


def test_standings_so_far_count_whole_rounds_alone_and_are_not_the_leaderboard(serve):
    contest = serve(games=games(50))
    token = contest.register("ada")
    contest.submit(token, "Spinner", SPINNER)
    contest.submit(token, "Jumper", JUMPER)
    contest.miss_a_night()
    before = contest.leaderboard()
    # The next night knows 50 rounds of one pair already, which must not tilt its early standings.
    contest.submit(token, "Leaper", JUMPER + " _ = 1")
    contest.settle()
    contest.start_a_night(games=games(ENDLESS))

    first = eventually(lambda: running(contest)["so_far"])
    eventually(lambda: running(contest)["so_far"]["rounds"] > first["rounds"])
    for so_far in (first, running(contest)["so_far"]):
        rows = so_far["standings"]
        assert rows[0]["name"] == "Spinner" and len(rows) == 3
        matches = {row["wins"] + row["losses"] + row["draws"] for row in rows}
        assert matches == {4 * so_far["rounds"]}
    assert len(running(contest, limit=1)["so_far"]["standings"]) == 1
    assert contest.leaderboard() == before
    shown = contest.client("status").stdout
    assert re.search(r"about .* left\.\n\nStandings so far, after \d+ of 100000 rounds", shown)


def test_a_night_too_long_for_a_day_is_told_of_with_the_choices(serve):
    contest = serve(games=games(1))
    token = enter(contest, "ABC")
    contest.submit(token, "Busy", BUSY)
    contest.settle()
    contest.start_a_night(jobs=1, games=games(ENDLESS))
    overrun = eventually(lambda: running(contest)["overrun"])
    assert running(contest)["seconds_left"] > 24 * 3600
    assert overrun["cores"] > 1 and (overrun["games"] or 0) < ENDLESS and overrun["fuel"] < 10**6
    assert f"{overrun['cores']} cores in place of 1" in overrun["message"]
    assert "will not end before the next night" in contest.client("status").stdout
    eventually(lambda: "will not end before the next night" in contest.log)
    assert contest.log.count("will not end") == 1


def test_with_no_worker_the_time_left_is_not_known(serve):
    contest = serve()
    enter(contest, "AB")
    start(contest.restart(jobs=0))
    eventually(lambda: "tournament-started" in contest.log)
    assert [running(contest)[key] for key in ("seconds_left", "overrun", "so_far")] == [None] * 3


def test_the_organiser_sees_each_bots_own_cost_across_a_restart(serve):
    contest = serve(games=games(1))
    token = contest.register("ada")
    contest.submit(token, "Idle", IDLE)
    contest.submit(token, "Busy", BUSY)
    contest.settle()
    words = ["admin", "costs", "spacewar", "--data", contest.data, "--server"]
    costs = koth_json(*words, contest.restart().server)
    busy, idle = costs["bots"]
    assert (busy["name"], idle["name"]) == ("Busy", "Idle")
    assert busy["seconds"] > 100 * idle["seconds"] > 0
    assert abs(costs["tournament_seconds"] - 2 * (busy["seconds"] + idle["seconds"])) < 0.06
    shown = contest.client(*words, contest.server).stdout
    assert re.search(r"Busy +ada +\d+\.\d+ +\d+\.\d%", shown)
