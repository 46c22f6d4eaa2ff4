-- An Écho Labyrinthe bot to start from: it pings to find the walls, and picks a way at random at
-- each fork. Teach it to keep off traps, then to remember where it has been, then to avoid enemies.
-- Try it:  koth match echo Starter.lua --html run.html

local WAYS = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }

-- What is in a column and row, both from 1: "?" unseen, "#" wall, "." floor, "x" trap or "E" exit.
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
    bot.level, bot.column, bot.row, bot.way = gameInfo.level, 2, 2, WAYS[1]
  end

  -- Walk to the centre of the chosen cell. A step is a little over 3 pixels.
  local x, y = (bot.column - 0.5) * gameInfo.cellSize, (bot.row - 0.5) * gameInfo.cellSize
  drawCircle(x, y, 4, "lime")
  if math.abs(x - gameInfo.x) > 2 then
    return { x > gameInfo.x and "right" or "left" }
  elseif math.abs(y - gameInfo.y) > 2 then
    return { y > gameInfo.y and "down" or "up" }
  end

  -- Then choose the next. It turns back only in a dead end.
  local choices = {}
  for _, way in ipairs(WAYS) do
    local cell = cellAt(gameInfo, bot.column + way[1], bot.row + way[2])
    local isBack = way[1] == -bot.way[1] and way[2] == -bot.way[2]
    if cell == "?" then
      return { "ping" } -- it does nothing until there is enough energy
    elseif cell ~= "#" and not isBack then
      table.insert(choices, way)
    end
  end
  bot.way = #choices > 0 and choices[math.random(#choices)] or { -bot.way[1], -bot.way[2] }
  bot.column, bot.row = bot.column + bot.way[1], bot.row + bot.way[2]
  return {}
end
