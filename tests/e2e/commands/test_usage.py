"""Help, wrong usage and exit statuses."""

import contextlib
import os
import pty
import re
import subprocess

import pytest
from harness import command_line, koth, koth_json, listed_commands

MATCH = ["match", "spacewar", "Hyper", "Kamikaze"]
TOURNAMENT = ["tournament", "spacewar", "Hyper", "Kamikaze"]

WRONG_USAGE = [
    (["mtach"], ["mtach", 'did you mean "match"']),
    (["juggle"], ["juggle", "--help"]),
    (["replay", "verfy", "x"], ['did you mean "replay verify"']),
    (["admn", "run"], ['did you mean "admin run"']),
    (["backup"], ['did you mean "admin backup"']),
    (["--verison"], ["did you mean --version"]),
    (["admin"], ["second word", "admin run"]),
    (["replay", "verify"], ["FILE"]),
    (["match"], ["GAME BOT"]),
    (["match", "spacewar", "Hyper"], ["2 bots"]),
    ([*MATCH, "Engineer"], ["Engineer"]),
    (["match", "chess", "Hyper", "Hyper"], ["chess", "spacewar"]),
    (["tournament", "chess", "Hyper", "Hyper"], ["chess", "spacewar"]),
    ([*MATCH, "--sede", "1"], ["--sede", "did you mean --seed"]),
    ([*MATCH, "--seed"], ["--seed", "needs a value"]),
    ([*MATCH, "--json=yes"], ["--json", "takes no value"]),
    ([*MATCH, "--rule", "gravity=1"], ["gravity", "reload_frames", "damaged_jump_risk"]),
    ([*TOURNAMENT, "--rule", "gravity=1"], ["gravity", "reload_frames", "damaged_jump_risk"]),
    ([*MATCH, "--rule", "reload_frames"], ["NAME=VALUE"]),
    ([*MATCH, "--rule", "reload_frames=4.5"], ["reload_frames", "whole number", "4.5"]),
    ([*MATCH, "--rule", "damaged_jump_risk=2"], ["damaged_jump_risk", "0 to 1"]),
    ([*MATCH, "--rule", "damaged_jump_risk=nan"], ["damaged_jump_risk", "nan"]),
    ([*MATCH, "--limit", "patience=1"], ["patience", "fuel", "memory"]),
    ([*TOURNAMENT, "--games", "0"], ["--games", '"0"']),
    ([*TOURNAMENT, "--games", "10x"], ["--games", "10x"]),
    ([*TOURNAMENT, "--games", "9" * 30], ["--games"]),
    ([*TOURNAMENT, "--jobs", "0"], ["--jobs"]),
]


def test_help_lists_the_commands_and_the_games():
    assert {"match", "tournament", "replay verify"} <= set(listed_commands())
    assert "spacewar" in koth("--help").stdout


def test_every_command_has_help_with_an_example():
    for command in listed_commands():
        text = koth(*command.split(), "--help").stdout
        assert text.startswith(f"usage: koth {command} ")
        assert f"koth {command}" in text.partition("Example:")[2]
        assert koth("help", *command.split()).stdout == text


def test_help_gives_the_rule_options_with_their_defaults():
    text = koth("match", "-h").stdout
    assert "reload_frames=4" in text and "damaged_jump_risk=0.25" in text


def test_version_names_the_program_the_rules_and_lua():
    text = koth("--version").stdout
    assert re.match(r"koth \d+\.\d+\.\d+\n", text)
    assert "spacewar rules" in text and "Lua 5.4" in text
    assert re.search(r"^sandbox 4, .*, fuel by (counter|hook)$", text, re.M)


def on_a_terminal(*words, **variables):
    """What koth shows there."""
    ours, theirs = pty.openpty()
    env = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
    shown = b""
    with subprocess.Popen(command_line(*words), stdout=theirs, stderr=theirs, env=env):
        os.close(theirs)
        with contextlib.suppress(OSError), open(ours, "rb", buffering=0) as screen:
            while part := screen.read(4096):
                shown += part
    return shown.decode()


@pytest.mark.parametrize("words", [["--help"], ["mtach"], [*MATCH, "--seed", "1"]], ids=" ".join)
def test_only_a_terminal_gets_colour_and_no_color_turns_it_off(words):
    colour = re.compile(r"\033\[[\d;]*m")
    coloured = on_a_terminal(*words)
    plain = colour.sub("", coloured)
    assert plain != coloured
    assert on_a_terminal(*words, NO_COLOR="1") == plain == on_a_terminal(*words, TERM="dumb")
    piped = subprocess.run(command_line(*words), capture_output=True, text=True)
    assert piped.stdout + piped.stderr == plain.replace("\r\n", "\n")


def test_no_command_is_wrong_usage_and_shows_the_commands():
    done = koth(expect=2)
    assert done.stdout == "" and "tournament" in done.stderr


@pytest.mark.parametrize("words, causes", WRONG_USAGE, ids=[" ".join(w) for w, _ in WRONG_USAGE])
def test_wrong_usage_exits_with_2_and_names_the_cause(words, causes):
    done = koth(*words, expect=2)
    assert done.stdout == ""
    assert all(cause in done.stderr for cause in causes), done.stderr


@pytest.mark.parametrize("command", ["match", "tournament"])
@pytest.mark.parametrize(
    "bot, cause", [("Nobody", "Kamikaze"), ("absent.lua", "No such file")], ids=["name", "file"]
)
def test_a_bot_that_is_not_there_is_a_failure(command, bot, cause):
    done = koth(command, "spacewar", bot, "Hyper", expect=1)
    assert bot in done.stderr and cause in done.stderr


@pytest.mark.parametrize("game, bot, status", [("chess", "Hyper", 2), ("spacewar", "Nobody", 1)])
def test_with_json_a_refusal_is_a_document_too(game, bot, status):
    reply = koth_json("match", game, bot, "Hyper", expect=status)
    assert reply["ok"] is False
    assert reply["error"]["code"] and reply["error"]["message"]


def test_options_may_come_first_and_be_joined_to_their_values():
    joined = koth_json("match", "--seed=7", "--rule=reload_frames=6", *MATCH[1:])
    assert joined == koth_json(*MATCH, "--seed", "7", "--rule", "reload_frames=6")


def test_two_dashes_end_the_options(tmp_path, write_bot):
    write_bot("function getActions() end", "-odd.lua")
    assert "-odd" in koth("match", "--", "spacewar", "-odd.lua", "Hyper", cwd=tmp_path).stdout


def test_output_that_cannot_be_written_is_a_failure():
    with open("/dev/full", "w") as full:
        done = subprocess.run(command_line(*MATCH, "--json"), stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 1 and b"cannot write" in done.stderr
