/* The organiser reveals hidden results, and a knock-out's ties. */
#include "server/api/handlers/handlers.h"
#include "server/api/handlers/lookup.h"
#include "server/league/events/publish.h"
#include "server/store/events/knockouts.h"
#include "server/store/events/tournaments.h"
#include "server/util/journal.h"

#include <inttypes.h>
#include <time.h>

static size_t count_ties(const struct event_record *record)
{
    struct bracket bracket;
    knockouts_draw(record, &bracket);
    size_t count = bracket.count;
    bracket_finish(&bracket);
    return count;
}

/* The knock-out itself counts as revealed with its last tie. */
static bool reveal_ties(struct call *call, struct db *db, struct event_record *record,
                        struct error *error)
{
    if (!record->is_veiled)
        return true;
    if (!lookup_check_finished(record, error))
        return false;
    size_t wanted = json_has(call->request, "ties")
                        ? (size_t)json_get_integer(call->request, "ties")
                        : record->ties_shown + 1;
    knockouts_show(db, record, wanted, count_ties(record));
    if (!record->is_veiled)
        json_array_append_new(json_object_get(call->reply, "revealed"), events_describe(record));
    return true;
}

/* A draw gives away the board that seeded it, so it is revealed by revealing that. */
static bool reveal(struct call *call, struct db *db, struct error *error)
{
    struct event_record record = {0};
    call_reply(call, "revealed", json_array());
    if (json_has(call->request, "tournament") && !lookup_tournament(call, db, &record, error))
        return false;
    if (record.kind == EVENT_KNOCKOUT && !record.is_hidden)
        return reveal_ties(call, db, &record, error);
    if (record.kind == EVENT_KNOCKOUT)
        events_find(db, record.seeded_by, &record);
    else if (json_has(call->request, "ties"))
        return FAIL(error, "\"ties\" needs the \"tournament\" of a knock-out");
    call_reply(call, "revealed", tournaments_reveal(db, record.id ? &record : NULL, time(NULL)));
    return true;
}

static json_t *list_veiled(struct db *db)
{
    json_t *veiled = json_array();
    for (struct event_record record = {0}; knockouts_next_veiled(db, &record);) {
        json_t *row = events_describe(&record);
        json_object_set_new(row, "ties", json_integer((json_int_t)count_ties(&record)));
        json_object_set_new(row, "ties_shown", json_integer((json_int_t)record.ties_shown));
        json_array_append_new(veiled, row);
    }
    return veiled;
}

static void finish_boards(void *scratch)
{
    json_decref(*(json_t **)scratch);
}

static bool write_reveal(struct call *call, struct db *db, struct error *error)
{
    json_t *boards = *(json_t **)call->scratch = json_array();
    if (!reveal(call, db, error))
        return false;
    call_reply(call, "knockouts", list_veiled(db));
    size_t index;
    const json_t *row;
    struct event_record record;
    json_array_foreach (json_object_get(call->reply, "revealed"), index, row)
        if (tournaments_find(db, json_get_integer(row, "tournament"), &record) &&
            record.state == EVENT_FINISHED && call_config(call)->on_tournament.words)
            json_array_append_new(boards, publish_read_board(db, record.game, &record));
    return true;
}

static void on_revealed(struct call *call)
{
    struct league *league = call->api->league;
    size_t index;
    json_t *item;
    json_array_foreach (json_object_get(call->reply, "revealed"), index, item) {
        league_reveal(league, json_get_integer(item, "tournament"));
        journal("tournament-revealed", "tournament=%" PRId64 " game=%s",
                json_get_integer(item, "tournament"), json_get_text(item, "game"));
    }
    json_array_foreach (*(json_t **)call->scratch, index, item)
        hook_add(&league->hook, item);
    call_succeed(call);
}

void start_reveal(struct call *call)
{
    call_allocate(call, sizeof(json_t *), finish_boards);
    call_write(call, write_reveal, on_revealed);
}
