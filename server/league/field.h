/* An event as the store has it: its setting and its frozen entrants. */
#pragma once

#include "server/store/results.h"

struct field {
    struct event_record record;
    struct setting setting;
    char *engine;
    struct entrant *entrants; /* in order of name, and with no source yet */
    size_t count;
};

/* The caller finishes `field`, whether or not this succeeds. */
bool field_read(struct field *field, struct db *db, const struct event_record *record);
void field_finish(struct field *field);

/* NULL if the bot is not in it. */
const struct entrant *field_find(const struct field *field, int64_t bot);

/* `second` is ignored in a game with one seat. */
struct pairing field_pairing(const struct field *field, const struct entrant *first,
                             const struct entrant *second);
