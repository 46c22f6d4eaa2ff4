-- Picks at random among the numbers that the hints still allow.

local least, most

function getActions(gameInfo)
  if gameInfo.attempts == 0 then
    least, most = 1, 100
  elseif gameInfo.hint == "low" then
    least = gameInfo.lastGuess + 1
  elseif gameInfo.hint == "high" then
    most = gameInfo.lastGuess - 1
  end
  return math.random(least, most)
end
