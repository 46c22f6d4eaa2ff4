-- Looks before it leaps: every move and every shot is tried in the forward model first.
--
-- A good enemy dodges what it can, and jumps from the rest at a risk of one in four. So the duel
-- goes to the ship that more often has a shot too close to dodge. A missile takes as long from
-- either ship to the other, and what counts is whose nose points the right way when that time
-- grows short. The champion rolls out plans, and flies the one that best wins this race unharmed.
-- It shoots when the missile would close most of the ways out that the enemy still has.

-- What a moment of a rollout is worth. A shot that cannot be dodged is worth about 1.
local DEADLY_FLIGHT = 14.0 -- tune 8..22: frames of flight at which a shot is worth half
local AIM_WIDTH = 23.0 -- tune 8..40: degrees off the lead at which it is worth half
local CAUTION = 0.3 -- tune 0..1.5: the weight of the enemy's shot against ours
local FOE_TURNING = 0.55 -- tune 0..1: how much of the time the enemy turns towards us
local FLIGHT_COST = 0.008 -- tune 0..0.02: of a frame of flight, which draws the ship in
local RETREAT_WORTH = 0.008 -- tune 0..0.02: of the same, with no missiles left
local AIM_COST = 0.0016 -- tune 0..0.004: of a degree off the lead
local SPEED_WORTH = 0.037 -- tune 0..0.1: of flying at 10 pixels a frame
local SUN_COST = 1.25 -- tune 0.2..3: of being at the sun's centre
local SUN_MARGIN = 99 -- tune 60..160: the distance at which that has faded to nothing
local HARM_COST = 5 -- of a hit at the last look, and up to twice that for an earlier one
local LATE_HARM_COST = 1 -- of a hit after the last look, which there is still time to avoid

-- Aiming and shooting. The lead is the rotation at which a missile would meet the enemy, and the
-- length of a shot is in frames of flight.
local SOON = 7 -- tune 4..16: frames ahead at which the shortest way round the field is chosen
local LATER = 29 -- tune 18..36: the same for a second try, if the first gives a longer shot
local DRIFT = 0.06 -- tune 0..0.2: the thrust that a whole target is expected to use
local LONGEST_SHOT = 25 -- tune 16..36: that is ever tried
local LAST_SHOT = 7 -- tune 2..16: the longest chancy shot, as the stock runs out
local GOOD_ODDS = 0.64 -- tune 0.3..0.9: the share of the ways out that a shot must close
local CONE = 25 -- degrees off the lead, beyond which a shot is not worth trying

-- Searching
local STRIDE = 3 -- frames between searches, and between looks at a rollout
local LOOKS = 5 -- in a rollout
local TAIL = 26 -- frames after the last look, in which only harm counts
local DODGE_LOOKS = 2 -- for how long the enemy is expected to dodge
local SAMPLES = 7 -- the manoeuvres tried in a search, when there is no danger
local SAFE_LEAD = 3 -- so many points ahead, or with no enemy to fight, it takes things easy:
local EASY_STRIDES = 2 -- it searches only so often, and tries manoeuvres only in danger

local WIDTH, HEIGHT, SUN_X, SUN_Y = 800, 600, 400, 300
local GRAVITY, MUZZLE_SPEED, FULL_STOCK, TURN_PER_WING = 5000, 10, 20, 2.5
local NO_SHOT = 60 -- the frames of flight that stand for "out of reach"
local LONGEST_LEAD = 35 -- frames, beyond which a target's course is not worth following
local WINGS = { ["full ship"] = 2, ["left wing"] = 1, ["right wing"] = 1, ["nose only"] = 0 }
local FIELDS = { "x", "y", "xv", "yv", "rot", "shape", "alive", "missileStock", "inHyperspace" }

local abs, atan, deg, sqrt = math.abs, math.atan, math.deg, math.sqrt

