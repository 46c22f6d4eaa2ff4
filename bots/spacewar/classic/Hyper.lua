-- Does one thing a frame, at random, and so is nearly always in hyperspace.
-- The idea is from an entry to the 2015-16 "King of the Hill - Spacewar!" contest.

function getActions()
  local draw = math.random()
  if draw < 0.25 then
    return { "fire engine" }
  elseif draw < 0.75 then
    return { "fire missile" }
  end
  return { "hyperspace" }
end
