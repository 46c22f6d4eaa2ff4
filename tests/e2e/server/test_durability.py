"""Nothing acknowledged is lost: kills, a full disk, backups, replays and their retention."""

import contextlib
import json
import os
import random
import re
import resource
import shutil
import signal
import sqlite3
import subprocess
import time

import pytest
from contest import IDLE, Contest, eventually
from entrants import (
    all_seeds,
    await_progress,
    enter,
    gambler,
    games,
    played,
    replay,
    start,
    undated,
)
from harness import command_line, koth, koth_json
from organising import reconfigure


def database(folder):
    return contextlib.closing(sqlite3.connect(folder / "koth.db", isolation_level=None))


@pytest.fixture
def serve_copy(tmp_path):
    """Returns a function that starts a server on a copy of a data folder, with the same secret."""
    copy = Contest(tmp_path / "copy")

    def start_copy(folder):
        shutil.copytree(folder, copy.data)
        return copy.start()

    yield start_copy
    copy.stop()


def prepare_tournament(contest, count):
    """Leaves a tournament of 6 * `count` matches to a server that has no workers to play it."""
    token = enter(contest, "ABC")
    start(contest.restart(jobs=0, games=games(count)))
    contest.config.update(jobs=2, games=games(1))
    return token


def replies_until_the_end(line):
    with contextlib.suppress(ConnectionResetError):
        while reply := line.read():
            yield reply


def test_twenty_kills_lose_no_submission_and_change_no_result(serve, serve_copy):
    dice = random.Random(1962)
    contest = serve()
    token = prepare_tournament(contest, 100)
    contest.stop()
    calm = serve_copy(contest.data)
    calm.settle()
    wanted = undated(calm.leaderboard(pairs=True))
    assert [pair["wins"] + pair["losses"] + pair["draws"] for pair in wanted["pairs"]] == [200] * 3

    acknowledged = {}
    # The last two moments are at the very end, when the leaderboard is being published.
    for life, moment in enumerate([*sorted(dice.sample(range(600), 18)), 600, 600]):
        contest.start()
        board = contest.leaderboard(pairs=True)
        assert board["standings"] == board["pairs"] == [] or undated(board) == wanted
        await_progress(contest, moment)
        sources = [gambler((life, index)) for index in range(6)]
        with contest.connect() as line:
            for index, source in enumerate(sources):
                fields = {"game": "spacewar", "name": "ABCDEF"[index], "source": source}
                line.send(json.dumps({"op": "submit", "token": token, **fields}).encode() + b"\n")
            receipts = [line.read() for _ in range(dice.randrange(4))]
            time.sleep(dice.uniform(0, 0.01))
            contest.stop(signal.SIGKILL)
            receipts += replies_until_the_end(line)
        for receipt, source in zip(receipts, sources):
            assert acknowledged.setdefault((receipt["name"], receipt["version"]), source) == source

    contest.start().settle()
    assert len(acknowledged) >= 20
    for (name, version), source in acknowledged.items():
        kept = contest.ok("source", token=token, game="spacewar", name=name, version=version)
        assert kept["source"] == source
        assert contest.ok("provisional", game="spacewar", name=name)["state"] == "finished"
    assert undated(contest.leaderboard(pairs=True)) == wanted
    assert list(contest.all_matches(limit=500)) == list(calm.all_matches(limit=500))
    contest.stop()
    with database(contest.data) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_a_restart_plays_only_what_is_left(serve):
    contest = serve()
    prepare_tournament(contest, 100)
    await_progress(contest.restart(), 100)
    contest.restart().settle()
    assert played(contest) <= 500
    assert contest.leaderboard()["matches"] == 600


def test_a_tournament_starts_over_if_another_engine_began_it(serve):
    contest = serve()
    prepare_tournament(contest, 25)
    await_progress(contest.restart(jobs=1), 1)
    contest.stop()
    with database(contest.data) as db:
        db.execute("UPDATE settings SET engine = 'an older one'")
    contest.start().settle()
    assert played(contest) == contest.leaderboard()["matches"] == 150


