"""HTTP as RFC 9110 and 9112 have it, and what another site's page may read."""

import gzip
import http.client
import json
import zlib

import pytest
from contest import IDLE, JUMPER, Line

DECODERS = {None: bytes, "gzip": gzip.decompress, "deflate": zlib.decompress}
BOARD = "/api/v1/games/spacewar/leaderboard"
ELSEWHERE = {"Origin": "https://club.example"}


@pytest.fixture
def played(serve):
    def start(*flags, **config):
        contest = serve(*flags, **config)
        contest.submit(contest.admin, "A", IDLE)
        contest.submit(contest.admin, "B", JUMPER)
        contest.run()
        contest.film = f"/api/v1/film?match={next(contest.all_matches())['match']}"
        return contest

    return start


def test_each_client_gets_the_encoding_that_it_likes_best(played):
    contest = played()
    wishes = {
        "identity": None,
        "": None,
        "br": None,
        "gzip": "gzip",
        "GZip": "gzip",
        "x-gzip": None,
        "*": "gzip",
        "deflate": "deflate",
        "gzip, deflate, br": "deflate",
        "deflate;q=0": None,
        "deflate ; Q=0.000 ,gzip": "gzip",
        "gzip;q=0, *": "deflate",
        "gzip;q=0.9, deflate;q=0.1": "gzip",
        "gzip;q=0.5, identity": None,
        "*;q=0": None,
        "notdeflate": None,
    }
    library = "/lib/three/three.module.js"
    for path in [contest.film, BOARD, BOARD + "?format=csv", "/", "/docs/bots.html", library]:
        plain, tags = contest.fetch(path).body, {}
        for wish, encoding in wishes.items():
            response = contest.fetch(path, Accept_Encoding=wish)
            assert response.headers["Content-Encoding"] == encoding, wish
            assert DECODERS[encoding](response.body) == plain
            assert "Accept-Encoding" in response.headers["Vary"]
            assert not encoding or len(plain) < 1000 or len(response.body) < len(plain) * 0.6
            tags[response.headers["ETag"]] = encoding
        assert len(tags) == 3


def test_a_posted_document_is_compressed_too_and_a_token_never(played):
    contest = played()
    asked = {"match": contest.film.partition("=")[2], "id": "é"}
    response = contest.fetch("/api/v1/film", asked, Accept_Encoding="gzip")
    assert json.loads(gzip.decompress(response.body)) == contest.ok("film", **asked)
    assert json.loads(contest.fetch("/api/v1/register", {"name": "a"}, Accept_Encoding="gzip").body)


def test_if_none_match_takes_a_star_a_list_and_a_weak_tag(played):
    contest = played()
    for path in [BOARD, contest.film, "/"]:
        tag = contest.fetch(path).headers["ETag"]
        for known in ["*", tag, f"W/{tag}", f'"other", {tag}']:
            response = contest.fetch(path, If_None_Match=known)
            assert (response.status, response.body, response.headers["ETag"]) == (304, b"", tag)
        assert contest.fetch(path, If_None_Match='"other", "*"').status == 200
    assert contest.fetch("/nothing", If_None_Match="*").status == 404


def test_head_and_304_send_no_body_and_keep_the_connection(played):
    contest = played()
    connection = http.client.HTTPConnection(*contest.http)
    for method, headers in [("HEAD", {}), ("GET", {"If-None-Match": "*"}), ("GET", {})] * 2:
        connection.request(method, contest.film, headers=headers)
        response = connection.getresponse()
        is_whole = method == "GET" and not headers
        assert len(response.read()) == is_whole * int(response.headers["Content-Length"])
    connection.close()


def test_head_leaves_a_live_game_as_it_was(serve):
    contest = serve()
    path = f"/api/v1/live/{contest.ok('play', game='pacman')['live']}"
    for _ in range(2):
        response = contest.fetch(path, method="HEAD")
        assert (response.status, response.headers.get_content_type()) == (200, "text/event-stream")
    assert contest.fetch("/api/v1/live/nothing", method="HEAD").status == 404
    connection = http.client.HTTPConnection(*contest.http)
    connection.request("GET", path)
    assert connection.getresponse().readline() == b"event: scene\n"
    connection.close()


