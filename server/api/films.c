#include "server/api/films.h"

#include "engine/replay/film.h"

#include <stdlib.h>

enum { WORKERS = 2, MOST_UNMADE = 512 };

/* One that is being made. */
struct film {
    struct cache_order order;
    struct films *films;
    struct job_storage storage;
    struct task task;
};

void films_start(struct films *films, uv_loop_t *loop, struct worker_options worker,
                 struct cache *cache, struct faults *faults)
{
    *films = (struct films){.cache = cache, .faults = faults};
    task_queue_start(&films->queue, loop,
                     (struct local_options){WORKERS, worker, .one_at_a_time = true});
}

void films_stop(struct films *films)
{
    task_queue_stop(&films->queue);
}

struct digest films_key(const struct job *job)
{
    struct buffer encoded = {0};
    job_encode(job, &encoded);
    struct digest key = digest_of(encoded.data, encoded.size);
    buffer_finish(&encoded);
    return key;
}

static bool check_result(enum task_end end, const struct result *result, struct error *error)
{
    if (end == TASK_ABANDONED)
        return REFUSE(error, "busy", "the server is stopping");
    if (!result)
        return REFUSE(error, "internal", "the match crashed each worker that tried to film it");
    if (result->has_game_failed)
        return REFUSE(error, GAME_FAULT, "the game failed to show this match: %s",
                      result->flaw.data);
    if (result->flaw.size > 0)
        return FAIL(error, "the replay does not verify: %s", result->flaw.data);
    return result->film.plain.size > 0 || film_too_large(error);
}

static void on_filmed(struct task *task, enum task_end end, struct result *result)
{
    struct film *film = CONTAINER_OF(task, struct film, task);
    struct films *films = film->films;
    struct error error = {0};
    if (result && result->has_game_failed)
        faults_note(films->faults, &task->job, result, NULL);
    job_storage_finish(&film->storage);
    struct deflated *made = check_result(end, result, &error) ? &result->film : NULL;
    films->made += cache_fill(films->cache, &film->order, made, &error);
    free(film);
}

/* A film that a worker has begun is finished and kept. */
static void on_unwanted(struct cache_order *order)
{
    struct film *film = CONTAINER_OF(order, struct film, order);
    task_queue_withdraw(&film->films->queue, &film->task);
}

static struct film *create_film(struct films *films, const struct job *job,
                                const struct digest *key)
{
    struct film *film = memory_zeroed(1, sizeof *film);
    struct job_storage *storage = &film->storage;
    film->films = films;
    film->order = (struct cache_order){.key = *key, .unwanted = on_unwanted};
    setting_copy(&storage->setting, job->setting);
    storage->seed = string_copy(job->seed);
    run_copy(&storage->script, job->script);
    film->task = (struct task){
        {&storage->setting, storage->seed, .script = &storage->script, .kind = JOB_FILM},
        on_filmed};
    return film;
}

void films_ask(struct films *films, const struct job *job, const struct digest *key,
               struct cache_request *request)
{
    if (cache_ask(films->cache, key, request))
        return;
    if (!films->queue.pool || films->cache->orders.count >= MOST_UNMADE) {
        struct error error;
        error_set(&error, "busy", "the server has too many films to make just now");
        request->done(request, NULL, &error);
        return;
    }
    struct film *film = create_film(films, job, key);
    cache_place(films->cache, &film->order, request);
    task_queue_add(&films->queue, &film->task);
}
