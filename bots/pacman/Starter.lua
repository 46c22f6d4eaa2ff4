-- A Pac-Man bot to start from: it eats what is next to it, and does not step up to a ghost.
-- Try it:  koth match pacman Starter.lua

local BEHIND = { up = "down", down = "up", left = "right", right = "left" }

-- Called once. What it returns is handed to every getActions call.
function setup()
  return {}
end

-- True if a ghost that can catch Pac-Man is within two steps of a tile.
---@param gameInfo pacman.GameInfo
---@param tile pacman.Step
local function isDangerous(gameInfo, tile)
  for _, ghost in ipairs(gameInfo.ghosts) do
    if ghost.mode == "scatter" or ghost.mode == "chase" then
      if walkingDistance(tile.x, tile.y, ghost.x, ghost.y, "ghost") <= 2 then
        return true
      end
    end
  end
  return false
end

-- Called every tick. Return "up", "left", "down" or "right". Whatever you print goes to your log.
---@param gameInfo pacman.GameInfo
---@return pacman.Actions
function getActions(gameInfo)
  local pacman = gameInfo.pacman
  local best, bestValue = nil, -math.huge
  for _, tile in ipairs(neighbours(pacman.x, pacman.y)) do
    local value = math.random() -- breaks ties, so that he does not run in circles
    local content = tileAt(tile.x, tile.y)
    if content == "." or content == "o" then
      value = value + 2
    end
    if tile.dir == BEHIND[pacman.dir] then
      value = value - 1
    end
    if isDangerous(gameInfo, tile) then
      value = value - 10
    end
    if value > bestValue then
      best, bestValue = tile.dir, value
    end
  end
  return { best }
end
