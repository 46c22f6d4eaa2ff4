#include "server/pool/remote/coordinator/batch.h"

#include "server/pool/remote/catalogue.h"

#include <stdlib.h>

/* Long enough to dwarf the broker's part, and short enough that no worker is left with much. */
static const double BATCH_SECONDS = 0.2;
static const double BYTES_A_SECOND = 5e6; /* so that bots with long logs go in small batches */
static const double NEWS_WEIGHT = 0.25;

void batch_destroy(struct batch *batch)
{
    for (size_t i = 0; i < batch->answer_count; i++)
        result_finish(&batch->answers[i].outcome.result);
    free(batch->answers);
    free(batch);
}

/* A bot that has not been seen yet may take a minute. */
bool batch_add(struct batch *batch, struct task *task, struct list *catalogue)
{
    for (int seat = 0; seat < job_game(&task->job)->seats; seat++) {
        double seconds = catalogue_look_up(catalogue, &task->job.sources[seat]->hash)->seconds;
        batch->seconds += seconds > 0 ? seconds : BATCH_SECONDS;
    }
    list_append(&batch->tasks, &task->link);
    return batch->seconds >= BATCH_SECONDS || batch->tasks.count == BATCH_MAX_JOBS;
}

/* The time is shared out by fuel, or a heavy bot would make every opponent look heavy. */
void batch_note_cost(struct list *catalogue, const struct task *task, const struct outcome *outcome)
{
    const struct report *reports = outcome->result.reports;
    int seats = job_game(&task->job)->seats;
    double fuel = 0;
    for (int seat = 0; seat < seats; seat++)
        fuel += 1 + (double)reports[seat].fuel_spent;
    for (int seat = 0; seat < seats; seat++) {
        struct known *known = catalogue_look_up(catalogue, &task->job.sources[seat]->hash);
        double seconds = outcome->seconds * (1 + (double)reports[seat].fuel_spent) / fuel +
                         (double)report_bulk(&reports[seat]) / BYTES_A_SECOND;
        known->seconds += (seconds - known->seconds) * (known->seconds > 0 ? NEWS_WEIGHT : 1);
    }
}

void batch_read(struct batch *batch, const struct buffer *message)
{
    struct wire in = wire_open(message->data, message->size);
    batch->answer_count = batch->tasks.count;
    struct answer *answer = batch->answers = memory_zeroed(batch->answer_count, sizeof *answer);
    LIST_EACH (struct task, task, &batch->tasks) {
        answer->batch = batch;
        outcome_decode(&answer->outcome, job_game(&task->job), &in);
        if (in.broken)
            batch_reject(answer, "its result cannot be read");
        answer->check.job = (struct job){
            .kind = JOB_CHECK,
            .setting = task->job.setting,
            .seed = task->job.seed,
            .script = &answer->outcome.result.run,
        };
        answer++;
    }
}

void batch_reject(struct answer *answer, const char *flaw)
{
    answer->outcome.was_played = false;
    answer->batch->has_flaw = true;
    error_set(&answer->batch->flaw, NULL, "%s", flaw);
}
