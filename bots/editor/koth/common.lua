---@meta
-- What koth gives a bot in every game, described for the Lua language server. It is never run.

---A name such as "orange", or a code such as "#ff8800".
---@alias koth.Colour string

---The fuel that is left for this decision, with the bank.
---@return integer
---@nodiscard
function fuel() end

---Shows a line in the viewer for this step, in the game's own coordinates.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param colour? koth.Colour
function drawLine(x1, y1, x2, y2, colour) end

---Shows a circle in the viewer for this step, in the game's own coordinates.
---@param x number
---@param y number
---@param radius number
---@param colour? koth.Colour
function drawCircle(x, y, radius, colour) end

---Shows a value's first line, up to 80 bytes, in the viewer for this step.
---@param x number
---@param y number
---@param value any
---@param colour? koth.Colour
function drawText(x, y, value, colour) end
