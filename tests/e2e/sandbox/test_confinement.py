"""What a worker holds, and who is blamed when one ends."""

import json
import os
import re
import resource
import signal
import subprocess
from pathlib import Path

import pytest
from contest import IDLE, JUMPER, SPINNER, eventually, is_alive
from harness import CONFINEMENT, KOTH, PATIENCE_SECONDS, SAMPLE_KOTH, command_line, koth, koth_json
from runaways import STALL
from spacewar import figures, match
from test_workers import LONG, running, wait_for_busy_workers

confined = pytest.mark.skipif(CONFINEMENT, reason="a build with sanitizers cannot be confined")

SLOW = 'function getActions() for _ = 1, 50000 do end return "fire engine" end'


def staller(condition):
    """It passes a trial, and then trips the watchdog whenever `condition` holds."""
    return f"""
        local team
        function setup(given) team = given end
        function getActions(gameInfo)
          if gameInfo.frame == 200 and {condition} then {STALL} end
          return {{"turn right", "fire engine"}}
        end"""


@confined
def test_a_worker_has_a_filter_limits_two_pipes_and_no_secret(monkeypatch):
    monkeypatch.setenv("KOTH_TOKEN", "a secret")
    inherited = os.open("/dev/null", os.O_RDONLY)
    with subprocess.Popen(command_line(*LONG, "--jobs", "1"), pass_fds=[inherited]) as process:
        try:
            worker = Path(f"/proc/{wait_for_busy_workers(process, 1)[0]}")
            assert re.search(r"NoNewPrivs:\s+1\nSeccomp:\s+2", (worker / "status").read_text())
            assert sorted(os.listdir(worker / "fd")) == ["0", "1"]
            assert (worker / "environ").read_bytes() == b""
            for limit in ("file size", "core file size", "processes", "open files"):
                assert re.search(rf"Max {limit} +0 +0 ", (worker / "limits").read_text())
        finally:
            process.kill()
            os.close(inherited)


@pytest.mark.parametrize("words", [["match", "spacewar", "Hyper", "Hyper"], ["serve", "--check"]])
def test_without_confinement_nothing_starts_unless_it_is_turned_off_by_name(words):
    # The helper takes seccomp away, as some containers do.
    command = [KOTH.parent / "tests" / "without_seccomp", KOTH, *words]
    refused = subprocess.run(command, capture_output=True, text=True)
    assert refused.returncode == 1 and "--no-confinement" in refused.stderr
    assert subprocess.run([*command, "--no-confinement"], capture_output=True).returncode == 0


@confined
@pytest.mark.parametrize("seat", [0, 1])
def test_a_crash_inside_a_decision_forfeits_that_bot_alone(write_bot, tmp_path, seat):
    # With so little C stack, Lua's own limit on nesting comes too late: a real overflow.
    def shrink_stack():
        resource.setrlimit(resource.RLIMIT_STACK, (256 << 10, 256 << 10))

    source = """
        local function dive() ("a"):gsub(".", dive) end
        function getActions(gameInfo) if gameInfo.frame == 77 then dive() end end"""
    bots = ["Hyper"]
    bots.insert(seat, write_bot(source))
    command = command_line("match", "spacewar", *bots, "--json", "--replay", tmp_path / "replay")
    result = json.loads(
        subprocess.run(command, capture_output=True, preexec_fn=shrink_stack).stdout
    )
    forfeit = result["bots"][seat]["forfeit"]
    assert (forfeit["code"], forfeit["step"], result["winner"]) == ("crash", 77, 1 - seat)
    assert result["bots"][1 - seat]["forfeit"] is None
    assert koth_json("replay", "verify", tmp_path / "replay")["hash"] == result["hash"]


def strike(process, blow):
    [worker] = wait_for_busy_workers(process, 1)
    os.kill(worker, blow)
    eventually(lambda: not Path(f"/proc/{worker}").exists())


@confined
def test_signals_from_outside_cost_nobody_anything(write_bot):
    bot = write_bot(SLOW)
    with running("match", "spacewar", bot, "Hyper", "--seed", "7", "--json") as process:
        strike(process, signal.SIGSEGV)
        strike(process, signal.SIGKILL)
        assert json.loads(process.communicate(timeout=PATIENCE_SECONDS)[0]) == match(bot, "Hyper")


def test_a_match_that_loses_three_workers_is_our_error(write_bot):
    with running("match", "spacewar", write_bot(SLOW), "Hyper") as process:
        for _ in range(3):
            strike(process, signal.SIGKILL)
        output, errors = process.communicate(timeout=PATIENCE_SECONDS)
    assert (process.returncode, output) == (1, "") and "no bot to blame" in errors


