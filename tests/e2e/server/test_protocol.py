"""The TCP and HTTP ports: framing, refusals and headers."""

import json
import socket
import subprocess

import pytest
from contest import IDLE, SPINNER

STATUS = b'{"op": "status", "id": %d}'
LARGEST_REQUEST = 3 << 20


def test_a_request_may_arrive_a_byte_at_a_time(serve):
    with serve().connect() as line:
        for byte in '{"op": "register", "name": "Zoë", "id": "a"}\r\n'.encode():
            line.send(bytes([byte]))
        reply = line.read()
    assert (reply["ok"], reply["id"], reply["name"]) == (True, "a", "Zoë")


def test_many_requests_in_one_packet_are_answered_in_order(serve):
    contest = serve()
    token = contest.register("ada")
    slow = {"op": "submit", "token": token, "game": "spacewar", "name": "A", "source": IDLE}
    requests = [json.dumps({**slow, "id": 0}).encode(), *(STATUS % n for n in range(1, 500))]
    with contest.connect() as line:
        line.send(b"\n\n".join(requests) + b"\n")
        assert [line.read()["id"] for _ in requests] == list(range(500))


def test_the_last_request_needs_no_newline(serve):
    with serve().connect() as line:
        line.send(STATUS % 1 + b"\n" + STATUS % 2)
        line.socket.shutdown(socket.SHUT_WR)
        assert [line.read()["id"], line.read()["id"], line.read()] == [1, 2, None]


def test_bad_requests_are_named_and_the_connection_stays_usable(serve):
    cases = [
        (b"{", "bad_json", "not JSON"),
        (b'{"op": "status"} x', "bad_json", "not JSON"),
        (b'{"op": "\xff"}', "bad_json", "not JSON"),
        (b"[" * 100000, "bad_json", "depth"),
        (b'{"op": "register", "name": "a\\u0000b"}', "bad_request", '"name" has a NUL'),
        (b'{"op": "status\\u0000"}', "bad_request", '"op" has a NUL'),
        (b'{"op": "play", "game": "pacman", "rules": {"a": "\\u0000"}}', "bad_request", "NUL"),
        (b'{"op": "status", "\\u0000": 1}', "bad_json", "name has a NUL"),
        (b'{"op": "status", "limit": 18446744073709551615}', "bad_json", "too large"),
        (b'{"op": "status", "id": 018446744073709551615}', "bad_json", "not JSON"),
        (b'{"op": "status", "x": "\\ud800"}', "bad_json", "half of a surrogate pair"),
        (b"[1]", "bad_request", "JSON object"),
        (b"{}", "bad_request", '"op"'),
        (b'{"op": "dance"}', "unknown_op", "leaderboard"),
        (b'{"op": "leaderboard"}', "bad_request", 'needs "game"'),
        (b'{"op": "leaderboard", "game": 7}', "bad_request", "must be a string"),
        (b'{"op": "leaderboard", "game": "chess"}', "unknown_game", "spacewar"),
        (b'{"op": "leaderboard", "game": "spacewar", "pairs": 1}', "bad_request", "true or false"),
        (b'{"op": "run", "game": "spacewar"}', "bad_token", "needs a token"),
    ]
    with serve().connect() as line:
        for request, code, words in cases:
            line.send(request + b"\n")
            error = line.read()["error"]
            assert error["code"] == code and words in error["message"], request[:60]
        assert line.ask("dance", id=[1])["id"] == [1]
        assert line.ask("status", id=1766660000.1234567)["id"] == 1766660000.1234567
        assert line.ask("status")["ok"]


def test_any_id_is_repeated_exactly(serve):
    contest = serve()
    for given in [
        2**63 - 1,
        2**63,
        2**64 - 1,
        -(2**63) - 1,
        10**40,
        "a\0b",
        {"id": 1},
        None,
    ]:
        assert contest.ok("status", id=given, ignored="\0")["id"] == given
        assert contest.ask("dance", id=given)["id"] == given
        assert json.loads(contest.fetch("/api/v1/status", {"id": given}).body)["id"] == given


