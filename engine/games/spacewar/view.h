/* What is shown of a Spacewar match. */
#pragma once

#include "engine/game/view.h"

enum { SPACEWAR_FIELD_COUNT = 35 };

extern const char *const spacewar_fields[SPACEWAR_FIELD_COUNT];

void spacewar_observe(const void *state, int seat, size_t field, struct view *view);
