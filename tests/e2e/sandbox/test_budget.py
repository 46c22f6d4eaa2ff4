"""Fuel, memory, the log and the watchdog: a bot is stopped or skipped, and nobody else suffers."""

import json

import pytest
import runaways
from harness import koth
from spacewar import FRAMES, IDLE, acting, match, traced_match

WITNESS = acting('{"turn right", "fire engine"}')


def deciding(body):
    return f"function getActions(gameInfo, botVars)\n{body}\nend\n"


def limits(**values):
    return [word for name, value in values.items() for word in ("--limit", f"{name}={value}")]


@pytest.fixture
def against_witness(write_bot):
    """Plays a bot, checks that its opponent was not harmed, and gives the bot's part."""

    def play(source, *flags):
        result = match(write_bot(source), write_bot(WITNESS, "Witness.lua"), *flags)
        bot, witness = result["bots"]
        assert (witness["forfeit"], witness["errors"], witness["skipped"]) == (None, 0, 0)
        assert result["winner"] == 1 or not bot["forfeit"]
        return bot

    return play


@pytest.mark.parametrize("name", runaways.FUEL)
def test_fuel_stops(against_witness, name):
    # The watchdog is out of the way, so that it is fuel that is tested.
    bot = against_witness(deciding(runaways.FUEL[name]), *limits(debt=10**6, watchdog_ms=60000))
    assert (bot["forfeit"]["code"], bot["forfeit"]["step"]) == ("fuel", 0)


@pytest.mark.parametrize("name", runaways.MEMORY)
def test_the_memory_limit_stops(against_witness, name):
    bot = against_witness(deciding(runaways.MEMORY[name]), *limits(memory=2 << 20, debt=10**8))
    assert bot["forfeit"]["code"] == "memory"


@pytest.mark.parametrize("name", runaways.WATCHDOG)
def test_the_watchdog_stops(against_witness, name):
    bot = against_witness(deciding(runaways.WATCHDOG[name]), *limits(watchdog_ms=100, debt=10**9))
    assert bot["forfeit"]["code"] == "watchdog"
    assert "depends on the machine" in bot["forfeit"]["message"]


@pytest.mark.parametrize("name", runaways.ERRORS)
def test_an_error_explains(against_witness, name):
    body, words = runaways.ERRORS[name]
    bot = against_witness(deciding(f"if gameInfo.frame > 0 then return end {body}"))
    assert (bot["forfeit"], bot["errors"]) == (None, 1)
    assert words in bot["log"]


def test_the_default_watchdog_allows_two_seconds(against_witness):
    bot = against_witness(deciding(runaways.STALL))
    assert "over 2000 ms" in bot["forfeit"]["message"]


@pytest.mark.parametrize("memory", [32 << 20, 1 << 20])
def test_endless_recursion_is_an_error_that_pcall_catches(against_witness, memory):
    body = """
        local function f() return 1 + f() end
        if gameInfo.frame % 1000 == 0 then print(pcall(f)) end"""
    bot = against_witness(deciding(body), *limits(memory=memory))
    assert (bot["forfeit"], bot["errors"]) == (None, 0)
    assert bot["skipped"] <= 3 * 2  # the last doubling of its stack can cost the next decision too
    assert bot["log"].count("Bot.lua:3: stack overflow\n") == 3


def test_recursion_may_go_as_deep_as_fuel_and_memory_allow(against_witness):
    body = """
        local function depth(n) return n == 0 and 0 or 1 + depth(n - 1) end
        if gameInfo.frame == 10 then print(depth(150000)) end"""
    bot = against_witness(deciding(body))
    assert (bot["log"], bot["skipped"]) == ("150000\n", 0)


def test_a_chain_of_closing_coroutines_crashes_nothing(against_witness):
    chain = """
        if gameInfo.frame > 0 then return end
        local last = print
        for _ = 1, 5000 do
          local inner = last
          last = coroutine.wrap(function()
            local _ <close> = setmetatable({}, {__close = function() inner() end})
            coroutine.yield()
            error("next")
          end)
          last()
        end
        last()"""
    bot = against_witness(deciding(chain), *limits(fuel=10**8))
    assert (bot["forfeit"], bot["errors"]) == (None, 1)


def test_a_finaliser_cannot_be_slipped_in_later(against_witness):
    body = """
        local metatable = {}
        setmetatable({}, metatable)
        metatable.__gc = function() while true do end end"""
    assert against_witness(deciding(body))["forfeit"] is None


def test_a_length_that_changes_its_story_is_asked_once(against_witness):
    body = """
        local asked = 0
        local t = setmetatable({}, {__len = function() asked = asked + 1 return 1 end})
        for _, call in ipairs({table.insert, table.remove, table.unpack, table.sort}) do
          call(t, call == table.insert and 1 or nil)
        end
        assert(asked == 4)"""
    assert against_witness(deciding(body))["errors"] == 0


