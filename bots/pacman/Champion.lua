-- Plays the future out with simulate(). The ghosts leave nothing to chance, so a plan comes true
-- exactly. He finds one by a beam search over straight runs, follows its first part, and searches
-- again. An energizer counts for nearly a whole chain of ghosts while it lies uneaten, so the plans
-- that win are those that gather all four before he takes it.

-- Time is counted in beats, of about a tile's walk: one tick, or with pixel motion 8 frames.
local HORIZON = 170 -- how far he looks
local MARGIN = 30 -- the end of a plan, whose sequel he has not seen, is not followed
local LONGEST_RUN = 4
local PAUSE = 2

local BEAM = 10 -- futures kept at each beat, fuel allowing
local FRIGHT_SHARE = 0.25 -- and this part as many again, of those in a fright
local FUEL_A_BEAT = { tile = 2500, pixel = 8000 } -- roughly, for each future in the beam
local FUEL_SPARE = 15000 -- likewise: the most that one more beat could cost

-- What things are worth, in points.
local ENERGIZER = 2600 -- uneaten, at the start
local PATIENCE = 1600 -- the beats over which that falls to nothing
local LIFE = 20000
local CLEARING = 200
local HASTE = 0.001 -- the part of its points that a meal loses for each beat of delay
local CROWDING = 12 -- a ghost's being a tile nearer, while there is an energizer to lead it to
local REACH = 0.5 -- tiles for each beat of fright, beyond which a ghost is given up

local TILE_PIXELS, TOP_SPEED = 8, 1.125
local WAYS = {
  { dir = "up", dx = 0, dy = -1 },
  { dir = "left", dx = -1, dy = 0 },
  { dir = "down", dx = 0, dy = 1 },
  { dir = "right", dx = 1, dy = 0 },
}

local abs, min, max = math.abs, math.min, math.max
local width, height, isPixel, beat -- of this match; a beat is so many steps
local places = {}

-- The maze ----------------------------------------------------------------------------------------

local function placeAt(x, y)
  x, y = x % width, y % height
  local key = y * width + x
  places[key] = places[key] or { x = x, y = y, key = key }
  return places[key]
end

local function isOpen(x, y)
  local tile = tileAt(x, y)
  return tile == "." or tile == "_" or tile == "o"
end

-- A run ends wherever there is something to decide: at a turning, and on or just before an
-- energizer.
local function endsRun(x, y, way)
  return tileAt(x, y) == "o"
    or tileAt(x + way.dx, y + way.dy) == "o"
    or not isOpen(x + way.dx, y + way.dy)
    or isOpen(x + way.dy, y + way.dx)
    or isOpen(x - way.dy, y - way.dx)
end

