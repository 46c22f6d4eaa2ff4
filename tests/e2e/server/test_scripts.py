"""Challenges, strict submissions, notes and lists: what a script needs from a server."""

import json
import os
import re
import shlex
import shutil
import subprocess

import pytest
from contest import IDLE, JUMPER, SPINNER
from entrants import gambler
from harness import CONFINEMENT, KOTH, ROOT, koth, koth_json

BOT = {"game": "spacewar", "name": "MyBot"}
RIVAL = 'function getActions() print("swordfish") error("swordfish") end'


@pytest.fixture
def rivalry(serve):
    """Returns a function that starts a contest with bo's Rival in it, and signs in as ada."""

    def start(source=RIVAL, game="spacewar", **config):
        contest = serve(**config)
        contest.submit(contest.register("bo"), "Rival", source, game)
        contest.client("register", "ada")
        return contest

    return start


def test_a_challenge_plays_both_seats_and_its_replays_can_be_debugged(rivalry, write_bot, tmp_path):
    contest, bot = rivalry(), write_bot(JUMPER, "MyBot.lua")
    words = ("challenge", "spacewar", bot, "rival", "--games", 2, "--seed", "s")
    printed = contest.client(*words, "--out", tmp_path / "replays", "--json").stdout
    series = json.loads(printed)
    played = [(match["seed"], match["seat"]) for match in series["matches"]]
    assert played == [("s-1", 0), ("s-1", 1), ("s-2", 0), ("s-2", 1)]
    assert "swordfish" not in printed
    wins = 0
    rival = write_bot(RIVAL, "Rival.lua")
    for match in series["matches"]:
        seating = (rival, bot) if match["seat"] else (bot, rival)
        local = koth_json("match", "spacewar", *seating, "--seed", match["seed"])
        assert koth_json("replay", "verify", match["replay"])["hash"] == local["hash"]
        wins += local["winner"] == match["seat"]
    assert series["wins"] == wins == 4 - series["losses"] - series["draws"]
    assert [row["name"] for row in contest.ok("bots", game="spacewar")["bots"]] == ["Rival"]

    # Against a bot of its own name, the command that it suggests must still find its seat.
    namesake = write_bot('function getActions() error("oops") end', "mine/Rival.lua")
    said = contest.client(*words[:2], namesake, *words[3:], "--out", tmp_path / "replays").stdout
    assert "Its first error: Rival-2.lua:1: oops" in said
    debugged = koth(*shlex.split(said.split("To see why: koth ")[1])).stdout
    assert "oops" in debugged and "swordfish" not in debugged


def test_a_challenge_that_runs_out_of_tries_shows_what_it_played(rivalry, write_bot):
    contest = rivalry(gambler(1, "pacman"), "pacman", quotas={"tries_per_hour": 3})
    words = ("challenge", "pacman", write_bot(gambler(2, "pacman")), "Rival", "--json")
    done = contest.client(*words, expect=1)
    series = json.loads(done.stdout)
    assert len({match["seed"] for match in series["matches"]}) == 3
    assert series["error"]["code"] == "rate_limited" and "after 3 of 10 matches" in done.stderr
    assert json.loads(contest.client(*words, expect=1).stdout)["error"]["code"] == "rate_limited"


def test_a_strict_submission_with_a_fault_leaves_the_old_version_in_play(serve):
    contest = serve(jobs=0)
    token = contest.register("ada")
    careful = "function getActions(g) if g.not_yet then return end end"
    contest.ok("submit", token=token, source=careful, strict=True, **BOT)
    faults = [
        (1, 'error("oops")', "MyBot.lua:1: oops"),
        (1, "return {1}", "a number among the actions was ignored"),
        (2000, 'error("oops")', "MyBot.lua:1: oops"),
        (2000, 'return {"fire misile"}', 'did you mean "fire missile"'),
        (2000, "string.rep('x', 1 << 21)", "its trial was strict"),  # a forfeit
    ]
    for version, (step, body, said) in enumerate(faults, 1):
        faulty = f"local n = 0 function getActions() n = n + 1 if n == {step} then {body} end end"
        refusal = contest.refusal("submit", token=token, source=faulty, strict=True, **BOT)
        assert refusal["code"] == "bot_rejected" and said in refusal["message"]
        assert contest.ok("bot", **BOT)["version"] == version
        assert contest.ok("submit", token=token, source=faulty, **BOT)["version"] == version + 1


def test_a_note_is_one_line_for_whoever_may_read_the_source(serve):
    contest = serve()
    token = contest.register("ada")
    contest.ok("submit", token=token, source=IDLE, note="=a1b2c3 ü", **BOT)
    contest.submit(token, "MyBot", IDLE)
    for note in ("two\nlines", "x" * 201):
        assert (
            "one line"
            in contest.refusal("submit", token=token, source=IDLE, note=note, **BOT)["message"]
        )
    assert contest.ok("bot", token=token, **BOT)["versions"][0]["note"] == "=a1b2c3 ü"
    assert contest.ok("bot", **BOT)["versions"][0]["note"] is None
    assert '"\'=a1b2c3 ü"' in contest.ok("export", token=contest.admin)["index"]


def test_the_manuals_commands_submit_a_commit_only_if_it_is_better(rivalry, write_bot, tmp_path):
    contest = rivalry(SPINNER)
    page = (ROOT / "docs" / "scripts.md").read_text()
    lists, challenge, job = re.findall(r"^```sh\n(.*?)^```", page, re.M | re.S)
    # Its only use of git is to name the commit.
    write_bot("#!/bin/sh\necho a1b2c3d\n", "bin/git").chmod(0o755)
    (tmp_path / "bin/koth").symlink_to(KOTH)
    job = job.replace("koth compare", " ".join(["koth compare", *CONFINEMENT]))

    def run(script):
        env = {**os.environ, "PATH": f"{tmp_path}/bin:{os.environ['PATH']}"}
        return subprocess.run(
            ["sh", "-ec", script], cwd=tmp_path, env=env, capture_output=True, text=True
        )

    contest.client("submit", "spacewar", write_bot(JUMPER, "MyBot.lua"))
    contest.run()
    listed = run(lists + challenge).stdout
    assert f"You are ada on {contest.server}" in listed and "MyBot against Rival" in listed
    assert re.search(r"Rival +bo +1 +active", listed) and re.search(r"1 +forced +finished", listed)
    write_bot(f"{JUMPER}-- no better", "MyBot.lua")
    assert run(job).returncode == 1 and contest.ok("bot", **BOT)["version"] == 1
    shutil.copy(ROOT / "bots/spacewar/classic/Kamikaze.lua", tmp_path / "MyBot.lua")
    assert run(job).returncode == 0
    assert re.search(
        r" 2 .*current +a1b2c3d", contest.client("versions", "spacewar", "MyBot").stdout
    )


def test_a_try_can_give_the_findings_of_check_for_its_own_bot_alone(rivalry, write_bot):
    contest, source = rivalry(), 'function getActions() return {"fire misile"} end'
    asked = {**BOT, "token": contest.admin, "source": source, "opponent": "Rival", "seat": 1}
    found = contest.ok("try", **asked, film=False, check=True)["check"]
    local = koth_json("check", "spacewar", write_bot(source, "MyBot.lua"))
    for same in ("ok", "name", "errors", "warnings", "fuel_allowance", "limits"):
        assert found[same] == local[same]
    assert found["decisions"] == 3000 and len(found["warnings"]) == 2
    assert "check" not in contest.ok("try", **asked, film=False)
