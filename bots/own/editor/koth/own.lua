---@meta
-- What koth gives a bot of a host's own game, for the Lua language server. It is never run.

---Beside these, it has the members of the seat's view, which the game's own page lists.
---@class own.GameInfo
---@field seat integer Yours, from 1.
---@field seats integer In this match.
---@field moves? any[] The legal actions, if the game lists them.

---A game of your own to look ahead in. Its fields are those of your seat's view.
---@class own.Simulation
local Simulation = {}

---Plays one step.
---@param actions table<integer, any> By seat.
function Simulation:step(actions) end

---Another simulation that starts from here.
---@return own.Simulation
function Simulation:copy() end

---Goes back to the match as it stands, or to where `other` is.
---@param other? own.Simulation
function Simulation:reset(other) end

---Whether the match has ended.
---@return boolean
function Simulation:isOver() end

---The seats that act next, or nil at the end.
---@return integer[]?
function Simulation:turn() end

---A seat's legal actions.
---@param seat? integer Yours, if none is given.
---@return any[]
function Simulation:moves(seat) end

---A seat's score, and its tie-breaks.
---@param seat? integer Yours, if none is given.
---@return number ...
function Simulation:score(seat) end

---A simulation that fits your view, with any secrets drawn at random. Only if the game has one.
---@return own.Simulation
function simulate() end
