-- A sparring partner that waits. It keeps its distance with its nose on the enemy, sidesteps early,
-- and is sparing with its missiles. Once the enemy is short of them, or damaged, it moves in.

local FAR = 18 -- the frames of flight that it keeps from a dangerous enemy
local NEAR = 8 -- and from any other
local LOW_STOCK = 4 -- an enemy with no more missiles than this is not dangerous
local LONGEST_SHOT = 18 -- frames of flight
local AIM_COST = 0.7 -- of a degree, in frames of flight
local SPEED_WORTH = 1.0 -- of a pixel a frame, as a fast ship is hard to corner
local SUN_MARGIN = 120
local SAMPLES = 8 -- fresh plans tried in a search
local LEG, LEGS = 5, 6 -- a plan is so many legs of so many frames

local LEFT, RIGHT, BURN, FIRE = "turn left", "turn right", "fire engine", "fire missile"
local MOVES = { {}, { LEFT }, { RIGHT }, { BURN }, { LEFT, BURN }, { RIGHT, BURN } }
local COAST = MOVES[1]

local me, foe, sim = {}, {}, nil
local plan, missiles, lastRot = { 1, 1, 1, 1, 1, 1 }, 0, 0

function setup(team)
  for name in ("x y xv yv rot shape alive missileStock inHyperspace"):gmatch("%S+") do
    me[name], foe[name] = team .. "_" .. name, (team == "red" and "blue_" or "red_") .. name
  end
end

local function isHurt(gameInfo, ship)
  return not sim[ship.alive] or sim[ship.shape] ~= gameInfo[ship.shape]
end

-- The degrees by which our aim is off, and the frames that a missile would fly either way.
local function sight(state)
  local xv, yv = state[foe.xv] - state[me.xv], state[foe.yv] - state[me.yv]
  local dx = (state[foe.x] - state[me.x] + 15 * xv + 400) % 800 - 400 - 15 * xv
  local dy = (state[foe.y] - state[me.y] + 15 * yv + 300) % 600 - 300 - 15 * yv
  local square, b = dx * dx + dy * dy, dx * xv + dy * yv
  local root = b * b + (100 - xv * xv - yv * yv) * square
  local speed = root > 0 and math.sqrt(root) - b or 0
  local time = speed * 45 > square and square / speed or 45
  local ahead = math.min(time, 25)
  local bearing = math.deg(math.atan(dx + xv * ahead, -dy - yv * ahead))
  return math.abs((bearing - state[me.rot] + 180) % 360 - 180), time
end

-- What a plan costs, or at least `bound`. With no `range` there is no enemy to mind.
local function costOf(gameInfo, legs, range, bound)
  local cost = 0
  sim:reset()
  for i = 1, LEGS do
    sim:step(MOVES[legs[i]], COAST, i == 1 and LEG - gameInfo.frame % LEG or LEG)
    if isHurt(gameInfo, me) then
      return cost + 3000 - 300 * i
    end
    local sun = math.sqrt((sim[me.x] - 400) ^ 2 + (sim[me.y] - 300) ^ 2)
    cost = cost + math.max(0, SUN_MARGIN - sun)
    if range and i < 5 then
      local off, time = sight(sim)
      local aim = gameInfo[me.missileStock] > 0 and AIM_COST * off or 0
      local slowness = math.max(0, 15 - math.sqrt(sim[me.xv] ^ 2 + sim[me.yv] ^ 2))
      cost = cost + aim + SPEED_WORTH * slowness
      cost = cost + (time < range and range - time or (time - range) / 3)
    end
    if cost >= bound then
      break
    end
  end
  return cost
end

-- Improves the plan by writing one move over a random stretch of it, again and again.
local function evolve(gameInfo, range, samples)
  local least = costOf(gameInfo, plan, range, math.huge)
  for try = 1, 5 * SAMPLES do
    if least == 0 or (try > samples and least < 1000) then
      break
    end
    local legs, move = { table.unpack(plan) }, math.random(#MOVES)
    local from = math.min(math.random(4), math.random(4))
    for i = from, math.min(LEGS, from + math.random(0, 3)) do
      legs[i] = move
    end
    local cost = costOf(gameInfo, legs, range, least)
    if cost < least then
      plan, least = legs, cost
    end
  end
end

-- Whether the shot hits an enemy who keeps turning as it is, and with the engine on or off.
local function hits(gameInfo, shot, frames, turned)
  local count, steady = 0, turned < 0 and 2 or turned > 0 and 3 or 1
  for _, theirs in ipairs({ 1, 4, steady, steady + 3 }) do
    sim:reset():step(shot, MOVES[theirs]):step(COAST, MOVES[theirs], frames)
    count = count + (isHurt(gameInfo, foe) and 1 or 0)
  end
  return count
end

function getActions(gameInfo)
  sim = sim or simulate()
  local turned = (gameInfo[foe.rot] - lastRot + 180) % 360 - 180
  local isNews = gameInfo.numMissiles > missiles
  lastRot, missiles = gameInfo[foe.rot], gameInfo.numMissiles
  if not gameInfo[me.alive] or gameInfo[me.inHyperspace] then
    return
  end
  local isTarget = gameInfo[foe.alive] and not gameInfo[foe.inHyperspace]
  local isWeak = gameInfo[foe.missileStock] <= LOW_STOCK or gameInfo[foe.shape] ~= "full ship"
  local range = gameInfo[me.missileStock] == 0 and 45 or isWeak and NEAR or FAR
  if gameInfo.frame % LEG == 0 then
    table.remove(plan, 1)
    plan[LEGS] = 1
  end
  if isNews or gameInfo.frame % LEG % 3 == 0 then
    evolve(gameInfo, isTarget and range or nil, SAMPLES)
  end

  local move = MOVES[plan[1]]
  sim:reset():step(move, COAST, 2)
  if isHurt(gameInfo, me) and gameInfo[me.shape] ~= "nose only" then
    return "hyperspace"
  end
  local off, time = sight(gameInfo)
  if isTarget and gameInfo[me.missileStock] > 0 and time < LONGEST_SHOT and off < 25 then
    local shot, frames = { FIRE, table.unpack(move) }, math.ceil(time) + 4
    local count = hits(gameInfo, shot, frames, turned)
    if count >= 2 and count > hits(gameInfo, move, frames, turned) then
      return shot
    end
  end
  return move
end
