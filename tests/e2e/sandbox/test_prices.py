"""A bot pays for the size of what it hands to native code, and never for koth's own work."""

from pathlib import Path

import pytest
from entrants import WINDING_MAZE
from harness import SAMPLE_KOTH, koth_json

DEAR = Path(__file__).parent / "dear"
DIGITS = 20000
NUMERAL_TAKERS = {
    "spacewar": [
        "math.floor(n)",
        "math.sin(n)",
        "math.random(n)",
        "select(n, 1)",
        '("a"):sub(n)',
        '("%d"):format(n)',
        "table.insert({}, n, 0)",
        "utf8.char(n)",
        "tonumber(n)",
        "tonumber(n, 10)",
        "n + 1",
        "(function() for _ = 1, n do end end)()",
        "coroutine.wrap(math.abs)(n)",
        "drawCircle(n, 1, 1)",
        "LineIntersection({{n, 0}, {0, 1}}, {{0, 0}, {1, 1}})",
        "simulate():step({}, {}, n)",
    ],
    "pacman": ["tileAt(n, 1)", "neighbours(1, n)", "walkingDistance(1, 1, n, 1)"],
}


@pytest.fixture
def fuel_of(write_bot):
    """What each expression costs, to within a lot of 100 instructions."""

    def measure(game, preamble, expressions):
        steps = "".join(
            f"before = fuel() _ = {expression} print(before - fuel())\n"
            for expression in expressions
        )
        bot = write_bot(
            f"""{preamble} local before, _, done
            function getActions() if not done then done = true {steps} end end"""
        )
        played = koth_json("match", game, bot, bot, "--seed", "7")["bots"][0]
        assert (played["forfeit"], played["first_error"]) == (None, None)
        return dict(zip(expressions, map(int, played["log"].split()), strict=True))

    return measure


@pytest.mark.parametrize("game", NUMERAL_TAKERS)
def test_a_string_that_is_read_as_a_number_costs_its_length(fuel_of, game):
    costs = fuel_of(game, f'local n = ("0"):rep({DIGITS}) .. "1"', NUMERAL_TAKERS[game])
    assert {call: cost for call, cost in costs.items() if not DIGITS <= cost < 2 * DIGITS} == {}


def test_the_numerals_in_a_source_are_free(write_bot):
    def load_fuel(numeral):
        bot = write_bot(f"local n = {numeral} function getActions() end")
        return koth_json("match", "spacewar", bot, "Hyper")["bots"][0]["fuel_load"]

    assert load_fuel("0" * DIGITS + "1") < load_fuel("1") + DIGITS / 2


def test_long_lists_and_strings_cost_by_their_size(fuel_of):
    preamble = """
        local s, orders, whole, halves = simulate(), {}, {}, {}
        for i = 1, 32 do orders[i] = "hyperspace" end
        for i = 1, 250 do whole[i], halves[i] = i, i + 0.5 end
        local long = ("a"):rep(1 << 19)
        local function times(count, f, ...) for _ = 1, count do f(...) end end"""
    least = {
        "times(100, s.step, s, orders, orders, 0)": 100 * 2 * 32 * 2,
        "times(100, math.max, table.unpack(whole))": 100 * 250 * 2,
        "times(100, math.min, table.unpack(whole))": 100 * 250 * 2,
        "times(100, string.char, table.unpack(whole))": 100 * 250 * 2,
        "table.concat(halves)": 250 * 40,
        '("%.1s"):format(long)': 2048,
        '("%f"):format(1e308)': 1000,
        'pcall(string.unpack, "z", long)': 2048,
    }
    costs = fuel_of("spacewar", preamble, list(least))
    assert {call: cost for call, cost in costs.items() if cost < least[call]} == {}


