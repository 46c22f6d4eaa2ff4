#include "server/api/filming.h"

#include "engine/replay/film.h"
#include "server/documents/film.h"

#include <stdlib.h>

struct filming {
    struct call *call;
    struct match match;
    json_t *description;
    char *files[MATCH_MAX_BOTS];
    const char *flaw_code;
    struct task task;
    int run;            /* the one being filmed */
    struct buffer runs; /* a JSON list, as far as it goes */
};

static void finish_filming(void *scratch)
{
    struct filming *filming = scratch;
    match_finish(&filming->match);
    json_decref(filming->description);
    for (int bot = 0; bot < MATCH_MAX_BOTS; bot++)
        free(filming->files[bot]);
    buffer_finish(&filming->runs);
}

/* It needs no database, but hashing and compressing megabytes is too slow for the loop. */
static bool write_document(struct call *call, struct db *unused, struct error *error)
{
    struct filming *filming = call->scratch;
    buffer_append_byte(&filming->runs, ']');
    film_write(&filming->match, json_incref(filming->description),
               (const char *const *)filming->files, &filming->runs, &call->document.content);
    buffer_finish(&filming->runs);
    call_set_document(call, "film", DOCUMENT_JSON, "application/json");
    return true;
}

static bool take_run(struct filming *filming, enum task_end end, const struct result *result,
                     struct error *error)
{
    if (end == TASK_ABANDONED)
        return REFUSE(error, "busy", "the server is stopping");
    if (end == TASK_FAILED)
        return REFUSE(error, "internal", "the match crashed each worker that tried to film it");
    if (result->flaw.size > 0)
        return REFUSE(error, filming->flaw_code, "the replay does not verify: %s",
                      result->flaw.data);
    buffer_append_byte(&filming->runs, filming->run++ == 0 ? '[' : ',');
    buffer_append(&filming->runs, result->film.data, result->film.size);
    return result->film.size > 0 || film_too_large(error);
}

static void film_run(struct filming *filming);

static void on_filmed(struct task *task, enum task_end end, struct result *result)
{
    struct filming *filming = CONTAINER_OF(task, struct filming, task);
    if (!take_run(filming, end, result, &filming->call->error))
        call_fail(filming->call);
    else if (filming->run < replay_run_count(&filming->match.replay))
        film_run(filming);
    else
        call_read(filming->call, write_document, NULL);
}

static void film_run(struct filming *filming)
{
    struct call *call = filming->call;
    const struct replay *replay = &filming->match.replay;
    if (!task_queue_admit(&call->api->films, &call->error)) {
        call_fail(call);
        return;
    }
    struct job job = {
        .kind = JOB_FILM,
        .setting = &replay->setting,
        .seed = replay->seed,
        .script = &replay->runs[filming->run],
    };
    filming->task = (struct task){job, on_filmed};
    task_queue_add(&call->api->films, &filming->task);
}

void filming_start(struct call *call, struct match *match, json_t *description,
                   const char *const files[], const char *flaw_code)
{
    /* The arguments may be in the call's scratch, which call_allocate frees. */
    struct filming taken = {call, *match, description, .flaw_code = flaw_code};
    *match = (struct match){0};
    for (int bot = 0; bot < MATCH_MAX_BOTS; bot++)
        taken.files[bot] = files[bot] ? string_copy(files[bot]) : NULL;

    struct filming *filming = call_allocate(call, sizeof *filming, finish_filming);
    *filming = taken;
    film_run(filming);
}
