"""The tutorial, and the reference's ported entry, run from the pages themselves."""

import re
import shlex
import shutil

from harness import ROOT, koth, koth_json
from spacewar import CLASSIC, match

GET_ACTIONS_TO_THE_END = re.compile(r"^(--.*\n)*function getActions(?s:.*)", re.MULTILINE)


def code_blocks(page):
    text = (ROOT / "docs" / page).read_text()
    return re.findall(r"^```(\w+)\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def run_line(line, folder, contest):
    """Runs a command of the tutorial, which must say what its comment says."""
    command, _, promised = line.partition("#")
    program, *words = shlex.split(command)
    if program == "cp":
        shutil.copy(*(folder / word for word in words))
    else:
        assert program == "koth"
        words += ["--matches", 20] if words[0] == "tune" else []  # test_tune.py judges the search
        assert promised.strip() in contest.client(*words, cwd=folder).stdout, line


def test_the_tutorial_leads_to_a_bot_that_beats_most_of_the_field(serve, tmp_path):
    contest, bot = serve(), tmp_path / "MyBot.lua"
    for language, code in code_blocks("tutorial.md"):
        if language == "lua":
            kept, replaced = GET_ACTIONS_TO_THE_END.subn("", bot.read_text())
            assert replaced == 1
            bot.write_text(kept + code)
        else:
            for line in code.splitlines():
                run_line(line, tmp_path, contest)

    assert '"orange"' in (tmp_path / "match.html").read_text()
    assert [row["name"] for row in contest.ok("bots", game="spacewar")["bots"]] == ["MyBot"]
    checked = koth_json("check", "spacewar", bot)
    assert checked["fuel_mean"] < checked["fuel_allowance"] / 100

    def beats_in_both_seats(rival):
        board = koth_json("tournament", "spacewar", bot, rival, "--games", 2, "--seed", "tutorial")
        [mine] = (row for row in board["standings"] if row["name"] == "MyBot")
        return mine["wins"] >= 3  # of 4

    field = sorted(CLASSIC.glob("*.lua"))
    assert sum(map(beats_in_both_seats, field)) > 0.75 * len(field)


def test_the_ported_entry_does_what_its_javascript_says(write_bot):
    (_, javascript), (_, lua) = code_blocks("bots.md")[-2:]
    original = write_bot(javascript, "Original.lua")
    assert "looks like JavaScript" in koth("check", "spacewar", original, expect=1).stdout
    assert "Nothing is wrong" in koth("check", "spacewar", write_bot(lua)).stdout

    questions = """
    for _, case in ipairs({ {-90, 1, {}}, {90, 1, {}}, {-90, 0, { {x = 3, y = 4} }} }) do
      local info = { red_x = 0, red_y = 0 }
      info.red_rot, info.red_missileStock, info.missiles = table.unpack(case)
      print(table.concat(Wary_getActions(info, Wary_setup("red")), ", "))
    end"""
    log = match(write_bot(lua + questions), "Hyper")["bots"][0]["log"]
    assert log.splitlines() == ["turn left, fire missile", "turn left", "turn left, hyperspace"]
