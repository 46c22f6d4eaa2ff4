/*
 * What remote workers send to a coordinator: cards, and messages in pieces. A batch's number picks
 * its game. Each delivery is also read as a manifest, which travels the other way.
 */
#include "engine/games/registry.h"
#include "engine/replay/film.h"
#include "server/pool/remote/catalogue.h"
#include "server/pool/remote/coordinator/batch.h"
#include "server/pool/remote/coordinator/inbox.h"
#include "tests/fuzz/consume.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/sample.h"

#include <math.h>
#include <string.h>

enum { JOBS_A_BATCH = 2 };

static void take_outcome(const struct task *task, struct outcome *outcome)
{
    struct list catalogue = {0};
    batch_note_cost(&catalogue, task, outcome);
    LIST_EACH (struct known, known, &catalogue)
        REQUIRE(isfinite(known->cost.seconds) && known->cost.seconds >= 0);
    catalogue_finish(&catalogue);
    consume_result(job_game(&task->job), &outcome->result);
}

/* What a local worker does for the coordinator. */
static void check(struct answer *answer)
{
    struct result result;
    film_do_job(&answer->check.job, &result);
    if (result.flaw.size > 0)
        batch_reject(answer, result.flaw.data);
    result_finish(&result);
}

static void on_message(struct inbox *inbox, struct mate *mate)
{
    const struct game *game = registry_game(mate->batch % registry_count());
    const struct source source = {0};
    struct match match;
    struct task tasks[JOBS_A_BATCH];
    struct batch *batch = memory_zeroed(1, sizeof *batch);
    sample_match_init(&match, game, game->seats);
    for (struct task *task = tasks; task < tasks + JOBS_A_BATCH; task++) {
        *task = (struct task){match_job(&match, 0, (const struct source *[]){&source, &source})};
        list_append(&batch->tasks, &task->link);
    }

    batch_read(batch, &mate->message);
    struct answer *answer = batch->answers;
    for (struct task *task; (task = LIST_POP(&batch->tasks, struct task)); answer++) {
        if (answer->outcome.was_played)
            check(answer);
        if (answer->outcome.was_played) {
            mate_count_run(mate);
            take_outcome(task, &answer->outcome);
        }
    }
    fuzz_explained(!batch->has_flaw, &batch->flaw);
    batch_destroy(batch);
    match_finish(&match);
}

static void deliver(struct inbox *inbox, const char *data, size_t size)
{
    inbox_read(inbox, wire_open(data, size));
    crew_tick(&inbox->crew);

    struct manifest manifest;
    struct wire in = wire_open(data, size);
    manifest_decode(&manifest, &in);
    manifest_finish(&manifest);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const size_t gap = strlen(SAMPLE_SEPARATOR);
    const char *next = (const char *)data;
    const char *end = next + size;
    struct inbox inbox = {.message = on_message};
    for (const char *separator;
         (separator = memmem(next, (size_t)(end - next), SAMPLE_SEPARATOR, gap));
         next = separator + gap)
        deliver(&inbox, next, (size_t)(separator - next));
    deliver(&inbox, next, (size_t)(end - next));

    json_t *workers = crew_describe(&inbox.crew);
    REQUIRE(json_array_size(workers) == inbox.crew.count);
    fuzz_require_writable(workers);
    crew_finish(&inbox.crew);
    return 0;
}
