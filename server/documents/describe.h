/* Matches and their settings as JSON, the same from the command line and from the server. */
#pragma once

#include "engine/replay/match.h"

#include <jansson.h>

json_t *describe_rules(const struct rules *rules);
json_t *describe_limits(const struct limits *limits);

/* A score or a tie-break. It is an integer if it is whole. */
json_t *describe_score(const struct game *game, int64_t points);

/* What anybody may know: the scores, the places, the winner, and each bot's name and forfeit. */
json_t *describe_match(const struct replay *replay);

/* Adds to one of a match's "bots" what it used, and what it said. `file` names it in messages. */
void describe_add_report(json_t *bot, const struct report *report, const char *file);

/* As describe_match, with the report of each bot whose file is not NULL. */
json_t *describe_with_reports(const struct match *match, const char *const files[]);

/* One of a report's messages, naming the bot's file. An empty one gives null. */
json_t *describe_message(const struct buffer *message, const char *file);

/* {name}, and with more than two seats its {colour}. */
json_t *describe_seat(const struct replay *replay, int bot);
