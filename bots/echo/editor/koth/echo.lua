---@meta
-- What koth gives an Écho Labyrinthe bot, described for the Lua language server. It is never run.

---@alias echo.Action "up"|"down"|"left"|"right"|"ping"

---Opposites cancel. A ping without the energy for it does nothing.
---@alias echo.Actions echo.Action|echo.Action[]

---@class echo.Enemy
---@field kind "wander"|"patrol"|"chaser"
---@field x number
---@field y number

---@class echo.GameInfo
---@field step integer From 0, at 30 a second.
---@field level integer From 1 to 3.
---@field size integer Cells along a side.
---@field cellSize number In pixels. The field is 600 wide and high.
---@field x number Of the player's centre, in pixels from the left.
---@field y number In pixels from the top.
---@field energy number Up to 100.
---@field pingCost integer
---@field pingRadius integer In pixels.
---@field pings integer In the whole run.
---@field score integer
---@field cells string[] Rows as revealed now: "?" unseen, "#" wall, "." floor, "x" trap, "E" exit.
---@field enemies echo.Enemy[] Those that show now.