class SmallDisk:
    """A file system of its own, which a file fills to the last byte."""

    def __init__(self, contest):
        self.contest = contest
        self.ballast = contest.data / "ballast"

    def fill(self):
        with open(self.ballast, "ab", buffering=0) as file, pytest.raises(OSError, match="space"):
            while True:
                file.write(bytes(1 << 16))

    def start_full(self):
        self.fill()
        self.contest.start()

    def make_room(self):
        self.ballast.unlink()


class SizeLimit:
    """Where nothing may be mounted: no file grows past the size of SQLite's smallest."""

    FULL = (32768, resource.RLIM_INFINITY)

    def __init__(self, contest):
        self.contest = contest

    def fill(self):
        resource.prlimit(self.contest.process.pid, resource.RLIMIT_FSIZE, self.FULL)

    def start_full(self):
        self.contest.start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, self.FULL))

    def make_room(self):
        unlimited = (resource.RLIM_INFINITY, resource.RLIM_INFINITY)
        resource.prlimit(self.contest.process.pid, resource.RLIMIT_FSIZE, unlimited)


@pytest.fixture(params=["tmpfs where allowed", "size limit"])
def disk(request, tmp_path):
    """A disk to fill, under a running `contest`."""
    contest = Contest(tmp_path / "cramped")
    contest.data.mkdir(parents=True)
    mount = ["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", contest.data]
    is_mounted = (
        "tmpfs" in request.param
        and shutil.which("mount")
        and subprocess.run(mount, capture_output=True).returncode == 0
    )
    with contextlib.ExitStack() as cleanup:
        if is_mounted:
            cleanup.callback(subprocess.run, ["umount", "--lazy", contest.data], check=True)
        cleanup.callback(contest.stop)
        yield (SmallDisk if is_mounted else SizeLimit)(contest.start())


def await_health(contest, status):
    eventually(lambda: contest.fetch("/healthz").status == status)


def test_a_full_disk_refuses_a_submission_and_serves_reads_until_there_is_room(disk):
    contest = disk.contest
    token = enter(contest, "AB")
    board = contest.run(pairs=True)
    disk.fill()

    error = contest.refusal("submit", token=token, game="spacewar", name="A", source=gambler(2))
    assert error["code"] == "storage_full" and error["retry_after"] > 0
    assert "disk" in error["message"] and "nothing was saved" in error["message"]
    assert contest.fetch("/api/v1/register", {"name": "bo"}).status == 507
    assert contest.refusal("backup", token=contest.admin)["code"] == "storage_full"
    assert list(contest.data.glob("backups/*")) == []
    assert contest.fetch("/healthz").status == 503
    time.sleep(1.2)  # long enough for the server to try the disk again, and stay ill
    assert contest.leaderboard(pairs=True) == board
    assert contest.ok("source", token=token, game="spacewar", name="A")["source"] == gambler("A")
    assert replay(contest, next(contest.all_matches())["match"])

    disk.make_room()
    await_health(contest, 200)
    assert re.findall(r" storage-(\w+) ", contest.log) == ["failing", "recovered"]
    assert contest.submit(token, "A", gambler(2))["version"] == 2


def test_a_tournament_waits_out_a_full_disk_and_plays_nothing_twice(disk, serve_copy):
    contest = disk.contest
    prepare_tournament(contest, 100)
    contest.stop()
    calm = serve_copy(contest.data)
    await_progress(contest.restart(jobs=1), 20)
    disk.fill()
    assert "disk" in eventually(lambda: contest.ok("status")["waiting"])
    assert contest.metric("storage_failing") == 1
    assert contest.leaderboard()["tournament"] is None

    disk.make_room()
    contest.settle()
    calm.settle()
    assert contest.ok("status")["waiting"] is None
    assert played(contest) == len(list(contest.all_matches(limit=500))) == 600
    assert undated(contest.leaderboard(pairs=True)) == undated(calm.leaderboard(pairs=True))


def test_a_server_starts_on_a_full_disk_and_does_what_is_due_once_there_is_room(disk):
    contest = disk.contest
    enter(contest, "AB")
    board = contest.run(pairs=True)
    contest.stop()
    disk.start_full()
    assert contest.leaderboard(pairs=True) == board

    disk.make_room()
    start(contest.restart(jobs=0))
    contest.stop(signal.SIGKILL)
    contest.config.update(jobs=2, schedule={"closes_at": "2020-01-01T00:00Z"})
    disk.start_full()
    await_health(contest, 503)
    assert contest.leaderboard(pairs=True) == board
    disk.make_room()
    eventually(lambda: contest.leaderboard()["final"])
    contest.settle()
    assert contest.leaderboard(tournament=2)["matches"] == 4