-- Each run from a place, and a pause if there is a wall to face. A move is {dir, beats, to}.
local function movesFrom(place)
  local moves, pause = {}, nil
  for _, way in ipairs(WAYS) do
    local x, y, beats = place.x + way.dx, place.y + way.dy, 1
    if isOpen(x, y) then
      while beats < LONGEST_RUN and not endsRun(x, y, way) do
        x, y, beats = x + way.dx, y + way.dy, beats + 1
      end
      moves[#moves + 1] = { dir = way.dir, beats = beats, to = placeAt(x, y) }
    else
      pause = { dir = way.dir, beats = PAUSE, to = place }
    end
  end
  moves[#moves + 1] = pause
  place.moves = moves
  return moves
end

-- The nearest place that holds this, if there is one.
local function nearest(start, wanted)
  local queue, seen = { start }, { [start.key] = true }
  for _, place in ipairs(queue) do
    if tileAt(place.x, place.y) == wanted then
      return place
    end
    for _, tile in ipairs(neighbours(place.x, place.y)) do
      local onward = placeAt(tile.x, tile.y)
      if not seen[onward.key] then
        seen[onward.key], queue[#queue + 1] = true, onward
      end
    end
  end
end

-- Futures -----------------------------------------------------------------------------------------

local function pixelsApart(pixel, tile, tiles)
  local apart = abs(pixel - (tile + 0.5) * TILE_PIXELS)
  return min(apart, tiles * TILE_PIXELS - apart)
end

-- With pixel motion his speed varies, so he closes in on a run's end, never passing its centre.
-- Gives the frames that it took.
local function glide(sim, move, lives)
  local to, frames, pixels = move.to, 0, (move.beats - 0.5) * TILE_PIXELS
  repeat
    local count = pixels // TOP_SPEED
    sim:step(move.dir, count)
    frames = frames + count
    local pacman = sim.pacman
    pixels = pixelsApart(pacman.px, to.x, width) + pixelsApart(pacman.py, to.y, height)
  until pixels < TILE_PIXELS / 2 or sim.lives < lives or sim:isOver()
  return frames
end

-- The points that he may still hope for from this fright. `loot` is what it has paid so far.
local function hope(future)
  local place, ghosts = future.place, future.sim.ghosts
  local reach, loot = REACH * future.fright / beat + 2, future.loot
  local chances, prey = 0, 0
  for index = 1, #ghosts do
    local ghost = ghosts[index]
    if ghost.mode == "frightened" then
      local distance = abs(ghost.x - place.x) + abs(ghost.y - place.y)
      if distance < reach then
        chances, prey = chances + 1 - distance / reach, prey + 1
        loot = loot + min(loot + 200, 1600)
      end
    end
  end
  return prey > 0 and (loot - future.loot) * chances / prey or 0
end

-- How far the ghosts are from him, in all.
local function spread(future)
  local place, ghosts, tiles = future.place, future.sim.ghosts, 0
  for index = 1, #ghosts do
    local ghost = ghosts[index]
    tiles = tiles + abs(ghost.x - place.x) + abs(ghost.y - place.y)
  end
  return tiles
end

-- The future that follows from one more move. Its `gain` is the points won since the search began,
-- and its `value` adds what is still to come.
local function extend(past, move, search)
  local sim, steps = past.sim:copy(), move.beats * beat
  if isPixel and move.to ~= past.place then
    steps = glide(sim, move, search.lives)
  else
    sim:step(move.dir, steps)
  end
  local score, dots, fright = sim.score, sim.dotsLeft, sim.frightenedTicks
  local time, energizers = past.time + move.beats, past.energizers
  local loot = past.loot + score - past.score - 10 * (past.dots - dots)
  if fright > 0 and fright > past.fright - steps then
    energizers, loot = energizers - 1, loot - 40
  end
  local gain = past.gain + (score - past.score) * (1 - HASTE * time)
  -- The last thing in the maze frightens nobody, as eating it ends the run.
  local value = gain + search.energizer * min(energizers, max(dots - 1, 0))
  local future = {
    past = past,
    move = move,
    steps = steps,
    place = move.to,
    sim = sim,
    time = time,
    score = score,
    dots = dots,
    fright = fright,
    energizers = energizers,
    loot = fright > 0 and loot or 0,
    gain = gain,
    value = value,
    isEnd = true,
  }
  if sim.lives < search.lives then
    future.value = value - LIFE + time
  elseif dots == 0 then
    future.value = value + CLEARING
  elseif not sim:isOver() then
    if dots == search.dots then -- nothing eaten yet, so the dots may lie beyond the horizon
      value = value - walkingDistance(search.goal.x, search.goal.y, move.to.x, move.to.y)
    end
    if fright > 0 then
      value = value + hope(future)
    elseif energizers > 0 then
      value = value - CROWDING * spread(future)
    end
    future.value, future.isEnd = value, false
  end
  return future
end

-- The search --------------------------------------------------------------------------------------

local function isBetter(one, other)
  return not other or one.value > other.value
end

-- Futures compete only with those of the same beat. One is kept for each place, for variety, and
-- those in a fright are kept apart, as their value is a guess.
local function file(beats, future)
  local rivals = beats[future.time] or {}
  local slot = future.place.key * 2 + (future.fright > 0 and 1 or 0)
  beats[future.time] = rivals
  if isBetter(future, rivals[slot]) then
    rivals[slot] = future
  end
end

local function shortlist(rivals, room)
  local ranked, kept, frightRoom = {}, {}, room * FRIGHT_SHARE
  for _, future in pairs(rivals) do
    ranked[#ranked + 1] = future
  end
  table.sort(ranked, isBetter)
  for _, future in ipairs(ranked) do
    if future.fright > 0 and frightRoom > 0 then
      kept[#kept + 1], frightRoom = future, frightRoom - 1
    elseif future.fright == 0 and room > 0 then
      kept[#kept + 1], room = future, room - 1
    end
  end
  return kept
end

-- The best future at the horizon, or as far as the fuel goes.
local function bestFuture(gameInfo)
  local start = placeAt(gameInfo.pacman.x, gameInfo.pacman.y)
  local _, energizers = table.concat(gameInfo.maze):gsub("o", "")
  -- He gives up waiting for a whole chain by degrees, and before the time runs out.
  local patience = min(1 - gameInfo.tick / beat / PATIENCE, gameInfo.ticksLeft / beat / HORIZON - 1)
  local search = {
    goal = nearest(start, gameInfo.dotsLeft > energizers and "." or "o"),
    dots = gameInfo.dotsLeft,
    lives = gameInfo.lives,
    energizer = ENERGIZER * max(patience, 0),
  }
  local room = max(2, min(BEAM, fuel() // (FUEL_A_BEAT[gameInfo.motion] * HORIZON)))
  local now = {
    place = start,
    sim = simulate(),
    time = 0,
    score = gameInfo.score,
    dots = gameInfo.dotsLeft,
    fright = gameInfo.frightenedTicks,
    energizers = energizers,
    loot = 0,
    gain = 0,
  }
  local beats, best = { [0] = { now } }, nil
  for time = 0, HORIZON - 1 do
    for _, past in ipairs(shortlist(beats[time] or {}, room)) do
      for _, move in ipairs(past.place.moves or movesFrom(past.place)) do
        local future = extend(past, move, search)
        if not future.isEnd then
          file(beats, future)
        elseif isBetter(future, best) then
          best = future
        end
      end
    end
    beats[time] = nil
    if fuel() < FUEL_SPARE * room then
      break
    end
  end
  for _, rivals in pairs(beats) do
    for _, future in pairs(rivals) do
      best = isBetter(future, best) and future or best
    end
  end
  return best
end

-- The moves to follow, as {dir, steps}, last first. A plan that clears the maze is followed whole.
local function makePlan(gameInfo)
  local future, plan = bestFuture(gameInfo), {}
  local trusted = future.dots == 0 and future.time or max(future.time - MARGIN, future.time / 3)
  while future.past do
    if future.past.time < trusted then
      plan[#plan + 1] = { dir = future.move.dir, steps = future.steps }
    end
    future = future.past
  end
  return plan
end

function getActions(gameInfo, botVars)
  if not beat then
    width, height, isPixel = gameInfo.width, gameInfo.height, gameInfo.motion == "pixel"
    beat = isPixel and TILE_PIXELS or 1
  end
  if gameInfo.lives ~= botVars.lives or #botVars.plan == 0 then
    botVars.lives, botVars.plan = gameInfo.lives, makePlan(gameInfo)
  end
  local move = botVars.plan[#botVars.plan]
  move.steps = move.steps - 1
  if move.steps == 0 then
    table.remove(botVars.plan)
  end
  return { move.dir }
end
