-- Flies straight at the enemy, shooting.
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

function getActions(gameInfo, keys)
  local dx = gameInfo[keys.enemyX] - gameInfo[keys.x]
  local dy = gameInfo[keys.enemyY] - gameInfo[keys.y]
  local turn = turnNeeded(gameInfo[keys.rot], dx, dy)
  return { turn > 0 and "turn right" or "turn left", "fire missile", "fire engine" }
end
