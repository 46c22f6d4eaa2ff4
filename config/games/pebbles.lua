-- A game for koth. Change it into yours: "Your own game" in the manual explains every part.
local game = {
  title = "Pebbles",
  summary = "Take one, two or three. Whoever takes the last pebble wins.",
  rules = [[
Two players take turns. `gameInfo.left` pebbles are left, and your action is how many to take:
1, 2 or 3. With no legal action you take one. Whoever takes the last pebble wins.
]],
  seats = 2,
  options = { most = 24 }, -- try --rule most=12
  size = { 8, 6 }, -- of the picture
  keys = { ["1"] = 1, ["2"] = 2, ["3"] = 3 }, -- for people who play it live
}

-- The state is whatever you like. math.random is seeded, so a match can be repeated.
function game.start(_, options)
  return { left = math.random(options.most // 2, options.most), next = 1 }
end

-- The seats that act now, or nil once the match is over.
function game.turn(state)
  if state.left > 0 then return { state.next } end
end

-- What a seat may know: the bot's gameInfo. This game has no secrets to leave out.
function game.view(state)
  return state
end

-- The legal actions. koth checks each action against them.
function game.moves(view)
  return { table.unpack({ 1, 2, 3 }, 1, math.min(3, view.left)) }
end

-- An action is nil if the bot failed, or chose no legal move.
function game.step(state, actions)
  state.left = state.left - (actions[state.next] or 1)
  state.next = 3 - state.next
end

-- Higher is better. The winner is the seat that moved last.
function game.score(state, seat)
  return seat == state.next and 0 or 1
end

-- A state that fits the view, which gives bots simulate().
function game.imagine(view)
  return { left = view.left, next = view.next }
end

-- A click on a shape plays its action, which is the last argument.
function game.draw(view, g)
  local seat = view.left > 0 and view.next or 3 - view.next
  g.text(0.5, 0.7, (view.left > 0 and "To take: " or "Winner: ") .. g.name(seat), g.colour(seat))
  for i = 1, view.left do
    local take = view.left - i + 1
    local x, y = 0.9 + (i - 1) % 8 * 0.88, 2 + (i - 1) // 8
    g.circle(x, y, 0.36, take <= 3 and g.colour(seat) or "#8793a6", take <= 3 and take or nil)
  end
end

return game