def test_one_instruction_costs_the_work_that_it_sets_off(fuel_of):
    preamble = """
        local function times(count, f) for _ = 1, count do f() end end
        local x, huge, long, twin = 1.5, 1e300, ("a"):rep(1 << 16), ("a"):rep(1 << 16)
        local emptied, grid, scope, many = {}, {}, {x = 1}, {}
        for i = 1, 8000 do emptied[i * 7] = true end
        for i = 1, 8000 do emptied[i * 7] = nil end
        for i = 0, 1023 do grid[i * 1023 + 5000] = true end
        for i = 1, 400 do many[i] = i end
        for _ = 1, 100 do scope = setmetatable({}, {__index = scope, __newindex = scope}) end
        local function pass(...) for _ = 1, 100 do type(...) end end"""
    each = {
        "local _ = x .. ''": 36,
        "tostring(x)": 56,
        "local _ = #long .. ''": 6,
        "local _ = x ^ 3": 12,
        "math.fmod(huge, 7)": 997 // 32,
        "local _ = long == twin": 256,
        "local _ = long < twin": 512,
        "next(emptied)": 8192 // 8,
        "for _ in pairs(emptied) do end": 8192 // 8,
        "local _ = grid[5000 - 1023]": 1023 // 2,
        "local _ = grid[5000.0 - 1023]": 1023 // 2,
        "local _ = scope.x": 99,
        "scope.x = 2": 99,
        "long:sub(1, 40)": 4 + 40 // 8,
        "long:upper()": (1 << 16) // 4,
        "local _ = emptied[long .. 'b']": (1 << 16) // 8,
    }
    least = {f"times(100, function() {work} end)": 100 * fuel for work, fuel in each.items()}
    least["pass(table.unpack(many))"] = 100 * 400 // 4
    costs = fuel_of("spacewar", preamble, list(least))
    assert {call: cost for call, cost in costs.items() if cost < least[call]} == {}
    assert {call: cost for call, cost in costs.items() if cost > 2 * least[call] + 2000} == {}


@pytest.mark.parametrize("name", ["ClearedCache", "FloatKeys", "Worklist"])
def test_an_honest_bot_with_a_dear_habit_is_told_by_its_fuel(write_bot, name):
    # The other bot ends the match once the first has had time to sit out several debts.
    quitter = write_bot("function getActions(g) while g.frame == 30 do end end", "Quitter.lua")
    bot = koth_json("match", "spacewar", DEAR / f"{name}.lua", quitter)["bots"][0]
    assert (bot["forfeit"], bot["errors"]) == (None, 0)
    assert bot["fuel_mean"] > 500000


def test_the_time_that_a_game_takes_over_a_field_is_not_the_bots(write_bot):
    bot = write_bot("function getActions(gameInfo) local _ = gameInfo.position end")
    flags = ["--rule", "steps=2", "--rule", "effort=200000000", "--limit", "watchdog_ms=50"]
    played = koth_json("match", "drift", bot, *flags, program=SAMPLE_KOTH)
    assert played["bots"][0]["forfeit"] is None


@pytest.fixture
def largest_maze(tmp_path):
    (tmp_path / "maze.txt").write_text(WINDING_MAZE)
    return ["--rule", f"maze={tmp_path / 'maze.txt'}", "--rule", "motion=pixel"]


def test_reading_the_largest_maze_in_every_frame_is_free_and_right(write_bot, largest_maze):
    bot = write_bot(
        """function getActions(g)
          local x, y = g.pacman.x, g.pacman.y
          for x = math.max(x - 1, 0), x + 1 do
            assert(g.maze[y + 1]:sub(x + 1, x + 1) == tileAt(x, y))
          end
          return "right"
        end"""
    )
    played = koth_json("match", "pacman", bot, *largest_maze, "--limit", "watchdog_ms=100")
    [reader] = played["bots"]
    assert (reader["forfeit"], reader["errors"], reader["skipped"]) == (None, 0, 0)
    assert played["scores"][0] > 1000 and reader["fuel_mean"] < 500


def test_a_collection_that_game_info_brings_on_is_free(write_bot, largest_maze):
    bot = write_bot(
        """kept = {}
        for i = 1, 6 do kept[i] = ("a"):rep(1 << 19) end
        function getActions(g) local _ = g.maze end"""
    )
    flags = [*largest_maze, "--rule", "max_ticks=40", "--limit", f"memory={4 << 20}"]
    [reader] = koth_json("match", "pacman", bot, *flags)["bots"]
    assert reader["memory_peak"] > 4 << 20 and reader["fuel_peak"] < 1000


def test_reading_game_info_does_not_hide_a_slow_collection(write_bot, largest_maze):
    # Each collection walks a chain of weak keys once for each link, and gameInfo sets them off.
    bot = write_bot(
        """local chain, key = setmetatable({}, {__mode = "k"}), {}
        function getActions(g)
          for _ = 1, g.tick < 60 and 100 or 0 do local link = {} chain[link] = key key = link end
          local _ = g.maze
        end"""
    )
    played = koth_json("match", "pacman", bot, *largest_maze, "--limit", "watchdog_ms=100")
    assert played["bots"][0]["forfeit"]["code"] == "watchdog"
