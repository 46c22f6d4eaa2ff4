#include "engine/match/job.h"

#include <math.h>
#include <stdlib.h>

#define MOST_MICROSECONDS (UINT64_C(24) * 3600 * 1000000)

enum { LARGEST_FILM = 80 << 20 }; /* above what replay/film.h allows */

static bool is_playback(const struct job *job)
{
    return job->kind == JOB_CHECK || job->kind == JOB_FILM;
}

void job_encode(const struct job *job, struct buffer *out)
{
    setting_encode(job->setting, out);
    wire_put_unsigned(out, job->kind);
    wire_put_text(out, job->seed);
    wire_put_unsigned(out, job->step_limit);
    wire_put_unsigned(out, job->inspects);
    wire_put_unsigned(out, job->assists);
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
    job->assists = wire_get_unsigned(in, true);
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
    return wire_check(in, job->script || !is_playback(job)) ||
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
    if (is_playback(job)) {
        wire_put_buffer(out, &result->flaw);
        deflated_encode(&result->film, out);
    } else {
        result_encode(result, job_game(job), out);
        for (int seat = 0; job->inspects && seat < job_game(job)->seats; seat++)
            wire_put_unsigned(out, (uint64_t)result->reports[seat].allowance);
    }
    result_encode_seconds(result->seconds, out);
}

void job_decode_reply(const struct job *job, struct result *result, struct wire *in)
{
    if (is_playback(job)) {
        *result = (struct result){0};
        wire_get_buffer(in, ERROR_MESSAGE_SIZE, &result->flaw);
        deflated_decode(&result->film, LARGEST_FILM, in);
    } else {
        result_decode(result, job_game(job), in);
        for (int seat = 0; job->inspects && seat < job_game(job)->seats; seat++)
            result->reports[seat].allowance = (int64_t)wire_get_unsigned(in, INT64_MAX);
    }
    result->seconds = result_decode_seconds(in);
}

bool result_depends_on_machine(const struct result *result)
{
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        if (forfeit_depends_on_machine(result->run.finishes[seat].forfeit))
            return true;
    return false;
}
