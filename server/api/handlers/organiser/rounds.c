/* The organiser gives an account more time, and reveals hidden results. */
#include "server/store/rounds.h"

#include "server/api/handlers/handlers.h"
#include "server/api/handlers/lookup.h"
#include "server/league/closing.h"
#include "server/league/events/publish.h"
#include "server/util/calendar.h"
#include "server/util/journal.h"

#include <inttypes.h>
#include <stdlib.h>

static bool read_until(const struct call *call, int64_t deadline, int64_t *until,
                       struct error *error)
{
    *until = 0;
    if (!json_has(call->request, "until"))
        return true;
    if (!calendar_parse_moment(call_text(call, "until"), until))
        return FAIL(error,
                    "\"%.60s\" is not a date and time with its offset, such as "
                    "2027-03-01T18:00:00+01:00",
                    call_text(call, "until"));
    if (deadline == 0)
        return REFUSE(error, "conflict", "the contest has no close to extend: name a round");
    json_t *time = json_time(deadline);
    bool is_later =
        *until > deadline ||
        REFUSE(error, "conflict", "an extension must end after the deadline, which is %s",
               json_string_value(time));
    json_decref(time);
    return is_later;
}

static bool extend(struct call *call, struct db *db, struct error *error)
{
    const struct config *config = call_config(call);
    const struct round *round = NULL;
    struct account account;
    int64_t until;
    if (!lookup_account(call, db, &account, error) ||
        (json_has(call->request, "round") &&
         !(round = config_find_round(config, call_text(call, "round"), error))) ||
        !read_until(call, round ? round->deadline : closing_time(db, config), &until, error))
        return false;
    rounds_extend(db, account.id, round ? round->name : ROUND_OF_CLOSE, until);
    call_reply(call, "name", json_string(account.name));
    call_reply(call, "round", json_clean(round ? round->name : NULL));
    call_reply(call, "ends_at", json_time(until));
    return true;
}

static void on_extended(struct call *call)
{
    schedule_wake(&call->api->league->schedule);
    journal("extended", "account=%s until=%s round=%s", json_get_text(call->reply, "name"),
            json_get_text(call->reply, "ends_at"), json_get_text(call->reply, "round"));
    call_succeed(call);
}

void start_extend(struct call *call)
{
    call_write(call, extend, on_extended);
}

struct revealed {
    struct event_record record;
    json_t *board; /* NULL while it is running */
};

struct reveal {
    struct revealed *items;
    size_t count;
};

static void finish_reveal(void *scratch)
{
    struct reveal *reveal = scratch;
    for (size_t i = 0; i < reveal->count; i++)
        json_decref(reveal->items[i].board);
    free(reveal->items);
}

static bool write_reveal(struct call *call, struct db *db, struct error *error)
{
    struct reveal *reveal = call->scratch;
    struct event_record only = {0};
    if (json_has(call->request, "tournament") && !lookup_tournament(call, db, &only, error))
        return false;
    for (struct event_record record = {0}; events_next_hidden(db, &record);) {
        if (only.id && record.id != only.id)
            continue;
        events_reveal(db, record.id);
        reveal->items = memory_resize(reveal->items, reveal->count + 1, sizeof *reveal->items);
        reveal->items[reveal->count++] = (struct revealed){
            record,
            record.state == EVENT_FINISHED ? publish_read_board(db, record.game, &record) : NULL};
    }
    return true;
}

static void on_revealed(struct call *call)
{
    const struct reveal *reveal = call->scratch;
    json_t *revealed = json_array();
    for (size_t i = 0; i < reveal->count; i++) {
        const struct event_record *record = &reveal->items[i].record;
        league_reveal(call->api->league, record, reveal->items[i].board);
        journal("tournament-revealed", "tournament=%" PRId64 " game=%s", record->number,
                record->game->name);
        json_array_append_new(revealed,
                              json_pack("{s:I, s:s}", "tournament", (json_int_t)record->number,
                                        "game", record->game->name));
    }
    call_reply(call, "revealed", revealed);
    call_succeed(call);
}

void start_reveal(struct call *call)
{
    call_allocate(call, sizeof(struct reveal), finish_reveal);
    call_write(call, write_reveal, on_revealed);
}
