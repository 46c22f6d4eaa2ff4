"""Tournaments on a server: when they run, who takes part, and which matches are played."""

from datetime import datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest
from contest import IDLE, JUMPER, LOSER, SPINNER, eventually
from entrants import (
    ENDLESS,
    all_seeds,
    await_progress,
    enter,
    gambler,
    games,
    played,
    seeds,
    stamp,
    start,
)


def tournaments(contest):
    rows = contest.ok("tournaments", game="spacewar")["tournaments"]
    return [(row["kind"], row["state"]) for row in reversed(rows)]


def versions(board):
    return {row["name"]: row["version"] for row in board["standings"]}


def test_nights_are_on_by_default_at_two_in_the_machines_zone(serve, monkeypatch):
    monkeypatch.setenv("TZ", "Asia/Kolkata")
    before = datetime.now(timezone.utc).replace(microsecond=0)
    next_run = serve(schedule={}).ok("status")["next_run"]
    assert next_run.endswith("T20:30:00Z")
    assert stamp(before) <= next_run <= stamp(datetime.now(timezone.utc) + timedelta(days=1))


def test_a_night_comes_by_the_real_clock(serve):
    # A slow machine may miss the moment in starting up. It then tries a later one.
    for lead in (2, 4, 8, 16):
        contest = serve()
        enter(contest, "AB")
        night = datetime.now(ZoneInfo("Asia/Tokyo")) + timedelta(seconds=lead)
        contest.restart(schedule={"time": f"{night:%H:%M:%S}", "zone": "Asia/Tokyo"})
        if contest.ok("status")["next_run"] == stamp(night):
            break
    else:
        pytest.fail("next_run was never the time that was set")
    eventually(lambda: contest.leaderboard()["standings"])
    [row] = contest.ok("tournaments", game="spacewar")["tournaments"]
    assert row["kind"] == "nightly" and row["started_at"] >= stamp(night)
    assert contest.ok("status")["next_run"] == stamp(night + timedelta(days=1))


def test_the_close_ends_submissions_and_gives_final_standings_on_fresh_seeds(serve):
    contest = serve()
    token = enter(contest, "AB")
    contest.miss_a_night()
    close = stamp(datetime.now(timezone.utc) + timedelta(seconds=1.5))
    contest.restart(schedule={"nightly": False, "closes_at": close})
    assert contest.ok("status")["closes_at"] == close
    eventually(lambda: contest.leaderboard()["final"])
    assert tournaments(contest) == [("nightly", "finished"), ("final", "finished")]
    assert contest.ok("tournaments", game="spacewar")["tournaments"][0]["started_at"] >= close
    assert all_seeds(contest, tournament=1).isdisjoint(all_seeds(contest, tournament=2))

    status = contest.restart().ok("status")
    assert (status["closed"], status["next_run"], status["running"]) == (True, None, [])
    assert len(tournaments(contest)) == 2
    error = contest.refusal("submit", token=token, game="spacewar", name="A", source=IDLE)
    assert error["code"] == "closed"


def test_a_new_version_puts_off_an_idle_close(serve):
    contest = serve(schedule={"nightly": False, "close_after_idle_days": 3})
    first = contest.ok("status")["closes_at"]
    eventually(lambda: stamp(datetime.now(timezone.utc) + timedelta(days=3, seconds=-0.1)) > first)
    enter(contest, "A")
    assert contest.restart().ok("status")["closes_at"] > first


def test_a_missed_night_runs_once_and_skips_a_game_with_one_entrant(serve):
    contest = serve()
    contest.submit(enter(contest, "AB"), "Alone", IDLE, "pacman")
    contest.miss_a_night()
    contest.restart().settle()
    assert tournaments(contest) == [("nightly", "finished")]
    assert contest.ok("tournaments", game="pacman")["tournaments"] == []


def test_a_version_uploaded_in_mid_tournament_takes_no_part_in_it(serve):
    contest = serve(jobs=0)
    token = contest.register("ada")
    contest.submit(token, "Viper", LOSER)
    contest.submit(token, "Spinner", SPINNER)
    start(contest)
    eventually(lambda: "tournament-started" in contest.log)
    contest.submit(token, "Viper", SPINNER)
    contest.submit(token, "Late", IDLE)
    contest.restart(jobs=2).settle()
    board = contest.leaderboard(pairs=True)
    assert versions(board) == {"Viper": 1, "Spinner": 1}
    assert board["pairs"] == [{"a": "Spinner", "b": "Viper", "wins": 4, "losses": 0, "draws": 0}]
    assert versions(contest.run()) == {"Viper": 2, "Spinner": 1, "Late": 1}


def test_earlier_leaderboards_stay_and_each_rank_has_a_history(serve):
    contest = serve()
    token = contest.register("ada")
    contest.submit(token, "A", SPINNER)
    contest.submit(token, "B", JUMPER)
    first = contest.run(pairs=True)
    contest.submit(token, "A", JUMPER)
    contest.submit(token, "B", SPINNER)
    second = contest.run(pairs=True)

    def ranks(board):
        return [(row["name"], row["previous_rank"]) for row in board["standings"]]

    assert ranks(first) == [("A", None), ("B", None)]
    assert ranks(second) == [("B", 2), ("A", 1)]
    contest.restart()
    assert contest.leaderboard(tournament=1, pairs=True) == first
    assert contest.leaderboard(pairs=True) == second
    history = contest.ok("bot", game="spacewar", name="A")["history"]
    steps = [(row["tournament"], row["version"], row["rank"]) for row in history]
    assert steps == [(1, 1, 1), (2, 2, 2)]


