-- A Draw To Smash bot to start from: it drops a ring from straight above the egg.
-- That works only while nothing is in the way. To do better, call tryStroke(points) with other
-- strokes until its result has `smashed`: it plays an attempt out without using one up.
-- Try it:  koth match smash Starter.lua --html run.html

-- A stroke is a list of 2 to 128 points. Its length is the ink that it uses, and its weight.
local function ring(x, y, radius)
  local points = {}
  for i = 0, 12 do
    local angle = i * 2 * math.pi / 12
    points[#points + 1] = { x + radius * math.cos(angle), y + radius * math.sin(angle) }
  end
  return points
end

-- Called whenever the game waits for a drawing. What you print goes to your log.
---@param gameInfo smash.GameInfo
---@return smash.Stroke
function getActions(gameInfo)
  local egg = gameInfo.egg
  drawCircle(egg.x, egg.y, egg.keepOut, "red") -- nothing may be drawn in here
  return ring(egg.x, gameInfo.height - gameInfo.attempt, 0.6)
end
