/* A host's own game as a `struct game`, so that the rest of koth plays it like any other. */
#pragma once

#include "engine/own/script.h"

struct game adapter_game(const struct script *script, int seats);

/*
 * The legal move that a settled action stands for: itself, or the one item of its list. It points
 * into `moves`, a settled list, and has nothing left if there is none.
 */
struct wire adapter_find_move(const struct buffer *moves, const void *action, size_t size);
