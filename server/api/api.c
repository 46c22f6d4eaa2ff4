/* What the operations keep between calls. */
#include "server/api/api.h"

#include "server/api/handlers/handlers.h"
#include "server/live/live.h"

enum { TRY_WORKERS = 3 };

void api_start(struct api *api, struct league *league)
{
    struct worker_options worker = {.unconfined = !league->config->confinement};
    struct local_options for_tries = league_workers_for_people(league, TRY_WORKERS);
    *api = (struct api){.league = league, .try_turns.places = for_tries.size};
    task_queue_start(&api->tries, league->loop, for_tries);
    films_start(&api->films, league->loop, worker, &api->budget, &league->faults);
    api_reconfigure(api);
}

void api_reconfigure(struct api *api)
{
    api->budget.limit = (size_t)api->league->config->quotas.in_flight_mb << 20;
}

void api_reloaded(struct api *api, const char *needs_restart, const struct error *error)
{
    for (struct call *call; (call = LIST_POP(&api->reloads, struct call));)
        finish_reload(call, needs_restart, error);
}

void api_stop(struct api *api)
{
    api->reload = NULL;
    api_reloaded(api, NULL, &(struct error){.message = "the server is stopping"});
    films_stop(&api->films);
    stop_tries(api);
    LIST_EACH (struct live, live, &api->lives)
        live_end(live, "the server is stopping");
}

void api_finish(struct api *api)
{
    quota_book_finish(&api->quotas);
}
