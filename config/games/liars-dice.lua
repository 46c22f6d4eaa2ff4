local game = {
  title = "Liar's Dice",
  summary = "Bid on dice that you cannot all see, or call the other's bluff.",
  seats = 2,
  order = "rating",
  games = 50,
  options = { dice = 5 },
  size = { 12, 12 },
  step_seconds = 1.2,
  keys = { l = "liar" },
  rules = [[
Each seat rolls its dice, and sees only its own. Then they take turns to bid on how many of all
the dice show one face. Ones are wild: they count as any face, and nobody bids on them.

Your action is a bid, `{count, face}`, which must have a higher count than the last, or the same
count and a higher face. Or else it is `"liar"`, and the dice are shown. If the last bid was true
you lose a die, and otherwise its bidder does. With no legal action you lose a die too.
Whoever lost one opens the next round. A seat with no dice has lost, and you score those you keep.

| `gameInfo` | |
|---|---|
| `dice` | for each seat, a list of its dice. One that you cannot see is 0 |
| `bids` | this round's, in order |
| `next` | the seat that acts |
| `seat`, `moves` | yours, and all your legal actions |

`simulate()` rolls the dice that you cannot see.
]],
}

local function roll(count)
  local dice = {}
  for i = 1, count do dice[i] = math.random(6) end
  table.sort(dice)
  return dice
end

local function count_face(dice, face)
  local count = 0
  for seat = 1, 2 do
    for _, die in ipairs(dice[seat]) do
      if die == face or die == 1 then count = count + 1 end
    end
  end
  return count
end

function game.start(_, options)
  return { dice = { roll(options.dice), roll(options.dice) }, bids = {}, next = 1 }
end

-- While there is a loser, the dice are on show and nobody acts.
function game.turn(s)
  if #s.dice[1] > 0 and #s.dice[2] > 0 then return s.loser and {} or { s.next } end
end

function game.view(s, seat)
  local dice = { {}, {} }
  for owner = 1, 2 do
    for i, die in ipairs(s.dice[owner]) do
      dice[owner][i] = (seat == 3 - owner and not s.loser) and 0 or die
    end
  end
  return { dice = dice, bids = s.bids, next = s.next, loser = s.loser }
end

