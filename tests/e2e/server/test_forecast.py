"""A long tournament tells how far it is, how it stands, and what it costs."""

import re

from contest import IDLE, JUMPER, SPINNER, eventually
from entrants import ENDLESS, burner, enter, games, played, set_costs, start
from harness import koth_json
from organising import add_round, admin, reconfigure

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


def test_a_night_too_long_for_a_day_is_a_sample_and_the_next_plays_nothing(serve):
    contest = serve(games=games(10))
    enter(contest, "ABCDEF")
    set_costs(contest, 900)
    contest.miss_a_night(jobs=1)
    board = contest.leaderboard()
    count = board["matches_per_bot"]
    # What is left of the day depends on the hour, but is taken as a quarter at least.
    assert 3 <= count <= 12 and board["order"] == "rating" and "sample" in board["notes"][0]
    assert played(contest) == board["matches"] == 3 * count
    set_costs(contest, 3000)
    contest.miss_a_night()
    assert played(contest) == 0 and contest.leaderboard()["matches_per_bot"] == count
    set_costs(contest, 3000)
    assert contest.start().run()["matches"] == 300


def test_a_heavy_night_that_is_mostly_known_stays_whole(serve):
    contest = serve(games=games(1))
    enter(contest, "ABCD")
    contest.miss_a_night()
    set_costs(contest, 30000)
    contest.miss_a_night(jobs=1)
    assert "matches_per_bot" not in contest.leaderboard() and played(contest) == 0


def test_costs_and_check_say_what_would_fit_and_the_organiser_may_then_sample(serve):
    contest = serve(games=games(10), jobs=1)
    enter(contest, "ABCDEF")
    set_costs(contest, 900)
    costs = admin(contest.start(), "costs", game="spacewar")
    assert (costs["matches_per_bot"], costs["fitting_matches_per_bot"]) == (100, 12)
    words = ["--config", contest.folder / "koth.json", "--data", contest.data]
    for told in (
        contest.client("serve", "--check", *words),
        contest.client("admin", "costs", "spacewar", "--data", contest.data),
    ):
        assert "6 days of CPU" in told.stdout and '"matches_per_bot": 12' in told.stdout
    sampled = {**contest.config["games"], "spacewar": {"games": 10, "matches_per_bot": 12}}
    reconfigure(contest, games=sampled)
    assert admin(contest, "costs", game="spacewar")["fitting_matches_per_bot"] is None
    add_round(contest, "One")
    board = contest.leaderboard(pairs=True)
    assert (board["round"], board["matches"], board["matches_per_bot"]) == ("One", 36, 12)


def test_a_night_that_turns_out_too_long_is_told_of_with_the_choices(serve):
    contest = serve(games=games(1))
    contest.submit(enter(contest, "ABC"), "Busy", BUSY)
    contest.settle()
    set_costs(contest, 1e-6)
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
