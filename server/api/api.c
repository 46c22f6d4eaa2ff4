/* What the operations keep between calls. */
#include "server/api/api.h"

#include "server/api/handlers.h"
#include "server/live/live.h"

enum { FILM_WORKERS = 2, TRY_WORKERS = 3 };

void api_start(struct api *api, struct league *league)
{
    struct worker_options worker = {.unconfined = !league->config->confinement};
    struct local_options for_tries = league_workers_for_people(league, TRY_WORKERS);
    *api = (struct api){.league = league, .try_turns.places = for_tries.size};
    task_queue_start(&api->tries, league->loop, for_tries);
    task_queue_start(&api->films, league->loop,
                     (struct local_options){FILM_WORKERS, worker, .one_at_a_time = true});
}

void api_stop(struct api *api)
{
    task_queue_stop(&api->films);
    stop_tries(api);
    LIST_EACH (struct live, live, &api->lives)
        live_end(live, "the server is stopping");
}

void api_finish(struct api *api)
{
    quota_book_finish(&api->quotas);
}