def test_a_worker_ends_after_a_watchdog_stop(serve):
    contest = serve(limits={"watchdog_ms": 100})
    contest.submit(contest.admin, "A", IDLE)
    [worker] = contest.workers()
    source = f"function getActions() {STALL} end"
    contest.refusal("submit", token=contest.admin, game="spacewar", name="A", source=source)
    eventually(lambda: not is_alive(worker))
    assert contest.submit(contest.admin, "A", SPINNER)["version"] == 2


def test_three_trips_bench_a_bot_whatever_the_order(write_bot):
    bots = [write_bot(staller('team == "red"'), "Staller.lua"), "Hyper", "Kamikaze"]
    words = ["tournament", "spacewar", *bots, "--games", "5", "--seed", "7"]
    boards = [koth_json(*words, "--limit", "watchdog_ms=100", "--jobs", jobs) for jobs in (1, 3)]
    assert figures(boards[0]) == figures(boards[1])
    rows = {row["name"]: row for row in boards[0]["standings"]}
    assert [name for name in rows if rows[name]["benched"]] == ["Staller"]
    assert (rows["Staller"]["wins"], rows["Staller"]["losses"]) == (0, 20)
    assert rows["Staller"]["forfeits"] == 3


def test_two_trips_cost_only_those_matches(write_bot):
    bots = [write_bot(staller('team == "red"'), "Staller.lua"), write_bot(JUMPER)]
    board = koth_json(
        "tournament", "spacewar", *bots, "--games", "2", "--seed", "7", "--limit", "watchdog_ms=100"
    )
    [row] = [row for row in board["standings"] if row["name"] == "Staller"]
    assert (row["benched"], row["wins"], row["losses"]) == (False, 2, 2)


def test_the_owner_of_a_benched_bot_is_told_why(serve):
    contest = serve(limits={"watchdog_ms": 100})
    token = contest.register("ada")
    contest.submit(token, "Staller", staller("true"))
    contest.submit(token, "Jumper", JUMPER)
    contest.run()
    told = contest.client("versions", "spacewar", "Staller", env={"KOTH_TOKEN": token}).stdout
    assert "was benched" in told and "over 100 ms of CPU time" in told
    assert "problems" not in contest.ok("bot", game="spacewar", name="Staller")


def test_a_watchdog_result_is_played_again_in_a_later_tournament(serve):
    contest = serve(limits={"watchdog_ms": 100}, games={"spacewar": {"games": 1}})
    contest.submit(contest.admin, "Staller", staller('team == "red"'))
    contest.submit(contest.admin, "Jumper", JUMPER)
    contest.settle()
    contest.miss_a_night()
    assert contest.metric('matches_total{game="spacewar"}') == 2
    contest.miss_a_night()
    assert contest.metric('matches_total{game="spacewar"}') == 1
    assert contest.metric('forfeits_total{game="spacewar",cause="watchdog"}') == 1
    assert len(list(contest.all_matches())) == 2


@confined
def test_malloc_may_ask_for_huge_pages(write_bot):
    drawer = write_bot("function getActions() for i = 1, 12 do drawCircle(i, i, 3.3) end end")
    words = ["match", "spacewar", drawer, "Hyper", "--seed", "7"]
    tuned = koth_json(*words, env={"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1"})
    assert tuned == koth_json(*words) and tuned["bots"][0]["forfeit"] is None


READER = "function getActions(gameInfo) local _ = gameInfo.position end"
FORBIDDEN = "stopped a worker at the system call getppid. That is koth's fault"


@confined
@pytest.mark.parametrize("command", ["match", "tournament"])
def test_a_kill_by_the_filter_names_the_call_and_gives_no_result(write_bot, command):
    bots = [write_bot(READER, "Reader.lua"), write_bot(IDLE, "Idle.lua")]
    done = koth(command, "drift", *bots, "--rule", "forbidden=true", program=SAMPLE_KOTH, expect=1)
    assert FORBIDDEN in done.stderr and done.stdout == ""


@confined
def test_a_server_logs_a_kill_by_the_filter_and_blames_no_bot(serve):
    games = {"drift": {"enabled": True, "rules": {"forbidden": True}}}
    contest = serve(program=SAMPLE_KOTH, games=games)
    assert contest.submit(contest.admin, "Reader", READER, game="drift")["state"] == "accepted"
    assert FORBIDDEN in contest.log
