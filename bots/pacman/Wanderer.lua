-- Walks at random, and turns back only in a dead end. It sees neither dots nor ghosts.

local BEHIND = { up = "down", down = "up", left = "right", right = "left" }

local function choose(gameInfo)
  local pacman = gameInfo.pacman
  local ways = {}
  for _, tile in ipairs(neighbours(pacman.x, pacman.y)) do
    if tile.dir ~= BEHIND[pacman.dir] then
      ways[#ways + 1] = tile.dir
    end
  end
  return #ways > 0 and ways[math.random(#ways)] or BEHIND[pacman.dir]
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
