local game = {
  title = "Snakes",
  summary = "Eat, grow and box the others in. The last snake on the board wins.",
  seats = { 2, 8 },
  order = "rating",
  options = { size = 11, food = 1, food_chance = 0.15, turns = 500 },
  size = { 12, 14.4 },
  step_seconds = 0.2,
  keys = { up = "up", down = "down", left = "left", right = "right" },
  rules = [[
Two to eight snakes move at once on a square board. Each starts 3 long, with 100 health.

Your action is `"up"`, `"down"`, `"left"` or `"right"`. With no legal action you go straight on, or
up if you have not moved yet. To play by hand, press an arrow or tap the board on that side of
your head. A turn goes like this:

1. Every snake moves its head, drops its last cell and loses 1 health.
2. One whose head is on food goes back to 100 health and doubles its last cell. That food goes.
3. Those with no health, or off the board, are out.
4. Then, all at once, so is each of the rest whose head is on a body, even its own, or on the head
   of a snake at least as long.
5. New food may fall on empty cells.

The match ends when one snake or none is left, or when the turns run out. You score 1 for each
snake that went out on an earlier turn than you. Between equal scores, the longer snake wins.

A cell is the number `100 * x + y`, where `x` and `y` run from 1 to `size` and 101 is at the bottom
left. So `x` is `cell // 100` and `y` is `cell % 100`. Up adds 1, and right adds 100.

| `gameInfo` | |
|---|---|
| `bodies` | for each seat, a list of its cells, head first. It is empty once that snake is out |
| `health` | for each seat, its health |
| `food` | a list of the cells that have food |
| `left` | how many turns are left |
| `size` | the board's width and height |
| `seat`, `moves` | yours, and the four directions, safe or not |

| rule | default | |
|---|---|---|
| `size` | 11 | the board's width and height, from 7 to 25 |
| `food` | 1 | food falls whenever there is less than this |
| `food_chance` | 0.15 | the chance that one falls in any other turn |
| `turns` | 500 | the most that a match lasts |

The snakes start on a ring, each near a piece of food, and their places are drawn by lot.
`simulate()` lets you look ahead. No new food falls in it, and it counts the snakes that were
already out as going out together.
]],
}

local COLUMN, FULL_HEALTH = 100, 100
local MOVES = { "up", "down", "left", "right" }
local OFFSET = { up = 1, down = -1, left = -COLUMN, right = COLUMN }

-- The cell at x, y after some quarter turns of the board.
local function rotate(size, x, y, quarters)
  for _ = 1, quarters do x, y = size + 1 - y, x end
  return COLUMN * x + y
end

