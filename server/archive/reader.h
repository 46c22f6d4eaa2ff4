/* Answers from an archive as a server would. web/archive/api.js does the same for the site. */
#pragma once

#include "engine/base/buffer.h"
#include "engine/base/error.h"

#include <jansson.h>

/* The reply to a request for `leaderboard`, `matches`, `match` or `replay`, or its refusal. */
json_t *reader_answer(const char *path, const json_t *request);

/* Appends the replay's file. */
bool reader_read_replay(const char *path, const char *match, struct buffer *out,
                        struct error *error);
