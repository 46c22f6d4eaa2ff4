"""More than two seats, and samples, with no server."""

import collections
import shlex

import pytest
from archive import files_of, matches_in, outcome
from harness import koth, koth_json
from own import assert_adds_up, crowd, dice, says, shipped
from runaways import STALL

STALLER = f"function getActions() {STALL} end"
QUITTER = says("math.random(4) == 1 and ('x'):rep(1 << 21) or 3")


@pytest.fixture
def game(write_bot):
    return write_bot(crowd(), "games/crowd.lua")


@pytest.fixture
def field(write_bot, tmp_path):
    """Returns a function that writes so many bots, and any others by name, into one folder."""

    def write(count, **others):
        for name, source in {**{f"Bot{i}": dice(i) for i in range(count)}, **others}.items():
            write_bot(source, f"field/{name}.lua")
        return tmp_path / "field"

    return write


def lister(folder, game="crowd"):
    def list_matches(bot, opponent, wanted):
        flags = [f"--opponent={opponent}"] * bool(opponent) + [f"--outcome={wanted}"] * bool(wanted)
        return list(matches_in(folder, game, *[bot] * bool(bot), *flags))

    return list_matches


def test_a_match_of_64_has_places_and_colours_and_its_replay_verifies(game, write_bot, tmp_path):
    bots = [write_bot(says(1 + seat % 3), f"Says{seat}.lua") for seat in range(64)]
    played = koth_json("match", game, *bots, "--replay", tmp_path / "match.koth")
    assert played["places"] == [(43, 22, 1)[seat % 3] for seat in range(64)]
    assert played["winner"] is None
    assert len({bot["colour"] for bot in played["bots"]}) == 64
    assert koth_json("replay", "verify", tmp_path / "match.koth")["hash"] == played["hash"]
    assert "at most 64" in koth("match", game, *bots, "Random", expect=2).stderr


def test_a_tournament_seats_its_owners_unless_it_is_told_otherwise(game, field):
    bots = field(5, Copy=dice(0))
    whole = koth_json("tournament", game, bots, "--games=2")
    assert (whole["seats"], whole["matches"], whole["order"]) == (5, 4, "rating")
    assert koth_json("tournament", game, bots, "--games=3", "--seats=3")["matches"] == 20
    assert "seats" not in koth_json("tournament", game, bots, "--games=1", "--seats=2")
    assert "7 seats need" in koth("tournament", game, bots, "--seats=7", expect=1).stderr
    assert "2 to 64 seats" in koth("tournament", game, bots, "--seats=1", expect=2).stderr
    assert "has 2 seats" in koth("tournament", "spacewar", "house", "--seats=3", expect=2).stderr


@pytest.mark.parametrize("flags", [["--seats=4"], ["--seats=2", "--matches-per-bot=7"]])
def test_matches_add_up_with_forfeits_a_copy_and_a_benched_bot(game, field, tmp_path, flags):
    bots = field(5, Copy=dice(0), Quitter=QUITTER, Staller=STALLER)
    words = ["tournament", game, bots, "--games=2", "--seed=1", "--limit=watchdog_ms=30", *flags]
    board = koth_json(*words, "--jobs=3", "--out", tmp_path / "site")
    assert_adds_up(board, lister(tmp_path / "site"))
    last = board["standings"][-1]
    assert (last["name"], last["benched"], last["wins"]) == ("Staller", True, 0)
    assert board["voided"] == 0 and last["losses"] > 0
    alone = koth_json(*words, "--jobs=1")
    assert alone["pairs"] == board["pairs"]
    for match in lister(tmp_path / "site")("Staller", None, None)[:2]:
        koth("replay", "get", match["match"], tmp_path / "r", "--from", tmp_path / "site")
        assert koth_json("replay", "verify", tmp_path / "r")["scores"] == match["scores"]


def test_the_ratios_are_of_records_scaled_to_the_mean_meetings(game, field):
    board = koth_json("tournament", game, field(7), "--games=2", "--seats=3", "--seed=1")
    met = [(pair, pair["wins"] + pair["losses"] + pair["draws"]) for pair in board["pairs"]]
    met = [(pair, count) for pair, count in met if count]
    mean = sum(count for _, count in met) / len(met)
    ratios = [
        (pair["wins"] * mean / count + 1) / (pair["losses"] * mean / count + 1)
        for pair, count in met
        if pair["a"] == "Bot0"
    ]
    [row] = [row for row in board["standings"] if row["name"] == "Bot0"]
    assert len({count for _, count in met}) > 1
    assert row["mean"] == pytest.approx(sum(ratios) / len(ratios))


