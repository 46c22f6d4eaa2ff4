-- Remembers the maze, and takes the shortest way that might lead to the exit. It counts as walls
-- the cells in which it has lately seen an enemy, but does not run from one.

local SHUN_STEPS = 450

local level, size, known, shunned, target

local function cellOf(g, thing)
  return math.floor(thing.y / g.cellSize) * size + math.floor(thing.x / g.cellSize)
end

local function isOpen(g, cell)
  local column, row = cell % size, cell // size
  local isWall = column % (size - 1) == 0 or row % (size - 1) == 0 or column % 2 + row % 2 == 0
  return not isWall and known[cell] ~= "#" and known[cell] ~= "x" and (shunned[cell] or 0) <= g.step
end

-- Searches outwards from the exit, so the cell that finds this one is the next on the way.
local function nextCell(g, here)
  local queue, isQueued = { size * size - size - 2 }, {}
  for _, cell in ipairs(queue) do
    for _, beside in ipairs({ cell - 1, cell + 1, cell - size, cell + size }) do
      if beside == here then
        return cell
      elseif not isQueued[beside] and isOpen(g, beside) then
        isQueued[beside] = true
        queue[#queue + 1] = beside
      end
    end
  end
end

function getActions(g)
  if level ~= g.level then
    level, size, known, shunned, target = g.level, g.size, {}, {}, g.size + 1
  end
  for _, enemy in ipairs(g.enemies) do
    shunned[cellOf(g, enemy)] = g.step + SHUN_STEPS
  end

  local dx = (target % size + 0.5) * g.cellSize - g.x
  local dy = (target // size + 0.5) * g.cellSize - g.y
  if math.abs(dx) > 2 or math.abs(dy) > 2 then
    return math.abs(dx) > 2 and (dx > 0 and "right" or "left") or (dy > 0 and "down" or "up")
  elseif g.step % 3 > 0 then
    return -- it thinks ten times a second
  end

  for row, text in ipairs(g.cells) do
    for column, cell in text:gmatch("()([^?])") do
      known[(row - 1) * size + column - 1] = cell
    end
  end
  local cell = nextCell(g, target)
  if not cell or g.cells[cell // size + 1]:sub(cell % size + 1, cell % size + 1) == "?" then
    return "ping"
  end
  target = cell
end
