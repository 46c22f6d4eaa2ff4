"""The games that come as Lua files, against figures from elsewhere."""

import json
import re
from pathlib import Path

import pytest
from harness import OWN_GAMES, ROOT, koth, koth_json
from own import says, shipped

# Whole games as columns, and then the winning seat or 0: the output of Kaggle's connectx.
RECORDED = [line.split() for line in Path(__file__).with_name("connect4.txt").open()]
ROOMY = ["--limit=fuel=5000000000", "--limit=memory=200000000", "--limit=watchdog_ms=600000"]
SHORTER = {
    "dilemma": ["--rule=rounds=10"],
    "lowest-alone": ["--rule=rounds=2"],
    "snakes": ["--rule=turns=10"],
}

COUNTER = """local seen, counts = {}, {}
local function walk(now, depth)
  for _, column in ipairs(now:moves()) do
    local future, parts = now:copy(), {}
    future:step({ [now.next] = column })
    for x, discs in ipairs(future.board) do parts[x] = table.concat(discs) end
    local key = table.concat(parts, ",")
    if not seen[key] then
      seen[key], counts[depth] = true, (counts[depth] or 0) + 1
      if depth < 8 and not future:isOver() then walk(future, depth + 1) end
    end
  end
end
function getActions() walk(simulate(), 1) print(table.concat(counts, " ")) end
"""


def log_of(match):
    return match["bots"][0]["log"].split()


def test_connect_four_has_the_positions_of_oeis_a212693(write_bot):
    match = koth_json("match", shipped("connect4"), write_bot(COUNTER), "Random", *ROOMY)
    assert log_of(match) == "7 49 238 1120 4263 16422 54859 184275".split()


def test_connect_four_ends_each_recorded_game_at_its_last_move_with_its_winner(write_bot):
    games = ", ".join(f'"{columns}"' for columns, _ in RECORDED)
    source = f"""function getActions()
      for _, columns in ipairs({{ {games} }}) do
        local future = simulate()
        for column in columns:gmatch(".") do
          assert(not future:isOver())
          future:step({{ [future.next] = tonumber(column) }})
        end
        print(future:isOver() and future.winner)
      end
    end"""
    match = koth_json("match", shipped("connect4"), write_bot(source), "Random", *ROOMY)
    assert log_of(match) == [winner for _, winner in RECORDED]


@pytest.mark.parametrize("columns, winner", RECORDED[:4])
def test_a_recorded_game_is_the_same_as_a_real_match(write_bot, columns, winner):
    bot = write_bot(
        f"""local turn = 0 function getActions(gameInfo)
          turn = turn + 1
          local at = 2 * turn - 2 + gameInfo.seat
          return tonumber(("{columns}"):sub(at, at))
        end"""
    )
    match = koth_json("match", shipped("connect4"), bot, bot)
    assert (match["winner"] + 1, match["bots"][0]["steps"]) == (int(winner), len(columns))


@pytest.mark.parametrize(
    "first, second, scores",
    [
        ("TitForTat", "Defector", [199, 204]),
        ("TitForTat", "Alternator", [498, 503]),
        ("Grudger", "Alternator", [597, 107]),
    ],
)
def test_the_dilemma_gives_the_scores_of_axelrods_library(first, second, scores):
    assert koth_json("match", shipped("dilemma"), first, second)["scores"] == scores


@pytest.mark.parametrize("path", sorted(OWN_GAMES.iterdir()), ids=lambda path: path.stem)
def test_each_passes_its_check(path):
    found = koth_json("game", "check", path, "--seed=1", *SHORTER.get(path.stem, []))
    assert (found["errors"], found["warnings"]) == ([], [])
    assert found["tables"]
    for table in found["tables"]:
        rounding = 0.001 * table["seats"]
        assert sum(table["shares"]) + table["draws"] == pytest.approx(1, abs=rounding)


@pytest.mark.parametrize("name, games", [("connect4", 3), ("liars-dice", 40)])
def test_the_champion_leads_the_house(name, games):
    board = koth_json("tournament", shipped(name), "house", "--games", games, "--seed", 1)
    assert [row["name"] for row in board["standings"]] == ["Champion", "Starter", "Random"]
    assert not any(row["errors"] or row["skipped"] for row in board["standings"])


@pytest.mark.parametrize("other", ["Starter", "Random"])
@pytest.mark.parametrize(
    "name, seats, rule",
    [("snakes", 2, "turns=500"), ("snakes", 4, "turns=500"), ("lowest-alone", 8, "rounds=300")],
)
def test_the_champion_wins_most_matches_against_a_table_of_others(name, seats, rule, other):
    words = ["match", shipped(name), "Champion", *[other] * (seats - 1), "--rule", rule]
    matches = [koth_json(*words, "--seed", seed) for seed in range(4)]
    assert sum(match["winner"] == 0 for match in matches) >= 3
    assert not any(bot["errors"] or bot["skipped"] for match in matches for bot in match["bots"])


@pytest.mark.parametrize(
    "picks, scores",
    [
        ([1, 1, 3, 2], [0, 0, 0, 5]),
        ([2, 2, 4, 4], [0, 0, 0, 0]),
        (["nil", 6, 5], [0, 0, 5]),  # three seats pick from 1 to 5
        ([1] * 62 + [26, 25], [0] * 63 + [5]),  # and 64 from 1 to 25
    ],
)
def test_the_lowest_legal_number_that_is_alone_scores(write_bot, picks, scores):
    bot = write_bot(says(f"({{ {', '.join(map(str, picks))} }})[gameInfo.seat]"))
    words = [shipped("lowest-alone"), *[bot] * len(picks), "--rule=rounds=5", "--seed=1"]
    assert koth_json("match", *words)["scores"] == scores


def test_a_new_game_plays_at_once_and_is_never_written_over(tmp_path):
    koth("game", "new", "mine.lua", cwd=tmp_path)
    koth("new", "mine.lua", "Bot.lua", "--editor", cwd=tmp_path)
    assert "Nothing is wrong" in koth("check", "mine.lua", "Bot.lua", cwd=tmp_path).stdout
    assert "mine.lua" in koth("game", "new", "mine.lua", cwd=tmp_path, expect=1).stderr
    assert "built-in" in koth("game", "new", "pacman.lua", cwd=tmp_path, expect=2).stderr
    assert "did you mean mine.lua" in koth("new", "mine", "B.lua", cwd=tmp_path, expect=2).stderr


def test_the_manuals_game_goes_from_a_file_to_a_contest(tmp_path, serve):
    page = (ROOT / "docs" / "own-games.md").read_text()
    blocks = re.findall(r"^```(\w*)\n(.*?)^```", page, re.M | re.S)
    (_, game), (_, local), (_, config), (_, authors) = blocks
    home = tmp_path / "author"
    home.mkdir()
    (tmp_path / "standoff.lua").write_text(game)
    games = json.loads(config)["games"]
    games["standoff"]["file"] = str(tmp_path / games["standoff"]["file"])
    contest = serve(games=games, house_bots=True)
    for folder, lines in ((tmp_path, local), (home, authors)):
        for line in lines.splitlines():
            koth(*line.split()[1:], cwd=folder, env={"KOTH_SERVER": contest.server})
    board = contest.run("standoff")
    assert (board["order"], board["rules"]) == ("points", {"rounds": 50})
    assert {row["name"] for row in board["standings"]} == {"MyBot", "Random", "Starter"}