def test_a_line_may_be_3_mib_and_no_more(serve):
    with serve().connect() as line:
        line.send((STATUS % 1).ljust(LARGEST_REQUEST) + b"\r\n")
        assert line.read()["id"] == 1
        for size in (LARGEST_REQUEST + 1, 2 * LARGEST_REQUEST):
            line.send((STATUS % 2).ljust(size) + b"\n" + STATUS % 3 + b"\n")
            assert line.read()["error"]["code"] == "too_large"
            assert line.read()["id"] == 3


def test_a_bot_can_be_submitted_through_nc(serve):
    contest = serve()
    token = contest.register("ada")
    request = {"op": "submit", "token": token, "game": "spacewar", "name": "Nc", "source": IDLE}
    command = ["nc", "-N", *map(str, contest.tcp)]
    done = subprocess.run(command, input=json.dumps(request), text=True, capture_output=True)
    assert json.loads(done.stdout)["version"] == 1


def test_a_client_that_vanishes_after_submitting_loses_nothing(serve):
    contest = serve()
    token = contest.register("ada")
    request = {"op": "submit", "token": token, "game": "spacewar", "name": "A", "source": IDLE}
    with contest.connect() as line:
        line.send(json.dumps(request).encode() + b"\n")
    assert contest.submit(token, "A", IDLE)["version"] == 1


def test_a_web_page_cannot_use_the_tcp_port(serve):
    contest = serve()
    with contest.connect() as line:
        line.send(b'POST / HTTP/1.1\r\nHost: x\r\n\r\n{"op": "register", "name": "ada"}\n')
        assert "HTTP" in line.read()["error"]["message"]
        assert line.read() is None
    assert contest.register("ada")


def test_every_operation_can_be_posted_with_a_fitting_status(serve):
    contest = serve()
    token = json.loads(contest.fetch("/api/v1/register", {"name": "ada"}).body)["token"]
    bot = {"game": "spacewar", "name": "A", "source": IDLE}
    cases = [
        ("submit", bot, token, 200),
        ("status", "", None, 200),
        ("submit", "{", token, 400),
        ("submit", bot, "wrong", 401),
        ("run", {"game": "spacewar"}, token, 403),
        ("dance", {}, None, 404),
        ("register", {"name": "ada"}, None, 409),
        ("submit", " " * (LARGEST_REQUEST + 1), token, 413),
        ("submit", iter([b" " * LARGEST_REQUEST, b" "]), token, 413),
        ("submit", {**bot, "source": "("}, token, 422),
    ]
    for op, body, bearer, status in cases:
        headers = {"Authorization": f"Bearer {bearer}"} if bearer else {}
        response = contest.fetch(f"/api/v1/{op}", body, **headers)
        assert (response.status, json.loads(response.body)["ok"]) == (status, status == 200), op


def test_get_changes_nothing(serve):
    contest = serve()
    assert contest.fetch("/api/v1/register?name=ada").status == 405
    assert contest.fetch("/api/v1/status", method="DELETE").status == 405
    assert contest.register("ada")


def test_the_leaderboard_has_an_etag_that_follows_it(serve):
    contest = serve()
    path = "/api/v1/games/spacewar/leaderboard"
    tag = contest.fetch(path).headers["ETag"]
    unchanged = contest.fetch(path, If_None_Match=tag)
    assert (unchanged.status, unchanged.body) == (304, b"")
    token = contest.register("ada")
    contest.submit(token, "A", IDLE)
    contest.submit(token, "B", SPINNER)
    board = contest.run()
    changed = contest.fetch(path, If_None_Match=tag)
    assert changed.status == 200 and json.loads(changed.body) == board
    assert contest.fetch(path + "?pairs=1").headers["ETag"] != changed.headers["ETag"]


@pytest.mark.parametrize(
    "path, status, media_type",
    [
        ("/", 200, "text/html"),
        ("/healthz", 200, "text/plain"),
        ("/metrics", 200, "text/plain"),
        ("/api/v1/games/chess/leaderboard", 404, "application/json"),
        ("/../../bots/spacewar/Starter.lua", 404, "application/json"),
    ],
)
def test_routes(serve, path, status, media_type):
    response = serve().fetch(path)
    assert (response.status, response.headers.get_content_type()) == (status, media_type)
