/* The bots that koth writes for a host's own game. */
#pragma once

struct script;

/* For a game with `moves`. */
extern const char stock_bot_random[];

/* The caller frees it. */
char *stock_bot_starter(const struct script *script);
