"""Runs the soak: rounds of everything at once, a rest after each to measure in, and an audit.

The first quarter is a warm-up, and workers are killed in every other round. Their own growth is
judged afterwards, by a drill in which none is.
"""

import argparse
import contextlib
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Callable, Iterator, NamedTuple

import drill
import vitals
from entries import BUILT_IN, GAMES, OWN
from ledger import Ledger, check_play
from nuisances import Assassin, Port, kill_worker, leave_a_game_unwatched
from rig import Server
from users import AUTHOR, Users
from visitor import PATIENCE_SECONDS, Visitor

ROUND_SECONDS = 25
LEAST_MINUTES_FOR_MEMORY = 5
PLENTY = 1_000_000
CONFIG = {
    "jobs": 1,
    "retention_mb": 2,
    "limits": {"watchdog_ms": 500, "debt": 5_000_000},  # more debt would outlast the watchdog
    "games": {game: {"enabled": True, "games": 1} for game in BUILT_IN} | OWN,
    "quotas": {
        "request_seconds": 4,
        "idle_seconds": 4,
        **{f"{what}_per_hour": PLENTY for what in ["registrations", "submissions", "tries"]},
    },
}
ALARM = re.compile(r"^\S+ (?:call-failed|run-voided|storage-failing) .*", re.M)


class Activity(NamedTuple):
    name: str
    deed: Callable[[], bool | None]  # False if it had no chance
    pause: float


def usual_activities(users: Users) -> Iterator[Activity]:
    yield Activity("registrations", users.register, 2)
    yield Activity("good submissions", users.submit_good, 0.7)
    yield Activity("broken submissions", users.submit_broken, 0.5)
    yield Activity("runaways refused", users.submit_runaway, 3)
    yield Activity("runaways that pass the trial", users.submit_late_runaway, 10)
    yield Activity("drafts tried", users.try_a_draft, 3)
    yield Activity("loads of the site's files", users.load_files, 0.2)
    yield Activity("loads of the standings", users.load_standings, 0.2)
    yield Activity("replays watched", users.watch_a_replay, 1)
    yield Activity("live games never watched", partial(leave_a_game_unwatched, users.visitor), 30)
    for game in GAMES:
        yield Activity(f"{game} tournaments", partial(users.run_tournament, game), 4)
        yield Activity(f"{game} live games", partial(users.play_live, game), 0.2)
    for name in ["tcp", "http"]:
        port = Port(users.visitor, name, users.token)
        yield Activity(f"{name} clients that trickle", port.trickle, 0.2)
        yield Activity(f"{name} clients that stall", port.stall, 0.2)
        yield Activity(f"{name} crowds that never read", port.never_read, 8)
        yield Activity(f"{name} clients with wide requests", port.ask_widely, 3)
        yield Activity(f"{name} clients that vanish", port.vanish, 0.15)


def killings(visitor: Visitor) -> Iterator[Activity]:
    yield Activity("busy workers killed", Assassin(visitor).strike, 1.5)
    yield Activity("idle workers killed", partial(kill_worker, visitor.server, "S"), 4)


def play_round(activities: list[Activity], end: float) -> Counter[str]:
    """Does each at least once, on a thread of its own, and counts how often."""
    is_over = threading.Event()

    def repeat(activity: Activity) -> int:
        try:
            count = int(activity.deed() is not False)
            while not is_over.wait(activity.pause):
                count += activity.deed() is not False
            return count
        finally:
            is_over.set()  # a failure ends the round

    with ThreadPoolExecutor(len(activities)) as threads:
        counts = threads.map(repeat, activities)
        try:
            is_over.wait(end - time.monotonic())
        finally:
            is_over.set()
        return Counter({each.name: count for each, count in zip(activities, counts)})


def play_rounds(users: Users, minutes: float) -> None:
    start, seconds = time.monotonic(), minutes * 60
    quarter = max(1, round(seconds / ROUND_SECONDS / 4))
    rounds = 4 * quarter
    usual, lethal = list(usual_activities(users)), list(killings(users.visitor))
    done: Counter[str] = Counter()
    rests = []
    for index in range(rounds):
        end = start + seconds * (index + 1) / rounds
        done += play_round(usual if index % 2 else usual + lethal, end)
        rests.append(vitals.at_rest(users.visitor))
        print(f"{time.monotonic() - start:4.0f} s: {rests[-1]}")

    for activity in usual + lethal:
        print(f"{done[activity.name]:8} {activity.name}")
        assert done[activity.name], f"there were no {activity.name}"
    # Those that were killed so far may all have been live games', which are not counted.
    while not users.visitor.total("worker_restarts_total"):
        assert kill_worker(users.visitor.server, "S"), "the server missed no worker"
    print(vitals.check_descriptors(rests[quarter:]))
    print(vitals.check_peak(users.visitor))
    if minutes < LEAST_MINUTES_FOR_MEMORY:
        print(f"growth: not judged in less than {LEAST_MINUTES_FOR_MEMORY} minutes")
        return
    print(vitals.check_memory(rests[quarter:]))


@contextlib.contextmanager
def serving(folder: Path, **environment: str) -> Iterator[Visitor]:
    """A server that must stop when asked, with status 0, and leave no worker and no alarm."""
    with Server(folder, environment, **CONFIG) as server:
        try:
            yield Visitor(server)
            workers = server.workers()
        finally:
            server.process.terminate()
            with contextlib.suppress(subprocess.TimeoutExpired):
                server.process.wait(PATIENCE_SECONDS)
            server.process.kill()
    assert server.process.returncode == 0, f"the server's status was {server.process.returncode}"
    assert not any(map(vitals.private_mib, workers)), "a worker outlived the server"
    assert not (alarms := ALARM.findall((folder / "log").read_text())), alarms


def soak(folder: Path, minutes: float) -> None:
    ledger = Ledger()
    with serving(folder) as visitor:
        play_rounds(Users(visitor, ledger), minutes)
        print("played:", check_play(visitor))
        print("kept:", ledger.audit(visitor, AUTHOR))
    with serving(folder) as visitor:
        print("kept after a restart:", ledger.audit(visitor, AUTHOR))
    if minutes >= LEAST_MINUTES_FOR_MEMORY:
        (folder / "drill").mkdir()
        with serving(folder / "drill", **drill.ENVIRONMENT) as visitor:
            print(drill.check_workers(visitor))


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/soak", description=__doc__)
    parser.add_argument("--minutes", type=float, default=10, metavar="N")
    minutes = parser.parse_args().minutes
    if not 0 < minutes <= 24 * 60:
        parser.error("--minutes must be more than 0, and at most a day")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    folder = Path(tempfile.mkdtemp(prefix="koth-soak-"))
    try:
        soak(folder, minutes)
    except BaseException:
        print(f"The soak failed. The server's log and data are in {folder}", file=sys.stderr)
        raise
    shutil.rmtree(folder)
    print("The soak passed, and the server stopped cleanly.")


if __name__ == "__main__":
    main()