def test_one_owners_bots_are_kept_apart_or_the_board_says_why_not(game, write_bot, tmp_path):
    for owner, count in {"ann": 3, "bob": 1, "cy": 1}.items():
        for number in range(count):
            write_bot(dice(f"{owner}{number}"), f"class/{owner}/{owner}{number}.lua")
    words = ["tournament", game, tmp_path / "class", "--games=3"]
    board = koth_json(*words, "--out", tmp_path / "site")
    assert board["seats"] == 3 and "take turns" in board["notes"][0]
    tables = [match["bots"] for match in matches_in(tmp_path / "site", "crowd")]
    assert all(sorted(name[:-1] for name in table) == ["ann", "bob", "cy"] for table in tables)
    assert len(collections.Counter(name for table in tables for name in table)) == 5
    assert "too few owners for 4 seats" in koth_json(*words, "--seats=4")["notes"][0]


def test_a_folder_plays_only_the_tables_of_a_bot_that_has_changed(game, field, tmp_path):
    bots, site = field(8), tmp_path / "site"
    words = ["tournament", game, bots, "--games=3", "--seats=4", "--out", site]
    first = koth_json(*words)
    packs = [name for name in files_of(site) if name.startswith("koth/replays")]
    again = koth_json(*words)
    assert again["reused"] == first["runs"] == 28 and outcome(again) == outcome(first)
    assert [name for name in files_of(site) if name.startswith("koth/replays")] == packs
    field(0, Bot0=dice("new"))
    assert koth_json(*words)["reused"] == 14
    assert koth_json(*words)["reused"] == 28
    assert "1. Bot" in koth("matches", "crowd", "Bot1", "--from", site).stdout


def test_a_sample_says_so_and_is_the_same_for_any_jobs():
    words = ["tournament", "spacewar", "house", "--seed=3", "--matches-per-bot=2"]
    board = koth_json(*words, "--jobs=1")
    assert outcome(board) == outcome(koth_json(*words, "--jobs=3"))
    assert (board["order"], board["matches_per_bot"]) == ("rating", 2)
    assert {row["wins"] + row["losses"] + row["draws"] for row in board["standings"]} == {2}
    assert "sample, of 2 matches" in board["notes"][0]
    assert "by rating or by points" in koth(*words, "--order=contest", expect=2).stderr


def test_a_sample_that_is_no_smaller_is_the_whole_and_one_seat_plays_fewer_seeds():
    words = ["tournament", "spacewar", "Hyper", "Kamikaze", "Starter", "--games=1", "--seed=3"]
    assert outcome(koth_json(*words, "--matches-per-bot=4")) == outcome(koth_json(*words))
    board = koth_json("tournament", "guess", "house", "--matches-per-bot=3")
    assert board["runs"] == 3 * len(board["standings"]) and board["order"] == "rating"


def test_a_bots_first_error_at_a_table_can_be_repeated(game, field):
    bots = field(4, Faulty=says("math.random(5) == 1 and error('oops') or 1"))
    board = koth_json("tournament", game, bots, "--games=3", "--seats=3", "--seed=1")
    [row] = [row for row in board["standings"] if row["errors"]]
    assert row["name"] == "Faulty" and "oops" in row["first_error"]
    assert "oops" in koth(*shlex.split(row["repeat"])[1:]).stdout


def test_check_and_compare_fill_the_other_seats(game, write_bot):
    needy = write_bot(says("assert(gameInfo.seats == 9) and 3"), "Needy.lua")
    assert koth_json("check", game, needy, "--seats=9")["decisions"] == 18
    koth("check", game, needy, expect=1)
    timid = write_bot(says(2), "Timid.lua")
    for flags in ([], ["--field=house"]):
        words = ["compare", game, needy, timid, "--seats=9", "--seed=1", *flags]
        assert koth_json(*words)["verdict"] == "better"


def test_tables_are_played_on_other_machines(farm):
    farm.add_worker("far")
    words = ["tournament", shipped("lowest-alone"), "house", "--games=2", "--seed=1"]
    assert outcome(koth_json(*words, "--jobs=0", *farm.flags)) == outcome(koth_json(*words))


def test_a_view_that_takes_no_seat_is_still_each_bots_own_copy(write_bot):
    game = write_bot(crowd().replace("game.view(s, seat)", "game.view(s)"), "crowd.lua")
    vandal = write_bot("function getActions(g) return table.remove(g.all) == 3 and g.seat end")
    assert koth_json("match", game, vandal, vandal, vandal)["scores"] == [3, 6, 9]


def test_one_score_is_no_certainty(game, field):
    words = ["tournament", game, field(6), "--matches-per-bot=1", "--order=points", "--seed=1"]
    rows = koth_json(*words, "--rule=steps=100")["standings"]
    assert all(row["points_high"] > row["points"] + 5 for row in rows)
    assert all(row["rank_high"] > row["rank_low"] + 1 for row in rows)


def test_a_bot_has_the_memory_of_its_games_largest_table_at_any(game, write_bot):
    hoarder = write_bot("hoard = {} for i = 1, 12 do hoard[i] = ('x'):rep(1e6) end " + says(1))
    assert koth_json("match", game, hoarder, "Random")["bots"][0]["forfeit"]["code"] == "memory"
    smaller = write_bot(crowd("{ 2, 16 }"), "smaller.lua")
    assert koth_json("match", smaller, hoarder, "Random")["bots"][0]["forfeit"] is None
