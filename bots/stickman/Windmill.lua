-- Keeps its weapon whirling, by always pulling ahead of it, and stays just within reach.

local REACH = { sword = 2.7, pistol = 1.6 }
local LEAD = 2.6 -- radians by which the target is ahead of the weapon
local RADIUS = 1.9

function setup(team)
  return { me = team, foe = team == "orange" and "blue" or "orange" }
end

-- Keeps a coordinate far enough from both ends for the weapon to go round.
local function inside(value, size, reach)
  return math.max(reach + 0.5, math.min(value, size - reach - 0.5))
end

function getActions(g, vars)
  local torso, tip, foe = g[vars.me].torso, g[vars.me].tip, g[vars.foe].torso
  local side, reach = torso.x < foe.x and -1 or 1, REACH[g.weapon]
  local angle = math.atan(tip.y - torso.y, tip.x - torso.x) + side * LEAD
  return {
    inside(foe.x + side * reach, g.width, reach) + RADIUS * math.cos(angle),
    inside(foe.y, g.height, reach) + RADIUS * math.sin(angle),
  }
end
