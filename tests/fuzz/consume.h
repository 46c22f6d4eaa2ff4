/* All that the server does with a worker's result once it has been read. */
#pragma once

#include "engine/match/job.h"

/* As the result of a sample match (see sample.h). It takes over what is in `result`. */
void consume_result(const struct game *game, struct result *result);
