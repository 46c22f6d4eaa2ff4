local game = {
  title = "Lowest Alone",
  summary = "Everybody picks a number. The lowest that nobody else picked wins the round.",
  seats = { 3, 64 },
  order = "points",
  options = { rounds = 100 },
  size = { 12, 14 },
  step_seconds = 0.8,
  rules = [[
In each round every seat picks a number at once. Whoever picked the lowest number that nobody else
did scores 1. If no number was picked just once, nobody scores.

Your action is a whole number from 1 to `highest`, which is 4 and a third of the seats, rounded
down: 5 for 3 seats, and 25 for 64. With no legal action you sit out the round.

You learn how many picked each number, but not who they were. Bots are ranked by their mean score
in a match. The rule `rounds` says how many rounds there are.

| `gameInfo` | |
|---|---|
| `counts` | for each number, how many picked it in the last round, with you. All 0 at first |
| `pick` | your number in the last round, or 0 |
| `points` | your score so far |
| `left` | how many rounds are left |
| `seat`, `seats` | yours, and how many there are |
| `moves` | the numbers from 1 to `highest`, so `highest` is `#gameInfo.moves` |
]],
}

local function zeros(count)
  local list = {}
  for i = 1, count do list[i] = 0 end
  return list
end

-- The list from 1 to `count`, made only once.
local ranges = {}
local function range(count)
  if not ranges[count] then
    ranges[count] = {}
    for i = 1, count do ranges[count][i] = i end
  end
  return ranges[count]
end

local function lowest_alone(counts)
  for number, count in ipairs(counts) do
    if count == 1 then return number end
  end
end

