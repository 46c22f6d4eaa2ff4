"""Requests, replies and films are bounded, and keep nobody else out."""

import base64
import contextlib
import json
import re
import socket
import sqlite3
import struct
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from contest import IDLE, JUMPER, eventually
from entrants import WINDING_MAZE, gambler
from harness import CONFINEMENT, PATIENCE_SECONDS, koth
from organising import reconfigure

MIB = 1 << 20
HOST = "Host: localhost\r\n"
LARGEST_BOT = IDLE + "-" * (MIB - len(IDLE))


def assert_small(contest):
    """The most that the server has ever held. A sanitizer's own memory would hide the figure."""
    status = Path(f"/proc/{contest.process.pid}/status").read_text()
    assert CONFINEMENT or int(re.search(r"VmHWM:\s+(\d+)", status)[1]) < 128 * 1024


@pytest.fixture
def send_unread():
    """Returns a function that sends bytes on a connection of their own, which is left open."""
    with contextlib.ExitStack() as stack:

        def send(address, data):
            line = stack.enter_context(socket.socket())
            line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            line.settimeout(PATIENCE_SECONDS)
            line.connect(address)
            line.sendall(data)
            return line

        send.close = stack.close
        yield send


def post(op, body, length=None):
    head = f"POST /api/v1/{op} HTTP/1.1\r\n{HOST}Content-Length: {length or len(body)}\r\n\r\n"
    return head.encode() + body


def with_values(count):
    """A status request of so many values in all."""
    return {"op": "status", "ignored": [{}] * (count - 3)}


def test_a_request_may_hold_10000_values_and_no_more(serve):
    contest = serve()
    assert contest.ask(**with_values(10000))["ok"]
    assert contest.ask("status", ignored='[{",' * 20000 + "\\")["ok"]
    for count in [10001, 500000] * 5:
        assert "10000 JSON values" in contest.refusal(**with_values(count))["message"]
        assert contest.fetch("/api/v1/status", with_values(count)).status == 413
    assert_small(contest)


@pytest.mark.parametrize("port", ["tcp", "http"])
def test_large_requests_that_never_end_are_bounded(serve, send_unread, port):
    contest = serve(quotas={"request_seconds": 600})
    token = contest.register("ada")
    begun = b'{"op": "status"' + b" " * (2 * MIB - 100)
    request = begun if port == "tcp" else post("status", begun, 2 * MIB)
    for _ in range(100):
        send_unread(getattr(contest, port), request)
    eventually(lambda: contest.metric("in_flight_bytes") > 47 * MIB)

    with contest.connect() as line:
        # Room comes free for a moment whenever one of those is turned away.
        error = eventually(lambda: line.send(begun + b"}\n") or line.read().get("error"))
        assert (error["code"], error["retry_after"]) == ("busy", 5) and "64 MiB" in error["message"]
        assert line.ask("status", id=2)["id"] == 2
    refused = eventually(
        lambda: (answer := contest.fetch("/api/v1/status", begun + b"}")).status != 200 and answer
    )
    assert (refused.status, refused.headers["Retry-After"]) == (503, "5")
    assert contest.submit(token, "Large", LARGEST_BOT)["state"] == "accepted"
    assert_small(contest)

    send_unread.close()
    eventually(lambda: contest.metric("in_flight_bytes") < MIB)


def test_a_connection_does_not_keep_the_room_of_a_large_request(serve, send_unread):
    contest = serve()
    for _ in range(100):
        line = send_unread(contest.tcp, b'{"op": "status"}'.ljust(2 * MIB) + b"\n{")
        assert line.recv(10) == b'{"ok":true'
    assert_small(contest)


def test_replies_that_nobody_reads_are_bounded(serve, send_unread):
    contest = serve(quotas={"in_flight_mb": 8, "unread_reply_kb": 100000})
    request = json.dumps({"op": "status", "id": "x" * 12000}).encode() + b"\n"
    for _ in range(8):
        line = send_unread(contest.tcp, b"")
        line.settimeout(0.3)
        with contextlib.suppress(TimeoutError):
            line.sendall(request * 3000)
    eventually(lambda: contest.metric("in_flight_bytes") > 7 * MIB)
    assert contest.metric("in_flight_bytes") < 9 * MIB
    assert contest.submit(contest.admin, "Small", IDLE)["state"] == "accepted"


