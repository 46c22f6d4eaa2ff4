-- Searches the forward model for the moves that take the most stars by the edge of the screen, and
-- searches again as more comes into view. A node of the search is the best way to be on the ground,
-- in one pose, after some number of strides.

local STRIDE = 3 -- steps
local JUMP_STRIDES, DIVE_STRIDES = 15, 3 -- after which the runner is back on the ground
local DIVES = { 2, 4, 6, 8, 10 } -- the strides of a jump after which it tries a dive
local SCREEN_AHEAD = 16
local REPLAN_STEPS = 18

local pool, used = {}, 0 -- simulations are costly to make, and so are kept
local trial, flight
local plan, planStep = {}, -REPLAN_STEPS

local function keep(simulation)
  used = used + 1
  pool[used] = pool[used] and pool[used]:reset(simulation) or simulation:copy()
  return pool[used]
end

-- Makes a node of `trial`, unless it has crashed or there is one as good.
local function offer(nodes, parent, strides, move, dive)
  if trial.crashed then
    return
  end
  local key = 2 * (parent.stride + strides) + (trial.pose == "sliding" and 1 or 0)
  local stars, rival = trial.starsTaken, nodes[key]
  if not rival or stars > rival.stars then
    local state = rival and rival.state:reset(trial) or keep(trial)
    nodes[key] = {
      state = state, stride = key // 2, stars = stars, parent = parent, move = move, dive = dive,
    }
  end
end

local function expand(nodes, node)
  trial:reset(node.state):step(nil, STRIDE)
  offer(nodes, node, 1)
  trial:reset(node.state):step("slide"):step(nil, STRIDE - 1)
  offer(nodes, node, 1, "slide")

  flight:reset(node.state):step("jump")
  local flown = 1
  for _, dive in ipairs(DIVES) do
    flight:step(nil, dive * STRIDE - flown)
    flown = dive * STRIDE
    if flight.crashed then
      return
    end
    trial:reset(flight):step("slide"):step(nil, DIVE_STRIDES * STRIDE - 1)
    offer(nodes, node, dive + DIVE_STRIDES, "jump", dive)
  end
  trial:reset(flight):step(nil, JUMP_STRIDES * STRIDE - flown)
  offer(nodes, node, JUMP_STRIDES, "jump")
end

-- The best node at the horizon or beyond it. If there is none, the furthest.
local function search(g)
  local horizon = math.ceil(SCREEN_AHEAD / g.speed * 60 / STRIDE)
  trial, flight, used = trial and trial:reset() or simulate(), flight or simulate(), 0
  local nodes, best = { [0] = { state = keep(trial), stride = 0 } }, nil
  for key = 0, 2 * (horizon + JUMP_STRIDES) do
    local node = nodes[key]
    if node and node.stride < horizon then
      expand(nodes, node)
      best = node
    elseif node and (best.stride < horizon or node.stars > best.stars) then
      best = node
    end
  end
  return best
end

function getActions(g)
  if g.step - planStep >= REPLAN_STEPS and g.pose ~= "jumping" then
    plan, planStep = {}, g.step
    local node = search(g)
    while node.parent do
      local step = g.step + node.parent.stride * STRIDE
      plan[step] = node.move
      if node.dive then
        plan[step + node.dive * STRIDE] = "slide"
      end
      node = node.parent
    end
  end
  return plan[g.step]
end
