#include "server/pool/remote/coordinator/batch.h"

#include "server/pool/remote/catalogue.h"

#include <stdlib.h>

/* Long enough to dwarf the broker's part, and short enough that no worker is left with much. */
static const double BATCH_SECONDS = 0.2;
static const double BYTES_A_SECOND = 5e6; /* so that bots with long logs go in small batches */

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
        struct cost cost = catalogue_look_up(catalogue, &task->job.sources[seat]->hash)->cost;
        batch->seconds += cost.runs > 0 ? cost.seconds : BATCH_SECONDS;
    }
    list_append(&batch->tasks, &task->link);
    return batch->seconds >= BATCH_SECONDS || batch->tasks.count == BATCH_MAX_JOBS;
}

void batch_note_cost(struct list *catalogue, const struct task *task, const struct outcome *outcome)
{
    int seats = job_game(&task->job)->seats;
    for (int seat = 0; seat < seats; seat++)
        cost_note(&catalogue_look_up(catalogue, &task->job.sources[seat]->hash)->cost,
                  cost_of_seat(&outcome->result, seats, seat) +
                      (double)report_bulk(&outcome->result.reports[seat]) / BYTES_A_SECOND);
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
