-- A Spacewar bot to start from: it keeps clear of the sun, points at the enemy and shoots.
-- Try it:  koth match spacewar Starter.lua Kamikaze

-- Called once, with "red" or "blue". What it returns is handed to every getActions call.
---@param team spacewar.Team
function setup(team)
  return { me = team, enemy = team == "red" and "blue" or "red" }
end

-- How many degrees a ship must turn to face a point: positive to the right, negative to the left.
-- A rotation of 0 points up the screen, and y grows downwards.
local function turnNeeded(x, y, rot, targetX, targetY)
  local bearing = math.deg(math.atan(targetX - x, y - targetY))
  return (bearing - rot + 180) % 360 - 180
end

-- Called every frame. Return any of "turn left", "turn right", "fire engine", "fire missile"
-- and "hyperspace". Whatever you print goes to your log.
---@param gameInfo spacewar.GameInfo
---@return spacewar.Actions
function getActions(gameInfo, botVars)
  local me, enemy = botVars.me, botVars.enemy
  local x, y, rot = gameInfo[me .. "_x"], gameInfo[me .. "_y"], gameInfo[me .. "_rot"]
  local actions = {}

  local sunDistance = math.sqrt((gameInfo.sun_x - x) ^ 2 + (gameInfo.sun_y - y) ^ 2)
  if sunDistance < 250 then
    -- Turn away from the sun, and burn once it is behind us.
    local turn = turnNeeded(x, y, rot, gameInfo.sun_x, gameInfo.sun_y)
    table.insert(actions, turn > 0 and "turn left" or "turn right")
    if math.abs(turn) > 90 then
      table.insert(actions, "fire engine")
    end
  elseif gameInfo[enemy .. "_alive"] then
    local turn = turnNeeded(x, y, rot, gameInfo[enemy .. "_x"], gameInfo[enemy .. "_y"])
    table.insert(actions, turn > 0 and "turn right" or "turn left")
    if math.abs(turn) < 10 then
      table.insert(actions, "fire missile")
    end
  end
  return actions
end
