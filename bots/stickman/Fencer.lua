-- Whirls its weapon as Windmill does, but asks the forward model which of four places
-- beside its opponent is best. It never changes its direction of turning to find an opening.

local REACH = { sword = 2.7, pistol = 1.6 }
local STANCES = { -- from the opponent, in reaches
  { out = 1, up = 0 }, { out = 0.6, up = 0.8 }, { out = 1.8, up = 0 }, { out = 0.8, up = -0.8 },
}
local LEAD = 2.6 -- radians by which the target is ahead of the weapon
local RADIUS = 2.2
local STRIDE, STRIDES = 3, 8 -- the steps for which a target is held, and how many it looks ahead
local RETHINK_STEPS = 9

local me, foe, future
local chosen = STANCES[1]

function setup(team)
  me, foe = team, team == "orange" and "blue" or "orange"
end

-- Keeps a coordinate far enough from both ends for the weapon to go round.
local function inside(value, size, reach)
  return math.max(reach + 0.5, math.min(value, size - reach - 0.5))
end

local function whirl(g, stance)
  local torso, tip, other = g[me].torso, g[me].tip, g[foe].torso
  local side, reach = torso.x < other.x and -1 or 1, REACH[g.weapon]
  local angle = math.atan(tip.y - torso.y, tip.x - torso.x) + side * LEAD
  return {
    inside(other.x + side * stance.out * reach, g.width, reach) + RADIUS * math.cos(angle),
    inside(other.y, g.height, reach) + stance.up * reach + RADIUS * math.sin(angle),
  }
end

-- Its lead in health a little later, if the opponent holds its place.
local function foresee(g, stance)
  future = future and future:reset() or simulate()
  for _ = 1, STRIDES do
    future:step(whirl(future, stance), { g[foe].torso.x, g[foe].torso.y }, STRIDE)
  end
  return future[me].health - future[foe].health
end

function getActions(g)
  if g.step % RETHINK_STEPS == RETHINK_STEPS - 1 then
    local best = -math.huge
    for _, stance in ipairs(STANCES) do
      local lead = foresee(g, stance)
      if lead > best then
        chosen, best = stance, lead
      end
    end
  end
  return whirl(g, chosen)
end
