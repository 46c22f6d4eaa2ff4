"""What earlier versions stored must still open. A fixture is never written again."""

import functools
import json
import os
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing, suppress
from pathlib import Path

import pytest
from contest import eventually
from entrants import played, replay
from farm import HAS_LIBNATS
from harness import ROOT, command_line, koth, koth_json

FIXTURES = ROOT / "tests" / "fixtures"
REPLAYS = FIXTURES / "replays"


def each(pattern):
    """Runs a test on every fixture that matches."""
    paths = sorted(FIXTURES.glob(pattern))
    assert paths
    return pytest.mark.parametrize("fixture", paths, ids=lambda path: path.stem)


def read_json(path):
    return json.loads(path.read_bytes())


def answers(fixture):
    return map(json.loads, (fixture / "answers.jsonl").read_bytes().splitlines())


def config_of(fixture):
    return read_json(fixture / "koth.json") if (fixture / "koth.json").exists() else {}


def narrowed(now, then):
    """`now` without the members that `then` lacks, since a later version may add some."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: narrowed(now[key], then[key]) for key in now if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(narrowed, now, then))
    return now


@functools.lru_cache(maxsize=None)
def games_named_apart():
    """Every fixture was played on x86-64. These games say that they play differently here."""
    return re.findall(r"(\w+) rules .* on \w+", koth("--version").stdout)


@pytest.fixture
def serve_copy(serve, tmp_path):
    """Returns a function that starts a server on a copy of a data fixture."""

    def start(fixture, **config):
        shutil.copytree(fixture / "data", tmp_path / "contest-0" / "data")
        return serve(**config_of(fixture) | config)

    return start


def test_every_version_of_every_games_rules_has_a_replay():
    versions = re.findall(r"(\w+) rules (\d+)", koth("--version").stdout)
    assert versions
    for game, newest in versions:
        for version in range(1, int(newest) + 1):
            assert (REPLAYS / f"{game}-{version}.koth").exists()


@each("replays/*")
def test_a_stored_replay_still_verifies(fixture):
    if fixture.stem.partition("-")[0] in games_named_apart():
        assert koth_json("replay", "verify", fixture, expect=1)["error"]["code"] == "other_library"
    else:
        assert koth_json("replay", "verify", fixture)["seed"] == "fixture"


@each("data-*")
def test_a_stored_data_folder_gives_the_answers_that_it_gave(serve_copy, tmp_path, fixture):
    contest = serve_copy(fixture, jobs=0)
    verified = set()
    for answer in answers(fixture):
        assert narrowed(contest.ask(**answer["ask"]), answer["reply"]) == answer["reply"]
        if (match := answer["reply"].get("match")) and match["game"] not in games_named_apart():
            (tmp_path / "match.koth").write_bytes(replay(contest, match["match"]))
            assert koth_json("replay", "verify", tmp_path / "match.koth")["hash"] == match["hash"]
            verified.add(match["game"])
    assert verified >= {"spacewar", "pacman"}


@each("data-*")
def test_a_migration_plays_nothing_again(serve_copy, fixture):
    contest = serve_copy(fixture)
    contest.settle()
    for answer in answers(fixture):
        if answer["ask"]["op"] == "tournaments":
            numbers = [row["tournament"] for row in answer["reply"]["tournaments"]]
            listed = contest.ask(**answer["ask"])["tournaments"]
            assert [row["tournament"] for row in listed] == numbers


def test_a_migrated_round_and_final_each_have_one_result_and_keep_their_extensions(serve_copy):
    contest = serve_copy(FIXTURES / "data-5-closed")
    rows = contest.ok("tournaments", game="spacewar")["tournaments"]
    assert [row["superseded"] for row in rows] == [False, True, False]
    reply = contest.ok("extend", token=contest.admin, name="Comets")
    assert [(row["tournament"], row["people"]) for row in reply["affected"]] == [
        (5, "Student One, Student Two")
    ]


@each("data-*")
def test_a_kill_during_a_migration_loses_nothing(serve, tmp_path, fixture):
    data = shutil.copytree(fixture / "data", tmp_path / "contest-0" / "data")
    with closing(sqlite3.connect(data / "koth.db")) as database, database:
        # So much to rewrite that the log fills long before the end.
        database.execute("UPDATE boards SET json = json || printf('%.*c', 2000000, ' ')")
        [(version,)] = database.execute("PRAGMA user_version")

    def log_size():
        with suppress(FileNotFoundError):
            return (data / "koth.db-wal").stat().st_size

    ports = "--tcp", "127.0.0.1:0", "--http", "127.0.0.1:0"
    with subprocess.Popen(command_line("serve", "--data", data, *ports)) as server:
        try:
            eventually(lambda: (log_size() or 0) > 500000, pause=0)
        finally:
            server.kill()
    with closing(sqlite3.connect(shutil.copytree(data, tmp_path / "copy") / "koth.db")) as database:
        assert list(database.execute("PRAGMA user_version")) == [(version,)]
    contest = serve(**config_of(fixture), jobs=0)
    for answer in answers(fixture):
        assert narrowed(contest.ask(**answer["ask"]), answer["reply"]) == answer["reply"]


@each("data-?")
def test_a_stored_contest_goes_on_where_it_stopped(serve_copy, fixture):
    pending = read_json(fixture / "pending.json")
    contest = serve_copy(fixture, registration="invitation")
    contest.settle()
    wanted = pending["leaderboard"]
    assert played(contest, wanted["game"]) > 0
    assert narrowed(contest.leaderboard(wanted["game"], pairs=True), wanted) == wanted
    contest.ok("register", name="newcomer", invitation=pending["invitation"])


@pytest.mark.skipif(not HAS_LIBNATS, reason="this koth was built without libnats")
@each("config-*")
def test_a_stored_configuration_is_valid(tmp_path, certify, fixture):
    shutil.copytree(fixture, tmp_path, dirs_exist_ok=True)
    certify("site")
    assert "valid" in koth("serve", "--check", "--config", tmp_path / "koth.json").stdout


@each("config-*")
def test_a_stored_configuration_means_what_it_meant(serve, tmp_path, fixture):
    shutil.copytree(fixture, tmp_path / "contest-0")
    config = read_json(fixture / "koth.json")
    contest = serve(**{**config, "tls": None, "nats": None})
    status = contest.ok("status")
    assert (status["title"], status["local_workers"]) == (config["title"], config["jobs"])
    assert (status["registration"], status["closes_at"]) == ("invitation", "2001-03-01T17:00:00Z")
    maze = (fixture / "maze.txt").read_text().replace(" ", ".")
    config["games"]["pacman"]["rules"]["maze"] = maze
    games = {game["name"]: {**game, "enabled": True} for game in contest.ok("games")["games"]}
    assert list(games) == ["spacewar", "pacman"]
    wanted = {name: {**game, "limits": config["limits"]} for name, game in config["games"].items()}
    assert narrowed(games, wanted) == wanted


@each("client-*")
def test_a_stored_client_file_knows_its_server_and_both_accounts(serve_copy, fixture):
    contest = serve_copy(FIXTURES / "data-1", jobs=0)
    kept = Path(os.environ["XDG_CONFIG_HOME"]) / "koth" / "client.json"
    kept.parent.mkdir()
    kept.write_bytes(fixture.read_bytes().replace(b"127.0.0.1:0", contest.server.encode()))
    assert koth("source", "spacewar", "Viper").stdout.startswith("-- Viper, version 2\n")
    koth("source", "pacman", "Guêpe", expect=1)
    koth("login", "zoë")
    assert koth("source", "pacman", "Guêpe").stdout.startswith("-- Guêpe, version 2\n")


@each("bots/*")
def test_a_stored_bot_finds_the_whole_api(fixture):
    game = fixture.stem.rpartition("-")[0]
    for flags in [[], ["--rule", "motion=pixel"]] if game == "pacman" else [[]]:
        for bot in koth_json("match", game, fixture, fixture, "--seed", "fixture", *flags)["bots"]:
            assert (bot["forfeit"], bot["first_error"], bot["skipped"]) == (None, None, 0)
            assert bot["log"].startswith("all there")
