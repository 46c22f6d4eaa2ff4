/* A person's action in a host's game, from the JSON in which it was offered. */
#pragma once

#include "engine/base/buffer.h"

#include <jansson.h>

/* Appends a settled value: see engine/game/value.h. A key such as "3" stands for the integer. */
bool json_value_pack(const json_t *json, struct buffer *out);
