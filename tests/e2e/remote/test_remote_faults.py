"""Whatever befalls workers, the broker or the coordinator, the leaderboard is a local run's."""

import json
import os
import shutil
import signal
import time

import pytest
from contest import Contest, eventually, workers_of
from harness import command_line, koth_json
from spacewar import CLASSIC

FIELD = ["EdgeCase", "Hyper", "Kamikaze", "RandUmmm", "SunAvoider"]
BOTS = {name: (CLASSIC / f"{name}.lua").read_text() for name in FIELD}
GAMES = 10
LEASE_SECONDS = 3
RUNS = len(FIELD) * (len(FIELD) - 1) * GAMES


@pytest.fixture(autouse=True)
def short_lease(monkeypatch):
    monkeypatch.setenv("KOTH_LEASE_SECONDS", str(LEASE_SECONDS))


def essence(board):
    return {key: board[key] for key in ("matches", "standings", "pairs")}


def results(contest):
    """Each match's seed and hash."""
    with contest.connect() as line:
        found = [line.ask("match", match=row["match"])["match"] for row in contest.all_matches()]
    return sorted((match["seed"], match["hash"]) for match in found)


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    """A data folder with a tournament not yet begun, and what a local run makes of a copy."""
    folder = tmp_path_factory.mktemp("reference")
    contest = Contest(folder, games={"spacewar": {"games": GAMES}}).start()
    try:
        token = contest.register("ada")
        for name, source in BOTS.items():
            contest.submit(token, name, source)
        contest.settle()
        contest.restart(jobs=0).ok("run", token=contest.admin, game="spacewar")
        contest.stop()
        shutil.copytree(contest.data, folder / "waiting")
        contest.restart(jobs=2).settle()
        return folder / "waiting", essence(contest.leaderboard(pairs=True)), results(contest)
    finally:
        contest.stop()


@pytest.fixture
def coordinator(reference, farm, tmp_path):
    """A server that has that tournament, and plays nothing itself."""
    games = {"spacewar": {"games": GAMES}}
    contest = Contest(tmp_path, jobs=0, games=games, nats=farm.section(audit_one_in=0))
    shutil.copytree(reference[0], contest.data)
    yield contest.start()
    contest.stop()


def runs_by_worker(contest):
    return {each["name"]: each["runs"] for each in contest.ok("status")["remote"]["workers"]}


def runs_counted(contest):
    return contest.metric('matches_total{game="spacewar"}')


def pause_in_mid_job(farm, contest, worker):
    """Stops the only worker at a moment when it holds a batch, early in the tournament."""

    def holds_a_batch():
        worker.signal(signal.SIGSTOP)
        consumers = farm.ask_broker("$JS.API.CONSUMER.LIST.koth_koth")["consumers"]
        return any(each["num_ack_pending"] for each in consumers) or worker.signal(signal.SIGCONT)

    eventually(lambda: runs_counted(contest) > 0)
    eventually(holds_a_batch)
    assert runs_counted(contest) < RUNS


def assert_ends_as_a_local_run(contest, reference):
    contest.settle()
    assert essence(contest.leaderboard(pairs=True)) == reference[1]
    assert results(contest) == reference[2]
    assert len(reference[2]) == RUNS


def test_two_workers_share_a_tournament(farm, coordinator, reference):
    first = farm.add_worker("first")
    pause_in_mid_job(farm, coordinator, first)
    farm.add_worker("second")
    eventually(lambda: runs_by_worker(coordinator).get("second"))
    first.signal(signal.SIGCONT)
    assert_ends_as_a_local_run(coordinator, reference)
    runs = runs_by_worker(coordinator)
    assert runs["first"] > 0 and runs["second"] > 0
    assert runs_counted(coordinator) == RUNS
    assert sum(runs.values()) == RUNS  # the coordinator only checked them


def test_a_worker_is_killed_in_mid_job(farm, coordinator, reference):
    doomed = farm.add_worker("doomed")
    pause_in_mid_job(farm, coordinator, doomed)
    doomed.kill()
    farm.add_worker("heir")
    assert_ends_as_a_local_run(coordinator, reference)
    assert runs_counted(coordinator) == RUNS
    eventually(lambda: "worker-lost worker=doomed" in coordinator.log)


