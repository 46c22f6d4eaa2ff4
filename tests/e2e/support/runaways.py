"""Decisions that try not to end, or to take more than they pay for, by what must stop each."""

BIG = 'local big = ("a"):rep(1 << 20) '
DAMAGED = 'local damaged = "a" .. ("\\x80"):rep(1 << 19) '
LIAR = "local liar = setmetatable({}, {__len = function() return math.maxinteger - 1 end}) "
SPIN = "local function spin() while true do end end "

FUEL = {
    "while": "while true do end",
    "goto": "::again:: goto again",
    "repeat": "repeat local x = 1 until false",
    "float for": "for _ = 1, math.huge do end",
    "tail calls": "local function f() return f() end f()",
    "pcall loop": SPIN + "while true do pcall(spin) end",
    "nested pcall": "local function f() while true do pcall(f) end end f()",
    "xpcall handler": SPIN + "xpcall(error, spin)",
    "xpcall loop": SPIN + "while true do xpcall(spin, spin) end",
    "handler that raises": "local function f() error() end while true do xpcall(f, f) end",
    "__close": SPIN + "local x <close> = setmetatable({}, {__close = spin}) spin()",
    "__close after an error": SPIN + "local x <close> = setmetatable({}, {__close = spin}) error()",
    "__tostring of an error": SPIN + "error(setmetatable({}, {__tostring = spin}))",
    "__tostring in print": SPIN + "print(setmetatable({}, {__tostring = spin}))",
    "__index function": SPIN + "return setmetatable({}, {__index = spin}).x",
    "__pairs": SPIN + "for _ in pairs(setmetatable({}, {__pairs = spin})) do end",
    "endless ipairs": "for _ in ipairs(setmetatable({}, {__index = type})) do end",
    "in a coroutine": SPIN + "coroutine.wrap(spin)()",
    "resumed for ever": SPIN + "while true do coroutine.resume(coroutine.create(spin)) end",
    "yielding for ever": """
        local f = coroutine.wrap(function() while true do coroutine.yield() end end)
        while true do f() end""",
    "tree of short coroutines": """
        local function grow(depth)
          if depth > 0 then coroutine.wrap(grow)(depth - 1) coroutine.wrap(grow)(depth - 1) end
        end
        grow(60)""",
    "collectgarbage loop": "while true do collectgarbage() end",
    "rep of nothing": 'local _ = (""):rep(math.maxinteger)',
    "rep loop": 'while true do local _ = ("a"):rep(1 << 19) end',
    "format loop": 'while true do local _ = ("%99.99f"):format(1e308) end',
    "gsub callback": SPIN + 'local _ = ("a"):gsub(".", spin)',
    "gsub loop": BIG + 'while true do big:gsub("b", "") end',
    "plain find loop": BIG + 'while true do big:find("b", 1, true) end',
    "failing match loop": BIG + 'while true do big:match("b") end',
    "late match loop": 'local s = ("a"):rep(1 << 19) .. "1" while true do s:match("%d") end',
    "arithmetic on a string": 'local s = ("1"):rep(1 << 19) while true do local _ = s + 1 end',
    "gmatch loop": BIG + 'while true do big:gmatch("b")() end',
    "upper loop": BIG + "while true do big:upper() end",
    "byte loop": BIG + "while true do big:byte(1, 100000) end",
    "tonumber loop": 'local digits = ("1"):rep(1 << 19) while true do tonumber(digits) end',
    "print loop": BIG + "while true do print(big) end",
    "utf8.len loop": BIG + "while true do utf8.len(big) end",
    "utf8.offset loop": BIG + "while true do utf8.offset(big, 1000000) end",
    "utf8.codepoint loop": BIG + "while true do utf8.codepoint(big, 1, 100000) end",
    "utf8.offset in damaged text": DAMAGED + "while true do utf8.offset(damaged, 2) end",
    "utf8.codes in damaged text": DAMAGED
    + "while true do pcall(utf8.codes(damaged), damaged, 1) end",
    "table.move": "table.move({}, 1, math.maxinteger - 1, 2)",
    "table.concat": 'table.concat(setmetatable({}, {__index = type}), "", 1, 1 << 40)',
    "table.unpack": "table.unpack({}, 1, 1 << 40)",
    "table.insert with a lying __len": LIAR + "table.insert(liar, 1, 0)",
    "table.remove with a lying __len": LIAR + "table.remove(liar, 1)",
    "table.concat with a lying __len": LIAR + "table.concat(liar)",
    "table.sort with a lying __len": """
        table.sort(setmetatable({}, {__len = function() return 1e9 end}))""",
    "table.sort comparison": SPIN + "table.sort({1, 2}, spin)",
    "table.insert at the front": "local t = {} while true do table.insert(t, 1, 0) end",
    "garbage": "while true do local _ = {} end",
    "helpers": 'while true do getShipCoords("red") end',
    "pattern blow-up": 'local _ = ("a"):rep(50):find(("a*"):rep(50) .. "b")',
    "pattern blow-up under pcall": """
        local pattern = ("a?"):rep(50) .. ("a"):rep(50) .. "b"
        while true do pcall(string.match, ("a"):rep(50), pattern) end""",
    "long-string equality": BIG + 'local twin = ("a"):rep(1 << 20) while big == twin do end',
    "long-string order": BIG + 'local twin = ("a"):rep(1 << 20) while big <= twin do end',
    "huge varargs": """
        local function f(...) return f(...) end
        f(table.unpack({}, 1, 20000))""",
    "__index chain": """
        local t = {}
        for _ = 1, 1900 do t = setmetatable({}, {__index = t}) end
        while not t.x do end""",
    "next over an emptied table": """
        local t = {}
        for i = 1, 100000 do t[i] = i end
        for i = 1, 100000 do t[i] = nil end
        while not next(t) do end""",
    "sorting long strings": BIG
    + """local list = {}
        for i = 1, 5000 do list[i] = big end
        table.sort(list)""",
    "whole keys that collide": """
        local t = {}
        for i = 1, 4096 do t[i * 4095] = true end
        while not t[0] do end""",
    "pairs of gameInfo": "while true do pairs(gameInfo) end",
    "a returned list with a far border": """
        local t = {}
        for power = 40, 0, -1 do t[1 << power] = true end
        if #t < 1 << 30 then while true do end end
        return t""",
}

