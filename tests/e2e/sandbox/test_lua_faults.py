"""Valid source that the system's Lua gets wrong runs as the language says, or is refused."""

import pytest
from spacewar import IDLE, match

CONSTANTS = "local _ = {" + ", ".join(f"{n}.5" for n in range(300)) + "}\n"

CLOSER = """
local function closer(name)
  return setmetatable({}, {__close = function() print(name) end})
end
"""

# Each call of the metamethod makes the stack grow, and the collector then shrinks it again.
JOINER = """
local function depth(n) return n == 0 and 0 or 1 + depth(n - 1) end
local function joiner(finish)
  return setmetatable({}, {__concat = function()
    depth(2000)
    for _ = 1, 10000 do local _ = {} end
    return finish()
  end})
end
local plain = joiner(function() return "z" end)
"""

FAULTS = {
    "break closes a loop's value": (
        CLOSER
        + """
        for _ = 1, 2 do
          do local _, _ = 0, 0 local _ <close> = closer("block") end
          for key in next, {1, 2}, nil, closer("loop") do
            F = function() return key end
            break
          end
          print("after")
        end""",
        "block loop after block loop after",
    ),
    "a constant before a choice, in a bitwise operation": (
        CONSTANTS + "local x = 6 print(100001 | (x or 3), 100003 & (x and 3), 100005 ~ (x or 1))",
        "100007 3 100003",
    ),
    "an upvalue indexed by a comparison": (
        """local says = {[true] = "yes", [false] = "no"}
        local function is_less(a, b) return says[a < b] end
        print(is_less(1, 2), is_less(2, 1))""",
        "yes no",
    ),
    "__concat moves the stack": (JOINER + 'print("a" .. "b" .. plain .. "c", plain .. 1)', "abz z"),
    "__concat inside __concat": (
        JOINER + 'print("a" .. joiner(function() return "b" .. plain .. "c" end) .. "d")',
        "abz",
    ),
    "__concat yields": (
        JOINER
        + """
        local join = coroutine.wrap(function() return "a" .. joiner(coroutine.yield) .. "c" end)
        join()
        print(join("b"))""",
        "ab",
    ),
    "__concat raises, and leaks nothing": (
        JOINER
        + """
        local failing = joiner(function() error("no", 0) end)
        local function least_memory()
          local least = math.huge
          for _ = 1, 20 do
            assert(select(2, pcall(function() return failing .. "" end)) == "no")
            for _ = 1, 3000 do local _ = {} least = math.min(least, collectgarbage("count")) end
          end
          return least
        end
        local first = least_memory()
        print(least_memory() - first < 8)""",
        "true",
    ),
    "a weak table gets a new metatable": (
        """
        local ballast, weak = {}, {}
        for i = 1, 100000 do ballast[i] = {i} end
        for i = 1, 3000 do weak[i] = setmetatable({}, {__mode = "kv"}) end
        for i = 1, #weak do
          setmetatable(weak[i], {number = i})
          for _ = 1, 60 do local _ = {1, 2, 3} end
        end
        for i = 1, #weak do assert(getmetatable(weak[i]).number == i) end
        print("whole")""",
        "whole",
    ),
}


def load(write_bot, source):
    return match(write_bot(f"{source}\n{IDLE}"), "Hyper")["bots"][0]


@pytest.mark.parametrize("name", FAULTS)
def test_it_runs_as_the_language_says(write_bot, name):
    source, printed = FAULTS[name]
    bot = load(write_bot, source)
    assert (bot["forfeit"], bot["log"].split()) == (None, printed.split())


@pytest.mark.parametrize(
    "chain",
    [
        "a" + ".a" * 5001,
        "a" + "[a]" * 5001,
        "(a" + ".a" * 3000 + ")" + ".a" * 3000,
        "a[a" + ".a" * 3000 + "]" + ".a" * 3000,
    ],
    ids=["fields", "keys", "brackets", "in a key"],
)
def test_a_chain_too_long_to_name_in_an_error_is_refused_with_its_line(write_bot, chain):
    forfeit = load(write_bot, f"local a = {{}}\n\nlocal _ = {chain}")["forfeit"]
    assert forfeit["code"] == "syntax"
    assert "Bot.lua:3: over 5000 fields in a row" in forfeit["message"]


def test_many_short_chains_are_not_one_long_one(write_bot):
    lines = "a.a.a = a\ntype(a.a[a].a)\n" * 3000
    bot = load(write_bot, f"local a = {{}} a.a, a[a] = a, a\n{lines} print(a{'.a' * 4999}.b.c)")
    assert "over 5000" in bot["forfeit"]["message"] and ":6002:" in bot["forfeit"]["message"]
    bot = load(write_bot, f"local a = {{}} a.a, a[a] = a, a\n{lines} print(a{'.a' * 4998}.b.c)")
    assert bot["forfeit"]["message"].endswith("attempt to index a nil value (field 'b')")