@pytest.mark.parametrize("place", ["{}", "function setup() {} end"])
@pytest.mark.parametrize(
    "body, code",
    [("while true do end", "fuel"), (runaways.STALL, "watchdog")],
)
def test_loading_has_the_same_guards(against_witness, place, body, code):
    source = place.replace("{}", body) + "\n" + IDLE
    bot = against_witness(source, *limits(load_fuel=100000, watchdog_ms=100))
    assert bot["forfeit"]["code"] == code


def test_a_slow_compile_meets_the_watchdog(against_witness):
    # Each `or` walks the list of all the jumps before it.
    bot = against_witness("local a return " + "a or " * 50000 + "a", *limits(watchdog_ms=100))
    assert bot["forfeit"]["code"] == "watchdog"


def test_bytecode_is_refused(write_bot):
    bytecode = write_bot(b"\x1bLuaT\x00\x19\x93\r\n\x1a\n")
    assert "compiled Lua" in koth("match", "spacewar", bytecode, "Hyper", expect=1).stderr
    hidden = write_bot(b"\xef\xbb\xbf\x1bLuaT")
    assert "binary chunk" in match(hidden, "Hyper")["bots"][0]["forfeit"]["message"]


def test_two_runaways_draw(write_bot):
    stalls = write_bot(deciding(runaways.STALL))
    result = match(stalls, stalls, *limits(watchdog_ms=100))
    assert [bot["forfeit"]["code"] for bot in result["bots"]] == ["watchdog", "watchdog"]
    assert result["winner"] is None


def test_unspent_fuel_is_banked_up_to_the_limit(against_witness):
    bot = against_witness(deciding("if gameInfo.frame < 8 then print(fuel()) end"))
    seen = [round(int(line), -4) for line in bot["log"].split()]
    assert seen == [n * 10**6 for n in (1, 2, 3, 4, 5, 6, 6, 6)]


def test_an_overdrawn_decision_is_dropped_and_the_debt_is_sat_out(write_bot, tmp_path):
    # Frame 0 spends 3.5 allowances. Frames 1 and 2 repay two, and frame 3 the rest.
    body = 'if gameInfo.frame == 0 then for _ = 1, 3500000 do end end return "turn left"'
    result, trace = traced_match(tmp_path, write_bot(deciding(body)), "Hyper")
    assert [line["actions"][0] for line in trace[:5]] == [[], [], [], ["turn left"], ["turn left"]]
    bot = result["bots"][0]
    assert (bot["skipped"], bot["forfeit"], round(bot["fuel_peak"], -4)) == (3, None, 3500000)


def test_a_result_reports_fuel_and_memory(against_witness):
    source = 'local kept = ("a"):rep(500000)\n' + deciding("for _ = 1, 2000 do end return #kept")
    bot = against_witness(source)
    assert 2000 <= bot["fuel_mean"] <= 2020 and bot["fuel_mean"] <= bot["fuel_peak"] <= 2200
    assert 500000 < bot["memory_peak"] < 1200000


def test_game_info_costs_no_fuel(against_witness):
    reads = "local _ = gameInfo.{0}, gameInfo.{1}"
    heavy = against_witness(
        deciding(reads.format("missiles", "red_shape") + ' return "fire missile"')
    )
    light = against_witness(deciding(reads.format("nothing", "nowhere") + ' return "fire missile"'))
    assert heavy["fuel_mean"] == light["fuel_mean"]


def test_garbage_does_not_count_against_the_memory_limit(against_witness):
    source = """
        local kept = {}
        for i = 1, 30 do kept[i] = ("k"):rep(50000) end
        function getActions(gameInfo) return #kept + #("g"):rep(1000 + gameInfo.frame * 20) end"""
    bot = against_witness(source, *limits(memory=2 << 20))
    assert (bot["forfeit"], bot["skipped"]) == (None, 0)


def test_garbage_of_outgrown_sizes_does_not_fill_the_arena(against_witness):
    source = """
        local kept, text = {}, ("t"):rep(500)
        for i = 1, 2000 do kept[i] = text:sub(1, 400) .. i end
        function getActions(gameInfo)
          for _ = 1, 200 do local _ = text:sub(1, 41 + gameInfo.frame // 7) end
          local i = gameInfo.frame % 2000 + 1
          assert(kept[i] == text:sub(1, 400) .. i)
        end"""
    bot = against_witness(source, *limits(memory=2 << 20, string=1024))
    assert (bot["forfeit"], bot["errors"]) == (None, 0)


