-- Turns, burns and shoots at random, and never turns left.
-- The idea is from an entry to the 2015-16 "King of the Hill - Spacewar!" contest.

function getActions()
  local actions = {}
  if math.random() < 0.5 then
    actions[#actions + 1] = "turn right"
  end
  if math.random() < 0.5 then
    actions[#actions + 1] = "fire engine"
  end
  if math.random() < 0.2 then
    actions[#actions + 1] = "fire missile"
  end
  return actions
end
