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

-- Each game's helpers are those that its own settings for authors list.
for game in io.lines("engine/games/registry.txt") do
  local settings = assert(io.open("bots/" .. game .. "/editor/luacheckrc")):read("*a")
  local helpers = {}
  for name in settings:match("read_globals = (%b{})"):gmatch("[%w_]+") do
    helpers[#helpers + 1] = name
  end
  files["bots/" .. game] = { read_globals = helpers }
  files["tests/fixtures/bots/" .. game .. "-*.lua"] = { read_globals = helpers }
end

-- Annotations declare the API, as functions with no bodies.
files["bots/**/editor/koth/*.lua"] = {
  unused_args = false,
  ignore = { "121", "241/Simulation" }, -- setting a read-only global; filling a table nobody reads
}

-- A host's game has one more function than a bot.
files["config/games"] = { read_globals = { "reject" } }
