-- Flies in circles, and holds its fire until the enemy has no missiles left.
-- The idea is from an entry to the 2015-16 "King of the Hill - Spacewar!" contest.

-- Works out once which fields of gameInfo to read.
function setup(team)
  local enemy = team == "red" and "blue" or "red"
  return { enemyStock = enemy .. "_missileStock" }
end

function getActions(gameInfo, keys)
  if gameInfo[keys.enemyStock] == 0 then
    return { "turn right", "fire engine", "fire missile" }
  end
  return { "turn right", "fire engine" }
end