MEMORY = {
    "a growing list": "local t = {} while true do t[#t + 1] = #t end",
    "a chain of tables": "local t while true do t = {t} end",
    "a chain, under pcall": """
        local t while true do pcall(function() while true do t = {t} end end) end""",
    "a doubling string": 'local s = "a" while true do s = s .. s end',
    "string.rep": 'pcall(string.rep, "ab", 1 << 40)',
    "string.rep's separator": 'pcall(string.rep, "", 1 << 20, "abc")',
    "string.pack": 'pcall(string.pack, "c2000000000", "")',
    "gsub growth": 'pcall(string.gsub, ("a"):rep(5000), "a", ("b"):rep(5000))',
    "format growth": 'local s = ("a"):rep(1 << 19) pcall(string.format, "%s%s%s", s, s, s)',
    "suspended coroutines": """
        local all = {}
        while true do all[#all + 1] = coroutine.create(print) end""",
    "a little each frame": "botVars[#botVars + 1] = ('a'):rep(10000)",
}

# Floats that agree in their first 31 bits have one hash, so each search walks them all.
CROWDED = "local t = {} for i = 1, %d do t[1 + i * 2^-50] = true end "

# A call, so that it may stand as a statement or in an expression.
STALL = "(function() " + CROWDED % 8000 + "while not t[1 + 2^-51] do end end)()"

# These spend CPU time where no fuel is counted.
WATCHDOG = {
    "keys that collide": STALL,
    "keys that collide, under pcall": f"while true do pcall(function() {STALL} end) end",
    "slow in every frame": CROWDED % 1500,
}

# These cost the one decision, with these words in the log.
ERRORS = {
    "__gc": ("setmetatable({}, {__gc = print})", "__gc is left out"),
    "load": ("load('return 1')", "load is left out"),
    "string.dump": ("string.dump(print)", "string.dump is left out"),
    "coroutine.close": ("coroutine.close(coroutine.running())", "coroutine.close is left out"),
    "os.clock": ("os.clock()", "use fuel()"),
    "os, kept in a local": ("local os = os os.time()", "use fuel()"),
    "require": ("require('sock' .. 'et')", "no module came with this bot"),
    "io": ("io.write('x')", "use print"),
    "debug": ("debug.sethook()", "debug is left out"),
    "yield from the top": ("coroutine.yield()", "outside a coroutine"),
    "recursion": ("local function f() return 1 + f() end f()", "stack overflow"),
    "recursion in a coroutine": (
        "local function f() return 1 + f() end coroutine.wrap(f)()",
        "stack overflow",
    ),
    "recursion that works": (
        "local function f() for _ = 1, 300 do end return 1 + f() end f()",
        "stack overflow",
    ),
    "recursion that keeps memory": (
        "local function f(t) return 1 + f({t, table.unpack({}, 1, 50)}) end f()",
        "stack overflow",
    ),
    "nested coroutines": ("local function f() coroutine.wrap(f)() end f()", "stack overflow"),
    "nested gsub": ('local function f() ("a"):gsub(".", f) end f()', "stack overflow"),
    "an __index loop": ("local t = {} setmetatable(t, {__index = t}) return t.x", "possible loop"),
}
