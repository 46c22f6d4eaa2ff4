-- A sparring partner that flies safe. It points where a missile would meet the enemy, so long as a
-- rollout shows no harm in that. If not, it flies the best of a few escapes, and jumps only when
-- none of them helps. It learns the enemy's habits, and shoots when a missile would hit enough of
-- the courses that the enemy is likely to take.

local HORIZON = 44 -- frames in a rollout
local STRIDE = 4 -- frames between looks at a rollout
local SUN_MARGIN = 80 -- here the sun pulls more than twice as hard as the engine
local ARMED_MARGIN = 70 -- nearer than this, the enemy's shots cannot be dodged
local UNARMED_MARGIN = 35 -- room enough not to collide
local TOLERATED = 1 -- the cost of a plan that needs no second thought
local REPLAN_FRAMES = 6 -- between searches for a better escape
local SURPRISE = 10 -- a rise in cost that brings the next search forward
local TRUST_FRAMES = 8 -- how long the enemy is expected to keep to its last move
local LONGEST_SHOT = 30 -- frames of flight, with a full stock
local SUREST_SHOT = 11 -- and with the last few missiles
local RESERVE = 8 -- how many those are
local CLOSING_SPEED = 4 -- pixels a frame
local GOOD_ODDS = 0.5 -- the chance of a hit that is worth a missile

local WIDTH, HEIGHT, SUN_X, SUN_Y = 800, 600, 400, 300
local GRAVITY, MUZZLE_SPEED, FULL_STOCK = 5000, 10, 20
local TURN_RATE = { ["full ship"] = 5, ["left wing"] = 2.5, ["right wing"] = 2.5 }
local WORTH = { ["full ship"] = 100, ["left wing"] = 55, ["right wing"] = 55, ["nose only"] = 15 }

local abs, min, max, sqrt = math.abs, math.min, math.max, math.sqrt

