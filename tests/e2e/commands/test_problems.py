"""koth tournament and koth compare never hide a bot's errors."""

import shlex

import pytest
from contest import quitter
from harness import koth, koth_json
from spacewar import FRAMES

LATE_ERROR = "function getActions(g) if g.frame > 200 then return g.nope.x end return {} end\n"
ERRORS_A_MATCH = FRAMES - 201
MESSAGE = "LateError.lua:1: attempt to index a nil value (field 'nope')"


def rows_of(board):
    return {row["name"]: row for row in board["standings"]}


def repeated(command, name):
    program, *words = shlex.split(command)
    assert program == "koth"
    return next(bot for bot in koth_json(*words)["bots"] if bot["name"] == name)


def test_each_standing_counts_its_errors_skips_and_forfeits(write_bot):
    greedy = "function getActions(g) for _ = 1, g.frame == 3 and 5e6 or 0 do end end"
    sources = {"LateError": LATE_ERROR, "Greedy": greedy, "Quitter": quitter(100)}
    bots = [write_bot(source, f"{name}.lua") for name, source in sources.items()]
    rows = rows_of(koth_json("tournament", "spacewar", *bots, "Hyper", "--games", 1))
    counts = {name: (r["errors"], r["skipped"] > 0, r["forfeits"]) for name, r in rows.items()}
    assert counts == {
        "LateError": (4 * ERRORS_A_MATCH, False, 0),
        "Greedy": (0, True, 0),
        "Quitter": (0, False, 6),
        "Hyper": (0, False, 0),
    }
    assert (rows["Hyper"]["first_error"], rows["Hyper"]["repeat"]) == (None, None)
    forfeit = repeated(rows["Quitter"]["repeat"], "Quitter")["forfeit"]
    assert forfeit["message"] == rows["Quitter"]["first_error"]


@pytest.mark.parametrize("game, rival", [("spacewar", "Hyper"), ("pacman", "Glutton")])
def test_the_command_repeats_the_very_match(write_bot, game, rival):
    source = "function getActions() error(math.random() .. ' ' .. fuel()) end"
    bot = write_bot(source, "it's a/Odd.lua")
    flags = "--limit", "fuel=5000", "--seed", 7
    row = rows_of(koth_json("tournament", game, bot, rival, "--games", 2, *flags))["Odd"]
    assert repeated(row["repeat"], "Odd")["first_error"] == row["first_error"]
    found = koth_json("compare", game, rival, bot, "--max-seeds", 2, *flags)
    assert repeated(found["repeat"][1], "Odd")["first_error"] == found["first_error"][1]
    assert "--limit fuel=5000" in row["repeat"]


def test_a_tournament_shows_the_first_error_even_from_kept_results(write_bot, tmp_path):
    words = "tournament", "spacewar", write_bot(LATE_ERROR, "LateError.lua"), "Hyper", "--games", 1
    first, second = (koth(*words, "--out", tmp_path / "site").stdout for _ in range(2))
    assert f"Errors: {2 * ERRORS_A_MATCH}." in first and MESSAGE in first and "koth match" in first
    assert second == first.replace("0 of the 2 runs", "2 of the 2 runs") != first


@pytest.mark.parametrize("field", [[], ["--field", "Kamikaze"]])
def test_compare_counts_the_errors_of_the_seeds_that_it_counted(write_bot, field):
    words = "compare", "spacewar", write_bot(LATE_ERROR, "LateError.lua"), "Hyper", "--seed", 7
    found = koth_json(*words, *field, "--max-seeds", 10)
    assert found["errors"] == [found["seeds"] * (1 if field else 2) * ERRORS_A_MATCH, 0]
    shown = koth(*words, *field, "--max-seeds", 10).stdout
    assert MESSAGE in shown and found["repeat"][0] in shown
