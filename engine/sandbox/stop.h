/* Ending a bot. A Lua error could be caught, so this jumps past Lua and abandons the state. */
#pragma once

#include "engine/sandbox/internal.h"

/* `running` adds the line and a traceback. It is NULL where Lua's stack cannot be trusted. */
__attribute__((format(printf, 4, 5))) _Noreturn void stop_bot(struct sandbox *sandbox,
                                                              lua_State *running,
                                                              enum forfeit forfeit,
                                                              const char *format, ...);
