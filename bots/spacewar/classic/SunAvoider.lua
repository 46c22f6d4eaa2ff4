-- Never shoots: turns its back on the sun, and burns harder the nearer it is.
-- The idea is from an entry to the 2015-16 "King of the Hill - Spacewar!" contest.

-- Works out once which fields of gameInfo to read.
function setup(team)
  return { x = team .. "_x", y = team .. "_y", rot = team .. "_rot" }
end

-- How many degrees to turn to face along (dx, dy): positive to the right, negative to the left.
local function turnNeeded(rot, dx, dy)
  return (math.deg(math.atan(dx, -dy)) - rot + 180) % 360 - 180
end

function getActions(gameInfo, keys)
  local dx, dy = gameInfo.sun_x - gameInfo[keys.x], gameInfo.sun_y - gameInfo[keys.y]
  local away = turnNeeded(gameInfo[keys.rot], dx, dy) > 0 and "turn left" or "turn right"
  local distance = math.sqrt(dx * dx + dy * dy)
  if math.random() < 1 - (distance - 100) / 300 then
    return { "fire engine", away }
  end
  return { away }
end
