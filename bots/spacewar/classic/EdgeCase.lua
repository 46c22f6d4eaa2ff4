-- Flees the sun for the edge of the field, and shoots while it turns. Jumps rather than burn.
-- The idea is from an entry to the 2015-16 "King of the Hill - Spacewar!" contest.

-- Works out once which fields of gameInfo to read.
function setup(team)
  local enemy = team == "red" and "blue" or "red"
  return {
    x = team .. "_x",
    y = team .. "_y",
    rot = team .. "_rot",
    enemyAlive = enemy .. "_alive",
  }
end

-- How many degrees to turn to face along (dx, dy): positive to the right, negative to the left.
local function turnNeeded(rot, dx, dy)
  return (math.deg(math.atan(dx, -dy)) - rot + 180) % 360 - 180
end

function getActions(gameInfo, keys)
  local dx, dy = gameInfo.sun_x - gameInfo[keys.x], gameInfo.sun_y - gameInfo[keys.y]
  if math.sqrt(dx * dx + dy * dy) < 35 then
    return { "hyperspace" }
  end

  local turn = turnNeeded(gameInfo[keys.rot], dx, dy)
  local away = turn > 0 and "turn left" or "turn right"
  if math.abs(turn) > 90 then
    return { away, "fire engine" }
  elseif gameInfo[keys.enemyAlive] then
    return { away, "fire missile" }
  end
  return { away }
end
