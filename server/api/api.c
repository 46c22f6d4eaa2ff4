/* What the operations keep between calls. */
#include "server/api/api.h"

#include "server/live/live.h"

enum { FILM_WORKERS = 2 };

void api_start(struct api *api, struct league *league)
{
    struct worker_options worker = {.unconfined = !league->config->confinement};
    *api = (struct api){.league = league};
    task_queue_start(&api->films, league->loop,
                     (struct local_options){FILM_WORKERS, worker, .one_at_a_time = true});
}

void api_stop(struct api *api)
{
    task_queue_stop(&api->films);
    LIST_EACH (struct live, live, &api->lives)
        live_end(live, "the server is stopping");
}

void api_finish(struct api *api)
{
    quota_book_finish(&api->quotas);
}
