/* Submitting a bot: check that it may enter, give it a trial, store it, and only then reply. */
#include "server/api/handlers.h"
#include "server/api/lookup.h"
#include "server/documents/describe.h"
#include "server/store/metadata.h"
#include "server/util/journal.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

/* The bot plays itself, so it is tried in every seat. `koth match --seed trial` repeats it. */
#define TRIAL_SEED "trial"
enum { TRIAL_STEPS = 100 };

struct submission {
    struct call *call;
    struct name name;
    struct source source;
    struct entry entry;
    struct task trial;
    struct consequences consequences;
};

static void finish_submission(void *scratch)
{
    source_finish(&((struct submission *)scratch)->source);
}

static bool check_entry(struct call *call, struct db *db, struct error *error)
{
    struct submission *submission = call->scratch;
    struct entry *entry = &submission->entry;
    if (entries_find(db, call->game, &submission->name, entry) && entry->account != call->caller.id)
        return REFUSE(error, "name_taken", "the %s bot %s belongs to %s; choose another name",
                      call->game->name, entry->name, entry->owner);
    return (!entry->id || lookup_check_owner(call, entry, error)) &&
           lookup_check_entry(call, db, entry, error);
}

/* The checks are made again, since much can happen during a trial. */
static bool store_version(struct call *call, struct db *db, struct error *error)
{
    struct submission *submission = call->scratch;
    struct entry *entry = &submission->entry;
    int64_t now = time(NULL);
    if (!check_entry(call, db, error))
        return false;
    if (!entry->id) {
        entries_add(db, call->game, &submission->name, call->caller.id);
        entries_find(db, call->game, &submission->name, entry);
    }
    int64_t version = entries_find_version(db, entry->id, &submission->source);
    call_reply(call, "name", json_string(entry->name));
    call_reply(call, "new", json_boolean(version == 0));
    if (version == 0) {
        version = entries_add_version(db, entry->id, &submission->source, now);
        metadata_set(db, METADATA_LAST_SUBMISSION, now);
    }
    call_reply(call, "version", json_integer(version));
    call_reply(call, "hash", json_string(digest_hex(&submission->source.hash).text));
    if (entry->version != version || entry->status != ENTRY_ACTIVE) {
        entry->version = version;
        entry->status = ENTRY_ACTIVE;
        submission->consequences = enter_change(db, call_config(call), call->game, entry, now);
    }
    return true;
}

static void on_stored(struct call *call)
{
    struct submission *submission = call->scratch;
    league_follow(call->api->league, &submission->consequences);
    journal("submitted", "game=%s bot=%s version=%" PRId64 " account=%s", call->game->name,
            submission->entry.name, submission->entry.version, call->caller.name);
    call_succeed(call);
}

/* A forfeit fails the trial. An error costs only its decision, so it is a warning. */
static bool judge_trial(struct submission *submission, const struct result *result)
{
    struct call *call = submission->call;
    char *file = string_format("%s.lua", submission->name.text);
    json_t *warnings = json_array();
    bool passed = true;
    for (int seat = 0; seat < call->game->seats && passed; seat++) {
        const struct report *report = &result->reports[seat];
        enum forfeit forfeit = result->run.finishes[seat].forfeit;
        json_t *message =
            describe_message(forfeit ? &report->forfeit_message : &report->first_error, file);
        if (forfeit)
            passed = REFUSE(&call->error, "bot_rejected", "%s was not accepted, as %s: %s",
                            submission->name.text, forfeit_summary(forfeit),
                            json_is_string(message) ? json_string_value(message) : "no message");
        else if (json_is_string(message) && json_array_size(warnings) == 0)
            json_array_append(warnings, message);
        else if (report->skipped > 0 && json_array_size(warnings) == 0)
            json_array_append_new(
                warnings, json_sprintf("%" PRId64 " decisions were skipped for using too much fuel",
                                       report->skipped));
        json_decref(message);
    }
    call_reply(call, "warnings", warnings);
    free(file);
    return passed;
}

static void on_tried(struct task *task, enum task_end end, struct result *result)
{
    struct submission *submission = CONTAINER_OF(task, struct submission, trial);
    struct call *call = submission->call;
    if (end != TASK_PLAYED) {
        call_refuse(call, "busy",
                    "the server could not play the trial match, through no fault of the bot");
    } else if (judge_trial(submission, result)) {
        call_write(call, store_version, on_stored);
    } else {
        journal("rejected", "game=%s bot=%s account=%s", call->game->name, submission->name.text,
                call->caller.name);
        call_fail(call);
    }
}

static void start_trial(struct call *call)
{
    struct submission *submission = call->scratch;
    struct task_queue *trials = &call->api->league->trials;
    if (!task_queue_admit(trials, &call->error) ||
        !call_spend(call, "submissions", call->caller.name,
                    call_config(call)->quotas.submissions_per_hour)) {
        call_fail(call);
        return;
    }
    submission->trial.done = on_tried;
    submission->trial.job = (struct job){
        .setting = &config_of_game(call_config(call), call->game)->setting,
        .seed = TRIAL_SEED,
        .sources = {&submission->source, &submission->source},
        .step_limit = TRIAL_STEPS,
    };
    task_queue_add(trials, &submission->trial);
}

void start_submit(struct call *call)
{
    struct submission *submission = call_allocate(call, sizeof *submission, finish_submission);
    const char *text = call_text(call, "source");
    submission->call = call;
    if (name_parse(&submission->name, call_text(call, "name"), &call->error) &&
        source_decode(&submission->source, text, strlen(text), &call->error))
        call_read(call, check_entry, start_trial);
    else
        call_fail(call);
}
