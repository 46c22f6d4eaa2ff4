/* Operations on what the server is playing, and what that costs. */
#include "server/api/handlers/handlers.h"
#include "server/api/handlers/lookup.h"
#include "server/league/fitting.h"
#include "server/league/forecast.h"

#include <time.h>

static json_t *describe_so_far(const json_t *so_far, size_t most)
{
    const json_t *all = json_object_get(so_far, "standings");
    json_t *standings = json_array();
    for (size_t i = 0; i < json_array_size(all) && i < most; i++)
        json_array_append(standings, json_array_get(all, i));
    return json_pack("{s:O, s:o}", "rounds", json_object_get(so_far, "rounds"), "standings",
                     standings);
}

/* As it is called now, or NULL. */
static const char *name_round(const struct round_list *rounds, const struct event_record *record)
{
    const char *name = record->round_name;
    for (size_t i = 0; i < rounds->count; i++)
        if (rounds->items[i].id == record->round)
            name = rounds->items[i].name;
    return *name ? name : NULL;
}

static json_t *describe_running(const struct call *call, const struct event *event)
{
    const struct league *league = call->api->league;
    const struct event_record *record = &event->record;
    const json_t *so_far = record->is_hidden ? NULL : event->so_far;
    return json_pack(
        "{s:I, s:s, s:I, s:I, s:s, s:s?, s:b, s:b, s:I, s:o?, s:o?, s:o?}", "tournament",
        (json_int_t)record->number, "game", record->game->name, "done",
        (json_int_t)event_done(event), "total", (json_int_t)event_total(event), "kind",
        event_kind_name(record->kind), "round", name_round(&league->schedule.agenda.rounds, record),
        "hidden", event_has_secrets(record), "queued", event->phase == PHASE_WAITING, "rounds",
        (json_int_t)event_legs(event), "seconds_left", forecast_seconds_left(league, event),
        "overrun", forecast_overrun(league, event), "so_far",
        so_far ? describe_so_far(so_far, lookup_page_size(call)) : NULL);
}

/* The agenda may be a moment behind a reload. */
static int64_t find_due(const struct agenda *agenda, const struct round *round)
{
    for (size_t i = 0; i < agenda->rounds.count; i++)
        if (strcmp(agenda->rounds.items[i].name, round->name) == 0 &&
            agenda->rounds.items[i].deadline == round->deadline)
            return agenda->rounds_due[i];
    return round->deadline;
}

static json_t *list_rounds(const struct config *config, const struct agenda *agenda)
{
    const struct schedule_config *plan = &config->schedule;
    json_t *rounds = json_array();
    for (const struct round *round = plan->rounds; round < plan->rounds + plan->round_count;
         round++) {
        json_t *games = json_array();
        for (size_t i = 0; i < registry_count(); i++)
            if (config_round_plays(config, round, i))
                json_array_append_new(games, json_string(registry_game(i)->name));
        json_array_append_new(rounds, json_pack("{s:s, s:o, s:o, s:b, s:o, s:o}", "name",
                                                round->name, "deadline", json_time(round->deadline),
                                                "plays_at", json_time(find_due(agenda, round)),
                                                "hidden", round->is_hidden, "games", games,
                                                "knockout", json_id(round->knockout)));
    }
    return rounds;
}

static json_t *list_terms(const struct config *config, const struct agenda *agenda)
{
    json_t *terms = json_array();
    for (size_t i = 0; i < registry_count(); i++)
        if (config->games[i].enabled)
            json_array_append_new(
                terms, json_pack("{s:s, s:o, s:o, s:o, s:b}", "name", registry_game(i)->name,
                                 "opens_at", json_time(config->games[i].opens_at), "closes_at",
                                 json_time(agenda->games[i].closes_at), "plays_at",
                                 json_time(agenda->games[i].over_at), "closed",
                                 agenda->games[i].is_closed));
    return terms;
}

void start_status(struct call *call)
{
    const struct league *league = call->api->league;
    const struct agenda *agenda = &league->schedule.agenda;
    json_t *running = json_array();
    json_int_t provisional = 0;
    LIST_EACH (struct event, event, &league->events) {
        if (!event->is_cancelled && event->record.number)
            json_array_append_new(running, describe_running(call, event));
        provisional += !event->is_cancelled && !event->record.number;
    }
    call_reply(call, "running", running);
    call_reply(call, "provisional", json_integer(provisional));
    call_reply(call, "submissions", json_integer((json_int_t)intake_count(&league->intake)));
    call_reply(call, "now", json_time(time(NULL)));
    call_reply(call, "next_run", json_time(agenda->next_run));
    call_reply(call, "rounds", list_rounds(league->config, agenda));
    call_reply(call, "games", list_terms(league->config, agenda));
    call_reply(call, "closes_at", json_time(agenda->closes_at));
    call_reply(call, "closed", json_boolean(agenda->is_closed));
    call_reply(call, "due", json_boolean(agenda->is_waiting));
    call_reply(call, "registration", json_string(registration_names[league->config->registration]));
    call_reply(call, "title", json_clean(league->config->title));
    call_reply(call, "version", json_string(KOTH_VERSION));
    call_reply(call, "waiting",
               league->recorder.is_failing
                   ? json_string("results cannot be saved: the disk may be full")
                   : json_null());
    call_reply(call, "remote", json_null());
    if (league->pool)
        league->pool->describe(league->pool, call->reply);
    call_succeed(call);
}

static bool read_costs(struct call *call, struct db *db, struct error *error)
{
    const size_t *cores = call->scratch;
    json_object_update_new(call->reply,
                           fitting_describe(db, call_config(call), call->game, *cores));
    return true;
}

void start_costs(struct call *call)
{
    const struct pool *pool = call->api->league->pool;
    *(size_t *)call_allocate(call, sizeof(size_t), NULL) = pool ? pool_cores(pool) : 0;
    call_read(call, read_costs, NULL);
}
