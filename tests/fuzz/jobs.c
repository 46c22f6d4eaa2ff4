/*
 * What a worker is sent. A job that can be read must be written back the same, and is then done, on
 * little fuel. Its reply must be one that the parent accepts.
 */
#include "engine/match/referee.h"
#include "engine/own/describe.h"
#include "engine/replay/film.h"
#include "server/util/output/output.h"
#include "tests/fuzz/fuzz.h"

enum { FUEL = 20000, MEMORY = 1 << 20, LOG_SIZE = 1024, WATCHDOG_MS = 100, MOST_STEPS = 200 };

static void require_round_trip(const struct job *job)
{
    struct buffer first = {0};
    struct buffer second = {0};
    struct job_storage again;
    struct error error;
    job_encode(job, &first);
    struct wire in = wire_open(first.data, first.size);
    REQUIRE(job_decode(&again, &in, &error) && wire_done(&in));
    job_encode(&again.job, &second);
    fuzz_require_equal(&first, &second);
    job_storage_finish(&again);
    buffer_finish(&first);
    buffer_finish(&second);
}

/* As the server sends it to a client that takes no compression. */
static bool inflate_film(struct result *result, struct buffer *film)
{
    struct output output = {0};
    struct content *content = content_adopt(&result->film);
    output_add_content(&output, content);
    bool is_sound = true;
    while (is_sound && output.size > 0)
        is_sound = output_read_into(&output, BUDGET_SMALL, film);
    output_finish(&output);
    content_release(content);
    return is_sound;
}

static void require_acceptable(const struct job *job, struct result *result)
{
    struct buffer reply = {0};
    struct buffer film = {0};
    job_encode_reply(job, result, &reply);
    result_finish(result);
    struct wire in = wire_open(reply.data, reply.size);
    job_decode_reply(job, result, &in);
    REQUIRE(wire_done(&in) && inflate_film(result, &film));
    if (film.size > 0 && job->kind == JOB_FILM)
        fuzz_require_json(&film);
    result_finish(result);
    buffer_finish(&reply);
    buffer_finish(&film);
}

static void do_job(struct job_storage *storage)
{
    struct job *job = &storage->job;
    struct limits *limits = &storage->setting.limits;
    struct result result;
    if (job->script && job->script->steps > MOST_STEPS)
        return;
    limits->fuel = limits->bank = limits->debt = limits->load_fuel = FUEL;
    limits->memory = limits->string = MEMORY;
    limits->log = limits->drawing = LOG_SIZE;
    limits->watchdog_ms = WATCHDOG_MS;
    job->step_limit = job->step_limit < MOST_STEPS ? job->step_limit : MOST_STEPS;
    struct referee *referee = fuzz_referee();
    if (job->kind == JOB_PLAY || job->kind == JOB_LIVE)
        referee_play(referee, job, &result);
    else if (job->kind == JOB_DESCRIBE)
        describe_script(job, &result);
    else
        film_do_job(job, &result);
    require_acceptable(job, &result);
}

/* The same bytes, as what a worker sent back for a film. */
static void take_as_film(const uint8_t *data, size_t size)
{
    struct wire in = wire_open(data, size);
    struct result result;
    struct buffer film = {0};
    job_decode_reply(&(struct job){.kind = JOB_FILM}, &result, &in);
    if (wire_done(&in))
        inflate_film(&result, &film);
    result_finish(&result);
    buffer_finish(&film);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct job_storage storage;
    struct wire in = wire_open(data, size);
    struct error error = {0};
    if (fuzz_explained(job_decode(&storage, &in, &error), &error)) {
        require_round_trip(&storage.job);
        do_job(&storage);
    }
    job_storage_finish(&storage);
    take_as_film(data, size);
    return 0;
}
