-- Walks to the nearest dot, whatever is in the way.

local function choose(gameInfo)
  local pacman = gameInfo.pacman
  for _, tile in ipairs(neighbours(pacman.x, pacman.y)) do
    if tileAt(tile.x, tile.y):find("[.o]") then
      return tile.dir
    end
  end
  -- Every walk is measured from the same tile, so the maze is searched only once.
  local best, fewest = nil, math.huge
  for row, text in ipairs(gameInfo.maze) do
    for column in text:gmatch("()[.o]") do
      local steps, dir = walkingDistance(pacman.x, pacman.y, column - 1, row - 1)
      if steps < fewest then
        best, fewest = dir, steps
      end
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