-- A move is a list of actions, and its SHOTS are the same move with a missile. A move that turns
-- has two, as it can fire before or after. COAST and BURN hold moves by their turn: -1, 0 or 1.
local MOVES, SHOTS, COAST, BURN = {}, {}, {}, {}
for _, turn in ipairs({ 0, -1, 1 }) do
  local word = turn < 0 and "turn left" or turn > 0 and "turn right" or nil
  COAST[turn] = { word }
  BURN[turn] = word and { word, "fire engine" } or { "fire engine" }
  for _, move in ipairs({ COAST[turn], BURN[turn] }) do
    local after = { table.unpack(move) }
    table.insert(after, "fire missile")
    SHOTS[move] = { after, word and { "fire missile", table.unpack(move) } }
    MOVES[#MOVES + 1] = move
  end
end
local IDLE, THRUST = COAST[0], BURN[0]

-- A plan has a leg for each stride, and keeps to its last. A leg is a move, or else all of COAST
-- or BURN, which means turning to the lead with the engine off or on.
local AIM, CHARGE = { COAST }, { BURN }
local MANOEUVRES = {}

-- Takes a leg and its count of strides, as many times as needed, and then the last leg.
local function addManoeuvre(...)
  local plan, parts = {}, { ... }
  for i = 1, #parts, 2 do
    for _ = 1, parts[i + 1] or 1 do
      plan[#plan + 1] = parts[i]
    end
  end
  MANOEUVRES[#MANOEUVRES + 1] = plan
end

local function addLeftAndRight(moves, ...)
  addManoeuvre(moves[-1], ...)
  addManoeuvre(moves[1], ...)
end

-- A search takes a few in a row, so neighbours are unlike.
addManoeuvre(THRUST)
addLeftAndRight(BURN, 1, BURN)
addLeftAndRight(COAST, 5, THRUST)
addManoeuvre(BURN, 2, COAST)
addLeftAndRight(BURN, 5, THRUST)
addLeftAndRight(COAST, 2, THRUST, 3, COAST)
addManoeuvre(IDLE)
addLeftAndRight(BURN, 2, BURN)
addLeftAndRight(COAST, 8, THRUST)
addManoeuvre(THRUST, 4, COAST)
addLeftAndRight(BURN, 3, THRUST, 2, COAST)

local me, foe -- the names of each ship's fields in gameInfo
local future -- the one simulation, which every rollout resets
local ship, enemy = {}, {} -- both ships as they are now
local course = {} -- where the enemy is expected at each look, and its `move` on the way there
local chosen = { plan = AIM, age = 0, frame = 0 } -- what the last search found, and when
local lastManoeuvre = 0 -- searches take the manoeuvres in turn
local missilesSeen = 0 -- any more than this bring the next search forward

local function fieldsOf(team)
  local fields = { score = team .. "Score" }
  for _, name in ipairs(FIELDS) do
    fields[name] = team .. "_" .. name
  end
  return fields
end

function setup(team)
  me, foe = fieldsOf(team), fieldsOf(team == "red" and "blue" or "red")
  for look = 1, LOOKS do
    course[look] = {}
  end
end

-- A ship's count of wings, or -1 if it is dead.
local function healthOf(state, fields)
  return state[fields.alive] and WINGS[state[fields.shape]] or -1
end

-- Copies a ship from gameInfo or a simulation into a table, and says whether it is flying.
-- `ax` and `ay` are the push that a shot at it should allow for.
local function readShip(into, state, fields)
  into.health = healthOf(state, fields)
  into.isFlying = into.health >= 0 and not state[fields.inHyperspace]
  if into.isFlying then
    into.x, into.y, into.rot = state[fields.x], state[fields.y], state[fields.rot]
    into.xv, into.yv, into.stock = state[fields.xv], state[fields.yv], state[fields.missileStock]
    into.turnRate = TURN_PER_WING * into.health
    local rot, thrust = math.rad(into.rot), DRIFT * into.health / 2
    into.ax, into.ay = thrust * math.sin(rot), -thrust * math.cos(rot)
  end
  return into.isFlying
end

-- Aiming

local function gravityAt(x, y)
  local dx, dy = SUN_X - x % WIDTH, SUN_Y - y % HEIGHT
  local square = dx * dx + dy * dy + 5 -- never 0
  local pull = GRAVITY / (square * sqrt(square))
  return dx * pull, dy * pull
end

-- The frames that a missile needs to meet a target at this relative position and velocity.
local function flightTime(dx, dy, xv, yv)
  local along, square = dx * xv + dy * yv, dx * dx + dy * dy
  local root = along * along + (MUZZLE_SPEED * MUZZLE_SPEED - xv * xv - yv * yv) * square
  local closing = root > 0 and sqrt(root) - along or 0
  return closing * NO_SHOT > square and square / closing or NO_SHOT
end

-- The field wraps. This is a target's offset by the way round that is shortest `frames` from now.
local function offset(dx, dy, xv, yv, frames)
  return dx - (dx + xv * frames + WIDTH / 2) // WIDTH * WIDTH,
    dy - (dy + yv * frames + HEIGHT / 2) // HEIGHT * HEIGHT
end

-- The rotation that leads the target, and the frames that the missile would fly.
local function lead(x, y, ownXv, ownYv, target)
  local xv, yv = target.xv - ownXv, target.yv - ownYv
  local dx, dy = offset(target.x - x, target.y - y, xv, yv, SOON)
  local time = flightTime(dx, dy, xv, yv)
  if time > LATER then
    local farX, farY = offset(dx, dy, xv, yv, LATER)
    local farTime = flightTime(farX, farY, xv, yv)
    if farTime <= time then
      dx, dy, time = farX, farY, farTime
    end
  end
  if time < LONGEST_LEAD then
    -- The two fall differently. Their pulls a third of the way along stand for the whole flight.
    local third, fall = time / 3, time * time / 2
    local mx, my = gravityAt(x + dx / 3 + target.xv * third, y + dy / 3 + target.yv * third)
    local tx, ty = gravityAt(target.x + target.xv * third, target.y + target.yv * third)
    dx, dy = dx + (tx + target.ax - mx) * fall, dy + (ty + target.ay - my) * fall
    time = flightTime(dx, dy, xv, yv)
  end
  local ahead = time < LONGEST_LEAD and time or LONGEST_LEAD
  return deg(atan(dx + xv * ahead, -dy - yv * ahead)), time
end

local function turnBetween(from, to)
  return (to - from + 180) % 360 - 180
end

-- Flying

-- The enemy is expected to coast, or if that would harm it, to make the first move that would not.
local function expectedMove()
  for _, move in ipairs(MOVES) do
    future:reset():step(IDLE, move, DODGE_LOOKS * STRIDE):step(IDLE, IDLE, TAIL)
    if healthOf(future, foe) >= enemy.health then
      return move
    end
  end
  return IDLE
end

-- Fills in `course`, once for all the rollouts of a search.
local function forecast()
  local move = enemy.isFlying and expectedMove() or IDLE
  future:reset()
  for look, point in ipairs(course) do
    point.move, point.isFlying = look <= DODGE_LOOKS and move or IDLE, false
    if enemy.isFlying then
      readShip(point, future:step(IDLE, point.move, STRIDE), foe)
    end
  end
end

local function legOf(plan, number)
  return plan[number] or plan[#plan]
end

-- What a leg does when the lead is `turn` degrees off: a move, its frames, and the move after it.
local function movesOf(leg, turn)
  if leg ~= COAST and leg ~= BURN then
    return leg, STRIDE, leg
  end
  local frames = (abs(turn) / ship.turnRate + 0.5) // 1
  return leg[turn > 0 and 1 or -1], frames < STRIDE and frames or STRIDE, leg[0]
end

-- What the race to shoot is worth at this look, and the turn to the lead.
local function duel(x, y, xv, yv, look)
  local target = course[look]
  local bearing, time = lead(x, y, xv, yv, target)
  local turn = turnBetween(future[me.rot], bearing)
  local deadliness = 1 / (1 + ((time / DEADLY_FLIGHT) ^ 2) ^ 2)
  local worth = 0
  if ship.stock > 0 then
    worth = deadliness / (1 + (turn / AIM_WIDTH) ^ 2) - AIM_COST * abs(turn) - FLIGHT_COST * time
  elseif enemy.stock > 0 then
    worth = RETREAT_WORTH * time
  end
  if enemy.stock > 0 then
    local turned = FOE_TURNING * target.turnRate * STRIDE * look
    local off = abs(turnBetween(target.rot, bearing + 180)) - turned
    worth = worth - CAUTION * deadliness / (off > 0 and 1 + (off / AIM_WIDTH) ^ 2 or 1)
  end
  return worth, turn
end

-- What the simulation is worth as it stands, and the turn to the lead.
local function judge(look)
  local x, y, xv, yv = future[me.x], future[me.y], future[me.xv], future[me.yv]
  local worth, turn = 0, 0
  if course[look].isFlying then
    worth, turn = duel(x, y, xv, yv, look)
  end
  local depth = 1 - sqrt((x - SUN_X) ^ 2 + (y - SUN_Y) ^ 2) / SUN_MARGIN
  if depth > 0 then
    worth = worth - SUN_COST * depth * depth
  end
  return worth + SPEED_WORTH * (xv * xv + yv * yv) / 100, turn
end

-- Rolls a plan out, less its first `age` legs. Gives its worth, and whether it comes to harm.
local function rollOut(plan, age, turn)
  local total, leg = 0, nil
  future:reset()
  for look = 1, LOOKS do
    leg = legOf(plan, age + look)
    local first, frames, second = movesOf(leg, turn)
    if frames > 0 then
      future:step(first, course[look].move, frames)
    end
    if frames < STRIDE then
      future:step(second, course[look].move, STRIDE - frames)
    end
    if healthOf(future, me) < ship.health then
      return total - HARM_COST * (2 - look / LOOKS), true
    end
    local worth
    worth, turn = judge(look)
    total = total + worth
  end
  local _, _, straightOn = movesOf(leg, 0)
  local isHarmed = healthOf(future:step(straightOn, IDLE, TAIL), me) < ship.health
  return isHarmed and total - LATE_HARM_COST or total, isHarmed
end

-- Chooses a plan. It tries the two plain ones, the one in hand and a few manoeuvres, or in danger
-- as many as it takes to find a safe one.
local function search(frame, turn, samples)
  local best, isInDanger = -math.huge, true
  local function consider(plan, age)
    local worth, isHarmed = rollOut(plan, age, turn)
    if worth > best then
      best, isInDanger, chosen.plan, chosen.age = worth, isHarmed, plan, age
    end
  end

  forecast()
  local plan, age = chosen.plan, chosen.age + (frame - chosen.frame + STRIDE // 2) // STRIDE
  consider(AIM, 0)
  if enemy.health >= 0 then
    consider(CHARGE, 0)
  end
  if plan ~= AIM and plan ~= CHARGE then
    consider(plan, age)
  end
  for tried = 1, #MANOEUVRES do
    if tried > samples and not isInDanger then
      break
    end
    lastManoeuvre = lastManoeuvre % #MANOEUVRES + 1
    consider(MANOEUVRES[lastManoeuvre], 0)
  end
  chosen.frame = frame
end

local function isSafe(move, frames)
  return healthOf(future:reset():step(move, IDLE, frames), me) >= ship.health
end

-- Gives this frame's move, or nothing if it is time to jump. A jump is fatal one time in four, so
-- it waits for the last frame in which it can help.
local function steer(gameInfo, turn)
  local frame = gameInfo.frame
  local isContest = enemy.isFlying and gameInfo[me.score] - gameInfo[foe.score] < SAFE_LEAD
  local isDue = frame - chosen.frame >= (isContest and STRIDE or EASY_STRIDES * STRIDE)
  if isDue or gameInfo.numMissiles > missilesSeen then
    search(frame, turn, isContest and SAMPLES or 0)
  end
  local leg = legOf(chosen.plan, chosen.age + (frame - chosen.frame) // STRIDE + 1)
  local first, frames, second = movesOf(leg, turn)
  local planned = frames > 0 and first or second
  if isSafe(planned, 2) then
    return planned
  end
  for _, move in ipairs(MOVES) do
    if isSafe(move, 3) then
      return move
    end
  end
end

-- Shooting

-- Whether the enemy is unharmed if it sees our move a frame late, and then keeps to `theirs`.
local function escapes(ours, theirs, frames)
  future:reset():step(ours, IDLE):step(IDLE, theirs, frames)
  return healthOf(future, foe) >= enemy.health
end

-- The move's better shot, if that closes at least this share of the enemy's ways out.
local function bestShot(move, frames, share)
  local ways = {}
  for _, theirs in ipairs(MOVES) do
    ways[#ways + 1] = escapes(move, theirs, frames) and theirs or nil
  end
  local best, mostOpen = nil, #ways * (1 - share)
  for _, shot in ipairs(SHOTS[move]) do
    local open = 0
    for _, theirs in ipairs(ways) do
      open = open + (open <= mostOpen and escapes(shot, theirs, frames) and 1 or 0)
    end
    if open <= mostOpen and open < #ways then
      best, mostOpen = shot, open - 1
    end
  end
  return best
end

local function isLoaded()
  return future:reset():step(SHOTS[IDLE][1], IDLE)[me.missileStock] < ship.stock
end

-- Gives the move with a missile, if one is well spent. There are no refills, so the fewer are left,
-- the nearer a chancy shot must be. A ship with no wings has no better chance to wait for.
local function shoot(move, turn, time)
  local isPointBlank = time < LAST_SHOT
  if time < LONGEST_SHOT and (abs(turn) < CONE or isPointBlank) and isLoaded() then
    local reach = LAST_SHOT + (LONGEST_SHOT - LAST_SHOT) * ship.stock / FULL_STOCK
    local mayGamble = time < reach or ship.health == 0
    return bestShot(move, math.ceil(time) + 4, mayGamble and GOOD_ODDS or 1)
  end
end

function getActions(gameInfo)
  future = future or simulate()
  if not readShip(ship, gameInfo, me) then
    return
  end
  local turn, time = 0, NO_SHOT
  if readShip(enemy, gameInfo, foe) then
    local bearing
    bearing, time = lead(ship.x, ship.y, ship.xv, ship.yv, enemy)
    turn = turnBetween(ship.rot, bearing)
  end

  local move = ship.health == 0 and IDLE or steer(gameInfo, turn)
  if not move then
    return "hyperspace"
  end
  local shot = shoot(move, turn, time)
  missilesSeen = gameInfo.numMissiles + (shot and 1 or 0)
  return shot or move
end
