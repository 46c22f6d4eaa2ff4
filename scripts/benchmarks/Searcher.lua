-- A search bot in plain Lua: alpha-beta at connect-four, on a board of its own.
-- It does the same work on every frame, so that stock Lua can be given that work too.

local COLUMNS, ROWS, DEPTH = 7, 6, 6
local WIDTH = ROWS + 2 -- with a border, so that a line stops at the edge
local WAYS = { 1, WIDTH - 1, WIDTH, WIDTH + 1 }
local WON = 1000

local board, heights = {}, {}
for cell = 1, (COLUMNS + 2) * WIDTH do
  board[cell] = 0
end
for column = 1, COLUMNS do
  heights[column] = 0
end

-- The worth of the lines through a cell, to the side that has just played there.
local function worthOf(cell, side)
  local worth = 0
  for i = 1, #WAYS do
    local way, length = WAYS[i], 1
    local at = cell + way
    while board[at] == side do
      length, at = length + 1, at + way
    end
    at = cell - way
    while board[at] == side do
      length, at = length + 1, at - way
    end
    if length >= 4 then
      return WON
    end
    worth = worth + length * length
  end
  return worth
end

local function search(side, depth, alpha, beta)
  local best, bestColumn = -math.huge, 1
  for column = 1, COLUMNS do
    local height = heights[column] + 1
    if height <= ROWS then
      local cell = column * WIDTH + height + 1
      board[cell], heights[column] = side, height
      local worth = worthOf(cell, side)
      if worth < WON and depth > 1 then
        worth = worth - search(-side, depth - 1, worth - beta, worth - alpha)
      end
      board[cell], heights[column] = 0, height - 1
      if worth > best then
        best, bestColumn = worth, column
        alpha = math.max(alpha, worth)
        if alpha >= beta then
          break
        end
      end
    end
  end
  return best, bestColumn
end

function getActions()
  local _, column = search(1, DEPTH, -math.huge, math.huge)
  return { column % 2 == 0 and "turn left" or "turn right" }
end
