-- Asks the forward model about its next move alone. Of the moments at which a jump or a slide would
-- pass the next obstacle, it takes the one that scores most.

local AFTERWARDS = 46 -- steps: a little longer than a jump

local run, trial
local plan = { step = -1 }

local function planFor(g, obstacle)
  local move = obstacle.y > 0.7 and "slide" or "jump"
  local stepsToGo = (obstacle.x - g.x) / g.speed * 60 // 1
  local best, most = nil, -1
  run, trial = run or simulate(), trial or simulate()
  run:reset()
  for wait = 0, stepsToGo do
    trial:reset(run):step(move):step(nil, AFTERWARDS)
    local stars = trial.starsTaken
    if trial.passed > g.passed and stars > most then
      best, most = g.step + wait, stars
    end
    run:step()
  end
  return { step = best or g.step, move = move, obstacle = obstacle.x }
end

function getActions(g)
  local obstacle = g.obstacles[1]
  local isInFullView = obstacle and obstacle.x + obstacle.width < g.x + 12
  if isInFullView and plan.obstacle ~= obstacle.x and g.pose ~= "jumping" then
    plan = planFor(g, obstacle)
  end
  return plan.step == g.step and plan.move or nil
end
