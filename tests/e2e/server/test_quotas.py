"""What keeps one client from spoiling the server for the rest, on both ports."""

import contextlib
import json
import re
import select
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from contest import IDLE, JUMPER, Line, eventually
from harness import CONFINEMENT, PATIENCE_SECONDS

BOT = {"game": "spacewar", "name": "A"}
LARGE_SOURCE = IDLE + "--" + "x" * 250_000


def post(contest, op, token="", **fields):
    response = contest.fetch(f"/api/v1/{op}", fields, Authorization=f"Bearer {token}")
    return response, json.loads(response.body)


def assert_refused_on_both_ports(contest, code, status, longest_wait, op, **fields):
    response, reply = post(contest, op, **fields)
    assert response.status == status
    assert int(response.headers["Retry-After"]) == reply["error"]["retry_after"]
    for error in (reply["error"], contest.refusal(op, **fields)):
        assert error["code"] == code and 0 < error["retry_after"] <= longest_wait
        assert f"try again in {error['retry_after']} s" in error["message"]


@contextlib.contextmanager
def one_connection_to_each_port(contest):
    with contest.connect() as line, Line(contest.http) as browser:
        assert line.ask("status")["ok"]
        browser.send(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert b"200" in browser.file.readline()
        yield


@pytest.mark.parametrize("quota", ["connections", "connections_per_address"])
def test_connections_to_both_ports_count_together(serve, quota):
    contest = serve(quotas={quota: 2})
    with one_connection_to_each_port(contest):
        assert_refused_on_both_ports(contest, "too_many_connections", 503, 5, "status")
        assert "try again" in contest.client("status", expect=1).stderr
        with socket.create_connection(contest.tcp, PATIENCE_SECONDS, ("127.0.0.2", 0)) as neighbour:
            neighbour.sendall(b'{"op": "status"}\n')
            reply = json.loads(neighbour.makefile().readline())
        assert reply["ok"] == (quota == "connections_per_address")
    eventually(lambda: contest.ask("status")["ok"] and contest.fetch("/healthz").status == 200)


def drip(line, opening):
    """Sends a byte now and then, until the server speaks or hangs up."""
    line.send(opening)
    with contextlib.suppress(ConnectionError):
        eventually(lambda: select.select([line.socket], [], [], 0)[0] or line.send(b"x"))


def read_to_the_end(line):
    with contextlib.suppress(ConnectionError):
        return line.file.read()
    return b""


def test_a_request_that_drips_is_cut_off_and_a_quiet_connection_is_not(serve):
    contest = serve(quotas={"request_seconds": 1})
    with contest.connect() as quiet, contest.connect() as line:
        drip(line, b'{"op": "')
        error = line.read()["error"]
        assert error["code"] == "timeout" and "within 1 s; connect again" in error["message"]
        assert line.read() is None
        assert quiet.ask("status")["ok"]


@pytest.mark.parametrize("rest", [b"X-Slow: ", b"Content-Length: 1000000\r\n\r\n"])
def test_http_headers_or_a_body_that_drip_are_cut_off(serve, rest):
    contest = serve(quotas={"request_seconds": 1})
    with Line(contest.http) as line:
        drip(line, b"POST /api/v1/status HTTP/1.1\r\nHost: localhost\r\n" + rest)
        assert read_to_the_end(line) == b""
    eventually(lambda: contest.metric("connections") == 1)


def test_idle_connections_are_closed(serve):
    contest = serve(quotas={"idle_seconds": 1, "request_seconds": 1})
    with contest.connect() as line, Line(contest.http) as browser:
        error = line.read()["error"]
        assert error["code"] == "timeout" and "idle for 1 s; connect again" in error["message"]
        assert line.read() is None and read_to_the_end(browser) == b""


def peak_memory_mb(contest):
    status = Path(f"/proc/{contest.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


def test_replies_that_nobody_reads_do_not_pile_up(serve):
    contest = serve(open_source=True, quotas={"request_seconds": 1})
    contest.submit(contest.register("ada"), "A", LARGE_SOURCE)
    before = peak_memory_mb(contest)
    with contest.connect() as line:
        line.send((json.dumps({"op": "source", **BOT}) + "\n").encode() * 1000)  # for 250 MB
        assert contest.ok("source", **BOT)["source"] == LARGE_SOURCE
        eventually(lambda: contest.metric("connections") == 1)
        assert read_to_the_end(line).count(b"\n") < 100
    # The sanitizers hold on to what is freed.
    assert peak_memory_mb(contest) - before < (150 if CONFINEMENT else 20)


def test_an_http_client_that_does_not_read_holds_up_only_itself(serve):
    contest = serve(open_source=True)
    contest.submit(contest.register("ada"), "A", LARGE_SOURCE)
    before = peak_memory_mb(contest)
    path = "/api/v1/games/spacewar/source?name=A"
    with Line(contest.http) as line:
        line.send(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode() * 1000)
        for _ in range(50):
            assert contest.fetch(path).body.decode() == LARGE_SOURCE
        assert peak_memory_mb(contest) - before < (150 if CONFINEMENT else 20)


def test_a_slow_reader_gets_every_reply_in_order(serve):
    contest = serve(open_source=True, quotas={"unread_reply_kb": 1})
    contest.submit(contest.register("ada"), "A", LARGE_SOURCE)
    with contest.connect() as line:
        for number in range(60):
            line.send(json.dumps({"op": "source", "id": number, **BOT}).encode() + b"\n")
        for number in range(60):
            reply = line.read()
            assert (reply["id"], reply["source"]) == (number, LARGE_SOURCE)


def test_registrations_are_limited_by_address(serve):
    contest = serve(quotas={"registrations_per_hour": 2})
    contest.register("ada")
    assert post(contest, "register", name="bo")[1]["ok"]
    assert_refused_on_both_ports(contest, "rate_limited", 429, 1800, "register", name="cy")
    with socket.create_connection(contest.tcp, PATIENCE_SECONDS, ("127.0.0.2", 0)) as neighbour:
        neighbour.sendall(b'{"op": "register", "name": "cy"}\n')
        assert json.loads(neighbour.makefile().readline())["ok"]


def test_submissions_are_limited_by_account_and_failures_and_reverts_count(serve):
    contest = serve(quotas={"submissions_per_hour": 3})
    token = contest.register("ada")
    contest.submit(token, "A", IDLE)
    assert contest.refusal("submit", token=token, source="(", **BOT)["code"] == "bot_rejected"
    contest.ok("revert", token=token, version=1, **BOT)
    for op, fields in (("submit", {"source": JUMPER}), ("revert", {"version": 1})):
        fields |= {"token": token, **BOT}
        assert_refused_on_both_ports(contest, "rate_limited", 429, 1200, op, **fields)
    assert contest.submit(contest.register("bo"), "B", IDLE)["version"] == 1


def test_an_account_has_so_many_bots_in_play_in_each_game(serve):
    contest = serve(quotas={"bots_per_account": 1})
    token = contest.register("ada")
    contest.submit(token, "A", IDLE)
    response, reply = post(contest, "submit", token, game="spacewar", name="B", source=IDLE)
    assert response.status == 409 and "withdraw one, then try again" in reply["error"]["message"]
    assert contest.submit(token, "A", JUMPER)["version"] == 2
    contest.submit(token, "B", IDLE, "pacman")
    contest.ok("withdraw", token=token, **BOT)
    contest.submit(token, "B", IDLE)
    assert contest.refusal("revert", token=token, version=1, **BOT)["code"] == "too_many_bots"


def test_submissions_at_the_same_moment_cannot_pass_the_limit_on_bots(serve):
    contest = serve(quotas={"bots_per_account": 2})
    bot = {"token": contest.register("ada"), "game": "spacewar", "source": IDLE}
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda name: contest.ask("submit", name=name, **bot), "ABCDEFGH"))
    assert sum(reply["ok"] for reply in replies) == 2


