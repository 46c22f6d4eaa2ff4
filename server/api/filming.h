/* Answers a call with a match's film. Workers play the rules, one run after the other. */
#pragma once

#include "engine/replay/match.h"
#include "server/api/operation.h"

/*
 * Ends the call. It takes over what is in `match`, and `description`; both are as for film_write.
 * `flaw_code` is that of the refusal if the match does not verify.
 */
void filming_start(struct call *call, struct match *match, json_t *description,
                   const char *const files[], const char *flaw_code);
