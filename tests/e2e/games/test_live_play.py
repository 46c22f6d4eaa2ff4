"""Live games that wait, pause and rewind, and rules that crash. See tests/sample_games."""

import pytest
from contest import IDLE, eventually, is_alive
from harness import SAMPLE_KOTH
from live import Game

LONG = {"steps": 200000}


@pytest.fixture
def contest(serve):
    contest = serve("--game", "all", program=SAMPLE_KOTH)
    contest.submit(contest.admin, "One", "function getActions() return 1 end", "vault")
    return contest


def scenes(events):
    return [data for name, data in events if name == "scene"]


def test_a_game_that_waits_takes_each_move_once_and_in_order(contest):
    game = Game(contest, "vault", opponent="One")
    assert game.until_still() == []
    for move in ([1], [[10, 10]], [100] * 256):
        assert game.steer(*move)["ok"]
    sums = [scene["sum"] for scene in scenes(game.to_the_end())]
    assert sums == [1] * 4 + [21] * 4 + [25621] * 4


def test_a_repeated_or_overlong_move_is_refused_and_costs_nothing(contest):
    game = Game(contest, "vault", opponent="One")
    assert game.steer(1, step=0)["ok"]
    assert game.steer(1, step=0)["error"]["code"] == "conflict"
    assert "at most 256" in game.steer(*[1] * 257)["error"]["message"]
    assert "only" in game.steer(1, "x")["error"]["message"]
    assert scenes(game.until_still())[-1]["step"] == 4


def test_the_player_gets_only_that_seats_scenes_and_each_new_stage(contest):
    game = Game(contest, "vault", opponent="One", seat=1)
    for _ in range(3):
        game.steer()
    events = game.to_the_end()
    shown = game.opening["run"]["scenes"] + scenes(events)
    assert {scene["otherSecret"] for scene in shown} == {None}
    changes = [(at[1], after[1]["step"]) for at, after in zip(events, events[1:]) if "stage" in at]
    assert changes == [(1, 4), (2, 8), (3, 12)]
    [run] = contest.ok("film", replay=events[-1][1]["replay"])["film"]["runs"]
    assert run["scenes"][0]["otherSecret"] == shown[0]["ownSecret"]


@pytest.mark.parametrize("move, winner", [([], 1), ([7], None), ([7, 7], 0)])
def test_equal_points_go_to_the_tie_break(contest, move, winner):
    game = Game(contest, "vault", opponent="One")
    for _ in range(3):
        game.steer(*move)
    ending = game.ending()
    assert (ending["scores"], ending["winner"]) == ([1, 1], winner)
    assert ending["tie_breaks"] == [[3 * len(move), 0, 0], [3, 0, 0]]


def test_a_game_that_stands_still_ends_after_a_long_silence(contest):
    contest.restart(quotas={"idle_seconds": 1})
    waiting, paused = Game(contest, "vault", opponent="One"), Game(contest, "drift", rules=LONG)
    paused.pause()
    assert "too long" in waiting.ending()["error"] and "too long" in paused.ending()["error"]


def test_a_waiting_game_whose_page_has_gone_frees_its_worker(contest):
    before = set(contest.workers())
    game = Game(contest, "vault", opponent="One")
    [worker] = set(contest.workers()) - before
    game.close()
    eventually(lambda: not is_alive(worker))


def test_a_detached_game_goes_on_from_its_next_scene(contest):
    game = Game(contest, "drift", rules=LONG)
    events = []
    for _ in range(3):
        events += [game.next(), *game.detach()]
        game.open_stream()
    steps = [scene["step"] for scene in scenes([*events, game.next()])]
    assert steps == list(range(1, len(steps) + 1))


def test_a_detached_game_frees_its_worker_once_it_is_abandoned_or_forgotten(contest):
    before = set(contest.workers())
    game = Game(contest, "vault", opponent="One")
    [worker] = set(contest.workers()) - before
    game.detach()
    assert game.steer(1)["ok"]
    for _ in range(2):
        contest.ok("abandon", live=game.opening["live"])
    eventually(lambda: not is_alive(worker))
    assert contest.refusal("detach", live=game.opening["live"])["code"] == "not_found"

    contest.restart(quotas={"idle_seconds": 1})
    game = Game(contest, "drift", rules=LONG)
    game.detach()
    eventually(lambda: not game.pause()["ok"])


def test_one_seat_pauses_and_a_late_press_counts_where_it_was_made(contest):
    game = Game(contest, "drift", rules=LONG)
    seen = [game.next() for _ in range(5)]
    assert game.pause()["ok"]
    now = scenes(seen + game.until_still())[-1]["step"]
    game.steer("jump", 7, step=now - 2)
    game.steer(step=now - 2)
    assert game.until_still() == []
    game.pause(False)
    assert game.next() == ("rewind", {"step": now - 2})
    assert scenes(game.next() for _ in range(3))[:2] == [
        {"step": now - 1, "words": 1, "number": 7},
        {"step": now, "words": 0, "number": 0},
    ]


def test_two_seats_cannot_pause(contest):
    assert Game(contest, "vault", opponent="One").pause()["error"]["code"] == "conflict"


def test_inputs_that_pile_up_are_refused_at_once(contest):
    game = Game(contest, "drift", rules=LONG)
    game.pause()
    with contest.connect() as line:
        replies = [line.ask("steer", live=game.opening["live"], actions=[]) for _ in range(257)]
    assert all(reply["ok"] for reply in replies[:256]) and replies[256]["error"]["code"] == "busy"


def test_rules_that_abort_cost_one_live_game_and_nothing_else(contest):
    bystander = Game(contest, "vault", opponent="One")
    events = Game(contest, "drift", rules={"abort_at": 3}).to_the_end()
    assert len(scenes(events)) == 3 and "worker" in events[-1][1]["error"]
    for _ in range(3):
        bystander.steer()
    assert bystander.ending()["error"] is None
    assert Game(contest, "drift", rules={"steps": 2}).ending()["scores"] == [2]


def test_rules_that_abort_cost_one_film_and_nothing_else(contest):
    contest.restart(games={"drift": {"rules": {"abort_at": 3}}})
    for game in ("drift", "vault"):
        for name in ("A", "B"):
            contest.submit(contest.admin, name, f"{IDLE} _ = '{name}'", game)
        contest.run(game)
    doomed, sound = (next(contest.all_matches(game))["match"] for game in ("drift", "vault"))
    bystander = Game(contest, "drift", rules={**LONG, "abort_at": 0})

    assert contest.refusal("film", match=doomed)["code"] == "internal"
    assert contest.ok("film", match=sound)["film"]["runs"]
    assert contest.ok("replay", match=doomed)["replay"]
    assert contest.run("drift")["voided"] == 0
    assert bystander.steer()["ok"]


def test_a_run_too_long_to_film_is_refused(serve):
    contest = serve("--game", "drift", program=SAMPLE_KOTH, games={"drift": {"rules": LONG}})
    refusal = contest.refusal("try", token=contest.admin, game="drift", source=IDLE)
    assert refusal["code"] == "too_large"
