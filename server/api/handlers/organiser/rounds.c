/* The organiser changes the schedule, gives an account more time, and reveals hidden results. */
#include "server/league/rounds.h"

#include "server/api/handlers/handlers.h"
#include "server/api/handlers/lookup.h"
#include "server/league/events/publish.h"
#include "server/store/events/tournaments.h"
#include "server/util/calendar.h"
#include "server/util/journal.h"

#include <inttypes.h>
#include <time.h>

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
    int64_t now = time(NULL);
    struct round_record round;
    struct account account;
    int64_t until;
    league_adopt_rounds(db, config, now);
    if (!lookup_account(call, db, &account, error) || !lookup_round(call, db, &round, error) ||
        !read_until(call, round.deadline, &until, error))
        return false;
    json_t *known = affected_list(db, config, NULL, now);
    rounds_extend(db, account.id, round.id, until);
    call_reply(call, "name", json_string(account.name));
    call_reply(call, "round", json_clean(round.name[0] ? round.name : NULL));
    call_reply(call, "ends_at", json_time(until));
    call_reply(call, "affected", affected_list(db, config, known, now));
    json_decref(known);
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

static void finish_boards(void *scratch)
{
    json_decref(*(json_t **)scratch);
}

static bool write_reveal(struct call *call, struct db *db, struct error *error)
{
    json_t *boards = *(json_t **)call->scratch = json_array();
    struct event_record record = {0};
    if (json_has(call->request, "tournament") && !lookup_tournament(call, db, &record, error))
        return false;
    json_t *revealed = tournaments_reveal(db, record.id ? &record : NULL, time(NULL));
    call_reply(call, "revealed", revealed);
    for (size_t i = 0; i < json_array_size(revealed); i++)
        if (tournaments_find(db, json_get_integer(json_array_get(revealed, i), "tournament"),
                             &record) &&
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

/* A reload's write, for the configuration that it has read. */
static bool adopt(struct call *call, struct db *db, struct error *error)
{
    const struct config *config = call->is_dry_run ? call->scratch : call_config(call);
    int64_t now = time(NULL);
    json_t *known = affected_list(db, call_config(call), NULL, now);
    league_adopt_rounds(db, config, now);
    call_reply(call, "affected", affected_list(db, call_config(call), known, now));
    json_decref(known);
    return true;
}

static void finish_config(void *scratch)
{
    config_finish(scratch);
}

void start_reload(struct call *call)
{
    struct api *api = call->api;
    if (!api->reload) {
        call_refuse(call, "busy", "the server cannot reload now");
    } else if (call->is_dry_run) {
        struct config *fresh = call_allocate(call, sizeof *fresh, finish_config);
        struct error error;
        config_init(fresh);
        bool is_read = api->source.read(api->source.context, fresh, &error);
        finish_reload(call, NULL, is_read ? NULL : &error);
    } else {
        list_append(&api->reloads, &call->link);
        api->reload(api);
    }
}

void finish_reload(struct call *call, const char *needs_restart, const struct error *error)
{
    call_reply(call, "needs_restart", json_clean(needs_restart));
    if (error)
        call_refuse(call, "conflict", "the old settings stay: %s", error->message);
    else
        call_write(call, adopt, NULL);
}