function game.start(seats, options)
  local counts = zeros(4 + seats // 3)
  return { left = options.rounds, counts = counts, picks = zeros(seats), points = zeros(seats) }
end

function game.turn(s)
  if s.left > 0 then return range(#s.picks) end
end

-- Each seat gets its own copy, so while the match lasts it has nothing as long as the field.
function game.view(s, seat)
  if not seat or s.left <= 0 then
    return { left = s.left, counts = s.counts, picks = s.picks, scores = s.points }
  end
  return { left = s.left, counts = s.counts, pick = s.picks[seat], points = s.points[seat] }
end

function game.moves(view) return range(#view.counts) end
function game.score(s, seat) return s.points[seat] end

function game.step(s, actions)
  local picks, counts, picker = s.picks, zeros(#s.counts), {}
  for seat = 1, #picks do
    local number = actions[seat]
    picks[seat] = number or 0
    if number then counts[number], picker[number] = counts[number] + 1, seat end
  end
  local winner = picker[lowest_alone(counts)]
  if winner then s.points[winner] = s.points[winner] + 1 end
  s.left, s.counts = s.left - 1, counts
end

local DIM, GOLD, LEADERS = "#8792ab", "#ffe9a3", 5
local TILES_LEFT, TILES_TOP, TILES_WIDTH, TILES_HEIGHT, GAP = 0.3, 1, 11.4, 8.8, 0.14

-- A colour for each seat that picked the number. A seat is not told who the others were.
local function pickers(v, g, number)
  local colours = {}
  for seat, pick in ipairs(v.picks or {}) do
    if pick == number then colours[#colours + 1] = g.colour(seat) end
  end
  if v.pick == number then colours[1] = "white" end
  for i = #colours + 1, v.counts[number] do colours[i] = DIM end
  return colours
end

-- They shrink until they fit the box.
local function draw_dots(g, colours, x, y, width, height)
  local rows = 1
  while rows * (width * rows // height) < #colours do rows = rows + 1 end
  local pitch, columns = height / rows, (#colours + rows - 1) // rows
  for i, colour in ipairs(colours) do
    local across, down = (i - 1) % columns - (columns - 1) / 2, (i - 1) // columns + 0.5
    g.circle(x + width / 2 + across * pitch, y + down * pitch, 0.4 * pitch, colour)
  end
end

-- A tile for each number, in a grid, so that even 25 are large enough to tap.
local function draw_tiles(v, g)
  local columns = math.ceil(math.sqrt(#v.counts))
  local rows = (#v.counts + columns - 1) // columns
  local width, height = (TILES_WIDTH + GAP) / columns - GAP, (TILES_HEIGHT + GAP) / rows - GAP
  local best = lowest_alone(v.counts)
  for number, count in ipairs(v.counts) do
    local x = TILES_LEFT + (number - 1) % columns * (width + GAP)
    local y = TILES_TOP + (number - 1) // columns * (height + GAP)
    if number == best then g.rect(x - 0.07, y - 0.07, width + 0.14, height + 0.14, GOLD) end
    g.rect(x, y, width, height, count > 0 and "#232f55" or "#161e38", v.pick and number)
    local ink = number == best and GOLD or count > 0 and "white" or DIM
    g.text(x + width / 2, y + 0.3 * height, number, ink, 0.4 * height, "centre")
    local room = math.min(0.36 * height, 0.9)
    draw_dots(g, pickers(v, g, number), x + 0.1, y + 0.57 * height, width - 0.2, room)
  end
end

local function draw_leaders(v, g)
  local order = table.move(range(#v.scores), 1, #v.scores, 1, {})
  table.sort(order, function(a, b) return v.scores[a] > v.scores[b] end)
  local most = math.max(1, v.scores[order[1]])
  for place = 1, math.min(LEADERS, #order) do
    local seat, y = order[place], 10.5 + 0.62 * place
    g.rect(TILES_LEFT, y - 0.27, TILES_WIDTH * v.scores[seat] / most, 0.54, g.colour(seat) .. "30")
    g.text(0.45, y, g.name(seat), g.colour(seat), 0.44)
    g.text(11.55, y, v.scores[seat], g.colour(seat), 0.44, "right")
  end
end

-- What happened in the last round, and a colour to say it in.
local function outcome(v, g)
  local best = lowest_alone(v.counts)
  if not best then return math.max(table.unpack(v.counts)) > 0 and "Nobody was alone" or "", DIM end
  for seat, pick in ipairs(v.picks or {}) do
    if pick == best then return g.name(seat) .. " scores with " .. best, g.colour(seat) end
  end
  return (v.pick == best and "You score with " or "Another scores with ") .. best, GOLD
end

function game.draw(v, g)
  g.text(6, 0.5, v.left > 0 and "Rounds left: " .. v.left or "The end", DIM, 0.45, "centre")
  draw_tiles(v, g)
  local words, colour = outcome(v, g)
  g.text(6, 10.35, words, colour, 0.5, "centre")
  if v.scores then return draw_leaders(v, g) end
  g.text(6, 12, "Your points: " .. v.points, "white", 0.8, "centre")
end

game.bots = {}

game.bots.Starter = [[
-- Picks at random from the lower half of the numbers.
-- Try it with: koth check lowest-alone.lua Starter.lua
function getActions(gameInfo)
  return math.random((#gameInfo.moves + 1) // 2)
end
]]

game.bots.Champion = [[
-- Tallies how often each number would have won lately, and draws one with a bias to the best.
-- It draws by lot because two bots that always took the best would always collide.
local MEMORY, BIAS = 0.98, 4
local wins = {}

-- A number would have won if no other seat picked it, and none was alone below it.
local function learn(counts, pick)
  local is_open = true
  for number, count in ipairs(counts) do
    local others = number == pick and count - 1 or count
    wins[number] = MEMORY * wins[number] + (is_open and others == 0 and 1 or 0)
    if others == 1 then is_open = false end
  end
end

function getActions(gameInfo)
  local highest = #gameInfo.moves
  if #wins == 0 then
    for number = 1, highest do wins[number] = 2 - number / highest end
  else
    learn(gameInfo.counts, gameInfo.pick)
  end
  local choice, total = 1, 0
  for number = 1, highest do
    local weight = wins[number] ^ BIAS
    total = total + weight
    if math.random() * total < weight then choice = number end
  end
  return choice
end
]]

return game
