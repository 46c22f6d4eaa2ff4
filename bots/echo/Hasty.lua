-- Explores depth first, always trying first the cell that is nearest to the exit as the crow flies.
-- It turns back from a trap, or from a patrol in the corridor ahead, and walks into anything else.

local MOVES = { { "right", 1, 0 }, { "down", 0, 1 }, { "left", -1, 0 }, { "up", 0, -1 } }

local function holdsPatrol(g, x, y)
  for _, enemy in ipairs(g.enemies) do
    local across, down = enemy.x / g.cellSize + 0.5 - x, enemy.y / g.cellSize + 0.5 - y
    if enemy.kind == "patrol" and math.abs(across) + math.abs(down) < 2 then
      return true
    end
  end
end

-- The best cell beside this one that it has not been to, or "?" if it cannot tell.
local function explore(g, bot, from)
  local best
  for _, move in ipairs(MOVES) do
    local x, y = from.x + move[2], from.y + move[3]
    local cell = g.cells[y]:sub(x, x)
    if cell == "?" and not bot.been[y * 100 + x] then
      return "?"
    elseif cell:find("[.E]") and not bot.been[y * 100 + x] and not holdsPatrol(g, x, y) then
      local crow = (g.size - x) ^ 2 + (g.size - y) ^ 2
      best = best and best.crow <= crow and best or { x = x, y = y, crow = crow }
    end
  end
  return best
end

function getActions(g, bot)
  if bot.level ~= g.level or #bot.trail == 0 then
    local x, y = math.ceil(g.x / g.cellSize), math.ceil(g.y / g.cellSize)
    bot.level, bot.trail, bot.been = g.level, { { x = x, y = y } }, {}
  end
  local goal = bot.trail[#bot.trail]
  local across, down = (goal.x - 0.5) * g.cellSize - g.x, (goal.y - 0.5) * g.cellSize - g.y
  for _, move in ipairs(MOVES) do
    if move[2] * across + move[3] * down > 2 then
      return move[1]
    end
  end

  bot.been[goal.y * 100 + goal.x] = true
  local found = explore(g, bot, goal)
  if found == "?" then
    return "ping"
  elseif found then
    table.insert(bot.trail, found)
  else
    table.remove(bot.trail)
  end
end
