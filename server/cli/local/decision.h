/* One decision of a recorded match, made again by a bot and taken apart. */
#pragma once

#include "engine/replay/replay.h"
#include "server/cli/bots.h"

/* `index` is that of the replay's bot whose place `bot` takes. Fails with NULL. */
json_t *decision_describe(const struct replay *recorded, int index, const struct bot *bot,
                          uint32_t step, struct runner *runner, struct error *error);

void decision_show(const struct game *game, const json_t *decision);
