local COLUMNS, ROWS = 7, 6

local game = {
  title = "Connect Four",
  summary = "Drop discs into seven columns, and be the first to line up four.",
  seats = 2,
  order = "rating",
  size = { 7.6, 7.6 },
  step_seconds = 0.6,
  keys = { ["1"] = 1, ["2"] = 2, ["3"] = 3, ["4"] = 4, ["5"] = 5, ["6"] = 6, ["7"] = 7 },
  rules = [[
Two seats take turns to drop a disc into one of seven columns, each six high. Four in a row wins:
across, upright or slanting. A full board is a draw. A win scores 1, and a draw a half.

Your action is a column, from 1 to 7. With no legal action you lose.

| `gameInfo` | |
|---|---|
| `board` | seven columns, each a list of the seats whose discs are in it, from the bottom up |
| `next` | the seat that moves |
| `winner` | a seat, or 0 for a draw. It is nil until the end |
| `seat`, `moves` | yours, and the columns that have room |

`simulate()` lets you look ahead.
]],
}

local DIRECTIONS = { 1, 0, 0, 1, 1, 1, 1, -1 }

-- How many of the seat's discs follow this one, in that direction.
local function run(board, x, y, dx, dy)
  local seat, count = board[x][y], 0
  local column = board[x + dx]
  while column and column[y + dy * (count + 1)] == seat do
    count = count + 1
    column = board[x + dx * (count + 1)]
  end
  return count
end

-- The ends of a line of four or more through this disc.
local function find_line(board, x, y)
  for i = 1, #DIRECTIONS, 2 do
    local dx, dy = DIRECTIONS[i], DIRECTIONS[i + 1]
    local back, on = run(board, x, y, -dx, -dy), run(board, x, y, dx, dy)
    if back + on >= 3 then return { x - back * dx, y - back * dy, x + on * dx, y + on * dy } end
  end
end

function game.start()
  return { board = { {}, {}, {}, {}, {}, {}, {} }, next = 1, discs = 0 }
end

local ALONE = { { 1 }, { 2 } }

function game.turn(s)
  if not s.winner then return ALONE[s.next] end
end

function game.view(s, seat)
  return { board = s.board, next = s.next, winner = s.winner, last = not seat and s.last or nil }
end

function game.moves(view)
  local moves = {}
  for x = 1, COLUMNS do
    if #view.board[x] < ROWS then moves[#moves + 1] = x end
  end
  return moves
end

function game.step(s, actions)
  local seat = s.next
  local x = actions[seat]
  s.next, s.last = 3 - seat, x
  if not x then
    s.winner = s.next
    return
  end
  local column = s.board[x]
  column[#column + 1], s.discs = seat, s.discs + 1
  if find_line(s.board, x, #column) then
    s.winner = seat
  elseif s.discs == COLUMNS * ROWS then
    s.winner = 0
  end
end

function game.score(s, seat)
  return s.winner == seat and 1 or s.winner == 0 and 0.5 or 0
end

function game.imagine(view)
  local discs = 0
  for _, column in ipairs(view.board) do discs = discs + #column end
  return { board = view.board, next = view.next, discs = discs }
end

function game.draw(view, g)
  local function place(x, y) return x - 0.2, 7.8 - y end
  local seat = view.winner or view.next
  local words = "A draw"
  if seat > 0 then words = (view.winner and "Winner: " or "To move: ") .. g.name(seat) end
  g.text(3.8, 0.55, words, seat > 0 and g.colour(seat) or "white", 0.42, "centre")
  g.rect(0.15, 1.15, 7.3, 6.3, "#2b46a3")
  for x, column in ipairs(view.board) do
    g.rect(x - 0.7, 1.3, 1, 6, "#2b46a3", #column < ROWS and x or nil)
    for y = 1, ROWS do
      local across, down = place(x, y)
      g.circle(across, down, 0.42, "#0c1226")
      if column[y] then
        g.circle(across, down, 0.38, g.colour(column[y]))
        g.circle(across, down, 0.26, x == view.last and y == #column and "#ffffff90" or "#00000018")
      end
    end
  end
  for x, column in ipairs(view.board) do
    local line = view.winner and #column > 0 and find_line(view.board, x, #column)
    if line then
      local x1, y1 = place(line[1], line[2])
      local x2, y2 = place(line[3], line[4])
      g.line(x1, y1, x2, y2, "white", 0.14)
    end
  end
end

game.bots = {}

game.bots.Starter = [[
-- Wins if it can at once, and otherwise plays anywhere.
-- Try it with: koth check connect4.lua Starter.lua
function getActions(gameInfo)
  for _, column in ipairs(gameInfo.moves) do
    local future = simulate()
    future:step({ [gameInfo.seat] = column })
    if future.winner == gameInfo.seat then return column end
  end
  return gameInfo.moves[math.random(#gameInfo.moves)]
end
]]

game.bots.Champion = [[
-- Searches one move deeper each time, for as long as its fuel lasts.
local ORDER, WON = { 4, 3, 5, 2, 6, 1, 7 }, 1000
local WORTH = { -- how many lines of four go through each place
  { 3, 4, 5, 5, 4, 3 }, { 4, 6, 8, 8, 6, 4 }, { 5, 8, 11, 11, 8, 5 }, { 7, 10, 13, 13, 10, 7 },
}
local heights, floor = {}, 0

-- The worth of the position to the seat that moves, and its best move. Nil if the fuel runs out.
local function search(now, seat, depth, lead, alpha, beta)
  if fuel() < floor then return end
  local choice
  for _, x in ipairs(ORDER) do
    if heights[x] < 6 then
      local future = now:copy()
      future:step({ [seat] = x })
      heights[x] = heights[x] + 1
      local worth = lead + WORTH[math.min(x, 8 - x)][heights[x] ]
      if future:isOver() then
        worth = future.winner == seat and WON + depth or 0
      elseif depth > 1 then
        worth = search(future, 3 - seat, depth - 1, -worth, -beta, -alpha)
        worth = worth and -worth
      end
      heights[x] = heights[x] - 1
      if not worth then return end
      if worth > alpha then alpha, choice = worth, x end
      if alpha >= beta then break end
    end
  end
  return alpha, choice
end

function getActions(gameInfo)
  local discs = 0
  for x = 1, 7 do
    heights[x] = #gameInfo.board[x]
    discs = discs + heights[x]
  end
  if discs < 2 then return math.random(3, 5) end
  floor = math.max(20000, fuel() - 900000)
  local now, best = simulate(), gameInfo.moves[1]
  for depth = 1, 42 - discs do
    local worth, choice = search(now, gameInfo.seat, depth, 0, -math.huge, math.huge)
    if not worth or worth <= -WON then break end
    best = choice
    if worth >= WON then break end
  end
  return best
end
]]

return game
