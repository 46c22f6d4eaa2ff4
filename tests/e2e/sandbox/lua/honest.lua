-- Ordinary Lua, held to what its manual says. Each check prints its name once it has passed.

local function same(found, expected)
  if found ~= expected or math.type(found) ~= math.type(expected) then
    error(("%s is not %s"):format(found, expected), 2)
  end
end

local function fails(words, ...)
  local ok, message = pcall(...)
  assert(not ok and message:find(words, 1, true), message)
end

local checks = {}

function checks.classes()
  local Point = {}
  Point.__index = Point
  Point.__add = function(a, b) return setmetatable({ x = a.x + b.x }, Point) end
  Point.__eq = function(a, b) return a.x == b.x end
  Point.__lt = function(a, b) return a.x < b.x end
  Point.__call = function(self, n) return self.x * n end
  Point.__tostring = function(self) return "P" .. self.x end
  function Point:twice() return self + self end
  local point = setmetatable({ x = 2 }, Point)
  same(tostring(point:twice()), "P4")
  same(("%-4s|"):format(point), "P2  |")
  same(point(3), 6)
  assert(point:twice() == point + point and point < point:twice())
  same(tostring(setmetatable({}, { __name = "Ship" })):match("^Ship: #%d+$") ~= nil, true)
  assert(tostring(Point) == tostring(Point) and tostring(Point) ~= tostring({}))
end

function checks.coroutines()
  local counter = coroutine.create(function(step)
    local _, total = pcall(function() return step + coroutine.yield(step) end)
    return total
  end)
  same(select(2, coroutine.resume(counter, 1)), 1)
  same(select(2, coroutine.resume(counter, 5)), 6)
  same(coroutine.status(counter), "dead")
  local yielding = setmetatable({}, { __pairs = function() return coroutine.yield("in") end })
  local walk = coroutine.wrap(function()
    local keys = ""
    for key in pairs(yielding) do keys = keys .. key end
    return keys
  end)
  same(walk(), "in")
  same(walk(next, { out = 1 }), "out")
end

function checks.errors()
  same(select(2, pcall(error, { code = 7 })).code, 7)
  same(select(2, xpcall(error, function(text) return text .. "!" end, "oh", 0)), "oh!")
  local closed = false
  pcall(function()
    local _ <close> = setmetatable({}, { __close = function() closed = true end })
    error("leave")
  end)
  assert(closed)
  fails("bad argument #1 to 'rep'", function() return (string.rep()) end)
  fails("bad argument #1", pairs, nil)
end

