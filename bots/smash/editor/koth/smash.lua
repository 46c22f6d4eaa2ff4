---@meta
-- What koth gives a Draw To Smash bot, described for the Lua language server. It is never run.

---From 2 to 128 points, as { x1, y1, x2, y2, ... } or { { x1, y1 }, { x2, y2 }, ... }.
---@alias smash.Stroke number[]|number[][]

---@class smash.Egg
---@field x number Of its centre.
---@field y number
---@field radius number
---@field keepOut number Nothing may be drawn this near its centre.

---A disc if it has a radius, and otherwise a box.
---@class smash.Solid
---@field kind "platform"|"ledge"|"slope"|"roof"|"wall"|"peg"|"boulder"|"seesaw"
---@field moves boolean
---@field x number Of its centre, which is also a seesaw's pivot.
---@field y number
---@field angle number Of a box's width, in degrees anticlockwise.
---@field radius? number
---@field width? number
---@field height? number

---@class smash.Trial
---@field smashed boolean
---@field seconds number Until the egg was smashed or the attempt failed.
---@field nearest number That anything moving came to the egg's shell. Infinite if unusable.
---@field ink number The length that could be drawn.
---@field fault? string Why the stroke is unusable.

---Plays an attempt out, without using one up. It costs fuel by the work that it takes.
---@param points smash.Stroke
---@return smash.Trial
---@nodiscard
function tryStroke(points) end

---@class smash.GameInfo
---@field level integer From 1.
---@field levels integer How many the run has.
---@field attempt integer At this level, from 1 to 3.
---@field score integer
---@field smashed integer Eggs so far.
---@field width integer 9
---@field height integer 16
---@field ink number The longest that a stroke can be.
---@field egg smash.Egg
---@field solids smash.Solid[]
---@field lastAttempt? "smashed"|"rest"|"lost"|"time"|"unusable" How the one before ended.
