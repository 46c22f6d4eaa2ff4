-- Its actions depend on everything that differs between two runs of stock Lua.

local function mix(hash, text)
  for i = 1, #text do
    hash = hash * 31 + text:byte(i)
  end
  return hash
end

local function tableOrder(hash, frame)
  local keys = { print, math.floor, string.rep, (ipairs({})), (pairs({})), (utf8.codes("")) }
  keys[#keys + 1] = getmetatable("").__add
  keys[#keys + 1] = rawget(_G, "LineIntersection")
  keys[#keys + 1] = coroutine.create(print)
  for i = 1, 8 do
    keys[#keys + 1] = "key" .. i * frame
    keys[#keys + 1] = ("long"):rep(20) .. i
    keys[#keys + 1] = {}
    keys[#keys + 1] = function() return i end
  end
  local numbers = {}
  for number, key in ipairs(keys) do
    numbers[key] = number
  end
  for _, number in pairs(numbers) do
    hash = hash * 31 + number
  end
  for name in pairs(_G) do
    hash = hash * 31 + #name
  end
  local holes = { a = 1, b = 2, c = 3 }
  holes[1], holes[2], holes[4], holes.b, holes[8] = 1, 2, 4, nil, 8
  return hash + #holes
end

local function sortTies(hash)
  local items = {}
  for i = 1, 300 do
    items[i] = { key = i < 290 and 0 or i % 3, place = i }
  end
  table.sort(items, function(a, b) return a.key < b.key end)
  for _, item in ipairs(items) do
    hash = hash * 31 + item.place
  end
  return hash
end

local function maths(hash)
  for _ = 1, 100 do
    local x = math.random() * 10
    local values = { math.sin(x), math.cos(x), math.tan(x), math.exp(x), math.log(x), x ^ 1.7,
      math.atan(x, 3), math.asin(x / 10), math.acos(x / 10), math.log(x, 10), ("2") ^ x }
    for _, value in ipairs(values) do
      hash = hash * 31 + string.unpack("j", string.pack("d", value))
    end
  end
  return hash
end

local ACTIONS = { "turn left", "turn right", "fire engine", "fire missile" }
local weak = setmetatable({}, { __mode = "k" })
local hash = 0

function getActions(gameInfo)
  if gameInfo.frame % 50 == 0 then
    math.randomseed()
    hash = maths(sortTies(tableOrder(hash, gameInfo.frame)))
    hash = mix(hash, tostring({}) .. tostring(print) .. ("%s %p %p"):format({}, {}, "text"))
    weak[{}] = true
    for _ in pairs(weak) do
      hash = hash + 1
    end
    for name in pairs(gameInfo) do
      hash = hash * 31 + #name
    end
    hash = hash * 31 + fuel() + math.floor(collectgarbage("count") * 1024)
    print(hash)
  end
  return ACTIONS[(hash >> gameInfo.frame % 50) % 4 + 1]
end
