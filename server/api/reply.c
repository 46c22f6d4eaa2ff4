#include "server/api/reply.h"

#include "server/api/operation.h"

int64_t api_retry_after(const struct error *error)
{
    static const struct {
        const char *code;
        int64_t seconds;
    } waits[] = {{"busy", API_RETRY_SECONDS},
                 {"too_many_connections", API_RETRY_SECONDS},
                 {"storage_full", 60}};
    for (size_t i = 0; i < COUNT_OF(waits); i++)
        if (strcmp(waits[i].code, error->code) == 0)
            return waits[i].seconds;
    return 0;
}

static json_t *describe_cause(const struct error *error, int64_t retry_after)
{
    json_t *cause = json_from_error(error);
    if (retry_after > 0)
        json_object_set_new(cause, "retry_after", json_integer(retry_after));
    return cause;
}

void api_write_refusal(const struct error *error, struct output *out)
{
    struct buffer line = {0};
    json_t *refusal = json_pack("{s:b, s:o}", "ok", false, "error",
                                describe_cause(error, api_retry_after(error)));
    json_write(refusal, &line);
    json_decref(refusal);
    buffer_append_byte(&line, '\n');
    output_add_buffer(out, &line);
}

static void write_as_string(enum document_form form, const struct buffer *bytes, struct buffer *out)
{
    if (form == DOCUMENT_TEXT) {
        json_t *text = json_string(buffer_text(bytes));
        json_write(text, out);
        json_decref(text);
    } else {
        buffer_append_byte(out, '"');
        buffer_append_base64(out, bytes->data, bytes->size);
        buffer_append_byte(out, '"');
    }
}

void call_set_document(struct call *call, const char *key, enum document_form form,
                       const char *media_type, struct buffer *bytes)
{
    if (form != DOCUMENT_JSON && !call->is_query) {
        struct buffer string = {0};
        write_as_string(form, bytes, &string);
        buffer_finish(bytes);
        *bytes = string;
    }
    struct content *content = content_create(buffer_text(bytes), bytes->size);
    call->document = (struct document){key, media_type, content};
    output_add_content(&call->document.body, content);
    content_release(content);
    buffer_finish(bytes);
}

static void write_members(const struct call *call, struct buffer *out)
{
    json_t *value = json_object_get(call->request, "id");
    buffer_format(out, "{\"ok\":%s%s", call->has_failed ? "false" : "true",
                  value ? ",\"id\":" : "");
    if (value && call->long_id.size > 0)
        buffer_append_text(out, call->long_id.data);
    else if (value)
        json_write_exactly(value, out);

    const char *key;
    json_object_foreach (call->reply, key, value) {
        buffer_format(out, ",\"%s\":", key);
        json_write(value, out);
    }
}

void reply_write(struct call *call)
{
    if (call_is_bare(call)) {
        output_take_all(&call->output, &call->document.body);
        return;
    }
    if (call->has_failed) {
        json_object_clear(call->reply);
        call_reply(call, "error", describe_cause(&call->error, call->retry_after));
    }
    struct buffer text = {0};
    write_members(call, &text);
    if (!call->has_failed && call->document.key) {
        buffer_format(&text, ",\"%s\":", call->document.key);
        output_add_buffer(&call->output, &text);
        output_take_all(&call->output, &call->document.body);
    }
    buffer_append_text(&text, "}\n");
    buffer_shrink(&text);
    output_add_buffer(&call->output, &text);
}
