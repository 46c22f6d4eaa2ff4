"""koth tournament: the leaderboard, who is left out, and the progress bar."""

import itertools
import json
import os
import pty
import re
import statistics
import subprocess
from datetime import datetime

import pytest
from harness import ROOT, assert_no_sanitizer_report, command_line, koth, koth_json
from spacewar import BROKEN, CLASSIC, IDLE, acting, figures

FIELD = ["EdgeCase", "Hyper", "Kamikaze", "RandUmmm", "SunAvoider"]
GAMES = 2
OUTCOMES = ("wins", "losses", "draws")


def tournament(*args, games=GAMES, **options):
    return koth_json("tournament", "spacewar", "--seed", "7", "--games", games, *args, **options)


@pytest.fixture(scope="module")
def board():
    return tournament(*FIELD, "--jobs", "2")


def ranked_names(board):
    return [standing["name"] for standing in board["standings"]]


def records_of(board, name):
    """The bot's wins, losses and draws against each opponent."""
    for pair in board["pairs"]:
        if pair["a"] == name:
            yield pair["wins"], pair["losses"], pair["draws"]
        elif pair["b"] == name:
            yield pair["losses"], pair["wins"], pair["draws"]


def stderr_on_a_terminal(*args, term):
    """Returns what the terminal was sent, and standard output."""
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": term}
    with subprocess.Popen(
        command_line(*args), stdout=subprocess.PIPE, stderr=theirs, env=environment, text=True
    ) as process:
        os.close(theirs)
        shown = b""
        try:
            while piece := os.read(ours, 4096):
                shown += piece
        except OSError:
            pass  # Linux reports the far end's closing as an error
        os.close(ours)
        output = process.stdout.read()
    assert_no_sanitizer_report(shown.decode())
    assert process.returncode == 0, shown
    return shown.decode(), output


def test_json_is_a_leaderboard(board):
    assert (board["game"], board["seed"], board["excluded"]) == ("spacewar", "7", [])
    assert "tournament" in board
    assert datetime.strptime(board["finished_at"], "%Y-%m-%dT%H:%M:%SZ")
    assert [standing["rank"] for standing in board["standings"]] == [1, 2, 3, 4, 5]
    for standing in board["standings"]:
        assert {"name", "owner", "version", "mean", "stddev", *OUTCOMES} <= standing.keys()


def test_every_pair_is_listed_once_and_plays_each_way(board):
    listed = sorted(tuple(sorted([pair["a"], pair["b"]])) for pair in board["pairs"])
    assert listed == list(itertools.combinations(FIELD, 2))
    assert {sum(pair[outcome] for outcome in OUTCOMES) for pair in board["pairs"]} == {2 * GAMES}
    assert board["matches"] == len(listed) * 2 * GAMES


def test_a_pair_plays_ten_games_each_way_by_default():
    assert koth_json("tournament", "spacewar", "Hyper", "FullSpeedAhead")["matches"] == 20


def test_standings_follow_from_the_pairs(board):
    for standing in board["standings"]:
        records = list(records_of(board, standing["name"]))
        ratios = [(wins + 1) / (losses + 1) for wins, losses, _ in records]
        assert [standing[outcome] for outcome in OUTCOMES] == list(map(sum, zip(*records)))
        assert standing["mean"] == pytest.approx(statistics.mean(ratios))
        assert standing["stddev"] == pytest.approx(statistics.pstdev(ratios))


def test_bots_are_ranked_by_deviation_within_bands_of_means(board):
    unranked, order = board["standings"], []
    while unranked:
        floor = max(bot["mean"] for bot in unranked) - 1
        band = [bot for bot in unranked if bot["mean"] >= floor]
        order += sorted(band, key=lambda bot: (bot["stddev"], -bot["mean"], bot["name"]))
        unranked = [bot for bot in unranked if bot not in band]
    assert board["standings"] == order


def test_the_two_ways_share_their_seeds_so_that_twins_come_out_even(write_bot):
    twin = write_bot((CLASSIC / "RandUmmm.lua").read_text() + "_ = 1\n")
    (pair,) = tournament("RandUmmm", twin, games=9)["pairs"]
    assert pair["wins"] == pair["losses"] > 0


def test_the_figures_are_the_same_with_one_worker_as_with_two(board):
    assert figures(tournament(*FIELD, "--jobs", "1")) == figures(board)


def test_the_order_of_the_arguments_changes_nothing(board):
    assert figures(tournament(*reversed(FIELD))) == figures(board)


def test_rule_options_reach_the_matches(write_bot):
    # Gives up unless its second missile leaves before the default reload would allow.
    hasty = write_bot(
        """function setup(team) return { stock = team .. "_missileStock" } end
        function getActions(gameInfo, keys)
          if gameInfo.frame == 2 and gameInfo[keys.stock] > 18 then for _ = 1, 20000000 do end end
          return "fire missile"
        end""",
        "Hasty.lua",
    )
    late = write_bot(acting("gameInfo.frame == 3 and (function() for _ = 1, 2e7 do end end)()"))
    assert ranked_names(tournament(hasty, late, games=1)) == ["Bot", "Hasty"]
    quick = tournament(hasty, late, "--rule", "reload_frames=1", games=1)
    assert ranked_names(quick) == ["Hasty", "Bot"]