def test_a_backup_taken_in_mid_tournament_starts_and_finishes_it(serve, serve_copy):
    contest = serve()
    token = prepare_tournament(contest, 100)
    await_progress(contest.restart(), 100)
    contest.restart(jobs=1)
    folder = contest.client("admin", "backup", "--data", contest.data).stdout.strip()
    restored = serve_copy(folder)
    restored.settle()
    contest.settle()
    assert 0 < played(restored) <= 500
    assert undated(restored.leaderboard(pairs=True)) == undated(contest.leaderboard(pairs=True))
    assert restored.ok("account", token=token)["name"] == "ada"
    assert restored.ok("account", token=restored.admin)["organiser"]


def kill_while_writing(process, folder):
    try:
        eventually(lambda: any(files for _, _, files in os.walk(folder)), pause=0)
    finally:
        process.kill()
        process.wait()


def test_a_backup_that_is_killed_is_no_backup_and_leaves_nothing(serve):
    contest = serve()
    contest.stop()
    with database(contest.data) as db:
        db.execute("INSERT INTO facts VALUES ('ballast', zeroblob(40000000))")
    backups = contest.data / "backups"
    with contest.start().connect() as line:
        line.tell("backup", token=contest.admin)
        kill_while_writing(contest.process, backups)
    contest.process = None
    contest.start()
    for backup in backups.iterdir():  # there is one only if the kill came too late
        with database(backup) as db:
            assert db.execute("SELECT count(*) FROM accounts").fetchall() == [(2,)]
        assert backup.name[0] != "."


def test_an_export_that_is_killed_is_no_export_and_the_next_clears_it_away(serve, tmp_path):
    contest = serve(jobs=0)
    for version in range(20):
        contest.submit(contest.admin, "Large", f"{IDLE}-- {version} {'x' * 200000}")
    place = tmp_path / "place"
    words = "admin", "export", place / "out", "--server", contest.server, "--data", contest.data
    with subprocess.Popen(command_line(*words)) as client:
        kill_while_writing(client, place)
    assert len(list(place.glob("out/**/*.*"))) in (0, 21)
    shutil.rmtree(place / "out", ignore_errors=True)
    (place / "out").mkdir()
    assert "new folder" in koth(*words, cwd=place / "out", expect=1).stderr
    koth(*words)
    assert [path.name for path in place.iterdir()] == ["out"]
    assert len(list(place.glob("out/**/*.*"))) == 21
    assert "new folder" in koth(*words, expect=1).stderr


@pytest.mark.parametrize("game", ["spacewar", "pacman", "guess"])
def test_a_restored_backup_draws_fresh_seeds_again(serve, serve_copy, game):
    def play_on(contest):
        contest.run(game)
        contest.submit(contest.admin, "C", IDLE + "_ = 2", game)
        contest.settle()
        seen = all_seeds(contest, game)
        if game != "spacewar":  # a duel's provisional seeds follow from its two sources
            seen |= all_seeds(contest, game, provisional=True, bot="C")
        return seen

    games = {game: {"enabled": True, "games": 1}}
    contest = serve(games=games)
    contest.submit(contest.admin, "A", IDLE, game)
    contest.submit(contest.admin, "B", IDLE + "_ = 1", game)
    contest.settle()
    restored = serve_copy(contest.ok("backup", token=contest.admin)["folder"]).restart(
        games=contest.config["games"]
    )
    first, second = play_on(contest), play_on(restored)
    assert first and second and not first & second


@pytest.mark.parametrize(
    "pragma, words", [("user_version", "upgrade koth"), ("application_id", "not a koth database")]
)
@pytest.mark.parametrize("left_by", ["a backup", "a stop", "a kill"])
def test_a_newer_or_foreign_database_is_refused_untouched(serve, pragma, words, left_by):
    contest = serve(jobs=0)
    if left_by == "a backup":
        contest.stop()
    with database(contest.data) as db:
        db.execute(f"PRAGMA {pragma} = 1000")
    contest.stop(signal.SIGKILL if left_by == "a kill" else signal.SIGTERM)
    before = {path.name: path.read_bytes() for path in contest.data.iterdir()}
    assert ("koth.db-wal" in before) == (left_by != "a backup")
    ports = ["--tcp", "127.0.0.1:0", "--http", "127.0.0.1:0"]
    assert words in koth("serve", "--data", contest.data, *ports, expect=1).stderr
    assert {path.name: path.read_bytes() for path in contest.data.iterdir()} == before


