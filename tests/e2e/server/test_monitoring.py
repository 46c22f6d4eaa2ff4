"""The log, the metrics, and stopping a server that is busy."""

import contextlib
import http.client
import json
import re
from concurrent.futures import ThreadPoolExecutor

from contest import IDLE, JUMPER, SPINNER, eventually, quitter


def test_the_log_has_one_line_an_event_and_no_secret(serve):
    contest = serve(registration="invitation")
    organiser = {"token": contest.admin}
    (invitation,) = contest.ok("invite", **organiser)["invitations"]
    token = contest.ok("register", name="ada", invitation=invitation)["token"]
    contest.submit(token, "A", SPINNER)
    contest.submit(token, "B", JUMPER)
    contest.refusal("submit", token=token, game="spacewar", name="C", source=f"error('{token}\\n')")
    contest.fetch(f"/api/v1/account?token={token}")
    contest.fetch("/api/v1/submit", f'{{"token": "{token}"')
    contest.run()
    contest.ok("withdraw", token=token, game="spacewar", name="A")
    contest.ok("disqualify", game="spacewar", name="B", reason="a copy", **organiser)
    new_token = contest.ok("reset_token", name="ada", **organiser)["token"]
    contest.stop()

    form = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ ([a-z-]+) \S.*")
    events = [form.fullmatch(line)[1] for line in contest.log.splitlines()]
    assert [event for event in events if event != "warning"] == (
        "listening invited registered submitted submitted rejected tournament-started "
        "tournament-finished withdraw disqualify token-reset stopping"
    ).split()
    for secret in (contest.admin, invitation, token, new_token):
        assert secret.rsplit("_", 1)[1] not in contest.log


def test_metrics_follow_the_queue_the_matches_and_the_forfeits(serve):
    contest = serve(jobs=0)
    token = contest.register("ada")
    contest.submit(token, "Idle", IDLE)
    contest.submit(token, "Quitter", quitter(101))
    contest.ok("run", token=contest.admin, game="spacewar")
    queues = ['queue_depth{queue="tournament"}', 'queue_depth{queue="provisional"}']
    eventually(lambda: [contest.metric(queue) for queue in queues] == [4, 4])
    assert contest.metric('matches_total{game="spacewar"}') == 0

    contest.restart(jobs=1).settle()
    (cause,) = filter(None, next(contest.all_matches())["forfeits"])
    assert [contest.metric(queue) for queue in queues] == [0, 0]
    assert contest.metric('matches_total{game="spacewar"}') == 8
    assert contest.metric(f'forfeits_total{{game="spacewar",cause="{cause}"}}') == 8
    assert contest.metric("worker_restarts_total") == 0
    assert 0 < contest.metric("loop_delay_seconds") <= contest.metric("loop_delay_max_seconds")


def test_metrics_are_in_prometheuss_format(serve):
    declared = None
    for line in serve().fetch("/metrics").body.decode().splitlines():
        if line.startswith("# TYPE"):
            declared = re.fullmatch(r"# TYPE (koth_\w+) (counter|gauge)", line)[1]
        elif not line.startswith("# HELP"):
            assert re.fullmatch(declared + r'(\{\w+="\w+"(,\w+="\w+")*\})? [\d.e+-]+', line)
    assert declared


def test_stopping_amid_requests_on_both_ports_is_clean_and_loses_no_receipt(serve):
    contest = serve()
    token = contest.register("ada")
    receipts = []

    def over_http(op, **fields):
        return json.loads(contest.fetch(f"/api/v1/{op}", fields).body)

    def keep_busy(number):
        ask = contest.ask if number % 2 else over_http
        bot = {"token": token, "game": "spacewar", "name": f"Bot{number}"}
        with contextlib.suppress(ConnectionError, http.client.HTTPException):
            for version in range(15):
                reply = ask("submit", source=f"{IDLE}-- {version}" + " " * 70_000, **bot)
                if reply and reply["ok"]:
                    receipts.append(reply)
                ask("run", token=contest.admin, game="spacewar")
                ask("provisional", **bot)

    with ThreadPoolExecutor(12) as pool:
        clients = pool.map(keep_busy, range(12))
        eventually(lambda: len(receipts) >= 15)
        contest.stop()
        list(clients)
    assert "failed" not in contest.log
    contest.restart(jobs=0)
    for receipt in receipts:
        versions = contest.ok("bot", game="spacewar", name=receipt["name"])["versions"]
        assert receipt["hash"] in [version["hash"] for version in versions]
