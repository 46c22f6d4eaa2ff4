#include "engine/own/stock_bots.h"

#include "engine/base/memory.h"
#include "engine/own/script.h"

const char stock_bot_random[] = "-- Plays any legal move.\n"
                                "function getActions(gameInfo)\n"
                                "  local moves = gameInfo.moves\n"
                                "  if #moves > 0 then return moves[math.random(#moves)] end\n"
                                "end\n";

char *stock_bot_starter(const struct script *script)
{
    return string_format(
        "-- A first bot. Try it with: koth check %s Starter.lua\n"
        "\n"
        "-- Called once, with the number of your seat. What it returns is botVars.\n"
        "function setup(seat)\n"
        "  return { seat = seat, turns = 0 }\n"
        "end\n"
        "\n"
        "-- Called whenever it is your turn. gameInfo is all that your seat may know:\n"
        "--   for name, value in pairs(gameInfo) do print(name, value) end\n"
        "function getActions(gameInfo, botVars)\n"
        "  botVars.turns = botVars.turns + 1\n"
        "%s"
        "end\n",
        script->file,
        script->has_moves ? "  return gameInfo.moves[1] -- the first of the legal moves\n"
                          : "  return nil -- return your action here, as the game's rules say\n");
}
