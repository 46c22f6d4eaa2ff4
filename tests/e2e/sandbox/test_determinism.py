"""The same bots and seed give the same match, and no bot can change another's."""

import json
import os
import re
import shutil
import signal
import time
from pathlib import Path

import pytest
from contest import eventually
from harness import OTHER_LIBM, PATIENCE_SECONDS, koth, koth_json
from spacewar import IDLE, figures, match
from test_workers import running, wait_for_busy_workers

LUA = Path(__file__).parent / "lua"
CHAOTIC = LUA / "chaotic.lua"

# It sees its opponent's ship, its helpers, its strings and its own random numbers.
OBSERVER = """
local secret = "the opponent's source"
function getActions(gameInfo)
  if gameInfo.frame % 100 == 0 then
    print(gameInfo.red_x, #gameInfo.missiles, shipShapes["nose only"][1][1], secret:upper():len(),
          math.random(1 << 40), getShipCoords("red")[1][1], fuel())
  end
  return math.random(2) == 1 and "fire missile" or {"turn left", "fire engine"}
end
"""


def test_honest_lua_works_as_its_manual_says():
    source = LUA / "honest.lua"
    bot = match(source, "Hyper")["bots"][0]
    assert bot["forfeit"] is None, bot["log"]
    assert sorted(bot["log"].split()) == sorted(
        re.findall(r"function checks\.(\w+)", source.read_text())
    )


def test_twenty_processes_give_one_match():
    # The size of the environment moves the stack, and the tunable selects other maths routines.
    results = [
        match(CHAOTIC, CHAOTIC, env={"PADDING": "x" * 100 * n, **(OTHER_LIBM if n % 2 else {})})
        for n in range(20)
    ]
    assert [(bot["errors"], bot["skipped"]) for bot in results[0]["bots"]] == [(0, 0), (0, 0)]
    assert all(result == results[0] for result in results)
    assert results[0]["bots"][0]["log"] != results[0]["bots"][1]["log"]
    assert match(CHAOTIC, CHAOTIC, "--seed", "8")["hash"] != results[0]["hash"]


def test_neither_locale_nor_name_nor_log_size_changes_a_match(write_bot):
    wanted = match(CHAOTIC, "Hyper")["hash"]
    assert match(CHAOTIC, "Hyper", env={"LC_ALL": "de_DE.UTF-8"})["hash"] == wanted
    assert (
        match(write_bot(CHAOTIC.read_text(), "A_much_longer_name.lua"), "Hyper")["hash"] == wanted
    )
    assert match(CHAOTIC, "Hyper", "--limit", "log=0")["hash"] == wanted


def test_no_address_shows(write_bot):
    source = 'print({}, print, coroutine.running(), ("%s %p"):format(print, print))\n' + IDLE
    log = match(write_bot(source), "Hyper")["bots"][0]["log"]
    assert log == "table: #2\tfunction: #1\tthread: #3\tfunction: #1 #1\n"


def test_no_sign_of_a_nan_shows(write_bot):
    source = """for _, x in ipairs({0 / 0, -(0 / 0), (string.unpack("d", ("\\255"):rep(8)))}) do
        print(x, x .. "", table.concat({x}), ("%s %f"):format(x, x))
        print(("%x"):format(string.unpack("i8", string.pack("d", x))))
      end """
    log = match(write_bot(source + IDLE), "Hyper")["bots"][0]["log"]
    assert log.split() == (["-nan"] * 5 + ["fff8000000000000"]) * 3


@pytest.mark.parametrize("jobs", [1, 3])
def test_a_match_is_the_same_whatever_its_worker_played_before(serve, jobs):
    contest = serve(jobs=jobs, games={"spacewar": {"games": 1}})
    for name in ("chaotic", "vandal", "honest"):
        contest.submit(contest.admin, name, (LUA / f"{name}.lua").read_text())
    contest.run()
    listed = list(contest.all_matches(bot="chaotic"))
    assert len(listed) == 4
    for row in listed:
        stored = contest.ok("match", match=row["match"])["match"]
        alone = match(*(LUA / f"{name}.lua" for name in row["bots"]), "--seed", stored["seed"])
        assert alone["hash"] == stored["hash"]


def test_a_tournament_is_the_same_with_any_number_of_workers():
    words = ["tournament", "spacewar", LUA, "RandUmmm", "--games", "1", "--seed", "7"]
    boards = [figures(koth_json(*words, "--jobs", jobs)) for jobs in (1, 2, 5)]
    assert boards[0] == boards[1] == boards[2] and boards[0]["excluded"] == []


def test_a_vandal_changes_nothing_for_its_opponent_and_learns_nothing(write_bot):
    observer = write_bot(OBSERVER, "Observer.lua")
    seed = ["--seed", "a seed to keep secret"]
    calm = match(write_bot(IDLE), observer, *seed)
    spoiled = match(LUA / "vandal.lua", observer, *seed)
    vandal = spoiled["bots"][0]
    assert (vandal["forfeit"], vandal["errors"], vandal["skipped"]) == (None, 0, 0)
    assert (spoiled["hash"], spoiled["bots"][1]) == (calm["hash"], calm["bots"][1])
    assert "full ship" in vandal["log"] and "[log cut]" not in vandal["log"]
    assert not re.search("secret|opponent|Observer|vandal", vandal["log"])


def test_a_pause_of_a_second_costs_a_bot_near_its_budget_nothing(write_bot):
    source = """
        function getActions()
          local target = fuel() - 28500
          while fuel() > target do end
          return fuel() // 100 % 2 == 0 and "turn left" or "fire engine"
        end"""
    words = [write_bot(source), "Hyper", "--limit", "fuel=30000", "--limit", "bank=0"]
    words += ["--limit", "watchdog_ms=900"]
    wanted = match(*words)
    assert wanted["bots"][0]["fuel_mean"] >= 0.95 * 30000 and wanted["bots"][0]["skipped"] == 0
    assert wanted["bots"][0]["forfeit"] is None

    with running("match", "spacewar", "--seed", "7", *words, "--json") as process:
        [worker] = wait_for_busy_workers(process, 1)
        os.kill(worker, signal.SIGSTOP)
        time.sleep(1)
        assert process.poll() is None
        os.kill(worker, signal.SIGCONT)
        assert json.loads(process.communicate(timeout=PATIENCE_SECONDS)[0]) == wanted


def test_the_engine_is_named_for_the_maths_library_that_runs(serve, tmp_path, monkeypatch):
    maps = Path(f"/proc/{serve().process.pid}/maps").read_text()
    mapped = re.search(r"/\S+/(libsleef\.so\.\d+)\S*", maps)
    if not mapped:
        pytest.skip("SLEEF is linked into this koth")

    def install(minor):
        shutil.copy(mapped[0], tmp_path / f"{mapped[1]}.{minor}")
        (tmp_path / mapped[1]).unlink(missing_ok=True)
        (tmp_path / mapped[1]).symlink_to(f"{mapped[1]}.{minor}")

    install("98.7")
    monkeypatch.setenv("LD_LIBRARY_PATH", str(tmp_path))
    assert re.search(r"SLEEF \d+\.98\.7, fuel by \w+$", koth("--version").stdout)

    contest = serve()
    install("99.0")
    contest.ok("submit", token=contest.admin, game="spacewar", name="A", source=IDLE, wait=False)
    told = r"98\.7, fuel by \w+\) to .*99\.0, fuel by \w+\): restart koth"
    eventually(lambda: re.search(told, contest.log))
    contest.restart().settle()
    assert contest.ok("bot", game="spacewar", name="A")["status"] == "active"
