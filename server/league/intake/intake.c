#include "server/league/intake/intake.h"

#include "server/league/intake/trial.h"
#include "server/store/costs.h"
#include "server/util/journal.h"
#include "server/util/json.h"
#include "server/util/loop.h"

#include <inttypes.h>
#include <stdlib.h>

enum { RETRY_MS = 1000 };

struct pending {
    struct turn_request turn;
    struct intake *intake;
    struct submission submission;
    struct intake_waiter *waiter;

    struct db_task db_task;
    void (*to_repeat)(struct store *store, struct db_task *db_task); /* after the store failed */
    struct source source;
    struct task trial;
    bool is_rejected;
    struct error rejection;
    json_t *warnings;
    double cost;

    json_t *outcome;
    struct consequences consequences;
};

static void end_pending(struct pending *pending, json_t *outcome)
{
    if (pending->waiter)
        pending->waiter->decided(pending->waiter, outcome);
    source_finish(&pending->source);
    json_decref(pending->warnings);
    json_decref(pending->outcome);
    free(pending);
}

static void on_retry(uv_timer_t *timer)
{
    struct intake *intake = timer->data;
    LIST_EACH (struct turn_request, turn, &intake->turns.under_way) {
        struct pending *pending = CONTAINER_OF(turn, struct pending, turn);
        if (pending->to_repeat)
            pending->to_repeat(intake->store, &pending->db_task);
        pending->to_repeat = NULL;
    }
}

static void repeat_later(struct pending *pending,
                         void (*queue)(struct store *store, struct db_task *db_task))
{
    pending->to_repeat = queue;
    if (pending->intake->retry)
        uv_timer_start(pending->intake->retry, on_retry, RETRY_MS, 0);
}

static bool decide(struct db_task *db_task, struct db *db, struct error *error)
{
    struct pending *pending = CONTAINER_OF(db_task, struct pending, db_task);
    const struct submission *submission = &pending->submission;
    struct error refusal = pending->rejection;
    submissions_follow_bot(db, &pending->submission);
    json_decref(pending->outcome);
    pending->outcome = json_object();
    pending->consequences = (struct consequences){0};
    if (pending->is_rejected ||
        !admission_apply(db, pending->intake->config, submission, &pending->source,
                         pending->outcome, &pending->consequences, &refusal)) {
        json_object_set_new(pending->outcome, "error", json_from_error(&refusal));
    } else if (submission->action == SUBMISSION_SUBMIT) {
        json_object_set(pending->outcome, "warnings", pending->warnings);
        costs_guess(db, submission->game, &pending->source, pending->cost);
    }
    submissions_decide(db, submission, pending->outcome);
    if (submission->is_organisers) /* the account may have been made for it */
        accounts_drop_if_unused(db, submission->account.id);
    return true;
}

static void log_outcome(const struct submission *submission, const json_t *outcome)
{
    bool is_submit = submission->action == SUBMISSION_SUBMIT;
    if (json_has(outcome, "error"))
        journal("rejected", "game=%s bot=%s account=%s", submission->game->name,
                submission->name.text, submission->account.name);
    else
        journal(is_submit ? "submitted" : submission_action_name(submission->action),
                "game=%s bot=%s version=%" PRId64 " account=%s", submission->game->name,
                json_get_text(outcome, "name"), json_get_integer(outcome, "version"),
                submission->account.name);
}

static void on_decided(struct db_task *db_task, const struct error *error)
{
    struct pending *pending = CONTAINER_OF(db_task, struct pending, db_task);
    struct intake *intake = pending->intake;
    if (error) {
        repeat_later(pending, store_write);
        return;
    }
    log_outcome(&pending->submission, pending->outcome);
    intake->applied(intake, &pending->consequences);
    turns_leave(&intake->turns, &pending->turn);
    end_pending(pending, pending->outcome);
}

static void write_decision(struct pending *pending)
{
    pending->db_task = (struct db_task){.work = decide, .done = on_decided};
    store_write(pending->intake->store, &pending->db_task);
}

