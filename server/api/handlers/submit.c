/* Submit, revert and withdraw: each is put on disk as it arrives, and decided by the intake. */
#include "engine/base/text.h"
#include "server/api/arrivals.h"
#include "server/api/handlers/handlers.h"
#include "server/api/handlers/lookup.h"
#include "server/people/hand_in.h"
#include "server/store/people/naming.h"

#include <inttypes.h>

enum { LONGEST_PATH = 1024 };

struct request {
    struct call *call;
    struct submission submission;
    struct name owner; /* if the organiser enters it for somebody */
    bool has_path;     /* which then gives the owner and the name */
    struct source source;
    size_t source_size; /* as it came */
    struct intake_waiter waiter;
    json_t *outcome;
};

static void finish_request(void *scratch)
{
    struct request *request = scratch;
    source_finish(&request->source);
    json_decref(request->outcome);
}

static void tell_outcome(struct call *call)
{
    const struct request *request = call->scratch;
    const json_t *refusal = json_object_get(request->outcome, "error");
    if (refusal) {
        call_refuse(call, json_get_text(refusal, "code"), "%s", json_get_text(refusal, "message"));
        return;
    }
    json_object_update(call->reply, request->outcome);
    call_reply(call, "submission", json_integer(request->submission.id));
    call_reply(call, "state", json_string(request->outcome ? "accepted" : "waiting"));
    call_succeed(call);
}

static void on_decided(struct intake_waiter *waiter, json_t *outcome)
{
    struct request *request = CONTAINER_OF(waiter, struct request, waiter);
    request->outcome = json_incref(outcome);
    tell_outcome(request->call);
}

/* An account that is made here has no token, until the organiser resets it. */
static bool find_owner(struct request *request, struct db *db, struct error *error)
{
    const struct name *name = &request->owner;
    int64_t id = accounts_find(db, name);
    if (id == ACCOUNT_HOUSE)
        return REFUSE(error, "forbidden", "the house takes no other bots; name another owner");
    if (!id && !naming_check(db, NULL, name, error))
        return false;
    accounts_read(db, id ? id : accounts_add(db, name, request->submission.arrived_at),
                  &request->submission.account);
    return true;
}

static bool receive(struct call *call, struct db *db, struct error *error)
{
    struct request *request = call->scratch;
    struct submission *submission = &request->submission;
    const char *path = request->has_path ? call_text(call, "path") : NULL;
    if ((path && !hand_in_read(db, path, &request->owner, &submission->name, error)) ||
        (request->owner.text[0] && !find_owner(request, db, error)))
        return false;
    const struct name asked = submission->name;
    if (submission->action == SUBMISSION_SUBMIT &&
        (path || json_get_flag(call->request, "from_file")))
        naming_follow_file(db, submission);
    if (request->owner.text[0]) {
        call_reply(call, "owner", json_string(submission->account.name));
        call_reply(call, "name", json_string(submission->name.text));
    }
    if (!admission_receive(db, call_config(call), submission, &request->source, error))
        return false;
    submissions_note_file(db, submission->id, &asked);
    return true;
}

static void on_received(struct call *call)
{
    struct request *request = call->scratch;
    bool waits = request->submission.action != SUBMISSION_SUBMIT ||
                 !json_is_false(json_object_get(call->request, "wait"));
    request->waiter.decided = on_decided;
    intake_add(&call->api->league->intake, &request->submission, waits ? &request->waiter : NULL);
    if (!waits) {
        call_reply(call, "arrived_at", json_time(call->arrived_at));
        tell_outcome(call);
        return;
    }
    source_finish(&request->source);
    charge_set(&call->charge, &call->api->budget, call->charge.size - request->source_size);
    call->request_size = 0;
    if (call->moved_on)
        call->moved_on(call);
}

static void write_request(struct call *call)
{
    call_write(call, receive, on_received);
}

static bool take_source(struct request *request, struct error *error)
{
    request->source_size = strlen(call_text(request->call, "source"));
    bool is_sound =
        lookup_source(request->call, &request->submission.name, &request->source, error);
    json_object_del(request->call->request, "source");
    return is_sound;
}

static bool take_options(struct request *request, struct error *error)
{
    struct submission *submission = &request->submission;
    const char *note = call_text(request->call, "note");
    size_t size = strlen(note);
    if (size >= sizeof submission->note || !text_is_clean(note, size) || strchr(note, '\n'))
        return FAIL(error, "\"note\" must be one line of plain text, of at most %zu bytes",
                    sizeof submission->note - 1);
    memcpy(submission->note, note, size + 1);
    submission->is_strict = json_get_flag(request->call->request, "strict");
    return true;
}

/* NULL if the request is refused already, with the error in the call. */
static struct request *read_request(struct call *call, enum submission_action action)
{
    struct request *request = call_allocate(call, sizeof *request, finish_request);
    request->call = call;
    request->submission = (struct submission){
        .account = call->caller,
        .game = call->game,
        .action = action,
        .version = json_get_integer(call->request, "version"),
        .arrived_at = call->arrived_at,
        .is_organisers = call->caller.id == ACCOUNT_ORGANISER,
    };
    request->has_path = call->operation->start == start_enter && json_has(call->request, "path");
    bool is_sound = (request->has_path || name_parse(&request->submission.name,
                                                     call_text(call, "name"), &call->error)) &&
                    (action != SUBMISSION_SUBMIT ||
                     (take_options(request, &call->error) && take_source(request, &call->error)));
    return is_sound ? request : NULL;
}

/* A revert sets off provisional matches too, so it counts against the same allowance. */
static void start_action(struct call *call, enum submission_action action)
{
    if (read_request(call, action) && (action == SUBMISSION_WITHDRAW ||
                                       call_spend(call, "submissions", call->caller.name,
                                                  call_config(call)->quotas.submissions_per_hour)))
        arrivals_write_in_order(call, write_request);
    else
        call_fail(call);
}

void start_enter(struct call *call)
{
    struct request *request = read_request(call, SUBMISSION_SUBMIT);
    if (request &&
        (request->has_path ? strlen(call_text(call, "path")) < LONGEST_PATH ||
                                 FAIL(&call->error, "\"path\" is too long")
                           : name_parse(&request->owner, call_text(call, "owner"), &call->error)))
        arrivals_write_in_order(call, write_request);
    else
        call_fail(call);
}

void start_submit(struct call *call)
{
    start_action(call, SUBMISSION_SUBMIT);
}

void start_revert(struct call *call)
{
    start_action(call, SUBMISSION_REVERT);
}

void start_withdraw(struct call *call)
{
    start_action(call, SUBMISSION_WITHDRAW);
}

static bool read_outcome(struct call *call, struct db *db, struct error *error)
{
    struct request *request = call->scratch;
    int64_t id = request->submission.id = json_get_integer(call->request, "submission");
    return submissions_find(db, call->caller.id, id, &request->outcome) ||
           REFUSE(error, "not_found", "%s has no recent submission %" PRId64, call->caller.name,
                  id);
}

void start_submission(struct call *call)
{
    call_allocate(call, sizeof(struct request), finish_request);
    call_read(call, read_outcome, tell_outcome);
}
