local game = {
  title = "Prisoner's Dilemma",
  summary = "Cooperate or defect, round after round. Points count, and wins do not.",
  seats = 2,
  order = "points",
  games = 5,
  options = { rounds = 200, noise = 0.0 },
  size = { 12, 8 },
  step_seconds = 0.08,
  keys = { c = "C", d = "D" },
  rules = [[
In each round both seats choose at once. Your action is `"C"` to cooperate, or `"D"` to defect.
With no legal action you cooperate.

| you | the other | you score | the other scores |
|---|---|---|---|
| C | C | 3 | 3 |
| C | D | 0 | 5 |
| D | C | 5 | 0 |
| D | D | 1 | 1 |

Bots are ranked by their mean score in a match. The rule `rounds` says how many rounds there are,
and `noise` is the chance that a choice comes out as its opposite.

| `gameInfo` | |
|---|---|
| `history` | for each seat, its choices so far as a text, such as `"CCD"` |
| `points` | for each seat, its score so far |
| `rounds`, `noise` | the rules |
| `seat` | yours. The other is `3 - gameInfo.seat` |
]],
}

local BOTH, CHOICES = { 1, 2 }, { "C", "D" }
local PAYOFF = { C = { C = 3, D = 0 }, D = { C = 5, D = 1 } }
local OPPOSITE = { C = "D", D = "C" }

function game.start(_, options)
  return { history = { "", "" }, points = { 0, 0 }, rounds = options.rounds, noise = options.noise }
end

function game.turn(s)
  if #s.history[1] < s.rounds then return BOTH end
end

function game.view(s) return s end
function game.moves() return CHOICES end
function game.score(s, seat) return s.points[seat] end
function game.imagine(v)
  return { history = v.history, points = v.points, rounds = v.rounds, noise = v.noise }
end

function game.step(s, actions)
  local a, b = actions[1] or "C", actions[2] or "C"
  if s.noise > 0 then
    if math.random() < s.noise then a = OPPOSITE[a] end
    if math.random() < s.noise then b = OPPOSITE[b] end
  end
  local history, points = s.history, s.points
  history[1], history[2] = history[1] .. a, history[2] .. b
  points[1], points[2] = points[1] + PAYOFF[a][b], points[2] + PAYOFF[b][a]
end

local INK, SHOWN = { C = "#4fd18b", D = "#f0566a" }, 40

function game.draw(v, g)
  local played = #v.history[1]
  g.text(6, 0.6, ("Round %d of %d"):format(played, v.rounds // 1), "#aab4c8", 0.4, "centre")
  for seat = 1, 2 do
    local y = seat == 1 and 1.6 or 5.3
    g.text(0.5, y, g.name(seat), g.colour(seat), 0.5)
    g.text(11.5, y, v.points[seat], g.colour(seat), 0.6, "right")
    g.rect(0.5, y + 0.45, 11, 0.2, "#ffffff18")
    g.rect(0.5, y + 0.45, 11 * v.points[seat] / (5 * math.max(1, v.rounds)), 0.2, g.colour(seat))
    local first = (played - 1) // SHOWN * SHOWN + 1
    for round = math.max(1, first), played do
      local choice = v.history[seat]:sub(round, round)
      g.rect(0.5 + (round - first) * 0.275, 1.75 + seat, 0.22, 0.9, INK[choice])
    end
  end
  g.rect(2.4, 6.6, 3.4, 0.9, INK.C, "C")
  g.text(4.1, 7.05, "Cooperate", "#0c1226", 0.42, "centre")
  g.rect(6.2, 6.6, 3.4, 0.9, INK.D, "D")
  g.text(7.9, 7.05, "Defect", "#0c1226", 0.42, "centre")
end

game.bots = {
  Starter = [[
-- Cooperates, unless the other has just defected twice.
-- Try it with: koth check dilemma.lua Starter.lua
function getActions(gameInfo)
  local theirs = gameInfo.history[3 - gameInfo.seat]
  return theirs:sub(-2) == "DD" and "D" or "C"
end
]],
  TitForTat = [[
function getActions(gameInfo)
  return gameInfo.history[3 - gameInfo.seat]:sub(-1) == "D" and "D" or "C"
end
]],
  Grudger = [[
function getActions(gameInfo)
  return gameInfo.history[3 - gameInfo.seat]:find("D") and "D" or "C"
end
]],
  Pavlov = [[
function getActions(gameInfo)
  return gameInfo.history[1]:sub(-1) == gameInfo.history[2]:sub(-1) and "C" or "D"
end
]],
  Alternator = [[
function getActions(gameInfo)
  return #gameInfo.history[1] % 2 == 0 and "C" or "D"
end
]],
  Cooperator = 'function getActions() return "C" end\n',
  Defector = 'function getActions() return "D" end\n',
}

return game
