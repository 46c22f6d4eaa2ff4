"""What arrives in time counts, however long its trial takes and whoever leaves or dies."""

import json
import os
import re
import signal
import subprocess
import time
from datetime import datetime, timezone

import pytest
from contest import IDLE, JUMPER, SPINNER, Line, eventually
from entrants import (
    ENDLESS,
    FEAST,
    await_progress,
    burner,
    enter,
    gambler,
    games,
    glutton,
    stamp,
    start,
)
from harness import PATIENCE_SECONDS, command_line

SLOW = burner(500000)


def bot(token, name, source):
    return {"token": token, "game": "spacewar", "name": name, "source": source}


def await_waiting(contest, count):
    eventually(lambda: contest.ok("status")["submissions"] == count)


def closing(moment):
    return {"nightly": False, "closes_at": stamp(moment)}


def nightly(moment):
    return {"time": f"{moment:%H:%M:%S}", "zone": "UTC"}


def just_before(serve, schedule, act, **config):
    """Acts on a server until `act` has ended before its deadline, which has passed on return."""
    for lead in (2, 4, 8, 16, 32):
        deadline = int(time.time()) + lead
        contest = serve(schedule=schedule(datetime.fromtimestamp(deadline, timezone.utc)), **config)
        try:
            outcome = act(contest)
        except AssertionError:
            if time.time() < deadline:
                raise
        if time.time() < deadline:
            time.sleep(deadline + 0.05 - time.time())
            return contest, outcome
        contest.stop()
    pytest.fail("this machine never made the deadline")


def freeze_trials(contest):
    """Returns a function that lets them go on."""
    workers = eventually(contest.workers)
    for worker in workers:
        os.kill(worker, signal.SIGSTOP)
    return lambda: [os.kill(worker, signal.SIGCONT) for worker in workers]


def entrants(contest):
    return [(row["kind"], row["entrants"]) for row in tournaments(contest)]


def tournaments(contest):
    return contest.ok("tournaments", game="spacewar")["tournaments"]


def test_the_final_waits_for_slow_trials_and_one_just_after_the_close_is_refused(serve):
    def rush(contest):
        tokens = [contest.register(f"pupil{number}") for number in range(4)]
        lines = [contest.connect() for _ in tokens]
        slow_at_first = f"""{SLOW} local slow, n = getActions, 0
            function getActions() n = n + 1 if n <= 100 then slow() end end"""
        for number, (line, token) in enumerate(zip(lines, tokens)):
            source = f"{slow_at_first} _ = '{number}'"
            line.tell("submit", strict=number == 0, **bot(token, f"Bot{number}", source))
        await_waiting(contest, 4)
        return tokens[0], lines, freeze_trials(contest)

    contest, (token, lines, thaw) = just_before(serve, closing, rush, jobs=0)
    assert contest.refusal("submit", **bot(token, "Late", IDLE))["code"] == "closed"
    eventually(lambda: contest.ok("status")["due"])
    assert "starts once those that came in time" in contest.client("status").stdout
    assert contest.refusal("run", token=contest.admin, game="spacewar")["code"] == "busy"
    assert tournaments(contest) == []

    thaw()
    for line in lines:
        with line:
            assert line.read()["version"] == 1
    assert eventually(lambda: entrants(contest)) == [("final", 4)]
    assert contest.ok("status")["provisional"] == 0
    assert contest.ok("provisional", game="spacewar", name="Bot3")["state"] == "cancelled"


def test_entries_in_time_are_in_the_final_though_their_clients_leave_and_the_server_dies(serve):
    def rush(contest):
        ada, bo, cy = map(contest.register, ("ada", "bo", "cy"))
        with contest.connect() as line:
            for name, mark in (("A", 1), ("A", 2), ("Gone", 3)):
                line.tell("submit", **bot(ada, name, glutton(mark)))
            line.tell("withdraw", token=ada, game="spacewar", name="Gone")
        with Line(contest.http) as browser:
            body = json.dumps(bot(bo, "B", glutton(4)))
            head = f"POST /api/v1/submit HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}"
            browser.send(f"{head}\r\n\r\n{body}".encode())
        await_waiting(contest, 5)
        receipt = contest.ok("submit", wait=False, **bot(cy, "C", glutton(5)))
        assert receipt["state"] == "waiting" and "version" not in receipt
        return cy, receipt["submission"]

    contest, (cy, submission) = just_before(serve, closing, rush, limits=FEAST)
    assert contest.ok("submission", token=cy, submission=submission)["state"] == "waiting"
    contest.restart(signal.SIGKILL, limits={})
    eventually(lambda: contest.leaderboard().get("final"))
    versions = {row["name"]: row["version"] for row in contest.leaderboard()["standings"]}
    assert versions == {"A": 2, "B": 1, "C": 1}
    assert contest.ok("submission", token=cy, submission=submission)["version"] == 1


def test_a_submission_behind_a_long_request_on_its_connection_is_in_time(serve):
    def send(contest):
        token = enter(contest, "AB")
        line = contest.connect()
        line.tell("try", opponent="A", **bot(token, "Draft", glutton(1)))
        line.tell("submit", **bot(token, "C", IDLE))
        return line

    contest, line = just_before(serve, closing, send, limits=FEAST)
    with line:
        assert eventually(lambda: entrants(contest)) == [("final", 3)]


def test_submissions_that_await_their_trials_do_not_keep_later_ones_unread(serve):
    contest = serve(limits=FEAST)
    token = contest.register("ada")
    with contest.connect() as line:
        for number in range(8):
            # As JSON, each is three times its size.
            line.tell("submit", **bot(token, "A", glutton(number) + "--" + "é" * 125_000))
        eventually(lambda: contest.ok("status")["submissions"] == 8)


