/* Keeps the recordings of results within their bound. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct db;

/*
 * Drops the oldest until those left, with `added` more bytes, fit in `most`. It spares those of
 * finals and knock-outs, in up to half of that. It does only so much at once, and is false if there
 * is more to drop.
 */
bool retention_fit(struct db *db, int64_t added, int64_t most);