def test_a_second_tournament_waits_with_its_field_until_the_first_is_cancelled(serve):
    contest = serve()
    token = enter(contest, "AB")
    endless = start(contest.restart(games=games(ENDLESS)))
    second = start(contest.restart(games=games(2)))
    contest.submit(token, "A", IDLE)
    await_progress(contest, 10)
    running = contest.ok("status")["running"]
    assert [(row["tournament"], row["queued"]) for row in running] == [(1, False), (2, True)]
    assert (running[1]["done"], running[1]["total"]) == (0, 4)
    assert contest.leaderboard()["standings"] == []
    assert "running" in contest.refusal("leaderboard", game="spacewar", tournament=1)["message"]

    contest.ok("cancel", token=contest.admin, tournament=endless)
    contest.settle()
    board = contest.leaderboard()
    assert (board["tournament"], versions(board)) == (second, {"A": 1, "B": 1})
    assert contest.restart().ok("status")["running"] == []
    assert tournaments(contest) == [("forced", "cancelled"), ("forced", "finished")]
    assert "cancelled" in contest.refusal("leaderboard", game="spacewar", tournament=1)["message"]
    assert contest.refusal("cancel", token=contest.admin, tournament=second)["code"] == "conflict"


def test_a_night_plays_only_the_pairings_that_have_changed(serve):
    contest = serve()
    token = enter(contest, "ABCD")
    contest.miss_a_night()
    assert played(contest) == 24
    first, first_seeds = contest.leaderboard(pairs=True), seeds(contest)

    contest.miss_a_night()
    assert played(contest) == 0
    again = contest.leaderboard(pairs=True)
    assert (again["tournament"], again["pairs"]) == (2, first["pairs"])

    contest.submit(token, "A", gambler("changed"))
    contest.settle()
    contest.miss_a_night()
    assert played(contest) == 12
    for pair, now in seeds(contest).items():
        assert now.isdisjoint(first_seeds[pair]) if "A" in pair else now == first_seeds[pair]

    contest.ok("revert", token=token, game="spacewar", name="A", version=1)
    contest.settle()
    contest.miss_a_night()
    assert (played(contest), contest.leaderboard(pairs=True)["pairs"]) == (0, first["pairs"])


@pytest.mark.parametrize(
    "change, runs",
    [
        ({"games": {"spacewar": {"games": 2, "rules": {"reload_frames": 9}}}}, 12),
        ({"limits": {"fuel": 900000}}, 12),
        ({"games": games(3)}, 6),
        ({"games": games(1)}, 0),
    ],
)
def test_other_rules_or_limits_replay_everything_and_more_games_only_those(serve, change, runs):
    contest = serve()
    enter(contest, "ABC")
    contest.miss_a_night()
    contest.miss_a_night(**change)
    assert played(contest) == runs
    assert contest.leaderboard()["matches"] == 6 * contest.config["games"]["spacewar"]["games"]


def test_both_ways_share_seeds_that_no_other_pair_run_or_server_has(serve):
    contest, elsewhere = serve(), serve()
    for server in (contest, elsewhere):
        enter(server, "ABC")
        server.miss_a_night()
    night = seeds(contest)
    assert len(night) == 6 and all(night[a, b] == night[b, a] for a, b in night)
    contest.run()
    contest.run()
    sets = [all_seeds(contest, tournament=number) for number in (1, 2, 3)]
    sets += [all_seeds(elsewhere), all_seeds(contest, provisional=True, bot="C"), {"trial"}]
    assert [len(each) for each in sets] == [6, 6, 6, 6, 4, 1]
    assert len(set().union(*sets)) == 29
    assert played(contest) == 3 * 12


def test_pacman_has_the_same_mazes_for_all_and_fresh_ones_each_night(serve):
    contest = serve(games=games(2))
    enter(contest, "ABC", "pacman")
    sets = [all_seeds(contest, "pacman", provisional=True, bot="C")]
    for _ in range(2):
        contest.miss_a_night()
        assert played(contest, "pacman") == 3 * 2
        sets.append(all_seeds(contest, "pacman"))
    assert [len(each) for each in sets] == [2, 2, 2] and len(set().union(*sets)) == 6


def test_identical_sources_are_played_once(serve):
    contest = serve()
    token = enter(contest, "AB")
    contest.submit(token, "Twin", gambler("A"))
    contest.settle()
    contest.miss_a_night()
    assert played(contest) == 4  # A with B
    board = contest.leaderboard(pairs=True)
    pairs = {(pair["a"], pair["b"]): (pair["wins"], pair["losses"]) for pair in board["pairs"]}
    assert board["matches"] == 4
    assert pairs["A", "B"] == pairs["B", "Twin"][::-1]
    assert pairs["A", "Twin"] == (0, 0)