function checks.patterns()
  same(("hello world"):find("o w"), 5)
  same(select(3, ("key = 12"):find("(%a+) = (%d+)")), "key")
  same(("a.b"):find(".", 1, true), 2)
  same(("abc"):find("b", -1), nil)
  same(("abc"):find("", 10), nil)
  same(("f(a(b))"):match("%b()"), "(a(b))")
  same(("a12"):match("%d+"), "12")
  same(("a12"):match("1", 1, true), "1")
  same(("a.b"):match(".", 1, true), "a")
  same(("abc"):match("", 4), "")
  same(("abc"):match("", 5), nil)
  same(("abc"):match("()c", math.mininteger), 3)
  same(select("#", ("k=v"):match("(.)=(.)")), 2)
  same(string.match(1234, 23), "23")
  same(("abc"):gsub("%w", "%0%0"), "aabbcc")
  same(select(2, ("a b"):gsub("%w", { a = "x" })), 2)
  local words = {}
  for word in ("one two"):gmatch("%a+") do words[#words + 1] = word end
  same(table.concat(words, ","), "one,two")
end

function checks.strings()
  same(("%5.2f|%-3d|%x"):format(math.pi, 7, 255), " 3.14|7  |ff")
  same(("%q|%%|%5s|%c"):format("a\n", true, 65), '"a\\\n"|%| true|A')
  same(("%p"):format(1), "(null)")
  local long, twin = ("a"):rep(300), ("a"):rep(300)
  same(("%p"):format(long) == ("%p"):format(twin), false)
  same(("%p"):format(long), ("%p"):format(long))
  same(("%p"):format(("a"):rep(10)), ("%p"):format(("aa"):rep(5)))
  same(#("%-20p"):format(long), 20)
  fails("invalid conversion specification: '%3.1p'", string.format, "%3.1p", long)
  same(("%%p %s"):format(nil), "%p nil")
  fails("bad argument #3", string.format, "%d %d", 1)
  same(("ab"):rep(3, "-"), "ab-ab-ab")
  same(("ab"):rep(-1), "")
  same("10" + 5, 15)
  same(tonumber("0x10"), 16)
  same(tonumber("z", 36), 35)
  same(string.unpack("<i2", string.pack("<i2", -2)), -2)
  same(utf8.len("né"), 2)
  same(utf8.offset("né!", 3), 4)
  for position, point in utf8.codes("é") do same(position + point, 234) end
end

function checks.tables()
  local list = { 3, 1, 2 }
  table.sort(list)
  table.insert(list, 4)
  table.insert(list, 1, 0)
  same(table.concat(list, " "), "0 1 2 3 4")
  same(table.remove(list), 4)
  same(table.remove(list, 1), 0)
  same(table.remove(list, #list + 1), nil)
  same(table.remove({}), nil)
  fails("out of bounds", table.insert, list, 9, 1)
  fails("out of bounds", table.remove, list, 9)
  fails("wrong number", table.insert, list)
  fails("attempt to compare", table.sort, { 1, "a" })
  same(table.concat(table.move(list, 1, 3, 2), "", 2), "123")
  same(select("#", table.unpack({}, 1, 3)), 3)
  same(select("#", table.unpack("ab")), 2)
  same(table.pack(nil, nil).n, 2)
  same(pairs({}), next)
end

function checks.sorting()
  for size = 0, 70 do
    local items = {}
    for i = 1, size do items[i] = { key = math.random(5), place = i } end
    table.sort(items, function(a, b) return a.key > b.key end)
    same(#items, size)
    for i = 2, size do
      local a, b = items[i - 1], items[i]
      assert(a.key > b.key or (a.key == b.key and a.place < b.place))
    end
  end
end

function checks.numbers()
  same(7 // 2, 3)
  same(-7 % 3, 2)
  same(7 / 2, 3.5)
  same(math.maxinteger + 1, math.mininteger)
  same(math.floor(-2.5), -3)
  same(math.tointeger(2 ^ 53), 1 << 53)
  for power = 0, 62 do same(2 ^ power, (1 << power) + 0.0) end
  for base = -30, 30 do
    local product = 1
    for power = 0, 10 do
      same(base ^ power, product + 0.0)
      product = product * base
    end
  end
  for root = 0, 1000 do same((root * root) ^ 0.5, root + 0.0) end
  for power = 0, 15 do same(math.log(10 ^ power, 10), power + 0.0) end
  for power = 0, 60 do same(math.log(2 ^ power, 2), power + 0.0) end
  same(math.exp(0), 1.0)
  same(math.log(1), 0.0)
  same(math.sin(0), 0.0)
  same(math.cos(0), 1.0)
  same(math.sin(math.pi / 2), 1.0)
  same(math.cos(math.pi), -1.0)
  same(math.atan(0, -1), math.pi)
  same(math.atan(1, 0), math.pi / 2)
  same(math.atan(0, 0), 0.0)
  same(math.acos(-1), math.pi)
  same(math.log(0), -math.huge)
  assert(math.abs(math.atan(1) - math.pi / 4) < 1e-15 and (-8) ^ 0.5 ~= (-8) ^ 0.5)
end

function checks.randomness()
  math.randomseed(42)
  local first = math.random(1 << 40)
  math.randomseed(42)
  same(math.random(1 << 40), first)
  same(math.random(3, 3), 3)
  fails("interval is empty", math.random, 2, 1)
end

for name, check in pairs(checks) do
  check()
  print(name)
end

function getActions() end
