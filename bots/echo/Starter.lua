-- An Écho Labyrinthe bot to start from: it keeps a wall on its right, and steps only on cells that it
-- has seen to be safe. It pays no heed to enemies, so that is the first thing to add.
-- Try it:  koth match echo Starter.lua --html run.html

-- Clockwise, so the way after each is a right turn.
local WAYS = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }

-- What stands in a column and row, both from 1: "?" unseen, "#" wall, "." floor, "x" trap or "E" exit.
---@param gameInfo echo.GameInfo
local function cellAt(gameInfo, column, row)
  return gameInfo.cells[row]:sub(column, column)
end

-- Called once. What it returns is handed to every getActions call.
function setup()
  return {}
end

-- Called 30 times a second. Return a list of "up", "down", "left", "right" and "ping".
-- What you print goes to your log.
---@param gameInfo echo.GameInfo
---@return echo.Actions
function getActions(gameInfo, bot)
  if bot.level ~= gameInfo.level then -- a new maze
    bot.level, bot.column, bot.row, bot.way = gameInfo.level, 2, 2, 1
  end

  -- Walk to the centre of the chosen cell. A step is a little over 3 pixels.
  local x, y = (bot.column - 0.5) * gameInfo.cellSize, (bot.row - 0.5) * gameInfo.cellSize
  drawCircle(x, y, 4, "lime")
  if math.abs(x - gameInfo.x) > 2 then
    return { x > gameInfo.x and "right" or "left" }
  elseif math.abs(y - gameInfo.y) > 2 then
    return { y > gameInfo.y and "down" or "up" }
  end

  -- Then choose the next: to the right, or else ahead, to the left or back.
  for turn = 1, -2, -1 do
    local way = (bot.way + turn - 1) % 4 + 1
    local column, row = bot.column + WAYS[way][1], bot.row + WAYS[way][2]
    local cell = cellAt(gameInfo, column, row)
    if cell == "?" then
      return { "ping" } -- it does nothing until there is enough energy
    elseif cell == "." or cell == "E" then
      bot.column, bot.row, bot.way = column, row, way
      return {}
    end
  end
end
