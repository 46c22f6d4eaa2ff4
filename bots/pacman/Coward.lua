-- Walks to the nearest dot, but takes no step that lets the ghosts corner him.

local LOOK_AHEAD = 5
local BEHIND = { up = "down", down = "up", left = "right", right = "left" }

local dot -- the one he is making for

-- The ghosts that could catch him within the look-ahead.
local function findThreats(gameInfo)
  local pacman, threats = gameInfo.pacman, {}
  for _, ghost in ipairs(gameInfo.ghosts) do
    if ghost.mode == "scatter" or ghost.mode == "chase" then
      if walkingDistance(pacman.x, pacman.y, ghost.x, ghost.y, "ghost") <= 2 * LOOK_AHEAD then
        threats[#threats + 1] = ghost
      end
    end
  end
  return threats
end

-- How many steps he can run, this one to `tile` included, before a ghost could be there too.
-- An energizer is as good as a way out.
local function room(threats, tile, step)
  for _, ghost in ipairs(threats) do
    if walkingDistance(ghost.x, ghost.y, tile.x, tile.y, "ghost") <= step then
      return step - 1
    end
  end
  if step == LOOK_AHEAD or #threats == 0 or tileAt(tile.x, tile.y) == "o" then
    return LOOK_AHEAD
  end
  local most = step
  for _, onward in ipairs(neighbours(tile.x, tile.y)) do
    if most < LOOK_AHEAD and onward.dir ~= BEHIND[tile.dir] then
      most = math.max(most, room(threats, onward, step + 1))
    end
  end
  return most
end

local function nearestDot(gameInfo)
  local pacman = gameInfo.pacman
  for _, tile in ipairs(neighbours(pacman.x, pacman.y)) do
    if tileAt(tile.x, tile.y):find("[.o]") then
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

-- The step with the most room; among those, the one that leads to the dot.
local function choose(gameInfo)
  local pacman, threats = gameInfo.pacman, findThreats(gameInfo)
  if not dot or tileAt(dot.x, dot.y) == "_" then
    dot = nearestDot(gameInfo)
  end
  local best, bestValue = nil, -math.huge
  for _, tile in ipairs(neighbours(pacman.x, pacman.y)) do
    local value = 1000 * room(threats, tile, 1) - walkingDistance(dot.x, dot.y, tile.x, tile.y)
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
