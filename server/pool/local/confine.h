/* Takes from a worker everything it does not need, in case a bot ever breaks out of Lua. */
#pragma once

#include "engine/base/error.h"

/* From here on the process can use only its two pipes, its memory and its CPU clock. */
bool confine_process(struct error *error);
