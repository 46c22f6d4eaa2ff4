-- Keeps out of corners like Coward, but knows that ghosts do not turn back. He leaves each
-- energizer until ghosts are close, and then heads off the ones that he has frightened.

local LOOK_AHEAD = 10
local AMBUSH_STEPS = 2
local FRAMES_A_TICK = 15
local BEHIND = { up = "down", down = "up", left = "right", right = "left" }

local known = {} -- the answers of waysOn, as the walls never change
local dot -- the one he is making for

local function key(tile)
  return tile.y * 256 + tile.x
end

-- The steps that can follow one, for a walker who does not turn back. A step is {x, y, dir},
-- and keeps its key and its ways on once they are worked out.
local function waysOn(step)
  local name = key(step) .. step.dir
  if not known[name] then
    known[name] = {}
    for _, tile in ipairs(neighbours(step.x, step.y)) do
      if tile.dir ~= BEHIND[step.dir] then
        tile.key = key(tile)
        table.insert(known[name], tile)
      end
    end
  end
  step.ways = known[name]
  return step.ways
end

-- Notes in `danger` the first tick at which a ghost, harmless until `wakes`, could be on each tile.
local function spread(danger, step, tick, wakes)
  local at = step.key or key(step)
  if tick >= wakes and tick < (danger[at] or math.huge) then
    danger[at] = tick
  end
  if tick < LOOK_AHEAD then
    for _, onward in ipairs(step.ways or waysOn(step)) do
      spread(danger, onward, tick + 1, wakes)
    end
  end
end

-- How many steps he can run, this one included, before a ghost could be there too.
-- An energizer is as good as a way out.
local function room(danger, step, tick)
  if (danger[step.key or key(step)] or math.huge) <= tick then
    return tick - 1
  elseif tick == LOOK_AHEAD or tileAt(step.x, step.y) == "o" then
    return LOOK_AHEAD
  end
  local most = tick
  for _, onward in ipairs(step.ways or waysOn(step)) do
    if most < LOOK_AHEAD then
      most = math.max(most, room(danger, onward, tick + 1))
    end
  end
  return most
end

-- Follows a frightened ghost's flight to the first tile that he can get to no later than it.
local function headOff(pacman, step, ticks)
  for tick = 1, ticks do
    local best, furthest = nil, -1
    for _, onward in ipairs(step.ways or waysOn(step)) do
      local distance = (onward.x - pacman.x) ^ 2 + (onward.y - pacman.y) ^ 2
      if distance > furthest then
        best, furthest = onward, distance
      end
    end
    if not best then
      return nil
    elseif (walkingDistance(pacman.x, pacman.y, best.x, best.y) or math.huge) <= tick then
      return best, tick
    end
    step = best
  end
end

local function nearestDot(gameInfo)
  local pacman = gameInfo.pacman
  for _, tile in ipairs(neighbours(pacman.x, pacman.y)) do
    if tileAt(tile.x, tile.y) == "." then
      return tile
    end
  end
  local best, fewest = nil, math.huge
  for row, text in ipairs(gameInfo.maze) do
    for column in text:gmatch("()[.o]") do
      local steps = walkingDistance(pacman.x, pacman.y, column - 1, row - 1)
      if steps < fewest then
        best, fewest = { x = column - 1, y = row - 1 }, steps
      end
    end
  end
  return best
end

-- The step with the most room; among those, the one that leads to his prey, or else to a dot.
local function choose(gameInfo)
  local pacman = gameInfo.pacman
  local fright = gameInfo.frightenedTicks // (gameInfo.motion == "pixel" and FRAMES_A_TICK or 1)
  if not dot or tileAt(dot.x, dot.y) == "_" then
    dot = nearestDot(gameInfo)
  end
  local goal, soonest, danger = dot, fright, {}
  for _, ghost in ipairs(gameInfo.ghosts) do
    if ghost.mode == "frightened" then
      spread(danger, ghost, 0, fright - 1)
      local tile, tick = headOff(pacman, ghost, soonest - 1)
      if tile then
        goal, soonest = tile, tick
      end
    elseif ghost.mode == "scatter" or ghost.mode == "chase" then
      spread(danger, ghost, 0, 0)
    end
  end
  local isAmbush = (danger[key(pacman)] or math.huge) <= AMBUSH_STEPS
  local best, bestValue = nil, -math.huge
  for _, tile in ipairs(neighbours(pacman.x, pacman.y)) do
    local value = 1000 * room(danger, tile, 1) - walkingDistance(goal.x, goal.y, tile.x, tile.y)
    if tileAt(tile.x, tile.y) == "o" then
      value = value + (isAmbush and 500 or -500)
    end
    if value > bestValue then
      best, bestValue = tile.dir, value
    end
  end
  return best
end

function setup()
  return {}
end

-- With pixel motion he is asked many times on each tile, and thinks only the first time.
function getActions(gameInfo, last)
  local pacman = gameInfo.pacman
  if pacman.x ~= last.x or pacman.y ~= last.y then
    last.x, last.y, last.dir = pacman.x, pacman.y, choose(gameInfo)
  end
  return { last.dir }
end
