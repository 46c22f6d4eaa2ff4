-- A Stickman Fight bot to start from: it stays beside its opponent, and circles and rests in turn.
-- It never looks at its weapon, so many of its swings are slow, and it never dodges.
-- Try it:  koth match stickman Starter.lua Champion --html fight.html

local DISTANCE = 2.2 -- units, from the opponent to the middle of the circle
local RADIUS = 1.2 -- units
local TURN = 0.09 -- radians a step
local CIRCLING, RESTING = 70, 200 -- steps

-- Called once, with "orange" or "blue". What it returns is handed to getActions as botVars.
function setup(team)
  return { me = team, foe = team == "orange" and "blue" or "orange" }
end

-- Called 60 times a second. Return the point {x, y} to pull your torso to, or nothing to let go.
-- What you print goes to your log.
---@param gameInfo stickman.GameInfo
---@return stickman.Target?
function getActions(gameInfo, botVars)
  local me, foe = gameInfo[botVars.me], gameInfo[botVars.foe]
  local side = me.torso.x < foe.torso.x and -1 or 1
  local angle = TURN * math.min(gameInfo.step % (CIRCLING + RESTING), CIRCLING)
  local x = foe.torso.x + side * (DISTANCE + RADIUS * math.cos(angle))
  local y = math.min(foe.torso.y, 5) + 0.5 + RADIUS * math.sin(angle)
  drawCircle(x, y, 0.15, "white")
  return { x, y }
end
