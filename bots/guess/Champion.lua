-- Halves the range. That takes 5.8 attempts on average, which cannot be beaten.

local least, most

function getActions(gameInfo)
  if gameInfo.attempts == 0 then
    least, most = 1, 100
  elseif gameInfo.hint == "low" then
    least = gameInfo.lastGuess + 1
  elseif gameInfo.hint == "high" then
    most = gameInfo.lastGuess - 1
  end
  return (least + most) // 2
end
