-- Fills every part of a report in a few steps, in any game, and then runs out of fuel.
local steps = 0

function setup()
  return {}
end

function getActions()
  steps = steps + 1
  print("step", steps, "caf\xc3\xa9")
  drawLine(0, 0, 1.5, -2, "red")
  drawCircle(1, 2, 3)
  drawText(4, 5, "here", "#ff8800")
  if steps == 2 then
    error("on purpose")
  end
  while steps == 4 do
    steps = steps * 1
  end
  return { "left", "fire main", "turn left", "lefft" }
end
