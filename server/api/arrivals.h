/*
 * The requests that have arrived and may be submissions, until they are sent to the store. Parsing
 * and checking take unequal times, so this list keeps their order, and holds back any tournament
 * that fell due after they came.
 */
#pragma once

#include "server/api/api.h"

void arrivals_add(struct call *call);

/* Takes a call that has left already. */
void arrivals_remove(struct call *call);

/*
 * Calls `write` once every earlier arrival has left, and removes the call. One that its transport
 * holds is passed, or started if it is the same account's. `write` must only send a write to the
 * store.
 */
void arrivals_write_in_order(struct call *call, void (*write)(struct call *call));

/* For when a call has come to be held. */
void arrivals_let_pass(struct api *api);
