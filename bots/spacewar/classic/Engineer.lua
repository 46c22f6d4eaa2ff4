-- Chases the enemy, shoots from close by, and jumps away from the sun and from missiles.
-- The idea is from an entry to the 2015-16 "King of the Hill - Spacewar!" contest.

-- Works out once which fields of gameInfo to read.
function setup(team)
  local enemy = team == "red" and "blue" or "red"
  return {
    x = team .. "_x",
    y = team .. "_y",
    rot = team .. "_rot",
    enemyX = enemy .. "_x",
    enemyY = enemy .. "_y",
  }
end

-- How many degrees to turn to face along (dx, dy): positive to the right, negative to the left.
local function turnNeeded(rot, dx, dy)
  return (math.deg(math.atan(dx, -dy)) - rot + 180) % 360 - 180
end

local function isWithin(distance, dx, dy)
  return dx * dx + dy * dy < distance * distance
end

local function isInDanger(gameInfo, x, y)
  for _, missile in ipairs(gameInfo.missiles) do
    if isWithin(18, missile.x - x, missile.y - y) then
      return true
    end
  end
  return isWithin(50, gameInfo.sun_x - x, gameInfo.sun_y - y)
end

function getActions(gameInfo, keys)
  local x, y = gameInfo[keys.x], gameInfo[keys.y]
  if isInDanger(gameInfo, x, y) then
    return { "hyperspace" }
  end

  local actions = {}
  local dx, dy = gameInfo[keys.enemyX] - x, gameInfo[keys.enemyY] - y
  if isWithin(200, dx, dy) then
    actions[#actions + 1] = "fire missile"
  end
  local turn = turnNeeded(gameInfo[keys.rot], dx, dy)
  actions[#actions + 1] = turn > 0 and "turn right" or "turn left"
  if math.random() < 0.7 then
    actions[#actions + 1] = "fire engine"
  end
  return actions
end