def test_a_worker_is_paused_past_its_lease_and_comes_back(farm, coordinator, reference):
    sleeper = farm.add_worker("sleeper")
    pause_in_mid_job(farm, coordinator, sleeper)
    other = farm.add_worker("other")
    assert_ends_as_a_local_run(coordinator, reference)

    # Its late results meet a tournament that has batches of its own out.
    other.signal(signal.SIGTERM)
    other.wait()
    coordinator.ok("run", token=coordinator.admin, game="spacewar")
    sleeper.signal(signal.SIGCONT)
    coordinator.settle()
    assert coordinator.leaderboard()["matches"] == RUNS
    assert runs_counted(coordinator) == 2 * RUNS
    assert essence(coordinator.leaderboard(tournament=1, pairs=True)) == reference[1]
    assert coordinator.ok("status")["remote"]["disagreements"] == 0


def test_a_match_that_outlasts_its_lease_is_not_given_to_another(farm, coordinator, reference):
    slow = farm.add_worker("slow")
    eventually(lambda: runs_counted(coordinator) > 0)
    [sandbox] = workers_of(slow.process.pid)
    os.kill(sandbox, signal.SIGSTOP)
    farm.add_worker("idle")
    time.sleep(LEASE_SECONDS + 2)
    assert runs_counted(coordinator) < RUNS
    held = coordinator.ok("status")["remote"]["batches"]
    assert 0 < farm.stream("koth_koth")["state"]["messages"] <= held  # none was posted again
    os.kill(sandbox, signal.SIGCONT)
    assert_ends_as_a_local_run(coordinator, reference)


@pytest.mark.parametrize("wipes_store", [False, True])
def test_the_broker_restarts(farm, coordinator, reference, wipes_store):
    worker = farm.add_worker("only")
    pause_in_mid_job(farm, coordinator, worker)
    farm.broker.signal(signal.SIGKILL if wipes_store else signal.SIGINT)
    farm.broker.process.wait()
    worker.signal(signal.SIGCONT)
    eventually(lambda: coordinator.ok("status")["waiting"] == "the broker cannot be reached")
    assert coordinator.fetch("/api/v1/games/spacewar/leaderboard").status == 200
    if wipes_store:
        shutil.rmtree(farm.store)
    farm.start_broker()
    farm.add_worker("newcomer")  # it needs the sources to be sent again
    assert_ends_as_a_local_run(coordinator, reference)
    assert runs_counted(coordinator) == RUNS


def test_the_coordinator_is_killed_and_restarted(farm, coordinator, reference):
    worker = farm.add_worker("only")
    pause_in_mid_job(farm, coordinator, worker)
    coordinator.restart(signal.SIGKILL)
    worker.signal(signal.SIGCONT)
    assert_ends_as_a_local_run(coordinator, reference)
    eventually(lambda: farm.stream("koth_koth")["state"]["messages"] == 0)


def test_a_worker_leaves_cleanly_in_mid_job(farm, coordinator, reference):
    leaver = farm.add_worker("leaver")
    eventually(lambda: runs_counted(coordinator) > 0)
    leaver.signal(signal.SIGTERM)
    leaver.wait()
    eventually(lambda: "worker-left worker=leaver" in coordinator.log)
    farm.add_worker("heir")
    assert_ends_as_a_local_run(coordinator, reference)


def test_a_coordinator_with_workers_of_its_own_finishes_alone(farm, coordinator, reference):
    worker = farm.add_worker("only")
    worker.wait_for("broker-connected")
    coordinator.restart(jobs=1)
    # Left to run, its own worker could play everything before the other is heard from.
    sandboxes = eventually(coordinator.workers)
    for sandbox in sandboxes:
        os.kill(sandbox, signal.SIGSTOP)
    eventually(lambda: coordinator.ok("status")["remote"]["batches"])
    farm.broker.kill()
    for sandbox in sandboxes:
        os.kill(sandbox, signal.SIGCONT)
    assert_ends_as_a_local_run(coordinator, reference)
    status = coordinator.ok("status")
    assert (status["waiting"], status["remote"]["connected"]) == (None, False)


def test_two_contests_share_a_broker_and_its_workers(farm):
    def start(game, *bots):
        local = ["tournament", game, *bots, "--games", 3, "--seed", game]
        remote = farm.spawn(command_line(*local, "--json", "--jobs", 0, *farm.flags))
        return remote, local

    contests = [start("spacewar", *FIELD), start("pacman", "Hunter", "Coward", "Glutton")]
    farm.add_worker("first")
    farm.add_worker("second")
    for remote, local in contests:
        assert essence(json.loads(remote.wait())) == essence(koth_json(*local))