-- A move is a list of actions. `armed` is the same move with a shot, and `turn` is -1, 0 or 1.
local MOVES, COAST, BURN = {}, {}, {}
for turn = -1, 1 do
  local word = turn < 0 and "turn left" or turn > 0 and "turn right" or nil
  COAST[turn] = { word }
  BURN[turn] = word and { word, "fire engine" } or { "fire engine" }
  for _, move in ipairs({ COAST[turn], BURN[turn] }) do
    move.armed = { table.unpack(move) }
    table.insert(move.armed, "fire missile")
    MOVES[#MOVES + 1] = move
  end
end

-- A plan makes the move `first` for `frames` frames, `second` up to frame `last`, and then coasts.
local function newPlan(first, frames, second, last)
  return { first = first, frames = frames, second = second, last = last }
end

-- A plan's move at this frame of it, and for how many frames more it makes that move.
local function moveAt(plan, age)
  if age < plan.frames then
    return plan.first, plan.frames - age
  elseif age < plan.last then
    return plan.second, plan.last - age
  end
  return COAST[0], HORIZON
end

local ESCAPES = { newPlan(BURN[0], 6, COAST[0], 6), newPlan(BURN[0], 24, COAST[0], 24) }
for turn = -1, 1, 2 do
  for _, frames in ipairs({ 6, 14, 26 }) do
    ESCAPES[#ESCAPES + 1] = newPlan(COAST[turn], frames, BURN[0], frames + 20)
  end
  ESCAPES[#ESCAPES + 1] = newPlan(BURN[turn], 8, BURN[0], 16)
  ESCAPES[#ESCAPES + 1] = newPlan(BURN[turn], 20, BURN[0], 32)
end

local me, foe -- the names of each ship's fields in gameInfo
local future -- the one simulation, which every rollout resets
local habits = {} -- how much of the time the enemy has lately made each move
local seen -- the enemy as it was a frame ago
local foeMove = COAST[0]
local escape, escapeStart -- the escape being flown, if any, and its first frame
local lastCost = 0 -- of the plan that was chosen a frame ago

local function fieldsOf(team)
  local fields = {}
  for name in ("x y xv yv rot shape alive missileStock inHyperspace"):gmatch("%S+") do
    fields[name] = team .. "_" .. name
  end
  return fields
end

function setup(team)
  me, foe = fieldsOf(team), fieldsOf(team == "red" and "blue" or "red")
  for _, move in ipairs(MOVES) do
    habits[move] = 1 / #MOVES
  end
end

local function readShip(gameInfo, fields)
  return {
    x = gameInfo[fields.x],
    y = gameInfo[fields.y],
    xv = gameInfo[fields.xv],
    yv = gameInfo[fields.yv],
    rot = gameInfo[fields.rot],
    shape = gameInfo[fields.shape],
    alive = gameInfo[fields.alive],
    missileStock = gameInfo[fields.missileStock],
    isFlying = gameInfo[fields.alive] and not gameInfo[fields.inHyperspace],
  }
end

local function worthOf(state, fields)
  return state[fields.alive] and WORTH[state[fields.shape]] or 0
end

-- The shortest way round a circle of this size.
local function wrapped(difference, size)
  return (difference + size / 2) % size - size / 2
end

local function gravityAt(x, y)
  local dx, dy = SUN_X - x % WIDTH, SUN_Y - y % HEIGHT
  local square = dx * dx + dy * dy
  square = square > 5 and square or 5
  local pull = GRAVITY / (square * sqrt(square))
  return dx * pull, dy * pull
end

-- Works out the enemy's last move from what gravity does not explain.
local function watch(enemy)
  if seen and seen.isFlying and enemy.isFlying then
    local ax, ay = gravityAt(seen.x, seen.y)
    local isBurning = abs(enemy.xv - seen.xv - ax) + abs(enemy.yv - seen.yv - ay) > 0.05
    local turned = wrapped(enemy.rot - seen.rot, 360)
    foeMove = (isBurning and BURN or COAST)[turned > 0 and 1 or turned < 0 and -1 or 0]
    for _, move in ipairs(MOVES) do
      habits[move] = 0.92 * habits[move] + (move == foeMove and 0.08 or 0)
    end
  end
  seen = enemy
end

-- Aiming

-- How far gravity moves a body off its straight line in so many frames.
local function fall(x, y, xv, yv, frames)
  local dt, dx, dy, dxv, dyv = frames / 4, 0, 0, 0, 0
  for i = 0.5, 4 do
    local ax, ay = gravityAt(x + dx + (xv * i + dxv / 2) * dt, y + dy + (yv * i + dyv / 2) * dt)
    dx, dy = dx + (dxv + ax * dt / 2) * dt, dy + (dyv + ay * dt / 2) * dt
    dxv, dyv = dxv + ax * dt, dyv + ay * dt
  end
  return dx, dy
end

-- The frames that a missile needs to meet a target at this relative position and velocity.
local function flightTime(dx, dy, xv, yv)
  local a, b = MUZZLE_SPEED ^ 2 - xv * xv - yv * yv, dx * xv + dy * yv
  local square = dx * dx + dy * dy
  local root = b * b + a * square
  local closing = root > 0 and sqrt(root) - b or 0
  return closing > 0 and min(square / closing, 60) or 60
end

-- The turn in degrees that leads the enemy, the shot's flight time, and the ships' closing speed.
local function lead(ship, enemy)
  local xv, yv = enemy.xv - ship.xv, enemy.yv - ship.yv
  local dx = wrapped(enemy.x - ship.x + 15 * xv, WIDTH) - 15 * xv
  local dy = wrapped(enemy.y - ship.y + 15 * yv, HEIGHT) - 15 * yv
  local frames = flightTime(dx, dy, xv, yv)
  local angle = math.atan(dx + xv * frames, -dy - yv * frames)
  local thrust = 0.15 * (habits[BURN[0]] + (habits[BURN[-1]] + habits[BURN[1]]) / 2)
  local rot = math.rad(enemy.rot)
  for _ = 1, 2 do
    local ex, ey = fall(enemy.x, enemy.y, enemy.xv, enemy.yv, frames)
    local mxv, myv = MUZZLE_SPEED * math.sin(angle), -MUZZLE_SPEED * math.cos(angle)
    local mx, my = fall(ship.x, ship.y, ship.xv + mxv, ship.yv + myv, frames)
    local push = thrust * frames * min(frames, 20)
    local tx, ty = dx + ex - mx + push * math.sin(rot), dy + ey - my - push * math.cos(rot)
    frames = flightTime(tx, ty, xv, yv)
    angle = math.atan(tx + xv * frames, -ty - yv * frames)
  end
  local closing = -(dx * xv + dy * yv) / sqrt(dx * dx + dy * dy + 1)
  return wrapped(math.deg(angle) - ship.rot, 360), frames, closing
end

-- The chance that a shot with this move does harm that would not be done without it.
local function oddsOfHit(move, frames)
  local odds = 0
  frames = math.ceil(frames) + 4
  for _, theirs in ipairs(MOVES) do
    local chance = 0.7 * habits[theirs] + 0.3 / #MOVES
    future:reset():step(move.armed, theirs):step(COAST[0], theirs, frames)
    local left = worthOf(future, foe)
    if left < WORTH[seen.shape] then
      future:reset():step(move, theirs):step(COAST[0], theirs, frames)
      odds = odds + (left < worthOf(future, foe) and chance or 0)
    end
  end
  return odds
end

-- The longest flight that is worth a missile. Long shots get dodged, and there are no refills.
local function reach(ship)
  if not TURN_RATE[ship.shape] then
    return LONGEST_SHOT -- adrift, there is no better chance to wait for
  end
  local spare = max(0, ship.missileStock - RESERVE) / (FULL_STOCK - RESERVE)
  return SUREST_SHOT + (LONGEST_SHOT - SUREST_SHOT) * spare
end

-- Flying

-- Rolls a plan out from its frame `age`. Gives its cost, and the frames until it comes to harm.
-- It gives up once the cost reaches `bound`. Half of the fuel goes here, so it makes few calls.
local function rollOut(plan, age, bound)
  future:reset()
  local worth, time, cost = worthOf(future, me), 0, 0
  local isArmed = seen.alive and seen.missileStock > 0
  local margin = isArmed and ARMED_MARGIN or UNARMED_MARGIN
  while time < HORIZON and cost < bound do
    local move, frames = moveAt(plan, age + time)
    local stride = time < STRIDE and 2 or STRIDE
    frames = frames < stride and frames or stride
    future:step(move, time < TRUST_FRAMES and foeMove or COAST[0], frames)
    time = time + frames
    local lost = worth - worthOf(future, me)
    if lost > 0 then
      return cost + lost * (4 - 2 * time / HORIZON), time
    end
    local x, y = future[me.x], future[me.y]
    local dx, dy = x - SUN_X, y - SUN_Y
    local square = dx * dx + dy * dy
    if square < SUN_MARGIN * SUN_MARGIN then
      cost = cost + frames * (1 - sqrt(square) / SUN_MARGIN) * 6
    end
    if time < 30 and seen.isFlying then
      dx = wrapped(future[foe.x] - x, WIDTH)
      if dx * dx < margin * margin then
        dy = wrapped(future[foe.y] - y, HEIGHT)
        cost = cost + frames * max(0, 1 - sqrt(dx * dx + dy * dy) / margin) * 2
      end
    end
  end
  return cost
end

-- Turns to the lead, and closes in when that is wanted.
local function attack(ship, turn, wantsCloser)
  local frames = math.floor(abs(turn) / TURN_RATE[ship.shape] + 0.5)
  local moves = wantsCloser and abs(turn) < 30 and BURN or COAST
  return newPlan(moves[turn > 0 and 1 or -1], frames, moves[0], moves == BURN and 4 or 0)
end

-- Gives this frame's move, from the wanted plan or an escape, and the frames until it is hit.
local function steer(wanted, frame)
  local best, age, cost, harmAt = nil, 0, math.huge, nil
  local function consider(plan, planAge)
    local itsCost, itsHarmAt = rollOut(plan, planAge, cost)
    if itsCost < cost then
      best, age, cost, harmAt = plan, planAge, itsCost, itsHarmAt
    end
  end

  consider(wanted, 0)
  if cost > TOLERATED and escape then
    consider(escape, frame - escapeStart)
  end
  local isDue = frame % (harmAt and 2 or REPLAN_FRAMES) == 0
  if cost > TOLERATED and (isDue or cost > lastCost + SURPRISE) then
    for _, plan in ipairs(ESCAPES) do
      consider(plan, 0)
    end
  end
  escape, escapeStart, lastCost = best ~= wanted and best or nil, frame - age, cost
  return (moveAt(best, age)), harmAt
end

-- A jump is fatal one time in four, so it waits until the last frame in which it can help.
local function mustJump(move)
  local worth = worthOf(future:reset(), me)
  return worthOf(future:step(move, foeMove, 2), me) < worth
end

function getActions(gameInfo)
  future = future or simulate()
  local ship, enemy = readShip(gameInfo, me), readShip(gameInfo, foe)
  watch(enemy)
  if not ship.isFlying then
    escape = nil
    return
  end

  local turn, frames, closing = 0, math.huge, 0
  if enemy.isFlying then
    turn, frames, closing = lead(ship, enemy)
  end
  local move = COAST[0]
  if TURN_RATE[ship.shape] then
    local wantsCloser = enemy.isFlying and ship.missileStock > 0 and closing < CLOSING_SPEED
    local harmAt
    move, harmAt = steer(attack(ship, turn, wantsCloser), gameInfo.frame)
    if harmAt and harmAt <= 4 and mustJump(move) then
      return "hyperspace"
    end
  end

  if ship.missileStock > 0 and frames < reach(ship) and abs(turn) < 20 then
    local isLoaded = future:reset():step(move.armed, COAST[0])[me.missileStock] < ship.missileStock
    if isLoaded and oddsOfHit(move, frames) > GOOD_ODDS then
      return move.armed
    end
  end
  return move
end
