#include "server/net/http/answer.h"

#include "server/net/http/headers.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define PREFLIGHT_SECONDS "86400"

static unsigned status_for(const struct error *error)
{
    static const struct {
        const char *code;
        unsigned status;
    } statuses[] = {
        {"bad_token", 401},     {"forbidden", 403},
        {"closed", 403},        {"disqualified", 403},
        {"not_found", 404},     {"unknown_op", 404},
        {"unknown_game", 404},  {"wrong_method", 405},
        {"name_taken", 409},    {"conflict", 409},
        {"too_few_bots", 409},  {"too_many_bots", 409},
        {"gone", 410},          {"too_large", 413},
        {"bad_source", 422},    {"bot_rejected", 422},
        {"rate_limited", 429},  {"internal", 500},
        {"busy", 503},          {"too_many_connections", 503},
        {"storage_full", 507},  {"suspended", 403},
        {"hidden", 403},        {"namesake", 409},
        {"team_taken", 409},    {GAME_FAULT, 500},
        {"other_library", 409},
    };
    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        if (strcmp(statuses[i].code, error->code) == 0)
            return statuses[i].status;
    return MHD_HTTP_BAD_REQUEST;
}

static void send_response(struct exchange *exchange, unsigned status, struct MHD_Response *response,
                          const char *media_type)
{
    if (media_type)
        MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, media_type);
    /* What a token or a POST has earned must not outlast it in the browser's cache. */
    bool is_private = exchange_header(exchange, MHD_HTTP_HEADER_AUTHORIZATION) ||
                      strcmp(exchange->method, MHD_HTTP_METHOD_POST) == 0;
    MHD_add_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL,
                            is_private ? "no-store" : "no-cache");
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(
        response, "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'");
    if (exchange->is_for_any_site) {
        MHD_add_response_header(response, "Access-Control-Allow-Origin", "*");
        MHD_add_response_header(response, "Access-Control-Expose-Headers", "ETag, Retry-After");
    }
    exchange_answer(exchange, status, response);
}

static ssize_t give(void *context, uint64_t position, char *space, size_t room)
{
    struct output *body = context;
    size_t size = body->size < room ? body->size : room;
    return output_read(body, space, size) ? (ssize_t)size : MHD_CONTENT_READER_END_WITH_ERROR;
}

static void destroy_body(void *body)
{
    output_finish(body);
    free(body);
}

/* A small body goes out with its headers, in one write. */
static struct MHD_Response *response_of(struct exchange *exchange, struct output *body)
{
    size_t size = body->size;
    if (size <= BUDGET_SMALL) {
        struct buffer whole = {0};
        output_read_into(body, size, &whole);
        output_finish(body);
        size = whole.size;
        return MHD_create_response_from_buffer(size, buffer_release(&whole), MHD_RESPMEM_MUST_FREE);
    }
    struct output *kept = memory_zeroed(1, sizeof *kept);
    output_take_all(kept, body);
    output_charge(kept, &exchange->front->api.budget);
    return MHD_create_response_from_callback(size, BUDGET_SMALL, give, kept, destroy_body);
}

static enum wrapper choose_wrapper(const struct exchange *exchange, const struct output *body)
{
    if (!output_has_content(body))
        return WRAPPER_NONE;
    struct buffer accepted = {0};
    exchange_header_list(exchange, MHD_HTTP_HEADER_ACCEPT_ENCODING, &accepted);
    enum wrapper wrapper = headers_choose_encoding(buffer_text(&accepted));
    buffer_finish(&accepted);
    return wrapper;
}

static struct MHD_Response *wrapped_response_of(struct exchange *exchange, struct output *body,
                                                enum wrapper wrapper)
{
    if (wrapper != WRAPPER_NONE)
        output_wrap(body, wrapper);
    struct MHD_Response *response = response_of(exchange, body);
    MHD_add_response_header(response, MHD_HTTP_HEADER_VARY, "Accept-Encoding, Authorization");
    if (wrapper != WRAPPER_NONE)
        MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_ENCODING,
                                wrapper == WRAPPER_GZIP ? "gzip" : "deflate");
    return response;
}

void answer_output(struct exchange *exchange, struct output *body, const char *media_type)
{
    send_response(exchange, MHD_HTTP_OK,
                  wrapped_response_of(exchange, body, choose_wrapper(exchange, body)), media_type);
}

void answer_document(struct exchange *exchange, struct output *body, const char *media_type)
{
    enum wrapper wrapper = choose_wrapper(exchange, body);
    struct digest hash = output_hash(body);
    hash.bytes[0] ^= (uint8_t)wrapper; /* other bytes need another tag */
    char tag[40];
    snprintf(tag, sizeof tag, "\"%.32s\"", digest_hex(&hash).text);

    struct buffer known = {0};
    exchange_header_list(exchange, MHD_HTTP_HEADER_IF_NONE_MATCH, &known);
    bool is_known = headers_match_tag(buffer_text(&known), tag);
    buffer_finish(&known);

    struct MHD_Response *response = wrapped_response_of(exchange, body, wrapper);
    MHD_add_response_header(response, MHD_HTTP_HEADER_ETAG, tag);
    send_response(exchange, is_known ? MHD_HTTP_NOT_MODIFIED : MHD_HTTP_OK, response, media_type);
}

void answer_stream(struct exchange *exchange, struct MHD_Response *stream, const char *media_type)
{
    MHD_add_response_header(stream, "X-Accel-Buffering", "no"); /* for nginx in front */
    send_response(exchange, MHD_HTTP_OK, stream, media_type);
}

void answer_preflight(struct exchange *exchange)
{
    struct MHD_Response *response = response_of(exchange, &(struct output){0});
    MHD_add_response_header(response, "Access-Control-Allow-Methods", "GET, HEAD");
    MHD_add_response_header(response, "Access-Control-Allow-Headers",
                            "Cache-Control, Content-Type, If-None-Match");
    MHD_add_response_header(response, "Access-Control-Max-Age", PREFLIGHT_SECONDS);
    send_response(exchange, MHD_HTTP_NO_CONTENT, response, NULL);
}

void answer_failure(struct exchange *exchange, struct output *body, const struct error *error,
                    int64_t retry_after)
{
    struct MHD_Response *response = response_of(exchange, body);
    unsigned status = status_for(error);
    char seconds[24];
    snprintf(seconds, sizeof seconds, "%" PRId64, retry_after);
    if (retry_after > 0)
        MHD_add_response_header(response, MHD_HTTP_HEADER_RETRY_AFTER, seconds);
    if (status == MHD_HTTP_UNAUTHORIZED)
        MHD_add_response_header(response, MHD_HTTP_HEADER_WWW_AUTHENTICATE, "Bearer");
    if (status == MHD_HTTP_METHOD_NOT_ALLOWED)
        MHD_add_response_header(response, MHD_HTTP_HEADER_ALLOW, exchange->allowed_methods);
    send_response(exchange, status, response, JSON_MEDIA_TYPE);
}

void answer_refusal(struct exchange *exchange, const struct error *error)
{
    struct output body = {0};
    api_write_refusal(error, &body);
    answer_failure(exchange, &body, error, api_retry_after(error));
}
