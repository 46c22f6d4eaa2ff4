/* What each HTTP path answers. */
#include "engine/base/text.h"
#include "server/net/origin.h"
#include "server/net/sse.h"
#include "server/util/assets.h"
#include "server/util/json.h"

#include <inttypes.h>
#include <stdlib.h>

#define API_PREFIX "/api/v1/"
#define LIVE_PREFIX API_PREFIX "live/"
#define JSON_TYPE "application/json"

static unsigned status_for(const struct error *error)
{
    static const struct {
        const char *code;
        unsigned status;
    } statuses[] = {
        {"bad_token", 401},    {"forbidden", 403},
        {"closed", 403},       {"disqualified", 403},
        {"not_found", 404},    {"unknown_op", 404},
        {"unknown_game", 404}, {"wrong_method", 405},
        {"name_taken", 409},   {"conflict", 409},
        {"too_few_bots", 409}, {"too_many_bots", 409},
        {"gone", 410},         {"too_large", 413},
        {"bad_source", 422},   {"bot_rejected", 422},
        {"rate_limited", 429}, {"internal", 500},
        {"busy", 503},         {"too_many_connections", 503},
        {"storage_full", 507},
    };
    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        if (strcmp(statuses[i].code, error->code) == 0)
            return statuses[i].status;
    return MHD_HTTP_BAD_REQUEST;
}

static struct MHD_Response *with_headers(struct MHD_Response *response, const char *media_type)
{
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, media_type);
    MHD_add_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL, "no-cache");
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(
        response, "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'");
    return response;
}

/* Takes over `body`. */
static struct MHD_Response *response_of(struct buffer *body, const char *media_type)
{
    size_t size = body->size;
    return with_headers(
        MHD_create_response_from_buffer(size, buffer_release(body), MHD_RESPMEM_MUST_FREE),
        media_type);
}

static void answer_refusal(struct exchange *exchange, struct buffer *body,
                           const struct error *error, int64_t retry_after)
{
    buffer_append_byte(body, '\n');
    struct MHD_Response *response = response_of(body, JSON_TYPE);
    unsigned status = status_for(error);
    char seconds[24];
    snprintf(seconds, sizeof seconds, "%" PRId64, retry_after);
    if (retry_after > 0)
        MHD_add_response_header(response, MHD_HTTP_HEADER_RETRY_AFTER, seconds);
    if (status == MHD_HTTP_UNAUTHORIZED)
        MHD_add_response_header(response, MHD_HTTP_HEADER_WWW_AUTHENTICATE, "Bearer");
    exchange_answer(exchange, status, response);
}

void routes_refuse(struct exchange *exchange, const struct error *error, int64_t retry_after)
{
    struct buffer body = {0};
    api_write_refusal(error, retry_after, &body);
    answer_refusal(exchange, &body, error, retry_after);
}

static void answer_with_tag(struct exchange *exchange, struct MHD_Response *response,
                            const struct digest *hash)
{
    char tag[40];
    snprintf(tag, sizeof tag, "\"%.32s\"", digest_hex(hash).text);
    const char *known = exchange_header(exchange, MHD_HTTP_HEADER_IF_NONE_MATCH);
    MHD_add_response_header(response, MHD_HTTP_HEADER_ETAG, tag);
    exchange_answer(exchange, known && strstr(known, tag) ? MHD_HTTP_NOT_MODIFIED : MHD_HTTP_OK,
                    response);
}

static bool is_post(const struct exchange *exchange)
{
    return strcmp(exchange->method, MHD_HTTP_METHOD_POST) == 0;
}

static void answer_document(struct exchange *exchange, struct document *document)
{
    bool is_deflated = document->deflated.size > 0;
    struct MHD_Response *response =
        response_of(is_deflated ? &document->deflated : &document->content, document->media_type);
    MHD_add_response_header(response, MHD_HTTP_HEADER_VARY, "Accept-Encoding, Authorization");
    if (is_deflated) {
        MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_ENCODING, "deflate");
        document->hash.bytes[0] ^= 1; /* other bytes need another tag */
    }
    answer_with_tag(exchange, response, &document->hash);
}

static void respond(struct call *call)
{
    struct exchange *exchange = call->transport;
    struct document *document = &call->document;
    exchange->call = NULL;
    if (!call->has_failed && document->key && !is_post(exchange)) {
        answer_document(exchange, document);
        return;
    }
    struct buffer body = {0};
    call_write_reply(call, &body);
    if (call->has_failed) {
        answer_refusal(exchange, &body, &call->error, call->retry_after);
    } else {
        buffer_append_byte(&body, '\n');
        exchange_answer(exchange, MHD_HTTP_OK, response_of(&body, JSON_TYPE));
    }
}

