/* Operations on tournaments: listing, starting, cancelling and recounting them. */
#include "server/store/events/tournaments.h"

#include "engine/ranking/bracket.h"
#include "server/api/handlers/handlers.h"
#include "server/api/handlers/lookup.h"
#include "server/league/closing.h"
#include "server/league/recount.h"
#include "server/league/rounds.h"
#include "server/util/journal.h"

#include <inttypes.h>
#include <time.h>

enum { MOST_QUEUED = 16 };

bool read_tournaments(struct call *call, struct db *db, struct error *error)
{
    int64_t before =
        json_has(call->request, "before") ? json_get_integer(call->request, "before") : INT64_MAX;
    call_reply(call, "tournaments",
               tournaments_list(db, call->game, call_text(call, "kind"), before,
                                (int64_t)lookup_page_size(call)));
    return true;
}

static bool play_round_again(struct call *call, struct db *db, int64_t now, struct error *error)
{
    struct round_record round;
    if (json_has(call->request, "round") && json_get_flag(call->request, "final"))
        return FAIL(error, "give a round or the final, and not both");
    if (!lookup_round(call, db, &round, error))
        return false;
    if (!round.is_settled)
        return REFUSE(error, "conflict",
                      "it starts by itself, once its deadline and every extension have passed");
    affected_add_round(json_object_get(call->reply, "affected"), db, call->game, &round, now);
    return league_enter_round(db, call_config(call), call->game, &round, now, call->scratch, error);
}

/* The board that the organiser means may be the one that is being played. */
static bool add_knockout(struct call *call, struct db *db, int64_t now, struct error *error)
{
    static const enum event_kind awaited[] = {EVENT_ROUND, EVENT_FORCED, EVENT_FINAL};
    int64_t size = json_get_integer(call->request, "knockout");
    if (size < 2 || size > BRACKET_MOST_BOTS)
        return FAIL(error, "a knock-out has from 2 to %d bots", BRACKET_MOST_BOTS);
    for (size_t i = 0; i < COUNT_OF(awaited); i++)
        if (events_count_running(db, call->game, awaited[i]) > 0)
            return REFUSE(error, "busy",
                          "a %s tournament is being played: wait for its board, to seed from that",
                          call->game->name);
    return enter_knockout(db, call->game, (size_t)size, json_get_flag(call->request, "hidden"), now,
                          call->scratch, error);
}

static bool add_tournament(struct call *call, struct db *db, struct error *error)
{
    const struct config *config = call_config(call);
    int64_t now = time(NULL);
    struct round_record final;
    call_reply(call, "affected", json_array());
    if (!config_check_opened(config, call->game, error))
        return false;
    bool is_knockout = json_has(call->request, "knockout");
    bool is_again = json_has(call->request, "round") || json_get_flag(call->request, "final");
    if (is_knockout && is_again)
        return FAIL(error, "a knock-out is seeded from the latest board: give no round or final");
    if (!is_knockout && json_get_flag(call->request, "hidden"))
        return FAIL(error, "\"hidden\" is for a knock-out; a round is hidden in the configuration");
    league_adopt_rounds(db, config, now);
    if (is_again)
        return play_round_again(call, db, now, error);
    rounds_find_close(db, call->game, &final);
    if (closing_has_passed(final.deadline, now) && !final.is_settled)
        return REFUSE(error, "busy",
                      "the final starts by itself, once any extension has ended and the "
                      "submissions that came in time are tried");
    if (events_count_running(db, call->game, is_knockout ? EVENT_KNOCKOUT : EVENT_FORCED) >=
        MOST_QUEUED)
        return REFUSE(error, "busy", "%d %s tournaments are waiting already", MOST_QUEUED,
                      call->game->name);
    if (is_knockout)
        return add_knockout(call, db, now, error);
    return enter_tournament(db, config, call->game, EVENT_FORCED, FIELD_NOW, now, call->scratch,
                            error);
}

static void on_added(struct call *call)
{
    const struct event_record *record = call->scratch;
    league_launch(call->api->league, record);
    call_reply(call, "tournament", json_integer(record->number));
    call_reply(call, "hidden", json_boolean(event_has_secrets(record)));
    call_succeed(call);
}

void start_run(struct call *call)
{
    call_allocate(call, sizeof(struct event_record), NULL);
    call_write(call, add_tournament, on_added);
}

static bool cancel(struct call *call, struct db *db, struct error *error)
{
    struct event_record *record = call->scratch;
    if (!lookup_tournament(call, db, record, error))
        return false;
    if (record->state != EVENT_RUNNING)
        return REFUSE(error, "conflict", "tournament %" PRId64 " is %s already", record->number,
                      event_state_name(record->state));
    events_cancel(db, record->id);
    return true;
}

static void on_cancelled(struct call *call)
{
    const struct event_record *record = call->scratch;
    league_cancel(call->api->league, record->id);
    journal("tournament-cancelled", "tournament=%" PRId64 " game=%s", record->number,
            record->game->name);
    call_reply(call, "tournament", json_integer(record->number));
    call_succeed(call);
}

void start_cancel(struct call *call)
{
    call_allocate(call, sizeof(struct event_record), NULL);
    call_write(call, cancel, on_cancelled);
}

static bool work_out_recount(struct call *call, struct db *db, struct error *error)
{
    struct event_record record;
    return lookup_tournament(call, db, &record, error) && lookup_check_ranked(&record, error) &&
           recount_work_out(call->scratch, db, &record, error);
}

static bool publish_recount(struct call *call, struct db *db, struct error *error)
{
    struct event_record record;
    if (!lookup_tournament(call, db, &record, error))
        return false;
    call_reply(call, "tournament", json_integer(record.number));
    call_reply(call, "game", json_string(record.game->name));
    call_reply(call, "hidden", json_boolean(record.is_hidden));
    call_reply(call, "affected", json_array());
    recount_publish(call->scratch, db, time(NULL), json_object_get(call->reply, "affected"));
    json_t *totals = standings_read_totals(db, record.id);
    call_reply(call, "removed", json_incref(json_object_get(totals, "removed")));
    json_decref(totals);
    return true;
}

static void on_recounted(struct call *call)
{
    journal("tournament-recounted", "tournament=%" PRId64 " game=%s removed=%zu",
            json_get_integer(call->reply, "tournament"), json_get_text(call->reply, "game"),
            json_array_size(json_object_get(call->reply, "removed")));
    call_succeed(call);
}

static void on_worked_out(struct call *call)
{
    call_write(call, publish_recount, on_recounted);
}

static void finish_recount(void *scratch)
{
    recount_finish(scratch);
}

void start_recount(struct call *call)
{
    struct recount *recount = call_allocate(call, sizeof *recount, finish_recount);
    recount->drops_withdrawn = json_get_flag(call->request, "withdrawn");
    call_read_in(call, READ_SLOW, work_out_recount, on_worked_out);
}
