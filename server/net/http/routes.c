/* What each HTTP path answers. */
#include "engine/base/text.h"
#include "server/net/http/answer.h"
#include "server/net/http/origin.h"
#include "server/net/http/sse.h"
#include "server/util/json.h"

#include <stdlib.h>

#define API_PREFIX "/api/v1/"
#define LIVE_PREFIX API_PREFIX "live/"
#define GAMES_PREFIX API_PREFIX "games/"

/* What a request's target and method come to. */
struct route {
    const char *path;
    char *host;  /* or NULL */
    bool is_get; /* or HEAD */
    bool is_post, is_head;
    const char *operation; /* NULL unless the path is for one */
    const char *game;      /* NULL, or the part of the path that names one, up to its slash */
    enum api_access access;
};

/* A target in absolute form, as sent to a proxy, names the host in place of the Host header. */
static void read_target(const struct exchange *exchange, struct route *route)
{
    const char *target = exchange->path;
    const char *host = exchange_header(exchange, MHD_HTTP_HEADER_HOST);
    if (strncasecmp(target, "http://", strlen("http://")) != 0 &&
        strncasecmp(target, "https://", strlen("https://")) != 0) {
        route->path = target;
        route->host = host ? string_copy(host) : NULL;
        return;
    }
    host = strstr(target, "://") + strlen("://");
    size_t length = strcspn(host, "/");
    route->path = host[length] ? host + length : "/";
    route->host = string_format("%.*s", (int)length, host);
}

static struct route find_route(const struct exchange *exchange)
{
    struct route route = {.is_post = strcmp(exchange->method, MHD_HTTP_METHOD_POST) == 0,
                          .is_head = strcmp(exchange->method, MHD_HTTP_METHOD_HEAD) == 0};
    route.is_get = route.is_head || strcmp(exchange->method, MHD_HTTP_METHOD_GET) == 0;
    read_target(exchange, &route);
    if (!text_starts_with(route.path, API_PREFIX) || text_starts_with(route.path, LIVE_PREFIX))
        return route;
    route.operation = route.path + strlen(API_PREFIX);
    if (!route.is_post && text_starts_with(route.path, GAMES_PREFIX) &&
        strchr(route.path + strlen(GAMES_PREFIX), '/')) {
        route.game = route.path + strlen(GAMES_PREFIX);
        route.operation = strchr(route.game, '/') + 1;
    }
    route.access = api_access_of(route.operation);
    return route;
}

static const char *methods_of(const struct route *route)
{
    if (route->access == API_ACT)
        return "POST";
    return route->operation && !route->game ? "GET, HEAD, POST" : "GET, HEAD";
}

static void respond(struct call *call)
{
    struct exchange *exchange = call->transport;
    exchange->call = NULL;
    if (call->has_failed)
        answer_failure(exchange, &call->output, &call->error, call->retry_after);
    else if (call_is_bare(call))
        answer_document(exchange, &call->output, call->document.media_type);
    else
        answer_output(exchange, &call->output, JSON_MEDIA_TYPE);
}

static enum MHD_Result add_to_query(void *query, enum MHD_ValueKind kind, const char *key,
                                    const char *value)
{
    json_object_set_new(query, key, json_clean(value ? value : "1"));
    return MHD_YES;
}

static struct call *create_call(struct exchange *exchange, void (*on_reply)(struct call *call))
{
    static const char bearer[] = "Bearer ";
    const char *authorisation = exchange_header(exchange, MHD_HTTP_HEADER_AUTHORIZATION);
    struct call *call = call_create(&exchange->front->api, exchange->peer, on_reply, exchange);
    exchange->call = call;
    if (authorisation && strncasecmp(authorisation, bearer, strlen(bearer)) == 0)
        call->bearer = string_copy(authorisation + strlen(bearer));
    return call;
}

static void call_operation(struct exchange *exchange, const struct route *route)
{
    struct call *call = create_call(exchange, respond);
    if (route->is_post) {
        if (exchange->body.size == 0)
            buffer_append_text(&exchange->body, "{}");
        call_start(call, route->operation, &exchange->body);
        return;
    }
    json_t *query = json_object();
    MHD_get_connection_values(exchange->connection, MHD_GET_ARGUMENT_KIND, add_to_query, query);
    if (route->game)
        json_object_set_new(query, "game", json_stringn(route->game, strcspn(route->game, "/")));
    call_start_query(call, route->operation, query);
}

