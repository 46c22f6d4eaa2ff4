-- Tries a ring at the left, the middle and the right of the top of the board,
-- and drops the first that smashes the egg.

local RESERVE = 1000000 -- fuel for one more try

local function ring(x, y, radius)
  local points = {}
  for i = 0, 12 do
    local angle = i * 2 * math.pi / 12
    points[#points + 1] = { x + radius * math.cos(angle), y + radius * math.sin(angle) }
  end
  return points
end

function getActions(g)
  local radius = math.min(0.6, g.ink / 6.3)
  local stroke
  for x = 1.5, g.width, 3 do
    stroke = ring(x, g.height - 2 * g.attempt, radius)
    if fuel() < RESERVE or tryStroke(stroke).smashed then
      break
    end
  end
  return stroke
end
