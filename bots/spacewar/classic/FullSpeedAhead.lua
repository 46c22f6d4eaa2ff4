-- Burns and shoots, and never turns.
-- The idea is from an entry to the 2015-16 "King of the Hill - Spacewar!" contest.

function getActions()
  return { "fire engine", "fire missile" }
end
