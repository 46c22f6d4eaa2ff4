"""Trials, tries and live games are shared among accounts, and work that nobody wants stops."""

import contextlib
import json
import re
import socket

import pytest
from contest import IDLE, Line, eventually, state_of
from entrants import FEAST, burner, enter, glutton
from harness import PATIENCE_SECONDS

SLOW = burner(30000)
MOST_WORKERS = 8


def busy_workers(contest):
    return [pid for pid in contest.workers() if state_of(pid) == "R"]


@pytest.mark.parametrize("flooders", [1, MOST_WORKERS])
def test_a_flood_delays_another_account_by_one_trial_for_each_worker(serve, flooders):
    contest = serve(jobs=0, limits=FEAST)
    for number in range(flooders):
        bot = {"token": contest.register(f"flood{number}"), "game": "spacewar", "wait": False}
        contest.ok("submit", name=f"Flood{number}", source=glutton(number), **bot)
        for version in range(40 // flooders):
            contest.ok("submit", name=f"Flood{number}", source=f"{SLOW} -- {version}", **bot)
    bot = {"token": contest.register("bo"), "game": "spacewar", "wait": False}
    if flooders == 1:  # its first trial never ends, and holds up only its own
        assert contest.submit(bot["token"], "Other", IDLE)["version"] == 1
        return
    contest.ok("submit", name="Other", source=IDLE, **bot)
    contest.restart(limits={})
    eventually(lambda: "account=bo" in contest.log)
    earlier = re.findall(r" submitted .* account=(\w+)", contest.log.split("account=bo")[0])
    assert all(earlier.count(name) <= 2 for name in earlier)


def test_the_whole_matches_of_strict_trials_hold_up_no_other_trial(serve):
    contest = serve(jobs=0, limits=FEAST)
    for number in range(MOST_WORKERS):
        bot = {"token": contest.register(f"heavy{number}"), "game": "spacewar", "wait": False}
        contest.ok("submit", name=f"Heavy{number}", source=glutton(number, 200), strict=True, **bot)
    assert contest.submit(contest.register("bo"), "Other", IDLE)["version"] == 1
    assert contest.ok("status")["submissions"] == MOST_WORKERS


def try_for_ever(token):
    return {"token": token, "game": "spacewar", "source": glutton(1), "opponent": "A"}


def test_one_accounts_tries_do_not_hold_up_anothers(serve):
    contest = serve(limits=FEAST)
    token = enter(contest, "A")
    with contextlib.ExitStack() as lines:
        for _ in range(2 * MOST_WORKERS):
            lines.enter_context(contest.connect()).tell("try", **try_for_ever(token))
        eventually(lambda: busy_workers(contest))
        light = {**try_for_ever(contest.register("bo")), "source": IDLE}
        assert contest.ok("try", **light)["film"]["runs"]


@pytest.mark.parametrize("port", ["tcp", "http"])
def test_tries_stop_when_their_clients_leave(serve, port):
    contest = serve(limits=FEAST)
    token = enter(contest, "A")
    body = json.dumps({"op": "try", **try_for_ever(token)})
    head = f"POST /api/v1/try HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n"
    with contextlib.ExitStack() as lines:
        for _ in range(3):
            line = lines.enter_context(Line(getattr(contest, port)))
            line.send((head + body if port == "http" else body + "\n").encode())
        eventually(lambda: busy_workers(contest))
    assert contest.ok("try", **{**try_for_ever(token), "source": IDLE})["film"]["runs"]
    eventually(lambda: not busy_workers(contest))


def test_a_client_that_only_ends_its_input_still_gets_its_try(serve):
    contest = serve()
    with contest.connect() as line:
        line.tell("try", **{**try_for_ever(enter(contest, "A")), "source": SLOW})
        line.socket.shutdown(socket.SHUT_WR)
        assert line.read()["film"]["runs"]
        assert line.read() is None


def games_taken(contest, address, **fields):
    """Opens live games from an address until one is refused."""
    with socket.create_connection(contest.tcp, PATIENCE_SECONDS, (address, 0)) as connection:
        file = connection.makefile("rw")
        for taken in range(100):
            print(json.dumps({"op": "play", "game": "pacman", **fields}), file=file, flush=True)
            if not (reply := json.loads(file.readline()))["ok"]:
                assert reply["error"]["code"] == "busy"
                return taken


def test_no_visitor_account_or_address_takes_all_live_games(serve):
    contest = serve(quotas={"live_games": 12})
    tokens = [contest.register(name) for name in ("ada", "bo", "cy")]
    assert games_taken(contest, "127.0.0.2") == 9
    assert games_taken(contest, "127.0.0.2", token="not a token") == 0
    assert [games_taken(contest, "127.0.0.2", token=token) for token in tokens] == [2, 0, 0]
    assert games_taken(contest, "127.0.0.3") == 1
    assert games_taken(contest, "127.0.0.4") == 0
