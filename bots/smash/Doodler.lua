-- Tries rings and sticks at random, and looks at nothing but the egg.

local TRIES = 25 -- for each attempt
local RESERVE = 1000000 -- fuel for one more try

local function ring(x, y, ink)
  local radius, points = math.min(0.6, ink / 6.3), {}
  for i = 0, 12 do
    local angle = i * 2 * math.pi / 12
    points[#points + 1] = { x + radius * math.cos(angle), y + radius * math.sin(angle) }
  end
  return points
end

-- Going over it again makes it heavier. It stops where the ink does.
local function stick(x, y)
  return { x, y, x, y - 2, x, y, x, y - 2, x, y }
end

function getActions(g)
  local stroke = stick(g.egg.x, g.height - g.attempt)
  for _ = 1, TRIES do
    if fuel() < RESERVE or tryStroke(stroke).smashed then
      break
    end
    local draw = math.random() < 0.5 and ring or stick
    stroke = draw(0.7 + math.random() * (g.width - 1.4), g.height - 1 - 6 * math.random(), g.ink)
  end
  return stroke
end
