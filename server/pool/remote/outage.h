/* Logs the broker's comings and goings, each once. All zero to begin. */
#pragma once

#include "server/pool/remote/access.h"

struct outage {
    bool has_ever_worked, is_working;
    struct error last;
};

/*
 * Takes the trouble with the broker, or NULL for none. False, once, if it refuses us and has never
 * done otherwise, which is most likely a mistake in how we were started.
 */
bool outage_note(struct outage *outage, const struct access *access, const struct error *trouble);