def test_a_wrong_method_is_told_the_right_ones(serve):
    contest = serve()
    for method, path, allowed in [
        ("GET", "/api/v1/submit", "POST"),
        ("PUT", "/api/v1/submit", "POST"),
        ("DELETE", "/api/v1/status", "GET, HEAD, POST"),
        ("PUT", BOARD, "GET, HEAD"),
        ("POST", "/api/v1/live/x", "GET, HEAD"),
        ("POST", "/", "GET, HEAD"),
        ("OPTIONS", "/healthz", "GET, HEAD"),
    ]:
        response = contest.fetch(path, method=method)
        assert (response.status, response.headers["Allow"]) == (405, allowed)


def test_a_target_in_absolute_form_names_the_host(serve):
    contest = serve()

    def status(target, host):
        with Line(contest.http) as line:
            line.send(f"GET {target} HTTP/1.1\r\nHost: {host}\r\n\r\n".encode())
            return int(line.file.readline().split()[1])

    assert status(f"http://localhost:1980{BOARD}?pairs=1", "ignored.example") == 200
    assert status("HTTP://127.0.0.1", "localhost") == 200
    assert status("http://rebound.example/healthz", "localhost") == 403


def test_a_client_that_ends_its_input_still_gets_its_film(played):
    contest = played()
    with Line(contest.http) as line:
        line.send(f"GET {contest.film} HTTP/1.0\r\n\r\n".encode())
        line.socket.shutdown(1)
        assert line.file.read().endswith(contest.fetch(contest.film).body)


@pytest.mark.parametrize("flags, hosts", [([], ["koth.example"]), (["--http", "0.0.0.0:0"], [])])
def test_any_site_may_read_the_results_of_an_open_contest(played, flags, hosts):
    contest = played(*flags, hosts=hosts, registration="closed")
    for path in [BOARD, contest.film, "/api/v1/status", "/api/v1/bot?game=spacewar&name=Nobody"]:
        response = contest.fetch(path, **ELSEWHERE)
        assert response.status == (404 if "Nobody" in path else 200)
        assert response.headers["Access-Control-Allow-Origin"] == "*"
    asking = {"method": "OPTIONS", **ELSEWHERE}
    preflight = contest.fetch(BOARD, Access_Control_Request_Method="GET", **asking)
    assert (preflight.status, preflight.headers["Access-Control-Allow-Origin"]) == (204, "*")
    assert "Authorization" not in preflight.headers["Access-Control-Allow-Headers"]
    assert contest.fetch("/api/v1/games/spacewar/source?name=A", **ELSEWHERE).status == 401

    live = contest.ok("play", game="pacman")["live"]
    for response in [
        contest.fetch(BOARD, Authorization=f"Bearer {contest.admin}", **ELSEWHERE),
        contest.fetch("/api/v1/account", **ELSEWHERE),
        contest.fetch("/api/v1/register", {"name": "eve"}, **ELSEWHERE),
        contest.fetch("/api/v1/play", {"game": "pacman"}, **ELSEWHERE),
        contest.fetch("/api/v1/status", Access_Control_Request_Method="POST", **asking),
        contest.fetch(f"/api/v1/live/{live}", **ELSEWHERE),
        contest.fetch("/metrics", **ELSEWHERE),
        contest.fetch(BOARD, Host="rebound.example", **ELSEWHERE),
    ]:
        assert (response.status, response.headers["Access-Control-Allow-Origin"]) == (403, None)


def test_no_other_site_may_read_a_private_contest(serve):
    contest = serve(hosts=[])
    preflight = {"method": "OPTIONS", "Access_Control_Request_Method": "GET"}
    assert contest.fetch(BOARD, **ELSEWHERE).status == 403
    assert contest.fetch(BOARD, **preflight, **ELSEWHERE).status == 403
    assert contest.fetch(BOARD).headers["Access-Control-Allow-Origin"] is None


def test_a_browser_may_keep_only_what_anybody_could_have_asked_for(played):
    contest = played()
    signed = {"Authorization": f"Bearer {contest.admin}"}
    for path in ("/api/v1/accounts", "/api/v1/games/spacewar/source?name=A", BOARD):
        assert contest.fetch(path, **signed).headers["Cache-Control"] == "no-store"
    assert contest.fetch("/api/v1/register", {"name": "zed"}).headers["Cache-Control"] == "no-store"
    for path in ("/", BOARD):
        assert contest.fetch(path).headers["Cache-Control"] == "no-cache"