@pytest.mark.parametrize(
    "work, price",
    [
        ("for _ in pairs(list) do end", 4000),
        ("for _ in ipairs(list) do end", 4000),
        ("for _ in utf8.codes(text) do end", 4000),
        ('for _ in text:gmatch(".") do end', 5000),
        ('long:match("%d")', 20000),
        ('long:match("^(a)a*")', 10000),
        ('long:match("^a*b")', 30000),
        ('text:match("a*b")', 1000 * 1000 * 3 // 2),
        ('long:find("%d")', 20000),
        ("local _ = digits + 1", 1000),
    ],
)
def test_a_library_call_is_charged_by_how_far_it_went(against_witness, work, price):
    source = f"""
        local text, long, digits = ("a"):rep(999) .. "1", ("a"):rep(10000), ("0"):rep(1000)
        local list, before = {{text:byte(1, -1)}}, fuel()
        {work}
        print(before - fuel())\n"""
    spent = int(against_witness(source + IDLE)["log"])
    assert spent == pytest.approx(price, rel=0.1)  # instructions come in lots, and memory costs too


@pytest.mark.parametrize(
    "source, code, words",
    [
        ('setup = coroutine.wrap(function() error("", 0) end)', "setup", "empty message"),
        (
            "local t = {} error(setmetatable(t, {__tostring = function() error(t) end}))",
            "load",
            "stack overflow",
        ),
        ('error("not enough memory", 0)', "load", "not enough memory"),
        (
            runaways.SPIN + 'local _ <close> = setmetatable({}, {__close = spin}) error("first")',
            "fuel",
            "out of fuel",
        ),
    ],
)
def test_a_forfeit_says_its_own_cause(against_witness, source, code, words):
    forfeit = against_witness(IDLE + source, *limits(load_fuel=10**6, memory=1 << 20))["forfeit"]
    assert forfeit["code"] == code and words in forfeit["message"]


def test_a_megabyte_of_log_a_frame_is_cut(against_witness):
    bot = against_witness('local big = ("\\27[2J"):rep(1 << 18)\n' + deciding("print(big)"))
    assert bot["forfeit"] is None and bot["log"].endswith("[log cut]\n")
    assert len(bot["log"]) < 65536 + 64


@pytest.mark.parametrize(
    "where", ["n = 0 function getActions() n = n + 1 if n <= 200 then {} end end", "{}"]
)
def test_hostile_text_in_an_error_is_made_harmless(write_bot, where):
    text = r'"a\xff\xc3\0\27]0;title\7\r\x1e9 \u{202e}\u{9b}z" .. ("\xff"):rep(100000)'
    words = ["match", "spacewar", write_bot(where.replace("{}", f"error({text})")), "Hyper"]
    as_json, for_people = koth(*words, "--json").stdout, koth(*words).stdout
    log = json.loads(as_json)["bots"][0]["log"]
    assert len(as_json) < 100000
    for output in (log, for_people):
        assert r"a\xff\xc3\x00\x1b]0;title\x07\x0d\x1e9 \xe2\x80\xae\xc2\x9bz" in output
        assert all(char.isprintable() or char in "\n\t" for char in output)


@pytest.mark.parametrize(
    "returned, actions",
    [
        ("42", []),
        ("0 / 0", []),
        ("print", []),
        ('{nil, "turn left", nil, "fire engine"}', ["turn left", "fire engine"]),
        ('{{"turn left"}, true, 7, "fire engine"}', ["fire engine"]),
        (
            'setmetatable({"turn left"}, {__len = spin, __index = spin, __pairs = spin})',
            ["turn left"],
        ),
        (
            'table.move({("1"):rep(999):byte(1, -1)}, 1, 999, 1, {[1000] = "turn left"})',
            ["turn left"],
        ),
    ],
)
def test_whatever_is_returned_is_read_raw(write_bot, tmp_path, returned, actions):
    source = runaways.SPIN + deciding(f"if gameInfo.frame == 0 then return {returned} end")
    result, trace = traced_match(tmp_path, write_bot(source), "Hyper")
    assert (trace[0]["actions"][0], len(trace)) == (actions, FRAMES + 1)
    assert (result["bots"][0]["errors"], result["bots"][0]["skipped"]) == (0, 0)


def test_a_million_entry_list_is_paid_for(against_witness):
    source = 'local list = {} for i = 1, 1e6 do list[i] = "turn left" end\n' + acting("list")
    bot = against_witness(source, *limits(fuel=1000, watchdog_ms=60000))
    assert (bot["forfeit"], bot["skipped"]) == (None, FRAMES)


def test_limits_are_checked_and_can_be_configured(serve):
    assert "load_fuel" in koth("match", "spacewar", "a", "b", *limits(speed=1), expect=2).stderr
    assert "must be from" in koth("match", "spacewar", "a", "b", *limits(fuel=0), expect=2).stderr
    contest = serve("--limit", "debt=2000", limits={"fuel": 1000, "debt": 7})
    shown = contest.ok("games")["games"][0]["limits"]
    assert (shown["fuel"], shown["debt"]) == (1000, 2000)
    bot = {"game": "spacewar", "name": "A", "source": deciding("for _ = 1, 4000 do end")}
    assert "2000 into debt" in contest.refusal("submit", token=contest.admin, **bot)["message"]
