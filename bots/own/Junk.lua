-- Acts in ways that no game expects. Now and then it plays properly, so that the match goes on.
local JUNK = {
  true, false, 0, -1, 0.5, 1e9, -1e9, math.huge, math.maxinteger, math.mininteger,
  "", "junk", "1", "<b>\0\255", ("x"):rep(1000),
  {}, { {} }, { 0, 0 }, { -1, 1e9 }, { "junk", true }, { 0.5, 0.5, 0.5 }, { x = "junk", y = {} },
}

function getActions(gameInfo)
  local moves = gameInfo.moves
  if type(moves) == "table" and #moves > 0 and math.random(4) > 1 then
    return moves[math.random(#moves)]
  end
  local junk = JUNK[math.random(#JUNK)]
  if math.random(2) == 1 then return junk end
  local list = {} -- it may have the right length, and so get past a game's first check
  for i = 1, math.random(10) do list[i] = junk end
  return list
end
