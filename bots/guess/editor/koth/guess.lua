---@meta
-- What koth gives a Devinette bot, described for the Lua language server. It is never run.

---A whole number from 1 to 100, alone or in a list. Anything else wastes the attempt.
---@alias guess.Actions integer|integer[]

---@class guess.GameInfo
---@field round integer From 1.
---@field rounds integer In this run.
---@field attempts integer Used in this round.
---@field attemptsLeft integer In this round, of 10.
---@field lastGuess? integer Nil at the start of a round, and after a wasted attempt.
---@field hint "high"|"low"|"none" Whether the last guess was too high or too low.
---@field score integer The points so far.
