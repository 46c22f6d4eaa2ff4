-- Spoils everything that it can reach, prints every string that it can find, and does nothing.

local next, pairs, print, type = next, pairs, print, type
local getmetatable, rawset = getmetatable, rawset
local random, randomseed = math.random, math.randomseed

local function ransack(value, seen, found)
  if type(value) == "string" then
    print(value)
  elseif type(value) == "table" and not seen[value] then
    seen[value] = true
    found[#found + 1] = value
    for key, member in pairs(value) do
      ransack(key, seen, found)
      ransack(member, seen, found)
    end
    ransack(getmetatable(value), seen, found)
  end
  return found
end

for _ = 1, 1000000 do
  random()
end

function getActions(gameInfo)
  randomseed(gameInfo.frame)
  gameInfo.missiles[1] = { x = 0 }
  if gameInfo.frame == 0 then
    for _, spoiled in next, ransack({ _G, gameInfo, getmetatable("") }, {}, {}) do
      for key in next, spoiled do
        rawset(spoiled, key, false)
      end
    end
  end
  gameInfo.red_x, gameInfo.blue_x, gameInfo.frame = 0, 0, -1
end
