-- Centres each jump and slide on its obstacle. It never falls, and takes only the stars in its way.

local HALF_A_JUMP, HALF_A_SLIDE = 0.37, 0.3 -- seconds

function getActions(g)
  local obstacle = g.obstacles[1]
  if obstacle and g.pose ~= "jumping" then
    local isOverhead = obstacle.y > 0.7
    local seconds = (obstacle.x + obstacle.width / 2 - g.x) / g.speed
    if seconds > 0 and seconds < (isOverhead and HALF_A_SLIDE or HALF_A_JUMP) then
      return not isOverhead and "jump" or g.pose == "running" and "slide" or nil
    end
  end
end
