-- Plays at random, and raises an error wherever simulate() does not fit what it was shown.
local ADDED = { seat = true, seats = true, moves = true } -- by koth, unless the view has them

local function show(value)
  return type(value) == "table" and "a table" or tostring(value)
end

-- The first difference in words, or nil.
local function differ(a, b, path)
  if a == b then return nil end
  if type(a) ~= "table" or type(b) ~= "table" then
    return ("%s is %s, but %s in the imagined state"):format(path, show(a), show(b))
  end
  for key, value in pairs(a) do
    local found = differ(value, b[key], path .. "." .. tostring(key))
    if found then return found end
  end
  for key in pairs(b) do
    if a[key] == nil then return differ(nil, b[key], path .. "." .. tostring(key)) end
  end
end

function setup(seat)
  return { seat = seat }
end

function getActions(gameInfo, botVars)
  local moves = type(gameInfo.moves) == "table" and gameInfo.moves or {}
  local move = moves[math.random(math.max(1, #moves))]
  local future, view, has_turn = simulate(), {}, false
  for key in pairs(ADDED) do view[key] = gameInfo[key] end
  for key, value in pairs(future) do view[key] = value end
  local difference = differ(gameInfo, view, "view")
  if difference then error(difference, 0) end
  for _, seat in ipairs(future:turn() or {}) do has_turn = has_turn or seat == botVars.seat end
  if not has_turn then error("in its state it is not the seat's turn", 0) end
  future:step({ [botVars.seat] = move })
  if future:isOver() then future:score() end
  return move
end