def test_a_class_may_send_large_bots_at_once(serve, send_unread):
    contest = serve(jobs=0)
    bot = {"op": "submit", "game": "spacewar", "source": LARGEST_BOT[: MIB // 4], "wait": False}
    requests = [
        json.dumps({**bot, "name": f"B{n}", "token": contest.register(f"p{n}")}).encode()
        for n in range(100)
    ]
    lines = [send_unread(contest.tcp, request) for request in requests]
    for line in lines:
        line.sendall(b"\n")
    assert [line.recv(10) for line in lines] == [b'{"ok":true'] * 100
    assert_small(contest)


def test_a_rush_of_the_largest_bots_is_taken_in_turn_and_not_kept_in_memory(serve, write_bot):
    contest = serve(jobs=0, quotas={"in_flight_mb": 8})
    count = 16

    def resident():
        status = Path(f"/proc/{contest.process.pid}/status").read_text()
        return int(re.search(r"RssAnon:\s+(\d+)", status)[1]) * 1024

    def send(number):
        bot = write_bot(f"_ = {number} {LARGEST_BOT}"[:MIB], f"B{number}.lua")
        contest.client(
            "submit", "spacewar", bot, env={"KOTH_TOKEN": contest.register(f"p{number}")}
        )

    send(count)
    before = resident()
    with ThreadPoolExecutor(count) as pool:
        list(pool.map(send, range(count)))
    # Each then has the others' sources ready.
    eventually(lambda: contest.ok("status")["provisional"] >= count)
    eventually(lambda: CONFINEMENT or resident() < before + count * MIB * 0.75)
    assert not list(contest.data.glob("source*"))


def test_the_limit_on_a_source_can_be_raised_and_changes_no_result(serve, write_bot):
    contest = serve()
    contest.submit(contest.admin, "Jumper", JUMPER)
    weights = write_bot("local W = {" + "-0.123456789, " * 250000 + "}\n" + IDLE, "Net.lua")
    env = {"KOTH_TOKEN": contest.admin}
    assert "1024 KiB" in contest.client("submit", "spacewar", weights, env=env, expect=1).stderr
    over = contest.refusal(
        "submit", token=contest.admin, game="spacewar", name="A", source=LARGEST_BOT + "-"
    )
    assert over["code"] == "too_large" and "1024 KiB" in over["message"]

    contest.submit(contest.admin, "Idle", IDLE)
    before = contest.run()
    reconfigure(contest, limits={"source": 4 * MIB})
    assert contest.ok("games")["games"][0]["limits"]["source"] == 4 * MIB
    assert contest.run()["limits"] == before["limits"]
    assert "is accepted" in contest.client("submit", "spacewar", weights, env=env).stdout
    koth("match", "guess", weights, expect=1)
    koth("match", "guess", weights, "--limit", f"source={4 * MIB}")


@pytest.fixture
def cinema(serve, tmp_path):
    """A contest with one match, whose film is over 16 MB."""
    (tmp_path / "maze.txt").write_text(WINDING_MAZE)
    rules = {"maze": str(tmp_path / "maze.txt"), "motion": "pixel"}
    contest = serve(games={"pacman": {"games": 1, "rules": rules}}, quotas={"request_seconds": 600})
    contest.submit(contest.admin, "A", IDLE, "pacman")
    contest.submit(contest.admin, "B", 'function getActions() return "right" end', "pacman")
    contest.run("pacman")
    contest.match = next(contest.all_matches("pacman"))["match"]
    return contest


def test_a_film_is_made_and_held_once_however_many_leave_it_unread(cinema, send_unread):
    contest = cinema
    asked = json.dumps({"op": "film", "match": contest.match}).encode()
    requests = [
        (contest.tcp, asked + b"\n"),
        (contest.http, post("film", asked)),
        (contest.http, f"GET /api/v1/film?match={contest.match} HTTP/1.1\r\n{HOST}\r\n".encode()),
    ]
    lines = [send_unread(*request) for request in requests * 20]
    assert contest.submit(contest.register("ada"), "Large", LARGEST_BOT)["state"] == "accepted"
    assert {line.recv(12, socket.MSG_PEEK) for line in lines} == {b'{"ok":true,"', b"HTTP/1.1 200"}

    film = contest.fetch(f"/api/v1/film?match={contest.match}").body
    assert len(film) > 12_000_000
    with lines[0].makefile("rb") as reader:
        assert reader.readline() == b'{"ok":true,"film":' + film + b"}\n"
    assert contest.metric("films_total") == 2  # its runs
    assert_small(contest)


def test_pairs_are_held_once_and_outlast_a_write_that_leaves_their_board_alone(serve, send_unread):
    contest = serve()
    token = contest.register("ada")
    for name in "AB":
        contest.submit(token, name, gambler(name))
    number = contest.run()["tournament"]
    contest.leaderboard()
    before = contest.metric("in_flight_bytes")
    first = contest.leaderboard(pairs=True)
    kept = contest.metric("in_flight_bytes")
    assert kept > before

    contest.register("bo")
    contest.leaderboard()
    asked = {"op": "leaderboard", "game": "spacewar", "pairs": True}
    for request in [asked, {**asked, "tournament": number}] * 10:
        with send_unread(contest.tcp, json.dumps(request).encode() + b"\n").makefile() as reply:
            assert json.loads(reply.readline())["leaderboard"] == first
    assert contest.metric("in_flight_bytes") == kept

    for old, new in ["AZ", "ZA"]:
        contest.ok("rename", token=contest.admin, game="spacewar", name=old, to=new)
        [pair] = contest.leaderboard(pairs=True)["pairs"]
        assert {pair["a"], pair["b"]} == {new, "B"}
    contest.ok("erase", token=contest.admin, name="ada")
    board = contest.leaderboard(tournament=number, pairs=True)
    [pair] = board["pairs"]
    assert {pair["a"], pair["b"]} == {row["name"] for row in board["standings"]} != {"A", "B"}


def test_clients_that_ask_and_go_leave_no_work_queued(cinema, send_unread):
    contest = cinema
    contest.fetch(f"/api/v1/film?match={contest.match}", method="HEAD")
    kept = contest.metric("in_flight_bytes")
    asked = json.dumps({"op": "film", "match": contest.match}).encode() + b"\n"
    for _ in range(1000):
        with send_unread(contest.tcp, asked) as line:
            line.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    contest.ok("status")
    eventually(lambda: contest.metric("connections") == 1)
    assert contest.metric("in_flight_bytes") < kept + 100_000


def test_kept_films_are_bounded_and_the_oldest_goes_first(serve, write_bot, tmp_path):
    contest = serve(quotas={"in_flight_mb": 8})
    bot = write_bot(gambler("film"))

    def film(seed):
        koth("match", "spacewar", bot, bot, "--seed", seed, "--replay", tmp_path / "replay")
        before = contest.metric("films_total")
        replay = base64.b64encode((tmp_path / "replay").read_bytes()).decode()
        assert contest.ok("film", replay=replay)["film"]["seed"] == str(seed)
        return "made" if contest.metric("films_total") > before else "kept"

    assert [film(0), film(0)] == ["made", "kept"]
    assert {film(seed) for seed in range(1, 50)} == {"made"}
    assert MIB < contest.metric("in_flight_bytes") < 2.1 * MIB
    assert [film(49), film(0)] == ["kept", "made"]


def test_a_shared_film_shows_each_viewer_only_their_own_log(serve):
    contest = serve()
    tokens = {name: contest.register(name) for name in ("ada", "bob")}
    for name, token in tokens.items():
        contest.submit(token, name, f'print("said by {name}")\n{JUMPER}')
    contest.run()
    match = next(contest.all_matches())["match"]
    for viewer in ("ada", None, "bob", None):
        film = json.dumps(contest.ok("film", match=match, token=tokens.get(viewer)))
        assert re.findall(r"said by (\w+)", film) == ([viewer] if viewer else [])
    assert contest.metric("films_total") == 1


def test_the_write_ahead_log_stays_short_though_somebody_is_always_reading(serve):
    contest = serve(jobs=0)
    is_over = threading.Event()

    def read_in_relay():
        path = contest.data / "koth.db"
        readers = [sqlite3.connect(path, isolation_level=None) for _ in range(2)]
        while not is_over.wait(0.005):
            readers[0].executescript("BEGIN; SELECT count(*) FROM bots")
            readers[1].rollback()
            readers.reverse()
        for reader in readers:
            reader.close()

    relay = threading.Thread(target=read_in_relay)
    relay.start()
    try:
        for version in range(24):  # each writes its source twice: 48 MiB in all
            contest.submit(contest.admin, "A", LARGEST_BOT[:-3] + f"{version:03}")
            assert (contest.data / "koth.db-wal").stat().st_size < 36 * MIB
    finally:
        is_over.set()
        relay.join()


def test_only_a_bots_last_provisional_matches_are_kept(serve):
    contest = serve()
    contest.submit(contest.admin, "Other", JUMPER)
    matches = []
    for version in range(12):
        contest.submit(contest.admin, "A", gambler(version))
        contest.settle()
        matches.append(next(contest.all_matches(provisional=True, bot="A"))["match"])
    shown = contest.ok("provisional", game="spacewar", name="A")
    are_kept = [contest.ask("match", match=match)["ok"] for match in matches]
    assert are_kept == [False] * 7 + [True] * 5
    assert contest.restart().ok("provisional", game="spacewar", name="A") == shown

    contest.stop()
    with contextlib.closing(sqlite3.connect(contest.data / "koth.db")) as database:
        counts = [
            database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]
            for table in ("events", "entrants")
        ]
    assert counts == [1 + 5, 1 + 5 * 2]
