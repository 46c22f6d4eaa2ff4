-- Spins to the left and sprays missiles.
-- The idea is from an entry to the 2015-16 "King of the Hill - Spacewar!" contest.

function getActions()
  if math.random() < 0.5 then
    return { "turn left", "fire engine", "fire missile" }
  end
  return { "turn left", "fire missile" }
end
