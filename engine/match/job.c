#include "engine/match/job.h"

#include "engine/base/text.h"
#include "engine/match/log.h"

#include <math.h>
#include <stdlib.h>

#define MOST_MICROSECONDS (UINT64_C(24) * 3600 * 1000000)

enum { LARGEST_OUTPUT = 1 << 30 }; /* above what replay/ makes */

static bool is_playback(const struct job *job)
{
    return job->kind == JOB_CHECK || job->kind == JOB_FILM || job->kind == JOB_TRACE;
}

static bool gives_run(const struct job *job)
{
    return job->kind == JOB_PLAY || job->kind == JOB_LIVE;
}

struct job job_against_itself(const struct setting *setting, const char *seed,
                              const struct source *source, uint32_t step_limit)
{
    struct job job = {setting, seed, .step_limit = step_limit};
    for (int seat = 0; seat < job_game(&job)->seats; seat++)
        job.sources[seat] = source;
    return job;
}

void job_encode(const struct job *job, struct buffer *out)
{
    setting_encode(job->setting, out);
    wire_put_unsigned(out, job->kind);
    wire_put_text(out, job->seed);
    wire_put_unsigned(out, job->step_limit);
    wire_put_unsigned(out, job->inspects);
    wire_put_unsigned(out, job->dissects);
    wire_put_unsigned(out, job->assists);
    wire_put_unsigned(out, job->run);
    wire_put_unsigned(out, job->script != NULL);
    if (job->script)
        run_encode(job->script, job_game(job), out);
    for (int seat = 0; seat < job_game(job)->seats; seat++) {
        const struct source *source = job->sources[seat];
        wire_put_unsigned(out, source != NULL);
        if (!source)
            continue;
        wire_put_unsigned(out, job->crashes_at[seat]);
        wire_put_bytes(out, &source->hash, sizeof source->hash);
        wire_put_buffer(out, &source->text);
    }
}

bool job_decode(struct job_storage *storage, struct wire *in, struct error *error)
{
    struct job *job = &storage->job;
    *storage = (struct job_storage){.job.setting = &storage->setting};
    if (!setting_decode(&storage->setting, in, error))
        return FAILED_AT(error, "cannot read a job");
    job->kind = (enum job_kind)wire_get_unsigned(in, JOB_LIVE);
    job->seed = storage->seed = wire_get_text(in, SEED_MAX_SIZE);
    job->step_limit = (uint32_t)wire_get_unsigned(in, JOB_TO_THE_END);
    job->inspects = wire_get_unsigned(in, true);
    job->dissects = wire_get_unsigned(in, job->inspects);
    job->assists = wire_get_unsigned(in, true);
    job->run = (uint32_t)wire_get_unsigned(in, UINT32_MAX);
    if (wire_get_unsigned(in, true)) {
        run_decode(&storage->script, job_game(job), in);
        job->script = &storage->script;
    }
    for (int seat = 0; seat < job_game(job)->seats; seat++) {
        struct source *source = &storage->sources[seat];
        if (!wire_get_unsigned(in, true))
            continue;
        job->crashes_at[seat] = (uint32_t)wire_get_unsigned(in, UINT32_MAX);
        wire_get_exactly(in, &source->hash, sizeof source->hash);
        wire_get_buffer(in, SOURCE_MAX_SIZE, &source->text);
        job->sources[seat] = source;
    }
    wire_check(in, job->script || !is_playback(job));
    return wire_check(in, job->kind != JOB_DESCRIBE || job_game(job)->script) ||
           FAIL(error, "cannot read a job: it is damaged");
}

void job_storage_finish(struct job_storage *storage)
{
    setting_finish(&storage->setting);
    free(storage->seed);
    run_finish(&storage->script);
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        source_finish(&storage->sources[seat]);
}

void result_finish(struct result *result)
{
    run_finish(&result->run);
    buffer_finish(&result->flaw);
    buffer_finish(&result->log);
    deflated_finish(&result->film);
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        report_finish(&result->reports[seat]);
}

void result_encode(const struct result *result, const struct game *game, struct buffer *out)
{
    run_encode(&result->run, game, out);
    for (int seat = 0; seat < game->seats; seat++)
        report_encode(&result->reports[seat], out);
}

void result_decode(struct result *result, const struct game *game, struct wire *in)
{
    *result = (struct result){0};
    run_decode(&result->run, game, in);
    for (int seat = 0; seat < game->seats; seat++)
        report_decode(&result->reports[seat], in);
}

void result_encode_seconds(double seconds, struct buffer *out)
{
    wire_put_unsigned(out, (uint64_t)fmin(seconds * 1e6, MOST_MICROSECONDS));
}

double result_decode_seconds(struct wire *in)
{
    return (double)wire_get_unsigned(in, MOST_MICROSECONDS) / 1e6;
}

void job_encode_reply(const struct job *job, const struct result *result, struct buffer *out)
{
    if (gives_run(job)) {
        result_encode(result, job_game(job), out);
        for (int seat = 0; job->inspects && seat < job_game(job)->seats; seat++)
            report_encode_inspection(&result->reports[seat], out);
    } else {
        deflated_encode(&result->film, out);
    }
    wire_put_buffer(out, &result->flaw);
    wire_put_unsigned(out, result->has_game_failed);
    wire_put_unsigned(out, result->has_spoilt_worker);
    wire_put_buffer(out, &result->log);
    result_encode_seconds(result->seconds, out);
}

void job_decode_reply(const struct job *job, struct result *result, struct wire *in)
{
    if (gives_run(job)) {
        result_decode(result, job_game(job), in);
        for (int seat = 0; job->inspects && seat < job_game(job)->seats; seat++)
            report_decode_inspection(&result->reports[seat], in);
    } else {
        *result = (struct result){0};
        deflated_decode(&result->film, LARGEST_OUTPUT, in);
    }
    wire_get_buffer(in, ERROR_MESSAGE_SIZE, &result->flaw);
    wire_check(in, text_is_clean(result->flaw.data, result->flaw.size));
    result->has_game_failed = wire_get_unsigned(in, result->flaw.size > 0);
    result->has_spoilt_worker = wire_get_unsigned(in, true);
    wire_get_buffer(in, in->left, &result->log);
    wire_check(in, job->kind == JOB_DESCRIBE || log_is_sound(&result->log));
    result->seconds = result_decode_seconds(in);
}

void result_take_health(struct result *result, struct game_health health)
{
    if (health.fault)
        text_append_clean(&result->flaw, health.fault, strlen(health.fault), ERROR_MESSAGE_SIZE);
    if (health.log && health.log->size > 0)
        buffer_append(&result->log, health.log->data, health.log->size);
    result->has_game_failed = health.fault != NULL;
    result->has_spoilt_worker |= health.depends_on_machine;
}

bool result_depends_on_machine(const struct result *result)
{
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        if (forfeit_depends_on_machine(result->run.finishes[seat].forfeit))
            return true;
    return result->has_spoilt_worker;
}
