#include "server/league/events/problems.h"

#include "engine/base/memory.h"
#include "server/documents/describe.h"

#include <stdlib.h>

enum { MOST_MESSAGES = 5 };

struct inquiry {
    const struct entrants *entrants;
    struct meeting meeting;
    int seat;
    char *file;
    json_int_t errors, skipped, forfeits;
    json_t *messages;
};

static void note_message(struct inquiry *inquiry, const struct buffer *message)
{
    if (message->size == 0 || json_array_size(inquiry->messages) == MOST_MESSAGES)
        return;
    json_t *text = describe_message(message, inquiry->file);
    bool is_new = true;
    for (size_t i = 0; i < json_array_size(inquiry->messages); i++)
        is_new &=
            !json_equal(text, json_object_get(json_array_get(inquiry->messages, i), "message"));
    if (is_new)
        json_array_append_new(inquiry->messages,
                              json_pack("{s:O, s:o}", "message", text, "match",
                                        meeting_describe_id(inquiry->entrants, &inquiry->meeting)));
    json_decref(text);
}

static void note_problems(struct inquiry *inquiry, const struct result *result)
{
    const struct report *report = &result->reports[inquiry->seat];
    inquiry->errors += report->errors;
    inquiry->skipped += report->skipped;
    inquiry->forfeits += result->run.finishes[inquiry->seat].forfeit != FORFEIT_NONE;
    note_message(inquiry, &report->forfeit_message);
    note_message(inquiry, &report->first_error);
}

static bool inquire(void *context, uint32_t leg, int64_t id, struct result *result)
{
    struct inquiry *inquiry = context;
    inquiry->meeting.leg = leg;
    if (leg < entrants_legs(inquiry->entrants))
        note_problems(inquiry, result);
    return leg < entrants_legs(inquiry->entrants);
}

static void inquire_of_pairs(struct inquiry *inquiry, struct db *db, const struct entrant *entrant)
{
    const struct entrants *entrants = inquiry->entrants;
    for (const struct entrant *other = entrants->items; other < entrants->items + entrants->count;
         other++) {
        if (other == entrant || other->original || entrants_are_twins(other, entrant))
            continue;
        for (inquiry->seat = 0; inquiry->seat < entrants_seats(entrants); inquiry->seat++) {
            inquiry->meeting = inquiry->seat ? meeting_of_pair(entrants, other, entrant, 0)
                                             : meeting_of_pair(entrants, entrant, other, 0);
            struct pairing pairing = meeting_pairing(entrants, &inquiry->meeting, 0);
            results_each(db, &pairing, 0, inquire, inquiry);
        }
        if (entrants_seats(entrants) == 1)
            break; /* its runs are the same against everybody */
    }
}

/* A stand-in has played for one that was benched, and its problems are nobody's. */
static void inquire_of_tables(struct inquiry *inquiry, struct db *db,
                              const struct round_robin *robin, const struct entrant *entrant)
{
    for (uint32_t leg = 0; leg < robin->legs && !entrant->is_benched; leg++) {
        struct result result;
        if (!meeting_at_table(&inquiry->meeting, robin, leg,
                              (const struct entrant *[]){entrant, NULL}))
            continue;
        inquiry->seat = meeting_seat_of(&inquiry->meeting, entrant);
        if (meeting_read_run(db, inquiry->entrants, &inquiry->meeting, 0, &result))
            note_problems(inquiry, &result);
        result_finish(&result);
    }
}

json_t *problems_read(struct db *db, struct entrants *entrants, const struct entrant *entrant)
{
    struct inquiry inquiry = {.entrants = entrants,
                              .file = string_format("%s.lua", entrant->name),
                              .messages = json_array()};
    if (entrants_are_dealt(entrants)) {
        struct round_robin robin;
        entrants_begin_to_read(entrants, db, &robin);
        inquire_of_tables(&inquiry, db, &robin, entrant);
        round_robin_finish(&robin);
    } else {
        inquire_of_pairs(&inquiry, db, entrant);
    }
    free(inquiry.file);
    return json_pack("{s:I, s:I, s:I, s:o}", "errors", inquiry.errors, "skipped", inquiry.skipped,
                     "forfeits", inquiry.forfeits, "messages", inquiry.messages);
}
