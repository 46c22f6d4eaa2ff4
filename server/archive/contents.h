/* Finds bots, matches and replays in an archive. It may come from anywhere, so nothing is trusted.
 */
#pragma once

#include "engine/base/buffer.h"
#include "engine/base/error.h"

#include <jansson.h>
#include <stdint.h>

/* Here a rank counts from 0. */
#define NOBODY SIZE_MAX

struct contents {
    const char *path;
    json_t *whole, *board, *standings;
};

/* The caller closes `contents`, whether or not this succeeds. */
bool contents_open(struct contents *contents, const char *path, struct error *error);
void contents_close(struct contents *contents);

/* NOBODY's name is empty. */
const char *contents_name(const struct contents *contents, size_t rank);
bool contents_find_bot(const struct contents *contents, const char *text, size_t *rank,
                       struct error *error);

/* All of a bot's matches, or NULL with an error. */
json_t *contents_read_list(const struct contents *contents, size_t rank, struct error *error);

/* The same for the matches of its knock-out, if it has one. */
json_t *contents_read_ties(const struct contents *contents, struct error *error);

/* One that has a replay, or NULL with an error. */
json_t *contents_find_match(const struct contents *contents, const char *id, struct error *error);

/* Appends the replay's file. */
bool contents_read_replay(const struct contents *contents, const char *id, struct buffer *out,
                          struct error *error);
