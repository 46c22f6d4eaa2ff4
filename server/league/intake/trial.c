#include "server/league/intake/trial.h"

#include "engine/base/memory.h"
#include "engine/base/text.h"
#include "server/documents/checkup.h"
#include "server/documents/describe.h"

#include <inttypes.h>
#include <stdlib.h>

/* The bot plays itself, so it is tried in every seat. `koth match --seed trial` repeats it. */
#define TRIAL_SEED "trial"
enum { TRIAL_STEPS = 100, USUAL_STEPS = 3000 };

struct job trial_job(const struct setting *setting, const struct source *source, bool is_strict)
{
    struct job job = job_against_itself(setting, TRIAL_SEED, source, TRIAL_STEPS);
    job.inspects = is_strict;
    return job;
}

bool trial_go_on(struct job *job, const struct result *result)
{
    bool goes_on =
        job->inspects && job->step_limit == TRIAL_STEPS && result->run.steps == TRIAL_STEPS;
    job->step_limit = JOB_TO_THE_END;
    return goes_on;
}

/* A slip that names a line is a read of a missing field, which a bot may do on purpose. */
static void find_ignored_action(const struct report *report, struct buffer *out)
{
    for (struct buffer slip = {0}; out->size == 0 && checkup_next_slip(report, &slip);)
        if (!text_starts_with(slip.data, REPORT_FILE_MARK))
            buffer_append(out, slip.data, slip.size);
}

static bool judge_strictly(const struct report *report, enum forfeit forfeit, const char *name,
                           const char *file, struct error *error)
{
    struct buffer ignored = {0};
    find_ignored_action(report, &ignored);
    const struct buffer *message = forfeit ? &report->forfeit_message : &report->first_error;
    bool has_failed = forfeit || report->errors > 0;
    json_t *fault = describe_message(has_failed ? message : &ignored, file);
    bool passed = (!has_failed && ignored.size == 0) ||
                  REFUSE(error, "bot_rejected",
                         "%s was not accepted, as its trial was strict, and any earlier version "
                         "stays in play: %s",
                         name, json_is_string(fault) ? json_string_value(fault) : "no message");
    json_decref(fault);
    buffer_finish(&ignored);
    return passed;
}

bool trial_judge(const struct job *job, const struct result *result, const char *name,
                 json_t *warnings, struct error *error)
{
    char *file = string_format("%s.lua", name);
    bool passed = true;
    for (int seat = 0; seat < job_game(job)->seats && passed; seat++) {
        const struct report *report = &result->reports[seat];
        enum forfeit forfeit = result->run.finishes[seat].forfeit;
        json_t *message =
            describe_message(forfeit ? &report->forfeit_message : &report->first_error, file);
        if (forfeit && job->step_limit == TRIAL_STEPS)
            passed = REFUSE(error, "bot_rejected", "%s was not accepted, as %s: %s", name,
                            forfeit_summary(forfeit),
                            json_is_string(message) ? json_string_value(message) : "no message");
        else if (job->inspects && !judge_strictly(report, forfeit, name, file, error))
            passed = false;
        else if (json_is_string(message) && json_array_size(warnings) == 0)
            json_array_append(warnings, message);
        else if (report->skipped > 0 && json_array_size(warnings) == 0)
            json_array_append_new(
                warnings, json_sprintf("%" PRId64 " decisions were skipped for using too much fuel",
                                       report->skipped));
        json_decref(message);
    }
    free(file);
    return passed;
}

/* Loading happens once, however long the run. Its part of the time goes by its fuel. */
double trial_guess_cost(const struct job *job, const struct result *result)
{
    const struct report *report = &result->reports[0];
    double loading = (double)report->load_fuel;
    double deciding = 1 + (double)report->fuel_spent;
    double length = result->run.steps < TRIAL_STEPS ? 1 : (double)USUAL_STEPS / TRIAL_STEPS;
    return result->seconds / job_game(job)->seats * (loading + length * deciding) /
           (loading + deciding);
}