-- One of eight places on a ring, from 0, and its food. Each is another one turned or mirrored.
local function start_place(size, place)
  local x, outwards = math.max(3, (size + 1) // 3), -1
  if place % 2 == 1 then x, outwards = size + 1 - x, 1 end
  return rotate(size, x, 2, place // 2), rotate(size, x + outwards, 1, place // 2)
end

-- The snakes are spread evenly, which is symmetrical for 2, 4 and 8. The lot is for the others.
local function draw_places(seats)
  local places, first = {}, math.random(8)
  for i = 1, seats do
    table.insert(places, math.random(i), (first + i * 8 // seats) % 8)
  end
  return places
end

function game.start(seats, options)
  local size = math.tointeger(options.size)
  assert(size and size >= 7 and size <= 25, "the rule size must be a whole number from 7 to 25")
  local s = {
    bodies = {}, health = {}, food = {}, alive = {}, out = {}, left = options.turns,
    size = size, least_food = options.food, food_chance = options.food_chance,
  }
  for seat, place in ipairs(draw_places(seats)) do
    local head, food = start_place(size, place)
    s.bodies[seat], s.health[seat] = { head, head, head }, FULL_HEALTH
    s.food[seat], s.alive[seat] = food, seat
  end
  if size % 2 == 1 then s.food[seats + 1] = (COLUMN + 1) * (size + 1) // 2 end
  return s
end

function game.turn(s)
  if #s.alive > 1 and s.left > 0 then return s.alive end
end

-- Nothing is secret. Only the picture needs `out`, so it is not copied to a bot in every turn.
function game.view(s, seat)
  local view = {
    bodies = s.bodies, health = s.health, food = s.food, left = s.left, size = s.size, seat = seat,
  }
  if not seat or s.out[seat] or not game.turn(s) then view.out = s.out end
  return view
end

function game.moves() return MOVES end

local function find(list, value)
  for i = 1, #list do
    if list[i] == value then return i end
  end
end

local function heading(body)
  return body[1] == body[2] and OFFSET.up or body[1] - body[2]
end

local function advance(s, seat, move)
  local body = s.bodies[seat]
  local head = body[1] + (OFFSET[move] or heading(body))
  for i = #body, 2, -1 do body[i] = body[i - 1] end
  body[1] = head
  if find(s.food, head) then
    s.health[seat], body[#body + 1] = FULL_HEALTH, body[#body]
    return true
  end
  s.health[seat] = s.health[seat] - 1
end

local function remove_eaten(s)
  for _, seat in ipairs(s.alive) do
    local eaten = find(s.food, s.bodies[seat][1])
    if eaten then table.remove(s.food, eaten) end
  end
end

local function mishap(s, seat)
  local head = s.bodies[seat][1]
  local x, y = head // COLUMN, head % COLUMN
  if s.health[seat] <= 0 then return "starved" end
  if x < 1 or y < 1 or x > s.size or y > s.size then return "hit the wall" end
end

local function collision(s, seat)
  local bodies, mine = s.bodies, s.bodies[seat]
  local head, cause = mine[1], nil
  for other = 1, #bodies do
    local body = bodies[other]
    for i = 2, #body do
      if body[i] == head then return other == seat and "bit itself" or "hit a snake" end
    end
    if body[1] == head and other ~= seat and #body >= #mine then cause = "met head on" end
  end
  return cause
end

-- Every snake is judged before any leaves the board.
local function eliminate(s, judge)
  local alive, has_losses = s.alive, false
  for i = 1, #alive do
    local seat = alive[i]
    local cause = judge(s, seat)
    if cause then
      s.out[seat], has_losses = { cause = cause, left = s.left, body = s.bodies[seat] }, true
    end
  end
  if not has_losses then return end
  s.alive = {}
  for _, seat in ipairs(alive) do
    if s.out[seat] then s.bodies[seat] = {} else s.alive[#s.alive + 1] = seat end
  end
end

local function is_empty(s, cell)
  for _, body in ipairs(s.bodies) do
    if find(body, cell) then return false end
  end
  return not find(s.food, cell)
end

local GUESSES = 8

-- Guessing is quick while there is room. Nil if the board is full.
local function pick_empty(s)
  for _ = 1, GUESSES do
    local cell = COLUMN * math.random(s.size) + math.random(s.size)
    if is_empty(s, cell) then return cell end
  end
  local empty = {}
  for x = 1, s.size do
    for cell = COLUMN * x + 1, COLUMN * x + s.size do
      if is_empty(s, cell) then empty[#empty + 1] = cell end
    end
  end
  return #empty > 0 and empty[math.random(#empty)] or nil
end

local function drop_food(s)
  local wanted = s.least_food - #s.food
  if wanted <= 0 and math.random() < s.food_chance then wanted = 1 end
  for _ = 1, math.ceil(wanted) do
    local cell = pick_empty(s)
    if not cell then return end
    s.food[#s.food + 1] = cell
  end
end

function game.step(s, actions)
  local alive, has_eaten = s.alive, false
  s.left = s.left - 1
  for i = 1, #alive do
    has_eaten = advance(s, alive[i], actions[alive[i]]) or has_eaten
  end
  if has_eaten then remove_eaten(s) end
  eliminate(s, mishap)
  eliminate(s, collision)
  drop_food(s)
end

-- It works on a view that has `out`, too.
function game.score(s, seat)
  local mine, outlasted = s.out[seat], 0
  for _, theirs in pairs(s.out) do
    if not mine or theirs.left > mine.left then outlasted = outlasted + 1 end
  end
  return outlasted, #(mine and mine.body or s.bodies[seat])
end

function game.imagine(v)
  local s = {
    bodies = v.bodies, health = v.health, food = v.food, alive = {}, out = {}, left = v.left,
    size = v.size, least_food = 0, food_chance = 0,
  }
  for seat, body in ipairs(v.bodies) do
    if #body > 0 then
      s.alive[#s.alive + 1] = seat
    else
      s.out[seat] = { cause = "out", left = v.left, body = body }
    end
  end
  return s
end

local BOARD_LEFT, BOARD_TOP, BOARD_SIDE = 0.3, 0.9, 11.4
local DARK, DIM = "#0c1226", "#8792ab"

-- The middle of a cell in the picture, and a cell's width.
local function locate(v, cell)
  local unit = BOARD_SIDE / v.size
  local x, y = cell // COLUMN, cell % COLUMN
  return BOARD_LEFT + (x - 0.5) * unit, BOARD_TOP + (v.size - y + 0.5) * unit, unit
end

-- One cell's step in the picture, where y runs downwards.
local function arrow(offset)
  if math.abs(offset) == COLUMN then return offset // COLUMN, 0 end
  return 0, -offset
end

-- A tap on a slant from the head could mean either of two moves, and so means neither.
local function move_towards(head, x, y)
  local dx, dy = x - head // COLUMN, y - head % COLUMN
  if math.abs(dx) > math.abs(dy) then return dx > 0 and "right" or "left" end
  if math.abs(dy) > math.abs(dx) then return dy > 0 and "up" or "down" end
end

local function draw_board(v, g, head)
  g.rect(BOARD_LEFT - 0.08, BOARD_TOP - 0.08, BOARD_SIDE + 0.16, BOARD_SIDE + 0.16, "#39466e")
  for x = 1, v.size do
    for y = 1, v.size do
      local across, down, unit = locate(v, COLUMN * x + y)
      local colour = (x + y) % 2 == 0 and "#18213d" or "#141b33"
      local move = head and move_towards(head, x, y)
      g.rect(across - unit / 2, down - unit / 2, unit, unit, colour, move)
    end
  end
  for _, cell in ipairs(v.food) do
    local x, y, unit = locate(v, cell)
    g.circle(x, y + 0.03 * unit, 0.24 * unit, "#e8394d")
    g.line(x, y - 0.17 * unit, x + 0.12 * unit, y - 0.33 * unit, "#7ddc6f", 0.08 * unit)
  end
end

local function draw_snake(v, g, body, colour)
  for i = #body, 2, -1 do
    local x, y, unit = locate(v, body[i])
    local next_x, next_y = locate(v, body[i - 1])
    local width = unit * math.min(0.68, 0.4 + 0.1 * (#body - i))
    g.circle(x, y, width / 2, colour)
    g.line(x, y, next_x, next_y, colour, width)
  end
  local x, y, unit = locate(v, body[1])
  local dx, dy = arrow(heading(body))
  g.circle(x, y, 0.43 * unit, colour)
  for side = -0.19, 0.19, 0.38 do
    local eye_x, eye_y = x + (0.1 * dx + side * dy) * unit, y + (0.1 * dy + side * dx) * unit
    g.circle(eye_x, eye_y, 0.14 * unit, "white")
    g.circle(eye_x + 0.04 * dx * unit, eye_y + 0.04 * dy * unit, 0.08 * unit, DARK)
  end
end

-- A snake that has just gone out, with a cross between its neck and what it ran into.
local function draw_crash(v, g, body, colour)
  for i = 2, #body do
    local x, y, unit = locate(v, body[i])
    g.circle(x, y, 0.26 * unit, colour .. "50")
  end
  local x, y, unit = locate(v, body[2])
  local dx, dy = arrow(heading(body))
  local arm = 0.2 * unit
  x, y = x + 0.4 * dx * unit, y + 0.4 * dy * unit
  g.line(x - arm, y - arm, x + arm, y + arm, colour, 0.12 * unit)
  g.line(x - arm, y + arm, x + arm, y - arm, colour, 0.12 * unit)
end

local function draw_arrows(v, g, body)
  local x, y, unit = locate(v, body[1])
  for _, move in ipairs(MOVES) do
    if body[1] + OFFSET[move] ~= body[2] then
      local dx, dy = arrow(OFFSET[move])
      local base_x, base_y, half = x + 0.55 * dx * unit, y + 0.55 * dy * unit, 0.18 * unit
      g.polygon({
        base_x + dx * half, base_y + dy * half,
        base_x + dy * half, base_y + dx * half,
        base_x - dy * half, base_y - dx * half,
      }, "#ffffffc0", move)
    end
  end
end

-- Each seat's name, length and health, under the board.
local function draw_roster(v, g)
  local columns = math.max(2, (#v.bodies + 1) // 2)
  local width = (BOARD_SIDE + 0.3) / columns
  for seat, body in ipairs(v.bodies) do
    local x, y = BOARD_LEFT + (seat - 1) % columns * width, 12.8 + (seat - 1) // columns * 0.95
    local colour, bar = g.colour(seat), width - 0.9
    g.text(x, y, g.name(seat), #body > 0 and colour or colour .. "80", 0.42 - 0.03 * columns)
    if #body > 0 then
      g.rect(x, y + 0.3, bar, 0.16, "#ffffff18")
      g.rect(x, y + 0.3, bar * v.health[seat] / FULL_HEALTH, 0.16, colour)
      g.text(x + bar + 0.1, y + 0.38, #body, colour, 0.32)
    else
      g.text(x, y + 0.38, v.out and v.out[seat].cause or "out", DIM, 0.3)
    end
  end
end

local function is_over(v)
  local alive = 0
  for _, body in ipairs(v.bodies) do alive = alive + math.min(1, #body) end
  return alive < 2 or v.left <= 0
end

-- Nil if the first place is shared.
local function find_winner(v)
  local winner, most, longest = nil, -1, 0
  for seat = 1, #v.bodies do
    local outlasted, length = game.score(v, seat)
    if outlasted > most or (outlasted == most and length > longest) then
      winner, most, longest = seat, outlasted, length
    elseif outlasted == most and length == longest then
      winner = nil
    end
  end
  return winner
end

function game.draw(v, g)
  local mine = not is_over(v) and v.bodies[v.seat] or {}
  draw_board(v, g, mine[1])
  for seat, body in ipairs(v.bodies) do
    if #body > 0 then draw_snake(v, g, body, g.colour(seat)) end
  end
  for seat, out in pairs(v.out or {}) do
    if out.left == v.left then draw_crash(v, g, out.body, g.colour(seat)) end
  end
  if mine[1] then draw_arrows(v, g, mine) end
  draw_roster(v, g)
  if not is_over(v) then return g.text(6, 0.42, "Turns left: " .. v.left, DIM, 0.4, "centre") end
  local winner = find_winner(v)
  local words = winner and "Winner: " .. g.name(winner) or "A draw"
  g.text(6, 0.42, words, winner and g.colour(winner) or "white", 0.5, "centre")
end

game.bots = {}

game.bots.Starter = [=[
-- Heads for the nearest food, and keeps off walls and bodies. It does not look any further.
-- Try it with: koth check snakes.lua Starter.lua
local OFFSET = { up = 1, down = -1, left = -100, right = 100 }

local function distance(a, b)
  return math.abs(a // 100 - b // 100) + math.abs(a % 100 - b % 100)
end

function getActions(gameInfo)
  local taken = {}
  for _, body in ipairs(gameInfo.bodies) do
    for i = 1, #body - 1 do taken[body[i]] = true end -- the last cell is about to move
  end
  local best, least = nil, math.huge
  for _, move in ipairs(gameInfo.moves) do
    local cell = gameInfo.bodies[gameInfo.seat][1] + OFFSET[move]
    local x, y = cell // 100, cell % 100
    if x >= 1 and y >= 1 and x <= gameInfo.size and y <= gameInfo.size and not taken[cell] then
      local cost = 100
      for _, food in ipairs(gameInfo.food) do cost = math.min(cost, distance(cell, food)) end
      cost = cost + math.random() -- settles ties
      if cost < least then best, least = move, cost end
    end
  end
  return best
end
]=]

game.bots.Champion = [=[
-- Tries each move against each reply of the nearest snake, and takes the one whose worst case is
-- best. A position is worth the cells and the food that it would reach before anybody else.
local OFFSET = { up = 1, down = -1, left = -100, right = 100 }
local SIDES, LOST, HORIZON = { 1, -1, -100, 100 }, -1000, 14
local info, opens, is_food

local function distance(a, b)
  return math.abs(a // 100 - b // 100) + math.abs(a % 100 - b % 100)
end

-- `opens` has the turn from which each cell can be entered, as the tails move on.
local function survey()
  opens, is_food = {}, {}
  for x = 1, info.size do
    for y = 1, info.size do opens[100 * x + y] = 0 end
  end
  for _, body in ipairs(info.bodies) do
    for i = #body, 1, -1 do opens[body[i]] = #body - i + 1 end
  end
  for _, cell in ipairs(info.food) do is_food[cell] = true end
end

local function exits(seat)
  local cells = {}
  for _, side in ipairs(SIDES) do
    local cell = info.bodies[seat][1] + side
    if opens[cell] and opens[cell] <= 1 then cells[#cells + 1] = cell end
  end
  return cells
end

-- Takes a seat's frontier one turn further.
local function spread(frontier, seen, turn)
  local reached, count = {}, 0
  for i = 1, #frontier do
    for side = 1, 4 do
      local cell = frontier[i] + SIDES[side]
      if not seen[cell] and (opens[cell] or math.huge) <= turn then
        count = count + 1
        seen[cell], reached[count] = true, cell
      end
    end
  end
  return reached
end

-- `starts` has the cells where each seat's head may be after this turn. `order` is longest first.
local function judge(starts, order)
  local me, seen, frontiers = info.seat, {}, {}
  local length, health = #info.bodies[me], info.health[me]
  local risk, mine, theirs, meal = 0, 0, 0, nil
  for _, seat in ipairs(order) do
    if seat == me and seen[starts[me][1]] then risk = LOST / 2 end
    frontiers[seat] = starts[seat]
    for _, cell in ipairs(starts[seat]) do seen[cell] = true end
  end
  for turn = 1, HORIZON do
    for _, cell in ipairs(frontiers[me]) do meal = meal or is_food[cell] and turn end
    for _, seat in ipairs(order) do
      local count = #frontiers[seat]
      if seat == me then mine = mine + count else theirs = theirs + count end
      frontiers[seat] = spread(frontiers[seat], seen, turn + 1)
    end
  end
  local lead = length - #info.bodies[order[order[1] == me and 2 or 1]]
  local appetite = health < 25 and 200 or lead < 3 and 60 or 20
  local cramp = 30 * math.min(0, mine - math.min(length, 12))
  return risk + cramp + mine - theirs / (2 * #order - 2) + (meal and appetite / (meal + 1) or 0)
end

-- Of two that are as long we come last, since a head-on tie is no good to us.
local function longest_first()
  local order = {}
  for seat, body in ipairs(info.bodies) do
    if #body > 0 and seat ~= info.seat then order[#order + 1] = seat end
  end
  order[#order + 1] = info.seat
  table.sort(order, function(a, b) return #info.bodies[a] > #info.bodies[b] end)
  return order
end

function getActions(gameInfo)
  info = gameInfo
  survey()
  local me, order, starts = info.seat, longest_first(), {}
  local head, rival, nearest = info.bodies[me][1], nil, math.huge
  for _, seat in ipairs(order) do
    starts[seat] = exits(seat)
    local gap = distance(head, info.bodies[seat][1])
    if seat ~= me and gap < nearest then rival, nearest = seat, gap end
  end
  local replies, best, most = starts[rival], nil, -math.huge
  for _, move in ipairs(info.moves) do
    local cell = head + OFFSET[move]
    if opens[cell] and opens[cell] <= 1 then
      local worst = math.huge
      for i = 1, math.max(1, #replies) do
        starts[me], starts[rival] = { cell }, { replies[i] }
        worst = math.min(worst, judge(starts, order))
        if worst < most - 1 then break end
      end
      worst = worst + math.random() -- settles ties
      if worst > most then best, most = move, worst end
    end
  end
  return best
end
]=]

return game
