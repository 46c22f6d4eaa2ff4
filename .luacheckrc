-- What a bot may use and define: the sandbox's part of Lua 5.4, and its game's helpers.
stds.bot = {
  globals = { "setup", "getActions" },
  read_globals = { "drawCircle", "drawLine", "drawText", "fuel", "simulate" },
}
std = "lua54+bot"
not_globals = {
  "arg", "debug", "dofile", "io", "load", "loadfile", "os", "package", "require", "warn",
  "coroutine.close", "string.dump",
}
max_line_length = 100

files["bots/spacewar"] = {
  read_globals = { "LineIntersection", "getShipCoords", "shipShapes" },
}
files["bots/pacman"] = {
  read_globals = { "neighbours", "tileAt", "walkingDistance" },
}

-- Annotations declare the API, as functions with no bodies.
files["bots/**/editor/koth/*.lua"] = {
  unused_args = false,
  ignore = { "121", "241/Simulation" }, -- setting a read-only global; filling a table nobody reads
}
