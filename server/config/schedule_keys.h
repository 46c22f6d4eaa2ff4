/* The keys of the configuration's "schedule", for a `struct schedule_config`. */
#pragma once

#include "server/config/keys.h"

extern const struct key schedule_keys[];
