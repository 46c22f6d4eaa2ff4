-- A sparring partner that plans salvos. Its own shots are part of each plan, which it plays out
-- against several replies, one of them a shot back. It flies fast, and fires when a salvo pays.

local HORIZON = 24 -- frames in a rollout
local SALVO = 5 -- frames of firing, which is two missiles
local SALVO_RANGE = 18 -- frames of flight
local MISSILE_COST = 22 -- where a certain hit is worth 100
local REPLAN = 3 -- frames
local SPEED_WORTH, AIM_COST, RANGE_COST = 1, 0.4, 0.5 -- of a pixel a frame, a degree and a frame

local LEFT, RIGHT, BURN, FIRE = "turn left", "turn right", "fire engine", "fire missile"
local COAST, THRUST = {}, { BURN }
local TURNS = { [-1] = { { LEFT }, { LEFT, BURN } }, [1] = { { RIGHT }, { RIGHT, BURN } } }
local STRAIGHT, FIRING = { COAST, THRUST }, { { FIRE }, { FIRE, BURN } }
local REPLIES = { COAST, THRUST, TURNS[-1][2], TURNS[1][2] }

local me, foe, sim = {}, {}, nil
local plan, planStart, missiles = nil, -REPLAN, 0

function setup(team)
  for name in ("x y xv yv rot shape alive missileStock inHyperspace"):gmatch("%S+") do
    me[name], foe[name] = team .. "_" .. name, (team == "red" and "blue_" or "red_") .. name
  end
end

local function isHurt(gameInfo, ship)
  return not sim[ship.alive] or sim[ship.shape] ~= gameInfo[ship.shape]
end

-- The turn to the first place where a missile could meet the enemy, and its frames of flight.
local function sight(state)
  local x, y = state[foe.x] - state[me.x] + 400, state[foe.y] - state[me.y] + 300
  local xv, yv = state[foe.xv] - state[me.xv], state[foe.yv] - state[me.yv]
  local speed, time, dx, dy = 10 + math.sqrt(xv * xv + yv * yv), 0, 0, 0
  for _ = 1, 12 do
    dx, dy = (x + xv * time) % 800 - 400, (y + yv * time) % 600 - 300
    local short = math.sqrt(dx * dx + dy * dy) - 10 * (time + 1)
    if short < 4 or time > 36 then
      break
    end
    time = time + math.max(short / speed, 0.5)
  end
  return (math.deg(math.atan(dx, -dy)) - state[me.rot] + 180) % 360 - 180, time
end

-- Plays frames `from` to `to` of a plan, which turns, may fire, and then flies straight.
local function play(p, theirs, from, to)
  local ends = { p.frames, p.frames + (p.fires and SALVO or 0), to }
  for part, move in ipairs({ TURNS[p.side][p.engine], FIRING[p.engine], STRAIGHT[p.after] }) do
    local frames = math.min(to, ends[part]) - from
    if frames > 0 then
      sim:step(move, theirs, frames)
      from = from + frames
    end
  end
end

local function flightScore(gameInfo, p, isTarget)
  local score, from = 0, 0
  sim:reset()
  for _, to in ipairs({ 5, 12, HORIZON + 8 }) do
    play(p, from == 0 and FIRING[1] or COAST, from, to)
    if isHurt(gameInfo, me) then
      return -10000 / to
    end
    local sun = math.sqrt((sim[me.x] - 400) ^ 2 + (sim[me.y] - 300) ^ 2)
    score, from = score - math.max(0, 80 - sun) / 2, to
    if isTarget and to < HORIZON then
      local turn, time = sight(sim)
      local attack = -AIM_COST * math.abs(turn) - RANGE_COST * time
      score = score + SPEED_WORTH * math.sqrt(sim[me.xv] ^ 2 + sim[me.yv] ^ 2)
      score = score + (gameInfo[me.missileStock] > 0 and attack or 2 * time)
    end
  end
  return score
end

local function hitScore(gameInfo, p)
  local score = 0
  for _, theirs in ipairs(REPLIES) do
    sim:reset()
    play(p, theirs, 0, HORIZON)
    score = score + (isHurt(gameInfo, foe) and 100 / #REPLIES or 0)
  end
  return score
end

local function search(gameInfo)
  local isTarget = gameInfo[foe.alive] and not gameInfo[foe.inHyperspace]
  local turn, time = sight(gameInfo)
  local mayFire = isTarget and time < SALVO_RANGE and gameInfo[me.missileStock] > 0
  local aim, best, unaided = (turn + 2.5) // 5, -math.huge, nil
  for _, notches in ipairs({ aim, 0, -2, 2, -6, 6, -14, 14 }) do
    for kind = 1, 3 do
      local p = { side = notches < 0 and -1 or 1, frames = math.abs(notches) }
      p.engine, p.after = kind == 3 and 2 or 1, kind == 1 and 1 or 2
      local score = flightScore(gameInfo, p, isTarget)
      if mayFire and p.frames < REPLAN and score + 100 > best then
        unaided, p.fires = unaided or hitScore(gameInfo, p), true
        local gain = hitScore(gameInfo, p) - unaided - 2 * MISSILE_COST * (1 - unaided / 100)
        p.fires, score = gain > 0, score + math.max(0, gain)
      end
      if score > best then
        best, plan = score, p
      end
    end
    if not isTarget and best == 0 then
      break
    end
  end
  planStart = gameInfo.frame
end

function getActions(gameInfo)
  sim = sim or simulate()
  if not gameInfo[me.alive] or gameInfo[me.inHyperspace] then
    return
  end
  if gameInfo.frame - planStart >= REPLAN or gameInfo.numMissiles > missiles then
    search(gameInfo)
  end
  missiles = gameInfo.numMissiles
  local move = TURNS[plan.side][plan.engine]
  if gameInfo.frame - planStart >= plan.frames then
    move = plan.fires and FIRING[plan.engine] or STRAIGHT[plan.after]
  end
  sim:reset():step(move, COAST, 2)
  return isHurt(gameInfo, me) and gameInfo[me.shape] ~= "nose only" and "hyperspace" or move
end