def test_a_folder_gives_its_lua_files_and_mixes_with_other_bots(tmp_path, write_bot):
    for file in ["A.lua", "B.LUA", "notes.txt", ".#A.lua", "deeper/C.lua"]:
        write_bot(IDLE, f"field/{file}")
    board = tournament(tmp_path / "field", write_bot(IDLE, "D.lua"), "Hyper", games=1)
    assert sorted(ranked_names(board)) == ["A", "B", "D", "Hyper"]


def test_subfolders_that_are_passed_over_are_mentioned(tmp_path, write_bot):
    for file in ["A.lua", "bot.lua", "carol/C.lua"]:
        write_bot(IDLE, f"field/{file}")
    done = koth("tournament", "spacewar", tmp_path / "field", "--games", 1, "--json")
    assert ranked_names(json.loads(done.stdout)) == ["A", "bot"]
    assert "carol/C.lua, are passed over" in done.stderr


@pytest.mark.parametrize(
    "operands, owners",
    [
        (["."], {"alice": "alice", "bob": "bob", "Viper": "carol"}),
        (["alice/bot.lua", "bob/bot.lua"], {"alice": "alice", "bob": "bob"}),
        (["alice", "bob/"], {"alice": "alice", "bob": "bob"}),
        (["alice/bot.lua", "carol"], {"bot": "alice", "Viper": None}),
    ],
)
def test_folders_name_the_authors_and_their_bots(tmp_path, write_bot, operands, owners):
    for file in ["alice/bot.lua", "bob/bot.lua", "carol/Viper.lua", ".git/bot.lua"]:
        write_bot(IDLE, file)
    board = tournament(*operands, games=1, cwd=tmp_path)
    assert {bot["name"]: bot["owner"] for bot in board["standings"]} == owners


@pytest.mark.parametrize(
    "content, code, cause",
    [
        (BROKEN, "syntax", "Bad.lua:3:"),
        ("", "load", "getActions"),
        (IDLE + "function setup(team) assert(team == 'red', 'not blue') end", "setup", "not blue"),
        (b"\x1bLuaT\x00", "bad_source", "compiled Lua"),
    ],
    ids=["syntax", "no getActions", "setup in one seat", "bytecode"],
)
def test_a_bot_that_does_not_load_is_left_out_and_named(write_bot, content, code, cause):
    board = tournament("Hyper", write_bot(content, "Bad.lua"), "Kamikaze")
    (excluded,) = board["excluded"]
    assert (excluded["name"], excluded["error"]["code"]) == ("Bad", code)
    assert cause in excluded["error"]["message"]
    assert board["standings"] == tournament("Hyper", "Kamikaze")["standings"]


def test_a_tournament_needs_two_bots_that_load(write_bot):
    done = koth("tournament", "spacewar", "Hyper", write_bot(BROKEN), expect=1)
    assert "Bot.lua:3:" in done.stderr and "two bots" in done.stderr


def test_a_folder_without_bots_is_refused_by_name(tmp_path):
    assert str(tmp_path) in koth("tournament", "spacewar", tmp_path, expect=1).stderr


def test_the_readable_table_has_the_same_order_and_a_pipe_gets_no_progress(board):
    done = koth("tournament", "spacewar", *FIELD, "--seed", "7", "--games", GAMES)
    assert re.findall(r"^ *\d+ +(\w+)", done.stdout, re.MULTILINE) == ranked_names(board)
    assert done.stderr == "" and "\x1b" not in done.stdout


def test_a_terminal_gets_a_progress_bar_with_the_time_left(write_bot):
    # Slow enough that the bar is drawn again after its first, untimed, showing.
    slow = write_bot("function getActions() for _ = 1, 3000 do end end")
    arguments = "tournament", "spacewar", slow, "Hyper", "--games", "5", "--jobs", "1", "--json"
    shown, output = stderr_on_a_terminal(*arguments, term="xterm")
    assert re.search(r"\[#+\.*\] \d+/10, \d+:\d\d left", shown)
    assert shown.endswith("\r\x1b[K")
    assert output.startswith("{") and "\x1b" not in output


def test_a_dumb_terminal_gets_no_progress_bar():
    shown, output = stderr_on_a_terminal("tournament", "spacewar", "Hyper", "Kamikaze", term="dumb")
    assert shown == "" and "Kamikaze" in output


def test_house_stands_for_every_house_bot():
    board = koth_json("tournament", "pacman", "house", "--games", 1, "--rule", "max_ticks=5")
    assert sorted(ranked_names(board)) == sorted(p.stem for p in ROOT.glob("bots/pacman/*.lua"))
