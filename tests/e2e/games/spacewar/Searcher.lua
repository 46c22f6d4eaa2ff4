-- A sparring partner that searches. It rolls out two-part plans against an enemy who may open fire,
-- flies the one that ends best aimed, and shoots when few of the enemy's moves would escape.

local HORIZON = 34 -- frames in a rollout
local LOOKS = { 5, 16, HORIZON } -- the frames at which it is judged
local LONGEST_SHOT = 27 -- frames of flight
local RANGE = 10 -- the flight that it likes to have
local AIM_COST = 0.5 -- of a degree, in frames of flight
local SPARE = 6 -- with more missiles than this, it takes chances
local ODDS = 0.51 -- the share of the enemy's escapes that such a shot may leave open
local SPEED_WORTH = 3 -- of a pixel a frame
local SUN_MARGIN = 92
local AHEAD = 23 -- frames: it aims the way round the field that is shortest then
local SHAPES = { ["full ship"] = 3, ["left wing"] = 2, ["right wing"] = 2, ["nose only"] = 1 }

local LEFT, RIGHT, BURN, FIRE = "turn left", "turn right", "fire engine", "fire missile"
local MOVES = { {}, { LEFT }, { RIGHT }, { BURN }, { LEFT, BURN }, { RIGHT, BURN } }
local COAST, THRUST, SHOOT = MOVES[1], MOVES[4], { FIRE }

-- A plan is a move, its frames, and the move after it. A search makes the first two face the enemy.
local IDLE = { COAST, 0, COAST }
local PLANS = { IDLE, IDLE, IDLE, { THRUST, 0, THRUST }, { THRUST, 5, COAST } }
for _, turn in ipairs({ 2, 3, 5, 6 }) do
  for _, frames in ipairs({ 5, 12 }) do
    PLANS[#PLANS + 1] = { MOVES[turn], frames, THRUST }
  end
  PLANS[#PLANS + 1] = { MOVES[turn], 16, COAST }
end

local me, foe, sim = {}, {}, nil
local plan, planStart, missiles = IDLE, 0, 0

function setup(team)
  for name in ("x y xv yv rot shape alive missileStock inHyperspace"):gmatch("%S+") do
    me[name], foe[name] = team .. "_" .. name, (team == "red" and "blue_" or "red_") .. name
  end
end

local function health(state, ship)
  return state[ship.alive] and SHAPES[state[ship.shape]] or 0
end

-- The turn that would lead the target, and the missile's frames of flight.
local function lead(state, ship, target)
  local xv, yv = state[target.xv] - state[ship.xv], state[target.yv] - state[ship.yv]
  local dx = (state[target.x] - state[ship.x] + AHEAD * xv + 400) % 800 - 400 - AHEAD * xv
  local dy = (state[target.y] - state[ship.y] + AHEAD * yv + 300) % 600 - 300 - AHEAD * yv
  local square, b = dx * dx + dy * dy, dx * xv + dy * yv
  local root = b * b + (100 - xv * xv - yv * yv) * square
  local speed = root > 0 and math.sqrt(root) - b or 0
  local time = speed > 0 and math.min(50, square / speed) or 50
  local ahead = math.min(time, 25)
  local bearing = math.deg(math.atan(dx + xv * ahead, -dy - yv * ahead))
  return (bearing - state[ship.rot] + 180) % 360 - 180, time
end

-- How good the simulation's present state is.
local function standing(isHunting)
  local sun = math.sqrt((sim[me.x] - 400) ^ 2 + (sim[me.y] - 300) ^ 2)
  local speed = math.sqrt(sim[me.xv] ^ 2 + sim[me.yv] ^ 2)
  local score = SPEED_WORTH * speed - math.max(0, SUN_MARGIN - sun)
  local turn, time = lead(sim, me, foe)
  if isHunting then
    return score - math.abs(turn) * AIM_COST - math.abs(time - RANGE)
  end
  return score + (sim[foe.missileStock] > 0 and sim[foe.alive] and 2 * time or 0)
end

local function judge(candidate, theirs, isHunting)
  local first, frames, second = candidate[1], candidate[2], candidate[3]
  local before, score, time = health(sim:reset(), me), 0, 0
  for _, look in ipairs(LOOKS) do
    local early = math.max(0, math.min(look, frames) - time)
    if early > 0 then
      sim:step(first, time == 0 and theirs or COAST, early)
    end
    if look > time + early then
      sim:step(look < HORIZON and second or COAST, COAST, look - time - early)
    end
    time = look
    if health(sim, me) < before then
      return score - 20000 / look
    end
    score = score + standing(isHunting and look < HORIZON)
  end
  return score
end

local function search(gameInfo, isHunting)
  local theirTurn, time = lead(gameInfo, foe, me)
  local theirs = math.abs(theirTurn) < 10 and time < 16 and SHOOT or COAST
  local turn = lead(gameInfo, me, foe)
  local side, frames = turn > 0 and 3 or 2, (math.abs(turn) + 2.5) // 5
  PLANS[1], PLANS[2] = { MOVES[side], frames, COAST }, { MOVES[side + 3], frames, THRUST }
  local best = -math.huge
  for _, candidate in ipairs(PLANS) do
    local score = judge(candidate, theirs, isHunting)
    if score > best then
      best, plan = score, candidate
    end
  end
  planStart = gameInfo.frame
end

-- How many of the enemy's steady moves come to no harm, if this is our move.
local function escapes(move, frames)
  local count, before = 0, health(sim:reset(), foe)
  for _, theirs in ipairs(MOVES) do
    sim:reset():step(move, theirs):step(COAST, theirs, frames)
    count = count + (health(sim, foe) == before and 1 or 0)
  end
  return count
end

function getActions(gameInfo)
  sim = sim or simulate()
  if not gameInfo[me.alive] or gameInfo[me.inHyperspace] then
    return
  end
  local stock = gameInfo[me.missileStock]
  local isHunting = stock > 0 and gameInfo[foe.alive] and not gameInfo[foe.inHyperspace]
  if gameInfo.frame - planStart >= (isHunting and 4 or 8) or gameInfo.numMissiles > missiles then
    search(gameInfo, isHunting)
  end
  missiles = gameInfo.numMissiles
  local move = gameInfo.frame - planStart < plan[2] and plan[1] or plan[3]
  local isCrippled = gameInfo[me.shape] == "nose only"
  if not isCrippled and health(sim:reset():step(move, COAST, 2), me) < health(gameInfo, me) then
    return "hyperspace"
  end

  local turn, time = lead(gameInfo, me, foe)
  if isHunting and time < LONGEST_SHOT and math.abs(turn) < 25 then
    local shot, frames = { FIRE, table.unpack(move) }, math.ceil(time) + 4
    if sim:reset():step(shot, COAST)[me.missileStock] < stock then
      local before, after = escapes(move, frames), escapes(shot, frames)
      if after < before * (stock > SPARE and ODDS or 0.4) then
        return shot
      end
    end
  end
  return move
end
