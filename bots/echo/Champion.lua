-- Remembers the maze and follows each enemy from ping to ping. It takes the cheapest way to the
-- exit, hoping that unseen cells are floor, and paying extra near enemies and along a patrol's
-- corridor. It stops short of where an enemy could have got to since it was last seen, and backs
-- away from it.

local STEPS_A_SECOND = 30
local FLASH_STEPS = 9
local UNSEEN_COST, PATROL_COST = 2, 120
local ENEMY_COSTS = { [0] = 200, 100, 50, 20, 10, 5 } -- by the cells between the enemy and the way
local ROAM = { wander = 0.8, chaser = 0.3, patrol = 1.7 } -- pixels a step, while out of sight
local HEARING, HEARD_STEPS, PURSUIT = 100, 45, 50 / 30
local STOP_AT, FLEE_AT, FAR = 40, 35, 120 -- pixels of walking
local STALE_STEPS, PATIENCE = 3 * STEPS_A_SECOND, 8 * STEPS_A_SECOND

local REST_STEPS = 4 -- between decisions, while it stands still
local NONE = {}

local level, size, cellSize, exit, ways
local known -- for each cell, "#", "." or "x", and nil until it is seen
local enemies -- {kind, x, y, step} as last seen; a patrol also has the `stride` of its corridor
local target, pings, pingStep, route, routeStep
local restsUntil = 0

local function cellOf(thing)
  return math.floor(thing.y / cellSize) * size + math.floor(thing.x / cellSize)
end

