"""Worker processes: one that dies costs nobody a match, and none outlives its parent."""

import contextlib
import json
import os
import select
import signal
import subprocess
import time
from pathlib import Path

import pytest
from harness import PATIENCE_SECONDS, assert_no_sanitizer_report, command_line, koth_json
from spacewar import figures

FIELD = ["EdgeCase", "Engineer", "Kamikaze", "RandUmmm"]
TOURNAMENT = ["tournament", "spacewar", *FIELD, "--seed", "7"]
SHORT = [*TOURNAMENT, "--games", "8"]
LONG = [*TOURNAMENT, "--games", "1000"]

# More clock ticks than starting and loading take, so a worker that has used them is playing.
BUSY_TICKS = 6


@pytest.fixture(scope="module")
def undisturbed():
    return figures(koth_json(*SHORT))


@contextlib.contextmanager
def running(*args):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command_line(*args), text=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def busy_children(parent):
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):  # it may have ended since the listing
            fields = stat.read_bytes().rpartition(b")")[2].split()
            if int(fields[1]) == parent and int(fields[11]) + int(fields[12]) >= BUSY_TICKS:
                yield int(stat.parent.name)


def wait_for_busy_workers(process, count):
    while len(workers := list(busy_children(process.pid))) < count:
        assert process.poll() is None, "the tournament ended before its workers were seen"
        time.sleep(0.005)
    return workers


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGTERM], ids=lambda blow: blow.name)
def test_a_worker_killed_in_a_tournament_changes_nothing(undisturbed, jobs, blow):
    with running(*SHORT, "--jobs", jobs, "--json") as process:
        os.kill(wait_for_busy_workers(process, 1)[0], blow)
        output, errors = process.communicate(timeout=PATIENCE_SECONDS)
    assert_no_sanitizer_report(errors)
    assert process.returncode == 0, errors
    assert figures(json.loads(output)) == undisturbed


def test_jobs_is_the_number_of_workers():
    with running(*LONG, "--jobs", "3") as process:
        assert len(wait_for_busy_workers(process, 3)) == 3


@pytest.mark.parametrize("blow", [signal.SIGINT, signal.SIGKILL], ids=lambda blow: blow.name)
def test_no_worker_outlives_its_parent(blow):
    with running(*LONG, "--jobs", "2") as process:
        workers = [os.pidfd_open(pid) for pid in wait_for_busy_workers(process, 2)]
        process.send_signal(blow)
        for worker in workers:
            has_ended = select.select([worker], [], [], PATIENCE_SECONDS)[0]
            os.close(worker)
            assert has_ended
        assert process.wait() == -blow