@pytest.mark.parametrize("game, count", [("spacewar", 12), ("pacman", 6)])
def test_every_match_of_a_tournament_verifies_from_its_replay(serve, tmp_path, game, count):
    contest = serve()
    token = enter(contest, "AB", game)
    contest.submit(token, "Twin", gambler("A", game), game)
    quitter = "local n = 0 function getActions() n = n + 1 while n > 100 do end end"
    contest.submit(token, "Quitter", quitter, game)
    assert contest.run(game)["matches"] == count
    rows = list(contest.all_matches(game))
    assert len(rows) == count and any(any(row["forfeits"]) for row in rows)
    for row in [*rows, *contest.all_matches(game, bot="Twin")]:
        (tmp_path / "match.koth").write_bytes(replay(contest, row["match"]))
        seen = koth_json("replay", "verify", tmp_path / "match.koth")
        assert [bot["name"] for bot in seen["bots"]] == row["bots"]
        assert (seen["scores"], seen["winner"]) == (row["scores"], row["winner"])
        assert seen["hash"] == contest.ok("match", match=row["match"])["match"]["hash"]


@pytest.mark.parametrize("change", [reconfigure, Contest.restart])
def test_a_lower_retention_needs_no_new_result_to_take_effect(serve, change):
    contest = serve()
    enter(contest, "AB")
    contest.run()
    match = list(contest.all_matches())[-1]["match"]
    contest.stop()
    with database(contest.data) as db:  # more than is dropped at once
        db.executemany("INSERT INTO recordings VALUES (?, zeroblob(5e6))", zip(range(-5, 0)))
        db.execute("UPDATE facts SET value = value + 25000000 WHERE key = 'recording_bytes'")
    assert replay(contest.start(), match)
    change(contest, retention_mb=0)
    eventually(lambda: not contest.ok("match", match=match)["match"]["has_replay"])


def test_retention_drops_the_oldest_replays_and_logs_and_no_result(serve):
    contest = serve(retention_mb=1, games=games(5))
    token = contest.register("ada")
    for name in "AB":
        chatter = f"function getActions() print(math.random(0)) end _ = '{name}'"
        contest.submit(token, name, chatter)
    contest.settle()
    first = contest.run(pairs=True)
    rows = list(contest.all_matches())
    oldest = rows[0]["match"]
    assert contest.ok("match", token=token, match=oldest)["match"]["bots"][0]["log"]
    for _ in range(3):
        contest.run()

    error = contest.refusal("replay", match=oldest)
    assert error["code"] == "gone" and "retention" in error["message"]
    match = contest.ok("match", token=token, match=oldest)["match"]
    assert not match["has_replay"] and not match["bots"][0]["log"]
    assert contest.leaderboard(tournament=1, pairs=True) == first
    assert list(contest.all_matches(tournament=1)) == rows
    assert all(replay(contest, row["match"]) for row in contest.all_matches())
    contest.stop()
    with database(contest.data) as db:
        [(kept,)] = db.execute("SELECT sum(length(data)) FROM recordings")
    assert 0.8 * 2**20 < kept <= 2**20


def test_old_provisional_results_go_with_their_replays_and_a_tournaments_stay(serve):
    contest = serve(retention_mb=0)
    token = enter(contest, "AB")
    contest.run()
    assert len(list(contest.all_matches(provisional=True, bot="B"))) == 4
    contest.stop()
    with database(contest.data) as db:
        db.execute("UPDATE sqlite_sequence SET seq = seq + 100000")  # as if so many were played
    contest.start().submit(token, "C", gambler("C"))
    contest.settle()
    assert list(contest.all_matches(provisional=True, bot="B")) == []
    assert len(list(contest.all_matches(provisional=True, bot="C"))) == 8
    assert len(list(contest.all_matches())) == 4
