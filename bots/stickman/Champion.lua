-- Whirls its weapon by always pulling ahead of it, and chooses with the forward model where to do
-- so. A plan is a point to circle and a direction to turn in. Every few steps it plays out its
-- plan and some others, and keeps the one that trades health best and leaves the weapon fastest.

local REACH = { sword = 2.5, pistol = 1.6 }
local LEAD = 2.6 -- radians by which the target is ahead of the weapon
local STRIDE = 3 -- steps for which a target is held
local STRIDES = 7 -- that a plan is played out for
local REPLAN_STEPS = 2 * STRIDE
local NEW_PLANS = 9 -- in each search
local SEARCH_FUEL = 450000 -- enough for a search in which the two are locked together

-- What a plan's outcome is worth, in points of the opponent's health.
local OWN_HEALTH = 1.3
local TIP_SPEED = 0.3 -- for each unit a second
local OUT_OF_REACH = 0.7 -- lost for each unit too near or too far
local DISCOUNT = 0.95 -- a stride, since the opponent is less and less likely to be where foreseen

local me, foe, future, target
local plan = { x = 8, y = 4.5, turn = 1, radius = 1.5 }

function setup(team)
  me, foe = team, team == "orange" and "blue" or "orange"
  plan.x, plan.turn = team == "orange" and 4 or 12, team == "orange" and -1 or 1
end

local function follow(chosen, fighter)
  local torso, tip = fighter.torso, fighter.tip
  local angle = math.atan(tip.y - torso.y, tip.x - torso.x) + chosen.turn * LEAD
  return { chosen.x + chosen.radius * math.cos(angle), chosen.y + chosen.radius * math.sin(angle) }
end

-- Which way a fighter's weapon is going round, and how fast.
local function spin(fighter)
  local torso, tip = fighter.torso, fighter.tip
  local x, y = tip.x - torso.x, tip.y - torso.y
  local xv, yv = tip.xv - torso.xv, tip.yv - torso.yv
  local speed = (x * yv - y * xv) / math.sqrt(x * x + y * y + 0.01)
  return speed < 0 and -1 or 1, math.abs(speed)
end

local function invent(g)
  local around = math.random() < 0.5 and g[me].torso or g[foe].head
  local angle, distance = 2 * math.pi * math.random(), REACH[g.weapon] * (0.5 + math.random())
  return {
    x = around.x + distance * math.cos(angle),
    y = around.y + distance * math.sin(angle),
    turn = spin(g[me]) * (math.random() < 0.8 and 1 or -1),
    radius = 1.2 + 1.5 * math.random(),
  }
end

-- A fighter is taken to stay about where it is, and to whirl on if it is whirling.
local function guessPlan(fighter)
  local torso, tip = fighter.torso, fighter.tip
  local turn, speed = spin(fighter)
  local x, y = torso.x + 0.15 * (tip.x - torso.x), torso.y + 0.15 * (tip.y - torso.y)
  return { x = x, y = y, turn = turn, radius = math.min(speed / 10, 2) }
end

local function judge(g, candidate, theirPlan)
  future = future and future:reset() or simulate()
  local mine, theirs, value, weight = g[me], g[foe], 0, 1
  for _ = 1, STRIDES do
    local myHealth, theirHealth = mine.health, theirs.health
    future:step(follow(candidate, mine), follow(theirPlan, theirs), STRIDE)
    mine, theirs = future[me], future[foe]
    value = value + weight * (theirHealth - theirs.health - OWN_HEALTH * (myHealth - mine.health))
    weight = weight * DISCOUNT
  end
  local _, speed = spin(mine)
  local apart = math.sqrt((mine.torso.x - theirs.head.x) ^ 2 + (mine.torso.y - theirs.head.y) ^ 2)
  return value + TIP_SPEED * speed - OUT_OF_REACH * math.abs(apart - REACH[g.weapon] - 1)
end

local function search(g)
  local theirPlan = guessPlan(g[foe])
  local best = judge(g, plan, theirPlan)
  for _ = 1, NEW_PLANS do
    local candidate = invent(g)
    local value = judge(g, candidate, theirPlan)
    if value > best then
      plan, best = candidate, value
    end
  end
end

function getActions(g)
  if g[me].health == 0 or g[foe].health == 0 then
    return { g.width / 2, g.height / 2 }
  end
  if g.step % REPLAN_STEPS == 0 and fuel() > SEARCH_FUEL then
    search(g)
  end
  if g.step % STRIDE == 0 then
    target = follow(plan, g[me])
  end
  return target
end