static bool serve_stream(struct exchange *exchange, const struct route *route, struct error *error)
{
    struct MHD_Response *events =
        sse_open(exchange, route->path + strlen(LIVE_PREFIX), !route->is_head, error);
    if (events)
        answer_stream(exchange, events, "text/event-stream");
    return events != NULL;
}

static bool serve_file(struct exchange *exchange, const char *path, struct error *error)
{
    struct output body = {0};
    const char *media_type = site_find(&exchange->front->site, path, &body);
    if (!media_type)
        return REFUSE(error, "not_found", "there is nothing at %.200s", path);
    bool has_room = budget_check_reply(&exchange->front->api.budget, output_cost(&body), error);
    if (has_room)
        answer_document(exchange, &body, media_type);
    output_finish(&body);
    return has_room;
}

static bool serve_health(struct exchange *exchange, struct error *error)
{
    if (exchange->front->api.league->recorder.is_failing)
        return REFUSE(error, "busy", "results cannot be saved: the disk may be full");
    struct output body = {0};
    output_add_text(&body, "ok\n");
    answer_output(exchange, &body, "text/plain");
    return true;
}

static void serve_metrics(struct exchange *exchange)
{
    struct buffer text = {0};
    struct output body = {0};
    metrics_write(exchange->front, &text);
    output_add_buffer(&body, &text);
    answer_output(exchange, &body, "text/plain; version=0.0.4");
}

static void on_admitted_to_metrics(struct call *call)
{
    struct exchange *exchange = call->transport;
    exchange->call = NULL;
    if (call->has_failed)
        answer_failure(exchange, &call->output, &call->error, call->retry_after);
    else
        serve_metrics(exchange);
}

/* In a contest for members, they are for whoever may read the notice. */
static void ask_for_metrics(struct exchange *exchange)
{
    if (exchange->front->config->visibility == VISIBILITY_MEMBERS)
        call_start_query(create_call(exchange, on_admitted_to_metrics), "notice", json_object());
    else
        serve_metrics(exchange);
}

static bool is_preflight(const struct exchange *exchange)
{
    const char *method = exchange_header(exchange, "Access-Control-Request-Method");
    return strcmp(exchange->method, MHD_HTTP_METHOD_OPTIONS) == 0 && method &&
           (strcmp(method, MHD_HTTP_METHOD_GET) == 0 || strcmp(method, MHD_HTTP_METHOD_HEAD) == 0);
}

static bool serve(struct exchange *exchange, const struct route *route, struct error *error)
{
    if (exchange->is_for_any_site && !route->is_get)
        answer_preflight(exchange);
    else if (!route->is_get && !(route->is_post && route->operation))
        return REFUSE(error, "wrong_method", "%.20s is not allowed here", exchange->method);
    else if (route->operation)
        call_operation(exchange, route);
    else if (text_starts_with(route->path, LIVE_PREFIX))
        return serve_stream(exchange, route, error);
    else if (strcmp(route->path, "/healthz") == 0)
        return serve_health(exchange, error);
    else if (strcmp(route->path, "/metrics") == 0)
        ask_for_metrics(exchange);
    else
        return serve_file(exchange, route->path, error);
    return true;
}

void routes_serve(struct exchange *exchange)
{
    const struct front *front = exchange->front;
    struct route route = find_route(exchange);
    struct origin_claim claim = {
        .host = route.host,
        .origin = exchange_header(exchange, MHD_HTTP_HEADER_ORIGIN),
        .is_from_loopback = exchange->peer.is_loopback,
        .known_hosts = front->config->hosts,
        .url = front->config->url,
    };
    struct error error;
    bool is_allowed = origin_check_host(claim, &error);
    exchange->allowed_methods = methods_of(&route);
    exchange->is_for_any_site =
        is_allowed && (front->listens_beyond_loopback || origin_is_named(claim)) &&
        route.access == API_PUBLIC_READ && (route.is_get || is_preflight(exchange)) &&
        !exchange_header(exchange, MHD_HTTP_HEADER_AUTHORIZATION);
    is_allowed = is_allowed && (exchange->is_for_any_site || origin_check_page(claim, &error));
    if (!is_allowed || !serve(exchange, &route, &error))
        answer_refusal(exchange, &error);
    free(route.host);
}
