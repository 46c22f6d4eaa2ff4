/* The life of a call: its database tasks, and its reply. */
#include "engine/base/compress.h"
#include "server/api/arrivals.h"
#include "server/api/operation.h"
#include "server/util/journal.h"
#include "server/util/loop.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>

enum { WORTH_DEFLATING = 32 << 10, BUSY_RETRY_SECONDS = 5, STORAGE_RETRY_SECONDS = 60 };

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

void call_succeed(struct call *call)
{
    arrivals_remove(call);
    if (call->respond)
        call->respond(call);
    free_scratch(call);
    free(call->bearer);
    buffer_finish(&call->text);
    buffer_finish(&call->document.content);
    buffer_finish(&call->document.deflated);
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
    if (has_code(call, "busy"))
        call->retry_after = BUSY_RETRY_SECONDS;
    if (has_code(call, "storage_full"))
        call->retry_after = STORAGE_RETRY_SECONDS;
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

void call_abandon(struct call *call)
{
    call->respond = NULL;
    call->moved_on = NULL;
    if (call->is_held && call_is_submission(call))
        call_resume(call);
    else if (call->is_held)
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

void call_read(struct call *call, call_work *work, void (*then)(struct call *call))
{
    store_read(call->api->league->store, prepare_db_task(call, work, then));
}

void call_write(struct call *call, call_work *work, void (*then)(struct call *call))
{
    store_write(call->api->league->store, prepare_db_task(call, work, then));
}

void *call_allocate(struct call *call, size_t size, void (*finish)(void *scratch))
{
    free_scratch(call);
    call->scratch = memory_zeroed(1, size);
    call->finish_scratch = finish;
    return call->scratch;
}

void call_set_document(struct call *call, const char *key, int form, const char *media_type)
{
    struct document *document = &call->document;
    document->key = key;
    document->form = form;
    document->media_type = media_type;
    document->hash = digest_of(document->content.data, document->content.size);
    if (document->content.size > WORTH_DEFLATING && call->takes_deflated)
        compress_bytes(document->content.data, document->content.size, &document->deflated);
}

bool call_spend(struct call *call, const char *what, const char *who, int64_t per_hour)
{
    call->retry_after = quota_spend(&call->api->quotas, what, who, per_hour, loop_seconds());
    return call->retry_after == 0 ||
           REFUSE(&call->error, "rate_limited",
                  "the limit is %" PRId64 " %s an hour; try again in %" PRId64 " s", per_hour, what,
                  call->retry_after);
}

static json_t *describe_cause(const struct error *error, int64_t retry_after)
{
    json_t *cause = json_from_error(error);
    if (retry_after > 0)
        json_object_set_new(cause, "retry_after", json_integer(retry_after));
    return cause;
}

void api_write_refusal(const struct error *error, int64_t retry_after, struct buffer *out)
{
    json_t *refusal =
        json_pack("{s:b, s:o}", "ok", false, "error", describe_cause(error, retry_after));
    json_write(refusal, out);
    json_decref(refusal);
}

static void write_document(const struct document *document, struct buffer *out)
{
    const struct buffer *content = &document->content;
    if (document->form == DOCUMENT_JSON) {
        buffer_append(out, content->data, content->size);
    } else if (document->form == DOCUMENT_TEXT) {
        json_t *text = json_string(buffer_text(content));
        json_write(text, out);
        json_decref(text);
    } else {
        buffer_append_byte(out, '"');
        buffer_append_base64(out, content->data, content->size);
        buffer_append_byte(out, '"');
    }
}

static void write_members(json_t *members, struct buffer *out)
{
    const char *key;
    json_t *value;
    json_object_foreach (members, key, value) {
        json_reopen(out, key);
        json_write(value, out);
        buffer_append_byte(out, '}');
    }
}

void call_write_reply(struct call *call, struct buffer *out)
{
    json_t *head = json_pack("{s:b, s:O*}", "ok", !call->has_failed, "id",
                             json_object_get(call->request, "id"));
    json_write_exactly(head, out);
    json_decref(head);
    if (call->has_failed) {
        json_object_clear(call->reply);
        call_reply(call, "error", describe_cause(&call->error, call->retry_after));
    }
    write_members(call->reply, out);
    if (!call->has_failed && call->document.key) {
        json_reopen(out, call->document.key);
        write_document(&call->document, out);
        buffer_append_byte(out, '}');
    }
}
