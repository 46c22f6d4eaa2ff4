/* The life of a call: its database tasks, and its end. */
#include "server/api/arrivals.h"
#include "server/api/operation.h"
#include "server/api/reply.h"
#include "server/util/journal.h"
#include "server/util/loop.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>

struct call *call_create(struct api *api, struct peer peer, void (*respond)(struct call *call),
                         void *transport)
{
    struct call *call = memory_zeroed(1, sizeof *call);
    call->api = api;
    call->peer = peer;
    call->respond = respond;
    call->transport = transport;
    call->reply = json_object();
    arrivals_add(call);
    return call;
}

static void free_scratch(struct call *call)
{
    if (call->finish_scratch)
        call->finish_scratch(call->scratch);
    free(call->scratch);
}

/* Only what can be asked for again may be refused for its size. */
static void send_reply(struct call *call)
{
    reply_write(call);
    bool may_refuse = !call->has_failed && (call->operation->effect == LOOKS || call->document.key);
    if (may_refuse &&
        !budget_check_reply(&call->api->budget, output_cost(&call->output), &call->error)) {
        call->has_failed = true;
        call->retry_after = api_retry_after(&call->error);
        output_finish(&call->output);
        reply_write(call);
    }
    call->respond(call);
}

void call_succeed(struct call *call)
{
    arrivals_remove(call);
    charge_release(&call->charge);
    if (call->respond)
        send_reply(call);
    free_scratch(call);
    free(call->bearer);
    buffer_finish(&call->text);
    buffer_finish(&call->long_id);
    output_finish(&call->document.body);
    output_finish(&call->output);
    json_decref(call->request);
    json_decref(call->reply);
    free(call);
}

static bool has_code(const struct call *call, const char *code)
{
    return strcmp(call->error.code, code) == 0;
}

void call_fail(struct call *call)
{
    call->has_failed = true;
    if (!call->error.code)
        call->error.code = "bad_request";
    if (call->retry_after == 0)
        call->retry_after = api_retry_after(&call->error);
    if (has_code(call, "storage_full") || has_code(call, "internal"))
        journal("call-failed", "op=%s: %s", call->operation ? call->operation->name : "unknown",
                call->error.message);
    call_succeed(call);
}

void call_refuse(struct call *call, const char *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(call->error.message, sizeof call->error.message, format, arguments);
    va_end(arguments);
    call->error.code = code;
    call_fail(call);
}

/* Otherwise clients that ask and go could queue reads faster than they are done. */
static bool withdraw_look(struct call *call)
{
    return call->is_parsed && call->operation->effect == LOOKS &&
           store_withdraw(call->api->league->store, &call->db_task);
}

void call_abandon(struct call *call)
{
    call->respond = NULL;
    call->moved_on = NULL;
    if (call->is_held && call_is_submission(call))
        call_resume(call);
    else if (call->is_held || withdraw_look(call))
        call_succeed(call);
    else if (call->abandon)
        call->abandon(call);
}

bool call_is_submission(const struct call *call)
{
    return call->is_parsed && call->operation->effect == SUBMITS;
}

static bool do_work(struct db_task *db_task, struct db *db, struct error *error)
{
    struct call *call = CONTAINER_OF(db_task, struct call, db_task);
    return call->work(call, db, error);
}

static void on_worked(struct db_task *db_task, const struct error *error)
{
    struct call *call = CONTAINER_OF(db_task, struct call, db_task);
    if (error) {
        call->error = *error;
        call_fail(call);
    } else if (db_task->is_dry_run) {
        call_succeed(call);
    } else {
        call->then(call);
    }
}

static struct db_task *prepare_db_task(struct call *call, call_work *work,
                                       void (*then)(struct call *call))
{
    call->work = work;
    call->then = then ? then : call_succeed;
    call->db_task = (struct db_task){.work = do_work, .done = on_worked};
    return &call->db_task;
}

void call_read_in(struct call *call, enum read_queue queue, call_work *work,
                  void (*then)(struct call *call))
{
    prepare_db_task(call, work, then)->queue = queue;
    store_read(call->api->league->store, &call->db_task);
}

void call_read(struct call *call, call_work *work, void (*then)(struct call *call))
{
    call_read_in(call, READ_USUAL, work, then);
}

static void on_written(struct db_task *db_task, const struct error *error)
{
    CONTAINER_OF(db_task, struct call, db_task)->api->league->edition++;
    on_worked(db_task, error);
}

void call_write(struct call *call, call_work *work, void (*then)(struct call *call))
{
    prepare_db_task(call, work, then)->done = on_written;
    call->db_task.is_dry_run = call->is_dry_run;
    store_write(call->api->league->store, &call->db_task);
}

void *call_allocate(struct call *call, size_t size, void (*finish)(void *scratch))
{
    free_scratch(call);
    call->scratch = memory_zeroed(1, size);
    call->finish_scratch = finish;
    return call->scratch;
}

bool call_spend(struct call *call, const char *what, const char *who, int64_t per_hour)
{
    call->retry_after = quota_spend(&call->api->quotas, what, who, per_hour, loop_seconds());
    return call->retry_after == 0 ||
           REFUSE(&call->error, "rate_limited",
                  "the limit is %" PRId64 " %s an hour; try again in %" PRId64 " s", per_hour, what,
                  call->retry_after);
}
