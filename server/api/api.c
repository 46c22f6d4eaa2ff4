/* What the operations keep between calls. */
#include "server/api/api.h"

#include "server/api/handlers/handlers.h"
#include "server/live/live.h"

#include <sys/param.h>

enum { TRY_WORKERS = 3 };

/* JSON's escapes, or base64 of UTF-16, can make a source so many times as long. */
enum { SOURCES_IN_A_REQUEST = 3, LEAST_REQUEST = 2 << 20 };

void api_start(struct api *api, struct league *league)
{
    struct worker_options worker = {.unconfined = !league->config->confinement};
    struct local_options for_tries = league_workers_for_people(league, TRY_WORKERS);
    *api = (struct api){
        .league = league, .cache.budget = &api->budget, .try_turns.places = for_tries.size};
    task_queue_start(&api->tries, league->loop, for_tries);
    films_start(&api->films, league->loop, worker, &api->cache, &league->faults);
    api_reconfigure(api);
}

void api_reconfigure(struct api *api)
{
    const struct config *config = api->league->config;
    api->largest_request = MAX(SOURCES_IN_A_REQUEST * config_largest_source(config), LEAST_REQUEST);
    api->budget.limit = MAX((size_t)config->quotas.in_flight_mb << 20, 2 * api->largest_request);
}

bool api_too_large(const struct api *api, struct error *error)
{
    return REFUSE(error, "too_large", "a request may be at most %.3g MiB, and a source %.5g KiB",
                  (double)api->largest_request / (1 << 20),
                  (double)config_largest_source(api->league->config) / (1 << 10));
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
    cache_finish(&api->cache);
    quota_book_finish(&api->quotas);
}
