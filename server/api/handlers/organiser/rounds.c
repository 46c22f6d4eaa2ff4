/* The organiser changes the schedule, or gives an account more time. */
#include "server/league/rounds.h"

#include "server/api/handlers/handlers.h"
#include "server/api/handlers/lookup.h"
#include "server/util/calendar.h"
#include "server/util/journal.h"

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
        return REFUSE(error, "conflict", "there is no close to extend: name a round");
    return *until > deadline ||
           REFUSE(error, "conflict", "an extension must end after the deadline, which is %s",
                  calendar_moment(deadline).text);
}

/* With no round and no game, they are the closes of the games that have none of their own. */
static bool find_extended(struct call *call, struct db *db, struct round_list *rounds,
                          struct error *error)
{
    if (call->game && json_has(call->request, "round"))
        return FAIL(error, "give a round, or a game for its close, and not both");
    rounds->count = call->game || json_has(call->request, "round");
    if (rounds->count > 0)
        return lookup_round(call, db, rounds->items, error);
    const struct game_config *games = call_config(call)->games;
    for (size_t i = 0; i < registry_count(); i++)
        if (games[i].enabled && !games[i].closes_at)
            rounds_find_close(db, registry_game(i), &rounds->items[rounds->count++]);
    return rounds->count > 0 ||
           REFUSE(error, "conflict", "each game has a close of its own: name a game or a round");
}

static bool extend(struct call *call, struct db *db, struct error *error)
{
    const struct config *config = call_config(call);
    int64_t now = time(NULL);
    struct round_list rounds;
    const struct round_record *first = rounds.items;
    struct account account;
    int64_t until;
    league_adopt_rounds(db, config, now);
    if (!lookup_account(call, db, &account, error) || !find_extended(call, db, &rounds, error) ||
        !read_until(call, first->deadline, &until, error))
        return false;
    json_t *known = affected_list(db, config, NULL, now);
    for (size_t i = 0; i < rounds.count; i++)
        rounds_extend(db, account.id, rounds.items[i].id, until);
    call_reply(call, "name", json_string(account.name));
    call_reply(call, "round", json_clean(round_is_close(first) ? NULL : first->name));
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
