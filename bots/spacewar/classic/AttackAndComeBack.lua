-- Shoots and burns all the time, on a course that wobbles to the right.
-- The idea is from an entry to the 2015-16 "King of the Hill - Spacewar!" contest.

function getActions()
  local turn = math.random() < 0.6 and "turn right" or "turn left"
  return { "fire missile", turn, "fire engine" }
end
