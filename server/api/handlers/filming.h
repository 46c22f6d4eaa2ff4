/* Answers a call with a match's film: a head that is the caller's own, and runs that are shared. */
#pragma once

#include "engine/replay/match.h"
#include "server/api/operation.h"

/*
 * From the work of a slow read, since it is too slow for the loop. It takes the call's scratch, and
 * takes over the replay in `match`, and `description`; these and `files` are as for
 * film_write_head. `flaw_code` is that of the refusal if the match does not verify.
 */
void filming_prepare(struct call *call, struct match *match, json_t *description,
                     const char *const files[], const char *flaw_code);

/* Then on the loop. It ends the call. */
void filming_start(struct call *call);
