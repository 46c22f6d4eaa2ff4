#include "server/api/films.h"

#include "engine/replay/film.h"

#include <stdlib.h>

enum { WORKERS = 2, MOST_UNMADE = 512 };

struct film {
    struct link link;
    struct films *films;
    struct digest key;
    struct content *content; /* NULL until it is made */

    /* Until then. */
    struct job_storage storage;
    struct task task;
    struct list requests;
};

void films_start(struct films *films, uv_loop_t *loop, struct worker_options worker,
                 struct budget *budget, struct faults *faults)
{
    *films = (struct films){.budget = budget, .faults = faults};
    task_queue_start(&films->queue, loop,
                     (struct local_options){WORKERS, worker, .one_at_a_time = true});
}

static void keep_at_most(struct films *films, size_t size)
{
    while (films->kept_size > size) {
        struct film *film = LIST_POP(&films->kept, struct film);
        films->kept_size -= sizeof *film + content_memory(film->content);
        content_release(film->content);
        free(film);
    }
}

void films_stop(struct films *films)
{
    task_queue_stop(&films->queue);
    keep_at_most(films, 0);
}

struct digest films_key(const struct job *job)
{
    struct buffer encoded = {0};
    job_encode(job, &encoded);
    struct digest key = digest_of(encoded.data, encoded.size);
    buffer_finish(&encoded);
    return key;
}

static bool check_result(const struct films *films, enum task_end end, const struct result *result,
                         struct error *error)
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
    return (result->film.plain.size > 0 || film_too_large(error)) &&
           budget_check_reply(films->budget, result->film.blocks.size, error);
}

static void on_filmed(struct task *task, enum task_end end, struct result *result)
{
    struct film *film = CONTAINER_OF(task, struct film, task);
    struct films *films = film->films;
    struct error error = {0};
    if (result && result->has_game_failed)
        faults_note(films->faults, &task->job, result, NULL);
    job_storage_finish(&film->storage);
    if (check_result(films, end, result, &error)) {
        films->made++;
        film->content = content_adopt(&result->film);
        charge_set(&film->content->charge, films->budget, content_memory(film->content));
    }
    list_remove(&films->unmade, &film->link);
    for (struct film_request *request;
         (request = LIST_POP(&film->requests, struct film_request));) {
        request->film = NULL;
        request->done(request, film->content, &error);
    }
    if (!film->content) {
        free(film);
        return;
    }
    list_append(&films->kept, &film->link);
    films->kept_size += sizeof *film + content_memory(film->content);
    keep_at_most(films, films->budget->limit / 4);
}

static struct film *begin_film(struct films *films, const struct job *job, const struct digest *key)
{
    struct film *film = memory_zeroed(1, sizeof *film);
    struct job_storage *storage = &film->storage;
    film->films = films;
    film->key = *key;
    setting_copy(&storage->setting, job->setting);
    storage->seed = string_copy(job->seed);
    run_copy(&storage->script, job->script);
    film->task = (struct task){
        {&storage->setting, storage->seed, .script = &storage->script, .kind = JOB_FILM},
        on_filmed};
    list_append(&films->unmade, &film->link);
    task_queue_add(&films->queue, &film->task);
    return film;
}

static struct film *find(const struct list *list, const struct digest *key)
{
    LIST_EACH (struct film, film, list)
        if (memcmp(&film->key, key, sizeof *key) == 0)
            return film;
    return NULL;
}

void films_ask(struct films *films, const struct job *job, const struct digest *key,
               struct film_request *request)
{
    struct film *film = find(&films->kept, key);
    if (film) {
        list_remove(&films->kept, &film->link);
        list_append(&films->kept, &film->link);
        request->done(request, film->content, NULL);
        return;
    }
    film = find(&films->unmade, key);
    if (!film && (!films->queue.pool || films->unmade.count >= MOST_UNMADE)) {
        struct error error;
        error_set(&error, "busy", "the server has too many films to make just now");
        request->done(request, NULL, &error);
        return;
    }
    request->film = film ? film : begin_film(films, job, key);
    list_append(&request->film->requests, &request->link);
}

/* A film that a worker has begun is finished and kept, though nobody waits for it. */
void films_withdraw(struct film_request *request)
{
    struct film *film = request->film;
    if (!film)
        return;
    request->film = NULL;
    list_remove(&film->requests, &request->link);
    if (film->requests.count == 0)
        task_queue_withdraw(&film->films->queue, &film->task);
}