def test_a_class_of_60_behind_one_address_meets_no_refusal(serve):
    contest = serve(games={"spacewar": {}, "pacman": {}})
    bell = threading.Barrier(60, timeout=PATIENCE_SECONDS)

    def pupil(number):
        with contest.connect() as line:
            ask = line.ask if number % 2 else lambda op, **fields: post(contest, op, **fields)[1]
            bell.wait()
            token = ask("register", name=f"pupil{number}")["token"]
            bot = {"token": token, "game": "spacewar", "name": f"Bot{number}"}
            return [ask("submit", source=f"{IDLE}-- {number} {n}", **bot) for n in range(2)]

    with ThreadPoolExecutor(60) as pool:
        for receipts in pool.map(pupil, range(60)):
            assert [receipt.get("version") for receipt in receipts] == [1, 2], receipts
    assert len(contest.ok("bots", game="spacewar")["bots"]) == 60


def test_only_the_servers_own_pages_and_names_may_use_http(serve):
    contest = serve(hosts=["koth.example"])
    cases = [
        ("127.0.0.1:1980", None, True),
        ("[::1]:1980", "http://[::1]:1980", True),
        ("localhost:1980", "http://localhost:1980", True),
        ("KOTH.example", "https://koth.example", True),
        ("127.0.0.1:1980", "https://koth.example", True),  # through a proxy
        ("other.example", None, False),
        ("other.example", "http://other.example", False),
        ("koth.example.other.example", None, False),
        ("127.0.0.1.other.example", None, False),
        ("localhost:1980", "http://localhost:8000", False),
        ("koth.example", "https://koth.example.other.example", False),
        ("koth.example", "null", False),
    ]
    for number, (host, origin, is_allowed) in enumerate(cases):
        headers = {"Host": host, **({"Origin": origin} if origin else {})}
        response = contest.fetch("/api/v1/register", {"name": f"n{number}"}, **headers)
        assert response.status == (200 if is_allowed else 403), headers
        assert contest.ask("register", name=f"n{number}")["ok"] != is_allowed