local function centreOf(cell)
  return (cell % size + 0.5) * cellSize, (cell // size + 0.5) * cellSize
end

-- Pixels across plus pixels down: no walk along corridors is much shorter.
local function distanceTo(enemy, x, y)
  return math.abs(enemy.x - x) + math.abs(enemy.y - y)
end

-- The border, and every cell of an even row and column, are always walls.
local function beginLevel(g)
  level, size, cellSize = g.level, g.size, g.cellSize
  exit, ways = size * size - size - 2, { 1, size, -1, -size }
  known, enemies, target, route, pingStep = {}, {}, size + 1, nil, -math.huge
  pings = g.pings
  for cell = 0, size * size - 1 do
    local column, row = cell % size, cell // size
    if column % (size - 1) == 0 or row % (size - 1) == 0 or column % 2 + row % 2 == 0 then
      known[cell] = "#"
    end
  end
end

local function readCells(g)
  for row, text in ipairs(g.cells) do
    for column, cell in text:gmatch("()([^?])") do
      known[(row - 1) * size + column - 1] = cell == "E" and "." or cell
    end
  end
end

local function findTrack(g, seen, index)
  if g.step - pingStep < FLASH_STEPS then -- all show, and always in the same order
    enemies[index] = enemies[index] or { kind = seen.kind, x = seen.x, y = seen.y }
    return enemies[index]
  end
  local best, least = nil, math.huge
  for _, enemy in ipairs(enemies) do
    local gap = distanceTo(enemy, seen.x, seen.y)
    if enemy.kind == seen.kind and enemy.step < g.step and gap < least then
      best, least = enemy, gap
    end
  end
  return best
end

local function followEnemies(g)
  for index, seen in ipairs(g.enemies) do
    local enemy = findTrack(g, seen, index)
    if seen.kind == "patrol" and not enemy.stride and (seen.x ~= enemy.x or seen.y ~= enemy.y) then
      enemy.stride, route = seen.x ~= enemy.x and 1 or size, nil
    end
    enemy.x, enemy.y, enemy.step = seen.x, seen.y, g.step
  end
end

-- The moves from a cell to each that is within `reach`, for an enemy, which may cross traps.
local function spread(from, reach)
  local moves, queue = { [from] = 0 }, { from }
  for _, cell in ipairs(queue) do
    for way = 1, moves[cell] < reach and 4 or 0 do
      local beside = cell + ways[way]
      if not moves[beside] and known[beside] ~= "#" then
        moves[beside], queue[#queue + 1] = moves[cell] + 1, beside
      end
    end
  end
  return moves
end

-- The cells that a patrol may walk, each with the count of unseen cells on the way to it.
local function corridorOf(patrol)
  local doubts = {}
  for sign = -1, 1, 2 do
    local cell, doubt = cellOf(patrol), 0
    while patrol.stride and known[cell] ~= "#" do
      doubt = known[cell] and doubt or doubt + 1
      doubts[cell], cell = doubt, cell + sign * patrol.stride
    end
  end
  return doubts
end

local function extraCosts()
  local costs = {}
  for _, enemy in ipairs(enemies) do
    if enemy.kind == "patrol" then
      for cell, doubt in pairs(corridorOf(enemy)) do
        costs[cell] = (costs[cell] or 0) + PATROL_COST // (1 + doubt)
      end
    else
      for cell, moves in pairs(spread(cellOf(enemy), #ENEMY_COSTS)) do
        costs[cell] = (costs[cell] or 0) + ENEMY_COSTS[moves]
      end
    end
  end
  return costs
end

-- Dijkstra's search from the exit, with a bucket for each cost. Gives each cell's next cell.
local function planRoute()
  local extra, costs, onward, buckets = extraCosts(), { [exit] = 0 }, {}, { [0] = { exit } }
  local cost, highest = 0, 0
  while cost <= highest do
    for _, cell in ipairs(buckets[cost] or NONE) do
      if cell == target then
        return onward
      end
      local through = cost + (known[cell] and 1 or UNSEEN_COST) + (extra[cell] or 0)
      for way = 1, costs[cell] == cost and 4 or 0 do
        local beside = cell + ways[way]
        if (known[beside] or ".") == "." and through < (costs[beside] or math.huge) then
          costs[beside], onward[beside] = through, cell
          buckets[through] = buckets[through] or {}
          table.insert(buckets[through], beside)
          highest = math.max(highest, through)
        end
      end
    end
    cost = cost + 1
  end
  return onward
end

-- How far an enemy could have gone since it was last seen.
local function roamed(g, enemy)
  local pixels = (g.step - enemy.step) * ROAM[enemy.kind]
  if enemy.kind == "chaser" and distanceTo(enemy, g.x, g.y) < 1.5 * HEARING then
    pixels = pixels + PURSUIT * math.max(0, math.min(g.step, pingStep + HEARD_STEPS) - enemy.step)
  end
  return math.min(pixels, FAR)
end

-- For the cells round about, how near an enemy could be, in pixels of walking. A chaser is taken
-- to have come `chase` pixels further.
local function mapClearance(g, chase)
  local clearance = setmetatable({}, { __index = function() return FAR end })
  for _, enemy in ipairs(enemies) do
    local lead = roamed(g, enemy) + (enemy.kind == "chaser" and chase or 0)
    if distanceTo(enemy, g.x, g.y) - lead < FAR then
      local corridor = enemy.stride and corridorOf(enemy)
      for cell, moves in pairs(spread(cellOf(enemy), (FAR + lead) // cellSize)) do
        local walk = math.max((moves - 0.5) * cellSize, distanceTo(enemy, centreOf(cell)))
        if not corridor or corridor[cell] then
          clearance[cell] = math.min(clearance[cell], walk - lead)
        end
      end
    end
  end
  return clearance
end

-- The first move towards the clearest cell that is reached without going nearer to an enemy, and
-- that cell's clearance.
local function findRefuge(clearance)
  local first, queue, best = { [target] = target }, { target }, target
  for _, cell in ipairs(queue) do
    best = clearance[cell] > clearance[best] and cell or best
    for way = 1, clearance[cell] < FAR and 4 or 0 do
      local beside = cell + ways[way]
      if known[beside] == "." and not first[beside] and clearance[beside] >= clearance[cell] then
        first[beside], queue[#queue + 1] = cell == target and beside or first[cell], beside
      end
    end
  end
  return first[best], clearance[best]
end

-- A ping draws the chasers, so there must be somewhere to run to, unless the last was long ago.
local function mayPing(g)
  local _, room = findRefuge(mapClearance(g, PURSUIT * HEARD_STEPS))
  return room > FLEE_AT or g.step - pingStep > PATIENCE
end

-- Sets the next cell to go to, if any. True if it wants a ping.
local function decide(g)
  if not route or not route[target] or g.step - routeStep > STEPS_A_SECOND then
    route, routeStep = planRoute(), g.step
  end
  local ahead, clearance = route[target], mapClearance(g, 0)
  local isStale = g.step - pingStep > STALE_STEPS
  if clearance[target] < FLEE_AT then
    target = findRefuge(clearance)
    return isStale
  elseif not ahead or not known[ahead] then
    return true
  elseif clearance[ahead] < STOP_AT and clearance[ahead] <= clearance[target] then
    return isStale
  end
  target = ahead
end

local function towardsTarget(g)
  local x, y = centreOf(target)
  local actions = {}
  if math.abs(x - g.x) > 2 then
    actions[1] = x > g.x and "right" or "left"
  end
  if math.abs(y - g.y) > 2 then
    actions[#actions + 1] = y > g.y and "down" or "up"
  end
  return actions
end

function getActions(g)
  if level ~= g.level then
    beginLevel(g)
  end
  if pings ~= g.pings then
    pings, pingStep, route = g.pings, g.step, nil
    readCells(g)
  end
  followEnemies(g)
  local actions = towardsTarget(g)
  if #actions == 0 and g.step >= restsUntil then
    local wantsPing = decide(g)
    actions = towardsTarget(g)
    restsUntil = #actions == 0 and g.step + REST_STEPS or 0
    actions[#actions + 1] = wantsPing and g.energy >= g.pingCost and mayPing(g) and "ping" or nil
  end
  return actions
end
