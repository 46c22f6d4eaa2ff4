-- A Cyber Sprint bot to start from: it jumps or slides when the next obstacle is near.
-- Obstacles get wider as the run goes on, so "near" soon stops being the right moment.
-- Try it:  koth match sprint Starter.lua --html run.html

local NEAR = 1.5 -- units

-- Called 60 times a second. Return "jump", "slide" or nothing. What you print goes to your log.
---@param gameInfo sprint.GameInfo
---@return sprint.Actions?
function getActions(gameInfo)
  local obstacle = gameInfo.obstacles[1] -- the nearest that is not yet behind the runner
  if not obstacle or obstacle.x - gameInfo.x > NEAR then
    return
  end
  drawCircle(obstacle.x, obstacle.y + obstacle.height, 0.2, "orange")
  if obstacle.kind == "high laser" or obstacle.kind == "gate" then
    return "slide"
  elseif gameInfo.pose ~= "jumping" then
    return "jump"
  end
end