static void try_whole_run(struct pending *pending)
{
    struct intake *intake = pending->intake;
    pending->trial = (struct task){pending->trial.job, pending->trial.done};
    task_queue_add(&intake->whole_trials, &pending->trial);
    turns_step_aside(&intake->turns, &pending->turn);
}

/* An entry must not be lost through our fault, so one that we fail to try is let in. */
static void on_tried(struct task *task, enum task_end end, struct result *result)
{
    struct pending *pending = CONTAINER_OF(task, struct pending, trial);
    if (end == TASK_ABANDONED)
        return;
    const char *name = pending->submission.name.text;
    if (result)
        faults_note(pending->intake->faults, &task->job, result, (const char *[]){name, name});
    json_decref(pending->warnings);
    pending->warnings = json_array();
    if (end == TASK_PLAYED) {
        pending->is_rejected =
            !trial_judge(&task->job, result, name, pending->warnings, &pending->rejection);
        if (!pending->turn.is_aside)
            pending->cost = trial_guess_cost(&task->job, result);
        if (!pending->is_rejected && trial_go_on(&task->job, result)) {
            try_whole_run(pending);
            return;
        }
    } else {
        json_array_append_new(
            pending->warnings,
            json_string("the server could not play it, through no fault of the bot"));
    }
    write_decision(pending);
}

static bool read_source(struct db_task *db_task, struct db *db, struct error *error)
{
    struct pending *pending = CONTAINER_OF(db_task, struct pending, db_task);
    source_finish(&pending->source);
    submissions_read_source(db, pending->submission.id, &pending->source);
    return true;
}

static void on_source_read(struct db_task *db_task, const struct error *error)
{
    struct pending *pending = CONTAINER_OF(db_task, struct pending, db_task);
    struct intake *intake = pending->intake;
    if (error) {
        repeat_later(pending, store_read);
    } else if (intake->trials.pool) {
        const struct game_config *game = config_of_game(intake->config, pending->submission.game);
        pending->trial = (struct task){
            trial_job(&game->setting, &pending->source, pending->submission.is_strict), on_tried};
        task_queue_add(&intake->trials, &pending->trial);
    }
}

static void on_turn(struct turn_request *turn)
{
    struct pending *pending = CONTAINER_OF(turn, struct pending, turn);
    if (pending->submission.action == SUBMISSION_SUBMIT) {
        pending->db_task = (struct db_task){read_source, on_source_read, READ_BRIEF};
        store_read(pending->intake->store, &pending->db_task);
    } else {
        write_decision(pending);
    }
}

void intake_add(struct intake *intake, const struct submission *submission,
                struct intake_waiter *waiter)
{
    struct pending *pending = memory_zeroed(1, sizeof *pending);
    *pending = (struct pending){{submission->account.id, on_turn}, intake, *submission, waiter};
    turns_join(&intake->turns, &pending->turn);
}

size_t intake_count(const struct intake *intake)
{
    return intake->turns.waiting.count + intake->turns.under_way.count;
}

void intake_start(struct intake *intake, uv_loop_t *loop, struct local_options workers)
{
    task_queue_start(&intake->trials, loop, workers);
    task_queue_start(&intake->whole_trials, loop, workers);
    intake->turns.places = workers.size;
    intake->retry = loop_timer(loop, intake);
}

void intake_stop(struct intake *intake)
{
    intake->turns.places = 0;
    task_queue_stop(&intake->trials);
    task_queue_stop(&intake->whole_trials);
    loop_release(intake->retry);
    intake->retry = NULL;
}

void intake_finish(struct intake *intake)
{
    struct list *left = &intake->turns.waiting;
    list_take_all(left, &intake->turns.under_way);
    for (struct turn_request *turn; (turn = LIST_POP(left, struct turn_request));)
        end_pending(CONTAINER_OF(turn, struct pending, turn), NULL);
}
