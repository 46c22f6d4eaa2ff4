-- Repeats the same six actions, one a frame, for as long as it lives.
-- The idea is from an entry to the 2015-16 "King of the Hill - Spacewar!" contest.

local CYCLE = {
  "turn right",
  "fire engine",
  "fire missile",
  "turn right",
  "fire engine",
  "fire engine",
}

function setup(team)
  return { aliveKey = team .. "_alive", step = 0 }
end

function getActions(gameInfo, botVars)
  if not gameInfo[botVars.aliveKey] then
    return {}
  end
  botVars.step = botVars.step % #CYCLE + 1
  return { CYCLE[botVars.step] }
end
