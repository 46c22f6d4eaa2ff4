---@meta
-- What koth gives a Spacewar bot, described for the Lua language server. It is never run.

---@alias spacewar.Team "red"|"blue"
---@alias spacewar.Action "turn left"|"turn right"|"fire engine"|"fire missile"|"hyperspace"
---@alias spacewar.Actions spacewar.Action[]|spacewar.Action|nil

---A shape is named for what is left of the ship.
---@alias spacewar.Shape "full ship"|"left wing"|"right wing"|"nose only"

---A list of x and y.
---@alias spacewar.Point number[]

---@class spacewar.Missile
---@field x number
---@field y number
---@field xv number Pixels a frame.
---@field yv number Pixels a frame.

---@class spacewar.GameInfo
---@field frame integer The frame about to be played, from 0 to 2999.
---@field timeLeft integer Whole seconds.
---@field redScore integer
---@field blueScore integer
---@field red_x number Pixels from the left; -200 while off the field.
---@field red_y number Pixels from the top; -200 while off the field.
---@field red_xv number Pixels a frame.
---@field red_yv number Pixels a frame.
---@field red_rot number Degrees clockwise from straight up, from -180 to 180.
---@field red_shape spacewar.Shape
---@field red_missileStock integer Missiles left in this round.
---@field red_alive boolean False for a wreck or an exploded ship; true in hyperspace.
---@field red_inHyperspace boolean
---@field red_exploded boolean
---@field blue_x number Pixels from the left; -200 while off the field.
---@field blue_y number Pixels from the top; -200 while off the field.
---@field blue_xv number Pixels a frame.
---@field blue_yv number Pixels a frame.
---@field blue_rot number Degrees clockwise from straight up, from -180 to 180.
---@field blue_shape spacewar.Shape
---@field blue_missileStock integer Missiles left in this round.
---@field blue_alive boolean False for a wreck or an exploded ship; true in hyperspace.
---@field blue_inHyperspace boolean
---@field blue_exploded boolean
---@field missiles spacewar.Missile[] Oldest first.
---@field numMissiles integer
---@field fieldWidth number 800
---@field fieldHeight number 600
---@field sun_x number 400
---@field sun_y number 300
---@field sun_r number 5
---@field gravityStrength number 5000; the pull is this over the squared distance.
---@field engineThrust number 0.3, for a whole ship.
---@field speedLimit number 15, the most that the engine reaches.
---@field maxSpeed number 40, the most by any means.

---A copy of the game that runs the real rules, with random draws of its own.
---@class spacewar.Simulation: spacewar.GameInfo
local Simulation = {}

---Plays frames, with the same actions in each.
---@param mine spacewar.Actions
---@param theirs spacewar.Actions
---@param count? integer 1 if left out.
---@return spacewar.Simulation self
function Simulation:step(mine, theirs, count) end

---Another simulation in the same state.
---@return spacewar.Simulation
---@nodiscard
function Simulation:copy() end

---Takes the state of `other`, or else of the match. It is much cheaper than a new simulation.
---@param other? spacewar.Simulation
---@return spacewar.Simulation self
function Simulation:reset(other) end

---Whether the game has ended. A step then does nothing.
---@return boolean
---@nodiscard
function Simulation:isOver() end

---A copy of the game as it stands, to play forward.
---@return spacewar.Simulation
---@nodiscard
function simulate() end

---Each shape's corners, unturned.
---@type table<spacewar.Shape, spacewar.Point[]>
shipShapes = {}

---The corners of a ship's hull, where it is now in the real match.
---@param color spacewar.Team
---@return spacewar.Point[]
---@nodiscard
function getShipCoords(color) end

---Where two segments cross, and how far along each: `{{x, y}, {a, b}}`. If they do not, it is `{}`,
---which is true in Lua, so test the length.
---@param L1 spacewar.Point[] The two ends.
---@param L2 spacewar.Point[] The two ends.
---@return number[][]
---@nodiscard
function LineIntersection(L1, L2) end
