-- A Devinette bot to start from: it counts up in tens, and then back down in ones.
-- Try it:  koth match guess Starter.lua

-- Called once. What it returns is handed to every getActions call.
function setup()
  return {}
end

-- Called for every attempt. Return a whole number from 1 to 100. What you print goes to your log.
---@param gameInfo guess.GameInfo
---@return guess.Actions
function getActions(gameInfo)
  if gameInfo.hint == "low" then
    return gameInfo.lastGuess + 10
  elseif gameInfo.hint == "high" then
    return gameInfo.lastGuess - 1
  end
  return 10 -- a new round: there is no last guess yet
end
