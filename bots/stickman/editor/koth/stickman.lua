---@meta
-- What koth gives a Stickman Fight bot, described for the Lua language server. It is never run.

---The x and y that the torso is pulled to. One outside the arena is brought to its edge.
---@alias stickman.Target number[]

---@class stickman.Joint
---@field x number From the left wall.
---@field y number From the floor, upwards.
---@field xv number In units a second.
---@field yv number

---@class stickman.Fighter
---@field health integer From 100. At 0 it has lost.
---@field coins integer They decide nothing.
---@field head stickman.Joint
---@field torso stickman.Joint Where the arms and the head meet, and the target pulls.
---@field hip stickman.Joint
---@field elbow stickman.Joint Of the arm that holds the weapon.
---@field hand stickman.Joint The weapon runs from here to `tip`.
---@field tip stickman.Joint
---@field freeElbow stickman.Joint
---@field freeHand stickman.Joint
---@field frontKnee stickman.Joint
---@field frontFoot stickman.Joint
---@field backKnee stickman.Joint
---@field backFoot stickman.Joint

---@class stickman.GameInfo
---@field step integer From 0, at 60 a second.
---@field stepsLeft integer A knockout cuts it to 90.
---@field width integer 16
---@field height integer 9
---@field weapon "sword"|"pistol" Which both fighters hold.
---@field orange stickman.Fighter Starts on the left.
---@field blue stickman.Fighter

---It agrees with the game exactly. Its `step` is the method, and not the count.
---@class stickman.Simulation: stickman.GameInfo
local Simulation = {}

---Plays steps with these targets. A fighter with none lets go.
---@param mine? stickman.Target
---@param theirs? stickman.Target
---@param count? integer 1 if left out.
---@return stickman.Simulation self
function Simulation:step(mine, theirs, count) end

---Another simulation in the same state.
---@return stickman.Simulation
---@nodiscard
function Simulation:copy() end

---Takes the state of `other`, or else of the match. It is much cheaper than a new simulation.
---@param other? stickman.Simulation
---@return stickman.Simulation self
function Simulation:reset(other) end

---Whether the game has ended. A step then does nothing.
---@return boolean
---@nodiscard
function Simulation:isOver() end

---A copy of the game as it stands, to play forward.
---@return stickman.Simulation
---@nodiscard
function simulate() end