def test_a_night_takes_what_arrived_before_its_time_and_nothing_later(serve):
    def send(contest):
        token = contest.register("ada")
        for name in "AB":
            contest.ok("submit", wait=False, **bot(token, name, f"{SLOW} _ = '{name}'"))
        return freeze_trials(contest)

    contest, thaw = just_before(serve, nightly, send, jobs=0)
    contest.ok("submit", wait=False, **bot(contest.register("bo"), "Late", IDLE))
    eventually(lambda: contest.ok("status")["due"])
    thaw()
    await_waiting(contest, 0)
    assert eventually(lambda: entrants(contest)) == [("nightly", 2)]
    assert len(contest.ok("bots", game="spacewar")["bots"]) == 3


def test_the_final_goes_ahead_of_a_tournament_and_stays_the_leaderboard(serve):
    contest = serve()
    token = enter(contest, "AB")
    contest.restart(jobs=0, games=games(ENDLESS)).submit(token, "C", gambler("C"))
    start(contest.restart(games=games(100)))
    await_progress(contest.restart(jobs=1), 1)
    # A close that is moved into the past may take a second to start, so nothing plays until then.
    contest.restart(jobs=0, games=games(1), schedule={"closes_at": "2020-01-01T00:00Z"})
    eventually(lambda: len(contest.ok("status")["running"]) == 2)
    contest.restart(jobs=1).settle()
    finished = [line.split()[2] for line in contest.log.splitlines() if "-finished" in line]
    assert finished == ["tournament=2", "tournament=1"]
    assert contest.ok("provisional", game="spacewar", name="C")["state"] == "cancelled"
    assert contest.leaderboard()["final"] and contest.restart().leaderboard()["final"]
    assert not any(row["previous_rank"] for row in contest.leaderboard(tournament=1)["standings"])


def test_an_accounts_submissions_take_effect_in_the_order_sent(serve):
    contest = serve(jobs=0)
    token = contest.register("ada")
    sources = [SLOW, IDLE, "(", JUMPER + "--" + "x" * 200_000, SPINNER]
    with contest.connect() as line:
        for number, source in enumerate(sources):
            line.tell("submit", id=number, **bot(token, "A", source))
        line.tell("source", token=token, game="spacewar", name="A")
        line.tell("revert", token=token, game="spacewar", name="A", version=2)
        replies = [line.read() for _ in range(7)]
    assert [reply.get("id") for reply in replies] == [0, 1, 2, 3, 4, None, None]
    assert [reply.get("version") for reply in replies] == [1, 2, None, 3, 4, 4, 2]


def test_the_order_holds_across_connections_though_one_is_busy(serve):
    contest = serve(limits=FEAST)
    token = enter(contest, "A")
    with contest.connect() as line:
        line.tell("try", opponent="A", **bot(token, "Draft", glutton(1)))
        line.tell("submit", **bot(token, "B", JUMPER))
        contest.ok("bots", game="spacewar")
        assert contest.submit(token, "B", SPINNER)["version"] == 2


def test_a_submission_counts_though_replies_before_it_find_the_client_gone(serve):
    contest = serve()
    submit = json.dumps({"op": "submit", **bot(contest.register("ada"), "A", IDLE)})
    os.kill(contest.process.pid, signal.SIGSTOP)
    with contest.connect() as line:
        line.send(b'{"op": "status"}\n' * 20 + submit.encode() + b"\n")
    os.kill(contest.process.pid, signal.SIGCONT)
    assert eventually(lambda: contest.ok("bots", game="spacewar")["bots"])[0]["name"] == "A"


def test_a_name_belongs_to_whoever_asked_first_though_another_trial_would_end_sooner(serve):
    contest = serve(limits=FEAST)
    contest.ok("submit", wait=False, **bot(contest.register("ada"), "Viper", glutton(1)))
    error = contest.refusal("submit", **bot(contest.register("bo"), "VIPER", IDLE))
    assert error["code"] == "name_taken"


def test_the_client_says_that_it_waits_and_a_later_refusal_can_be_seen(serve, write_bot):
    contest = serve(limits=FEAST)
    contest.client("register", "ada")
    faulty = write_bot(glutton(1).replace("step + 1", "#string.rep('x', 1 << 21)"), "A.lua")
    contest.ok("submit", wait=False, **bot(own_token(), "First", glutton(2)))
    words = command_line("submit", "spacewar", faulty, "--server", contest.server)
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as client:
        assert "A was received, and is waiting for its trial" in client.stderr.readline()
        assert "Your last request for A (spacewar)" in contest.client("status").stdout
        contest.stop()
        assert "received and is kept" in client.stderr.read()
        assert client.wait(PATIENCE_SECONDS) == 1

    token = own_token()
    contest.restart(limits={}).settle()
    shown = contest.client("status", env={"KOTH_TOKEN": token}).stdout
    assert "was refused: A was not accepted" in shown and "First" not in shown
    rows = contest.ok("account", token=token)["submissions"]
    assert {row["name"]: row["state"] for row in rows} == {"A": "refused", "First": "accepted"}
    error = contest.refusal("submission", token=token, submission=rows[0]["submission"])
    assert error["code"] == "bot_rejected"


def own_token():
    with open(os.path.join(os.environ["XDG_CONFIG_HOME"], "koth", "client.json")) as file:
        return re.search(r"koth_\w+", file.read())[0]
