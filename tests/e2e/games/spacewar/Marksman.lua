-- A sparring partner that works by geometry alone: it leads its shots, sidesteps whatever will
-- pass close, keeps clear of the sun, and jumps when it is about to be hit.

local MUZZLE_SPEED = 10
local RANGE_FRAMES = 32
local DODGE_FRAMES, DODGE_DISTANCE = 30, 26
local JUMP_FRAMES, JUMP_DISTANCE = 2.5, 11

function setup(team)
  return { me = team, enemy = team == "red" and "blue" or "red" }
end

local function shipOf(gameInfo, team)
  local ship = {}
  for _, name in ipairs({ "x", "y", "xv", "yv", "rot", "alive", "inHyperspace" }) do
    ship[name] = gameInfo[team .. "_" .. name]
  end
  return ship
end

-- A body's position and velocity as seen from the ship, the short way round the field.
local function relative(ship, body)
  local dx, dy = (body.x - ship.x + 400) % 800 - 400, (body.y - ship.y + 300) % 600 - 300
  return dx, dy, body.xv - ship.xv, body.yv - ship.yv
end

-- When a body passes closest, how close, and where it then is.
local function closestApproach(ship, body)
  local dx, dy, xv, yv = relative(ship, body)
  local time = math.max(0, -(dx * xv + dy * yv) / (xv * xv + yv * yv + 1e-9))
  dx, dy = dx + xv * time, dy + yv * time
  return time, math.sqrt(dx * dx + dy * dy), dx, dy
end

local function turnNeeded(ship, dx, dy)
  return (math.deg(math.atan(dx, -dy)) - ship.rot + 180) % 360 - 180
end

local function fly(turn, isBurning, isFiring)
  local actions = {}
  if math.abs(turn) > 2.5 then
    actions[#actions + 1] = turn > 0 and "turn right" or "turn left"
  end
  if isBurning then
    actions[#actions + 1] = "fire engine"
  end
  if isFiring then
    actions[#actions + 1] = "fire missile"
  end
  return actions
end

-- The turn towards where a missile would meet the enemy, and the frames that it would take.
local function lead(ship, enemy)
  local dx, dy, xv, yv = relative(ship, enemy)
  local x, y, time = dx, dy, 0
  for _ = 1, 5 do
    time = math.min(60, math.sqrt(x * x + y * y) / MUZZLE_SPEED)
    x, y = dx + xv * time, dy + yv * time
  end
  return turnNeeded(ship, x, y), time
end

-- The missile that will soonest pass close: when, how close, and the turn that sidesteps it.
local function firstThreat(ship, missiles)
  local soonest, miss, turn = DODGE_FRAMES, nil, nil
  for _, missile in ipairs(missiles) do
    local time, distance, dx, dy = closestApproach(ship, missile)
    if time > 0 and time < soonest and distance < DODGE_DISTANCE then
      soonest, miss, turn = time, distance, turnNeeded(ship, -dx, -dy)
      if distance < 8 and math.abs(turn) > 90 then
        turn = turnNeeded(ship, dx, dy) -- dead centre, so the nearer side will do
      end
    end
  end
  return soonest, miss, turn
end

-- The turn that widens the orbit, if the ship is falling towards the sun; and its distance.
local function sunEscape(ship)
  local x, y = ship.x - 400, ship.y - 300
  local distance = math.sqrt(x * x + y * y)
  local momentum = x * ship.yv - y * ship.xv
  local isFalling = x * ship.xv + y * ship.yv < 0
  if isFalling and distance < 280 and math.abs(momentum) < 900 then
    local side = momentum < 0 and -1 or 1
    return turnNeeded(ship, -y * side + x / 3, x * side + y / 3), distance
  end
  return nil, distance
end

function getActions(gameInfo, teams)
  local ship, enemy = shipOf(gameInfo, teams.me), shipOf(gameInfo, teams.enemy)
  local time, miss, dodge = firstThreat(ship, gameInfo.missiles)
  local climb, sunDistance = sunEscape(ship)
  if (miss and time < JUMP_FRAMES and miss < JUMP_DISTANCE) or (climb and sunDistance < 40) then
    return { "hyperspace" }
  end

  local aim, flight = lead(ship, enemy)
  local isTarget = enemy.alive and not enemy.inHyperspace
  local isFiring = isTarget and flight < RANGE_FRAMES and math.abs(aim) < 5
  local evade = dodge or climb
  if evade then
    return fly(evade, math.abs(evade) < 60, isFiring)
  end
  local isSlow = ship.xv ^ 2 + ship.yv ^ 2 < 25
  return fly(aim, isTarget and isSlow and flight > 20 and math.abs(aim) < 20, isFiring)
end