static enum MHD_Result add_to_query(void *query, enum MHD_ValueKind kind, const char *key,
                                    const char *value)
{
    json_object_set_new(query, key, json_clean(value ? value : "1"));
    return MHD_YES;
}

/* `rest` is OP, or games/GAME/OP. */
static void serve_api(struct exchange *exchange, const char *rest)
{
    static const char bearer[] = "Bearer ";
    static const char games[] = "games/";
    const char *authorisation = exchange_header(exchange, MHD_HTTP_HEADER_AUTHORIZATION);
    struct call *call = call_create(&exchange->front->api, exchange->peer, respond, exchange);
    exchange->call = call;
    if (authorisation && strncasecmp(authorisation, bearer, strlen(bearer)) == 0)
        call->bearer = string_copy(authorisation + strlen(bearer));
    if (is_post(exchange)) {
        if (exchange->body.size == 0)
            buffer_append_text(&exchange->body, "{}");
        call_start(call, rest, &exchange->body);
        return;
    }
    const char *encodings = exchange_header(exchange, MHD_HTTP_HEADER_ACCEPT_ENCODING);
    call->takes_deflated = encodings && strstr(encodings, "deflate");
    json_t *query = json_object();
    MHD_get_connection_values(exchange->connection, MHD_GET_ARGUMENT_KIND, add_to_query, query);
    const char *game = text_starts_with(rest, games) ? rest + strlen(games) : "";
    const char *slash = strchr(game, '/');
    if (slash)
        json_object_set_new(query, "game", json_stringn(game, (size_t)(slash - game)));
    call_start_query(call, slash ? slash + 1 : rest, query);
}

static const char *media_type_of(const char *path)
{
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".md", "text/markdown; charset=utf-8"},
        {".txt", "text/plain; charset=utf-8"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (text_ends_with(path, types[i][0]))
            return types[i][1];
    return "application/octet-stream";
}

static bool serve_file(struct exchange *exchange)
{
    const char *path = strcmp(exchange->path, "/") == 0 ? "/index.html" : exchange->path;
    bool is_top_level = text_starts_with(path, "/docs/") || text_starts_with(path, "/lib/");
    const struct asset *file =
        is_top_level ? asset_find("%s", path + 1) : asset_find("server/web%s", path);
    if (file) {
        struct digest hash = digest_of(file->data, file->size);
        struct MHD_Response *response =
            MHD_create_response_from_buffer(file->size, (void *)file->data, MHD_RESPMEM_PERSISTENT);
        answer_with_tag(exchange, with_headers(response, media_type_of(path)), &hash);
    }
    return file != NULL;
}

static bool serve(struct exchange *exchange, struct error *error)
{
    struct front *front = exchange->front;
    const char *path = exchange->path;
    bool is_api = text_starts_with(path, API_PREFIX);
    bool is_get = strcmp(exchange->method, MHD_HTTP_METHOD_GET) == 0 ||
                  strcmp(exchange->method, MHD_HTTP_METHOD_HEAD) == 0;
    if (!is_get && !(is_api && is_post(exchange)))
        return REFUSE(error, "wrong_method", "%.20s is not allowed here", exchange->method);

    struct buffer body = {0};
    if (is_get && text_starts_with(path, LIVE_PREFIX)) {
        struct MHD_Response *events = sse_open(exchange, path + strlen(LIVE_PREFIX), error);
        if (!events)
            return false;
        MHD_add_response_header(events, "X-Accel-Buffering", "no"); /* for nginx in front */
        exchange_answer(exchange, MHD_HTTP_OK, with_headers(events, "text/event-stream"));
    } else if (is_api) {
        serve_api(exchange, path + strlen(API_PREFIX));
    } else if (strcmp(path, "/healthz") == 0) {
        if (front->api.league->recorder.is_failing)
            return REFUSE(error, "busy", "results cannot be saved: the disk may be full");
        buffer_append_text(&body, "ok\n");
        exchange_answer(exchange, MHD_HTTP_OK, response_of(&body, "text/plain"));
    } else if (strcmp(path, "/metrics") == 0) {
        metrics_write(front, &body);
        exchange_answer(exchange, MHD_HTTP_OK, response_of(&body, "text/plain; version=0.0.4"));
    } else if (!serve_file(exchange)) {
        return REFUSE(error, "not_found", "there is nothing at %.200s", path);
    }
    return true;
}

void routes_serve(struct exchange *exchange)
{
    struct origin_claim claim = {
        .host = exchange_header(exchange, MHD_HTTP_HEADER_HOST),
        .origin = exchange_header(exchange, MHD_HTTP_HEADER_ORIGIN),
        .is_from_loopback = exchange->peer.is_loopback,
        .known_hosts = exchange->front->config->hosts,
    };
    struct error error;
    if (!origin_check(claim, &error) || !serve(exchange, &error))
        routes_refuse(exchange, &error, 0);
}
