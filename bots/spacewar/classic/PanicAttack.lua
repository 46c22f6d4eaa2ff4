-- Burns all the time, swerves mostly to the left, and shoots at random while the enemy lives.
-- The idea is from an entry to the 2015-16 "King of the Hill - Spacewar!" contest.

-- Works out once which fields of gameInfo to read.
function setup(team)
  local enemy = team == "red" and "blue" or "red"
  return { enemyAlive = enemy .. "_alive" }
end

function getActions(gameInfo, keys)
  local turn = math.random() < 0.8 and "turn left" or "turn right"
  if gameInfo[keys.enemyAlive] and math.random() < 0.5 then
    return { "fire engine", "fire missile", turn }
  end
  return { "fire engine", turn }
end
