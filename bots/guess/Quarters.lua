-- Narrows the range, but cuts it a quarter of the way along, hoping that the secret is small.

local least, most

function getActions(gameInfo)
  if gameInfo.attempts == 0 then
    least, most = 1, 100
  elseif gameInfo.hint == "low" then
    least = gameInfo.lastGuess + 1
  elseif gameInfo.hint == "high" then
    most = gameInfo.lastGuess - 1
  end
  return least + (most - least) // 4
end
