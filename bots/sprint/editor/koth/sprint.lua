---@meta
-- What koth gives a Cyber Sprint bot, described for the Lua language server. It is never run.

---@alias sprint.Action "jump"|"slide"

---With both, the runner slides.
---@alias sprint.Actions sprint.Action|sprint.Action[]

---@class sprint.Obstacle
---@field kind "crate"|"low laser"|"pit"|"high laser"|"gate"
---@field x number Of its left edge.
---@field y number Of its bottom. A pit's is below the ground.
---@field width number Cut off at the edge of the screen.
---@field height number

---@class sprint.Star
---@field x number Of its centre.
---@field y number

---@class sprint.GameInfo
---@field step integer From 0, at 60 a second.
---@field x number The distance run.
---@field y number The height of the feet above the ground.
---@field yv number Upwards, in units a second.
---@field speed number In units a second.
---@field pose "running"|"jumping"|"sliding"
---@field score integer
---@field passed integer Obstacles.
---@field starsTaken integer
---@field crashed boolean Only ever true in a simulation.
---@field obstacles sprint.Obstacle[] On the screen and not yet passed, nearest first.
---@field stars sprint.Star[] Likewise.

---It knows what was on the screen when it was made. Beyond that the course is empty.
---Its `step` is the method, and not the count.
---@class sprint.Simulation: sprint.GameInfo
local Simulation = {}

---Plays steps with these actions.
---@param mine? sprint.Actions
---@param count? integer 1 if left out.
---@return sprint.Simulation self
function Simulation:step(mine, count) end

---Another simulation in the same state.
---@return sprint.Simulation
---@nodiscard
function Simulation:copy() end

---Takes the state of `other`, or else of the match. It is much cheaper than a new simulation.
---@param other? sprint.Simulation
---@return sprint.Simulation self
function Simulation:reset(other) end

---Whether the game has ended. A step then does nothing.
---@return boolean
---@nodiscard
function Simulation:isOver() end

---A copy of the game as it stands, to play forward.
---@return sprint.Simulation
---@nodiscard
function simulate() end
