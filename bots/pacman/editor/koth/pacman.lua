---@meta
-- What koth gives a Pac-Man bot, described for the Lua language server. It is never run.

---@alias pacman.Action "up"|"left"|"down"|"right"
---@alias pacman.Actions pacman.Action[]|pacman.Action|nil
---@alias pacman.Mode "home"|"scatter"|"chase"|"frightened"|"eaten"

---A wall, a dot, an energizer, bare corridor, the ghost house's floor, or its door.
---@alias pacman.Tile "#"|"."|"o"|"_"|"="|"-"

---A tile, and the way that leads to it.
---@class pacman.Step
---@field x integer
---@field y integer
---@field dir pacman.Action

---@class pacman.Figure
---@field x integer Tiles from the left, from 0.
---@field y integer Tiles from the top, from 0.
---@field dir pacman.Action
---@field px? number The centre in pixels, under pixel motion only.
---@field py? number The centre in pixels, under pixel motion only.

---@class pacman.Ghost: pacman.Figure
---@field name string
---@field mode pacman.Mode It can catch Pac-Man in "scatter" and "chase".
---@field modeTicks integer Its clock, which stands still in a fright.

---@class pacman.GameInfo
---@field tick integer Ticks played.
---@field ticksLeft integer
---@field score integer
---@field lives integer
---@field dotsLeft integer With the energizers.
---@field frightenedTicks integer The fright timer.
---@field width integer In tiles.
---@field height integer In tiles.
---@field pacman pacman.Figure
---@field ghosts pacman.Ghost[] Blinky, Pinky, Inky and Clyde.
---@field maze string[] The rows as they are now; tile (x, y) is `maze[y + 1]:sub(x + 1, x + 1)`.
---@field arcade boolean Whether the arcade rules apply.
---@field motion "tile"|"pixel"

---A copy of the game that runs the real rules, with random draws of its own.
---@class pacman.Simulation: pacman.GameInfo
local Simulation = {}

---Plays ticks, with the same command in each.
---@param mine pacman.Actions
---@param count? integer 1 if left out.
---@return pacman.Simulation self
function Simulation:step(mine, count) end

---Another simulation in the same state.
---@return pacman.Simulation
---@nodiscard
function Simulation:copy() end

---Takes the state of `other`, or else of the match. It is much cheaper than a new simulation.
---@param other? pacman.Simulation
---@return pacman.Simulation self
function Simulation:reset(other) end

---Whether the game has ended. A step then does nothing.
---@return boolean
---@nodiscard
function Simulation:isOver() end

---A copy of the game as it stands, to play forward.
---@return pacman.Simulation
---@nodiscard
function simulate() end

---What is on a tile now, in the real match. Coordinates wrap.
---@param x integer
---@param y integer
---@return pacman.Tile
---@nodiscard
function tileAt(x, y) end

---The tiles that can be stepped to from this one.
---@param x integer
---@param y integer
---@param walker? "ghost" Also crosses the door and the floor.
---@return pacman.Step[]
---@nodiscard
function neighbours(x, y, walker) end

---The shortest walk, or nil if there is none. Many walks from one tile are cheaper than many to it.
---@param x1 integer
---@param y1 integer
---@param x2 integer
---@param y2 integer
---@param walker? "ghost" Also crosses the door and the floor.
---@return integer? steps
---@return pacman.Action? first
---@nodiscard
function walkingDistance(x1, y1, x2, y2, walker) end