local function is_raise(bids, count, face)
  local last = bids[#bids]
  return not last or count > last[1] or (count == last[1] and face > last[2])
end

function game.moves(view)
  local moves = { #view.bids > 0 and "liar" or nil }
  for count = 1, #view.dice[1] + #view.dice[2] do
    for face = 2, 6 do
      if is_raise(view.bids, count, face) then moves[#moves + 1] = { count, face } end
    end
  end
  return moves
end

function game.step(s, actions)
  local action, last = actions[s.next], s.bids[#s.bids]
  if s.loser then
    table.remove(s.dice[s.loser])
    s.dice = { roll(#s.dice[1]), roll(#s.dice[2]) }
    s.bids, s.next, s.loser = {}, s.loser, nil
  elseif type(action) == "table" then
    s.bids[#s.bids + 1], s.next = action, 3 - s.next
  else
    local was_bluff = action and count_face(s.dice, last[2]) < last[1]
    s.loser = was_bluff and 3 - s.next or s.next
  end
end

function game.score(s, seat) return #s.dice[seat] end

function game.imagine(view, seat)
  view.dice[3 - seat] = roll(#view.dice[3 - seat])
  return { dice = view.dice, bids = view.bids, next = view.next }
end

local PIPS = { "5", "19", "159", "1379", "13579", "134679" } -- as on a telephone's keys

local function draw_die(g, x, y, size, die, colour)
  g.rect(x - size / 2, y - size / 2, size, size, colour)
  if die == 0 then return g.text(x, y, "?", "#0c1226", size * 0.6, "centre") end
  for key in PIPS[die]:gmatch(".") do
    local across, down = (key - 1) % 3 - 1, (key - 1) // 3 - 1
    g.circle(x + across * size * 0.27, y + down * size * 0.27, size * 0.095, "#0c1226")
  end
end

local function draw_bids(v, g)
  local total = #v.dice[1] + #v.dice[2]
  local width, bidders = 10 / math.max(total, 5), {}
  for i, bid in ipairs(v.bids) do
    bidders[bid[1] * 10 + bid[2]] = (#v.bids - i) % 2 == 0 and 3 - v.next or v.next
  end
  for face = 2, 6 do
    local y = 1.5 + face * 0.9
    draw_die(g, 0.8, y + 0.4, 0.7, face, "#e8ecf4")
    for count = 1, total do
      local x, bidder = 1.5 + (count - 1) * width, bidders[count * 10 + face]
      local is_open = not v.loser and is_raise(v.bids, count, face)
      local colour = bidder and g.colour(bidder) or is_open and "#2f6b55" or "#16392e"
      g.rect(x, y, width - 0.1, 0.8, colour, is_open and { count, face } or nil)
      local ink = bidder and "#0c1226" or is_open and "white" or "#3d6b5a"
      g.text(x + width / 2 - 0.05, y + 0.4, count, ink, math.min(0.45, width / 2), "centre")
    end
  end
end

function game.draw(v, g)
  local last = v.bids[#v.bids]
  g.rect(0, 0, 12, 12, "#12463a")
  for seat, dice in ipairs(v.dice) do
    local size = math.min(1.3, 9.5 / math.max(1, #dice))
    g.text(6, seat == 1 and 0.6 or 11.4, g.name(seat), g.colour(seat), 0.5, "centre")
    for i, die in ipairs(dice) do
      local is_faded = v.loser and last and die ~= 1 and die ~= last[2]
      local x, y = 6 + (i - (#dice + 1) / 2) * size * 1.2, seat == 1 and 2 or 10.1
      draw_die(g, x, y, size, die, g.colour(seat) .. (is_faded and "60" or ""))
    end
  end
  if #v.dice[1] == 0 or #v.dice[2] == 0 then
    return g.text(6, 6, "Winner: " .. g.name(#v.dice[1] > 0 and 1 or 2), "white", 0.8, "centre")
  end
  draw_bids(v, g)
  if v.loser then
    local shown = last and "There are " .. count_face(v.dice, last[2]) .. ". " or ""
    g.text(6, 8.5, shown .. "A die less for " .. g.name(v.loser), "white", 0.45, "centre")
  elseif last then
    g.rect(4.5, 8.05, 3, 0.9, "#c8434f", "liar")
    g.text(6, 8.5, "Liar!", "white", 0.5, "centre")
  end
end

game.bots = {}

game.bots.Starter = [[
-- Doubts a bid for over a third of the dice, and otherwise raises as little as it can.
-- Try it with: koth check liars-dice.lua Starter.lua
function getActions(gameInfo)
  local total = #gameInfo.dice[1] + #gameInfo.dice[2]
  local last = gameInfo.bids[#gameInfo.bids]
  if last and last[1] > total / 3 + 1 then return "liar" end
  return gameInfo.moves[last and 2 or 1] or "liar"
end
]]

game.bots.Champion = [[
-- Works out the odds, and takes it that the other seat tends to hold what it bids on.
local function at_least(wanted, dice, chance)
  if wanted <= 0 then return 1 end
  if wanted > dice then return 0 end
  return chance * at_least(wanted - 1, dice - 1, chance)
    + (1 - chance) * at_least(wanted, dice - 1, chance)
end

function getActions(gameInfo)
  local mine, hidden = gameInfo.dice[gameInfo.seat], #gameInfo.dice[3 - gameInfo.seat]
  local last = gameInfo.bids[#gameInfo.bids]
  local function odds(bid)
    local wanted = bid[1]
    for _, die in ipairs(mine) do
      if die == 1 or die == bid[2] then wanted = wanted - 1 end
    end
    return at_least(wanted, hidden, last and last[2] == bid[2] and 0.45 or 0.32)
  end
  local best, most = "liar", last and 1 - odds(last) or 0
  for _, move in ipairs(gameInfo.moves) do
    local worth = move ~= "liar" and odds(move) + 0.02 * move[1] + 0.1 * math.random() or 0
    if worth > most then best, most = move, worth end
  end
  return best
end
]]

return game
