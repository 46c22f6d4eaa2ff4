-- Reads the level for things to use: a gap, a slope, a boulder, a seesaw or a peg. Each suggests a
-- plan, which is a shape, a place and an amount of ink. It varies the plans until one smashes the
-- egg, and then looks for one like it that takes less ink.

local RESERVE = 1500000 -- fuel for one more try
local SAVING_TRIES = 14

-- The shapes. Each gives a stroke for a plan.

local function addRing(points, x, y, radius, side)
  for i = 0, 12 do
    local angle = i * 2 * math.pi / 12
    points[#points + 1] = { x + side * radius * math.cos(angle), y + radius * math.sin(angle) }
  end
  return points
end

local function ring(plan)
  return addRing({}, plan.x, plan.y, math.min(0.7, plan.ink / 6.3), 1)
end

-- An upright stick, gone over again and again for weight.
local function stick(plan)
  local times = math.ceil(plan.ink / 2)
  local points = {}
  for i = 0, times do
    points[#points + 1] = { plan.x, plan.y + i % 2 * plan.ink / times }
  end
  return points
end

-- A loop round the peg, an arm that points away from the egg, and a weight at its end.
local function pendulum(plan)
  local points = addRing({}, plan.x, plan.y, 0.45, plan.side)
  local weight = math.max(0, plan.ink - 2.8 - plan.arm) / 6.3
  local radius = math.min(0.4, weight)
  return addRing(points, plan.x + plan.side * (plan.arm - radius), plan.y, radius, plan.side)
end

-- The plans that a level suggests, with the likeliest first.

local function suggest(g)
  local egg, plans = g.egg, {}
  local function add(shape, x, y, ink)
    plans[#plans + 1] = { shape = shape, x = x, y = math.min(y, 13.5), ink = math.min(ink, g.ink) }
    return plans[#plans]
  end
  add(stick, egg.x, egg.y + egg.keepOut + 3, 2)
  for _, solid in ipairs(g.solids) do
    local away = solid.x < egg.x and -1 or 1
    if solid.kind == "peg" then
      local plan = add(pendulum, solid.x, solid.y, 8)
      plan.side, plan.arm = away, math.sqrt((solid.x - egg.x) ^ 2 + (solid.y - egg.y) ^ 2)
    elseif solid.kind == "boulder" then
      add(ring, solid.x + 0.55 * away, solid.y + 3, 2)
    elseif solid.kind == "seesaw" then
      add(stick, solid.x + 0.4 * solid.width * away, solid.y + 0.6, 0.8)
      add(stick, solid.x + 0.4 * solid.width * away, solid.y + 9, 9)
      add(stick, solid.x - 0.16 * solid.width * away, solid.y + 5, 5)
    elseif solid.kind == "slope" then
      add(ring, solid.x + 0.2 * solid.width * away, solid.y + 4, 3.2)
    end
  end
  return plans
end

local function vary(plan, spread, ink)
  local near = {}
  for name, value in pairs(plan) do
    near[name] = value
  end
  if plan.shape ~= pendulum then
    near.x = plan.x + spread * (math.random() - 0.5)
    near.y = math.min(14.5, plan.y + 8 * spread * (math.random() - 0.4))
  end
  near.ink = ink
  return near
end

local function smashes(plan)
  return tryStroke(plan.shape(plan)).smashed
end

-- Goes round the plans, varying them more each time. It gives nil if the fuel runs out.
local function search(g, plans)
  local spread = (g.attempt - 1) / 2
  while true do
    for _, plan in ipairs(plans) do
      local ink = math.min(g.ink, plan.ink * (1 + spread * (math.random() - 0.3)))
      local near = vary(plan, spread, math.max(0.3, ink))
      if fuel() < RESERVE then
        return nil
      elseif smashes(near) then
        return near
      end
    end
    spread = spread + 0.15
  end
end

local function saveInk(plan)
  for _ = 1, SAVING_TRIES do
    if fuel() < RESERVE then
      break
    end
    local near = vary(plan, 0.4 * math.random(), plan.ink * (0.6 + 0.35 * math.random()))
    if smashes(near) then
      plan = near
    end
  end
  return plan
end

function getActions(g)
  local plans = suggest(g)
  local found = search(g, plans)
  local plan = found and saveInk(found) or plans[#plans]
  drawText(0.3, g.height - 0.6, found and "this will do" or "no idea")
  return plan.shape(plan)
end
