-- Given Lua's own string library, it holds the sandbox's to it.
local stock = ...
local ROUNDS = 40000

local LETTERS = { "a", "a", "b", "B", "1", " ", "(", ")", "]", "-", "^", "%", "\0", "\200" }
local ITEMS = {
  "a", "a", "b", "1", " ", ".", ".", "\0", "\200", "%a", "%A", "%c", "%d", "%g", "%l", "%p", "%s",
  "%S", "%u", "%w", "%x", "%z", "%Z", "%e", "%.", "%%", "%]", "[ab]", "[^a]", "[a-c1]", "[%d-]",
  "[]a]", "[^]]", "[a%-b]", "[%a-z]", "[\0-\200]", "%b()", "%baa", "%f[%w]", "%f[^a]", "%f[%z]",
  "*", "*", "+", "+", "-", "-", "?", "?", "(a*)", "(.)", "(.-)", "()", "%1", "%2",
  "(", ")", "[", "]", "^", "$", "%", "%0", "%b", "%f",
}
local TEMPLATES = { "x", "", "%0", "%1", "%2", "%%", "%", "%a", "\0" }
local ANSWERS = { a = "A", b = false, B = {}, ["1"] = 1.5, [1] = "first" }

local function pick(list)
  return list[math.random(#list)]
end

local function join(list, most)
  local parts = {}
  for i = 1, math.random(0, most) do
    parts[i] = pick(list)
  end
  return table.concat(parts)
end

local function show(...)
  local parts = table.pack(...)
  for i = 1, parts.n do
    parts[i] = stock.format("%q", parts[i])
  end
  return table.concat(parts, ", ")
end

local function all_matches(gmatch, ...)
  local rows, iterator = {}, gmatch(...)
  repeat
    rows[#rows + 1] = show(iterator())
  until rows[#rows] == ""
  return table.concat(rows, "; ")
end

local matched, refused = 0, 0

local function compare(name, text, pattern, ...)
  local function outcome(library, ...)
    if name == "gmatch" then
      return show(pcall(all_matches, library.gmatch, text, pattern, ...))
    end
    return show(pcall(library[name], text, pattern, ...))
  end
  local ours, theirs = outcome(string, ...), outcome(stock, ...)
  if ours ~= theirs then
    error(stock.format("%s(%s) gives %s, not %s", name, show(text, pattern), ours, theirs))
  end
  matched = matched + (name == "find" and stock.find(ours, "^true, %d") and 1 or 0)
  refused = refused + (stock.find(ours, "^false") and 1 or 0)
end

for _ = 1, ROUNDS do
  local text = join(LETTERS, 12)
  local pattern = pick({ "", "", "^" }) .. join(ITEMS, 4) .. pick({ "", "", "", "$" })
  local start = math.random(3) == 1 and math.random(-14, 14) or nil
  compare("find", text, pattern, start)
  compare("find", text, join(LETTERS, 2), start, true)
  if stock.find(pattern, "[%^$*+?.([%%-]") or not stock.find(pattern, ")", 1, true) then
    compare("match", text, pattern, start)
  end
  compare("gmatch", text, pattern, start)
  local most = math.random(4) == 1 and math.random(-1, 3) or nil
  compare("gsub", text, pattern, pick({ join(TEMPLATES, 3), ANSWERS, show, 7 }), most)
end

for count = 30, 35 do
  compare("match", stock.rep("a", count), stock.rep("(a)", count))
end
for count = 197, 202 do
  compare("match", stock.rep("a", count), stock.rep("a?", count))
end
for _, start in ipairs({ math.mininteger, math.maxinteger }) do
  compare("find", "abc", "b", start)
  compare("match", "abc", ".", start)
  compare("gmatch", "abc", ".", start)
end
compare("gsub", 1234, 23, 5)
compare("gsub", "abc", "b", true)
compare("gsub", stock.rep("ab", 3000), "b", "%0%0")

return matched, refused
