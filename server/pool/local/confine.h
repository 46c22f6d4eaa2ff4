/* Takes from a worker everything it does not need, in case a bot ever breaks out of Lua. */
#pragma once

#include "engine/base/error.h"

#include <stdint.h>

/*
 * From here on the process can use only its two pipes, its memory and its CPU clock. A call that a
 * library may try and can do without fails with an errno. Any other ends the process with SIGSYS,
 * and leaves a note in `forbidden_call`, which is never 0.
 */
bool confine_process(volatile uint32_t *forbidden_call, struct error *error);

/* From what was left in `forbidden_call`. The caller frees the name. */
char *confine_name_call(uint32_t forbidden_call);
