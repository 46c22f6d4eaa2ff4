-- A sparring partner that charges. It burns straight at the enemy, holds its fire until it is
-- close, and swerves only when it must. With nothing left to fire, it keeps coming.

local CLOSING = 18 -- pixels a frame
local BURST = 10 -- frames of flight at which it opens fire
local HORIZON = 19 -- frames that it looks ahead
local SUN_MARGIN = 36

local LEFT, RIGHT, BURN, FIRE = "turn left", "turn right", "fire engine", "fire missile"
local COAST, THRUST = {}, { BURN }
local SWERVES = { { THRUST, 6 }, { THRUST, 14 }, { COAST, 1 } }
for _, frames in ipairs({ 5, 10, 18 }) do
  for _, move in ipairs({ { LEFT, BURN }, { RIGHT, BURN }, { LEFT }, { RIGHT } }) do
    SWERVES[#SWERVES + 1] = { move, frames }
  end
end

local me, foe, sim = {}, {}, nil

function setup(team)
  for name in ("x y xv yv rot shape alive missileStock inHyperspace"):gmatch("%S+") do
    me[name], foe[name] = team .. "_" .. name, (team == "red" and "blue_" or "red_") .. name
  end
end

-- Follows both ships as they coast, until a missile of this speed could have met the enemy.
-- Gives the turn towards that place and the frames, or the turn to the nearest place in reach.
local function intercept(gameInfo, speed)
  local least, x, y, when = math.huge, 0, 0, 0
  sim:reset()
  for time = 2, 40, 2 do
    sim:step(COAST, COAST, 2)
    if not sim[foe.alive] or not sim[me.alive] then
      break
    end
    local dx = (sim[foe.x] - sim[me.x] + 400) % 800 - 400
    local dy = (sim[foe.y] - sim[me.y] + 300) % 600 - 300
    local short = math.sqrt(dx * dx + dy * dy) - speed * (time + 1)
    if short < 0 then
      local back = least < 100 and short / (short - least) or 0
      x, y, when = dx + (x - dx) * back, dy + (y - dy) * back, time - 2 * back
      least = 0
      break
    elseif short < least then
      least, x, y, when = short, dx, dy, time
    end
  end
  local turn = (math.deg(math.atan(x, -y)) - gameInfo[me.rot] + 180) % 360 - 180
  return turn, least == 0 and when or math.huge
end

local function closingSpeed(gameInfo)
  local dx = (gameInfo[foe.x] - gameInfo[me.x] + 400) % 800 - 400
  local dy = (gameInfo[foe.y] - gameInfo[me.y] + 300) % 600 - 300
  local xv, yv = gameInfo[me.xv] - gameInfo[foe.xv], gameInfo[me.yv] - gameInfo[foe.yv]
  return (dx * xv + dy * yv) / math.sqrt(dx * dx + dy * dy + 1)
end

local function isHurt(gameInfo, ship)
  return not sim[ship.alive] or sim[ship.shape] ~= gameInfo[ship.shape]
end

-- For how many frames all goes well, with `first` for so many frames and then `second`.
local function safeFor(gameInfo, first, frames, second)
  sim:reset():step(first, COAST, frames)
  for time = frames, 2 * HORIZON, 4 do
    if time <= HORIZON + 4 and isHurt(gameInfo, me) then
      return time - frames
    elseif (sim[me.x] - 400) ^ 2 + (sim[me.y] - 300) ^ 2 < SUN_MARGIN ^ 2 then
      return time + HORIZON
    end
    sim:step(second, COAST, 4)
  end
  return math.huge
end

local function swerve(gameInfo, move)
  local longest = -1
  for _, plan in ipairs(SWERVES) do
    local frames = safeFor(gameInfo, plan[1], plan[2], plan[1] == COAST and COAST or THRUST)
    if frames == math.huge then
      return plan[1]
    elseif frames > longest then
      longest, move = frames, plan[1]
    end
  end
  return move
end

-- Against how many of a coasting and a burning enemy this move leads to a hit.
local function hits(gameInfo, move, time)
  local count = 0
  for _, theirs in ipairs({ COAST, THRUST }) do
    sim:reset():step(move, theirs):step(COAST, theirs, math.ceil(time) + 3)
    count = count + (isHurt(gameInfo, foe) and 1 or 0)
  end
  return count
end

function getActions(gameInfo)
  sim = sim or simulate()
  if not gameInfo[me.alive] or gameInfo[me.inHyperspace] then
    return
  end
  local isArmed = gameInfo[me.missileStock] > 0
  local move, turn, time = {}, 0, math.huge
  if gameInfo[foe.alive] and not gameInfo[foe.inHyperspace] then
    turn, time = intercept(gameInfo, isArmed and 10 or 4)
    move[1] = turn > 2.5 and RIGHT or turn < -2.5 and LEFT or nil
    if math.abs(turn) < 30 and closingSpeed(gameInfo) < CLOSING then
      move[#move + 1] = BURN
    end
  end
  local frames = math.max(1, math.min(8, math.abs(turn) // 5))
  if safeFor(gameInfo, move, frames, move[#move] == BURN and THRUST or COAST) < math.huge then
    move = swerve(gameInfo, move)
  end

  sim:reset():step(move, COAST, 2)
  if isHurt(gameInfo, me) and gameInfo[me.shape] ~= "nose only" then
    return "hyperspace"
  elseif isArmed and time < BURST and math.abs(turn) < 20 then
    local shot = { FIRE, table.unpack(move) }
    return hits(gameInfo, shot, time) > hits(gameInfo, move, time) and shot or move
  end
  return move
end
