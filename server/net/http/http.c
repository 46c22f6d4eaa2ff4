#include "server/net/http/http.h"

#include "server/net/http/answer.h"
#include "server/util/loop.h"

#include <limits.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    NO_DEADLINE = 0,
    GREETING_SECONDS = 1,
    READING_PATIENCE = 10, /* request times, to take a whole answer */
};

struct http {
    struct front *front;
    struct MHD_Daemon *daemon;
    uv_poll_t *poll;
    uv_idle_t *soon;
    uv_timer_t *sweeper;
    struct list clients;
};

/* A connection, and the one exchange that it has at a time. */
struct client {
    struct link link;
    struct http *http;
    struct peer neighbour; /* at the other end, which may be a proxy */
    struct pass pass;
    int socket;
    struct identity *identity;
    uint64_t deadline; /* MHD's own timeout counts only idleness, which a dripping client avoids */

    struct exchange exchange;
    struct charge charge; /* for the body */
    struct error refusal; /* of the body, if it has a code */
    bool is_routed, is_suspended;
    unsigned status;
    struct MHD_Response *response;
};

static void run(struct http *http);

static void on_soon(uv_idle_t *soon)
{
    run(soon->data);
}

static void run(struct http *http)
{
    uv_idle_stop(http->soon);
    MHD_run(http->daemon);
    MHD_UNSIGNED_LONG_LONG timeout;
    if (MHD_get_timeout(http->daemon, &timeout) == MHD_YES && timeout == 0)
        uv_idle_start(http->soon, on_soon);
}

static void on_ready(uv_poll_t *poll, int status, int events)
{
    run(poll->data);
}

static void allow_time(struct client *client, int request_times)
{
    const struct front *front = client->http->front;
    uint64_t request_ms = (uint64_t)front->config->quotas.request_seconds * 1000;
    client->deadline =
        uv_now(front->loop) +
        (client->pass.host ? request_ms * (uint64_t)request_times : FRONT_PARTING_MS);
}

static void abandon_call(struct client *client)
{
    struct call *call = client->exchange.call;
    client->exchange.call = NULL;
    if (call)
        call_abandon(call);
}

/* MHD does not watch a connection that is suspended. */
static bool has_left_work_behind(const struct client *client)
{
    return client->exchange.call && client->exchange.call->is_costly &&
           poll(&(struct pollfd){client->socket, POLLRDHUP}, 1, 0) > 0;
}

static void sweep(uv_timer_t *sweeper)
{
    struct http *http = sweeper->data;
    LIST_EACH (struct client, client, &http->clients) {
        if (client->deadline != NO_DEADLINE && client->deadline <= uv_now(http->front->loop))
            shutdown(client->socket, SHUT_RDWR);
        if (has_left_work_behind(client)) {
            abandon_call(client);
            exchange_resume(&client->exchange);
        }
    }
    run(http);
}

const char *exchange_header(const struct exchange *exchange, const char *name)
{
    return MHD_lookup_connection_value(exchange->connection, MHD_HEADER_KIND, name);
}

struct header_search {
    const char *name;
    struct buffer *values;
};

static enum MHD_Result add_if_named(void *context, enum MHD_ValueKind kind, const char *name,
                                    const char *value)
{
    struct header_search *search = context;
    if (value && strcasecmp(name, search->name) == 0)
        buffer_append_item(search->values, value);
    return MHD_YES;
}

void exchange_header_list(const struct exchange *exchange, const char *name, struct buffer *out)
{
    MHD_get_connection_values(exchange->connection, MHD_HEADER_KIND, add_if_named,
                              &(struct header_search){name, out});
}

void exchange_suspend(struct exchange *exchange)
{
    struct client *client = CONTAINER_OF(exchange, struct client, exchange);
    client->deadline = NO_DEADLINE;
    client->is_suspended = true;
    MHD_suspend_connection(exchange->connection);
}

void exchange_resume(struct exchange *exchange)
{
    struct client *client = CONTAINER_OF(exchange, struct client, exchange);
    if (!client->is_suspended)
        return;
    client->is_suspended = false;
    allow_time(client, READING_PATIENCE);
    MHD_resume_connection(exchange->connection);
    uv_idle_start(client->http->soon, on_soon);
}

void exchange_answer(struct exchange *exchange, unsigned status, struct MHD_Response *response)
{
    struct client *client = CONTAINER_OF(exchange, struct client, exchange);
    client->status = status;
    client->response = response;
    exchange_resume(exchange);
}

static void end_exchange(struct client *client)
{
    abandon_call(client);
    if (client->response)
        MHD_destroy_response(client->response);
    buffer_finish(&client->exchange.body);
    client->exchange = (struct exchange){0};
    client->response = NULL;
    charge_release(&client->charge);
    client->refusal.code = NULL;
    client->is_routed = false;
}

static void route(struct client *client)
{
    struct error *refusal = &client->refusal;
    client->is_routed = true;
    charge_release(&client->charge); /* a call has its own */
    if (!client->pass.host) {
        gate_explain(&client->http->front->gate, refusal);
        answer_refusal(&client->exchange, refusal);
        MHD_add_response_header(client->response, MHD_HTTP_HEADER_CONNECTION, "close");
    } else if (refusal->code) {
        answer_refusal(&client->exchange, refusal);
    } else {
        routes_serve(&client->exchange);
    }
    buffer_finish(&client->exchange.body);
}

static bool admit_body(struct client *client, size_t size)
{
    struct api *api = &client->http->front->api;
    charge_release(&client->charge);
    return client->pass.host && !client->refusal.code &&
           (size <= api->largest_request || api_too_large(api, &client->refusal)) &&
           budget_admit_request(&api->budget, &client->charge, size, &client->refusal);
}

/* MHD cannot answer in the middle of a body, so the rest of one that is refused is thrown away. */
static void take_body(struct client *client, const char *data, size_t *size)
{
    if (admit_body(client, client->exchange.body.size + *size))
        buffer_append(&client->exchange.body, data, *size);
    else
        buffer_finish(&client->exchange.body);
    *size = 0;
}

/* True if the announced body is refused, and the client waits for our word to send it. */
static bool can_refuse_early(struct client *client)
{
    const char *length = exchange_header(&client->exchange, MHD_HTTP_HEADER_CONTENT_LENGTH);
    bool is_refused = length && !admit_body(client, strtoull(length, NULL, 10));
    charge_release(&client->charge); /* only what has arrived is counted */
    return is_refused && exchange_header(&client->exchange, MHD_HTTP_HEADER_EXPECT);
}

/*
 * Each proxy appends the address that it heard from, so the last that is no proxy's is the
 * client's. What stands before that, the client may have made up. The connection then counts as
 * that client's.
 */
static void follow_proxy(struct client *client)
{
    struct front *front = client->http->front;
    struct peer peer = client->neighbour;
    struct buffer chain = {0};
    if (config_is_proxy(front->config, &peer))
        exchange_header_list(&client->exchange, "X-Forwarded-For", &chain);
    while (chain.size > 0 && config_is_proxy(front->config, &peer)) {
        const char *comma = strrchr(chain.data, ',');
        const char *last = comma ? comma + 1 : chain.data;
        if (!address_parse_peer(&peer, last + strspn(last, " \t")))
            break;
        buffer_truncate(&chain, comma ? (size_t)(comma - chain.data) : 0);
    }
    buffer_finish(&chain);
    if (strcmp(peer.text, client->pass.peer.text) != 0) {
        gate_leave(&front->gate, &client->pass);
        client->pass = gate_enter(&front->gate, peer);
    }
    client->exchange.peer = peer;
    client->exchange.peer.is_loopback = client->neighbour.is_loopback;
}

/* MHD calls this for the headers, for each piece of the body, at the end, and after a resume. */
static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *data, size_t *size, void **state)
{
    struct client *client =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    if (!*state) {
        *state = client;
        client->exchange =
            (struct exchange){client->http->front, connection, client->pass.peer, method, path};
        follow_proxy(client);
        if (!can_refuse_early(client))
            return MHD_YES;
    } else if (*size > 0) {
        take_body(client, data, size);
        return MHD_YES;
    }
    if (!client->is_routed)
        route(client);
    if (client->response) {
        allow_time(client, READING_PATIENCE);
        return MHD_queue_response(connection, client->status, client->response);
    }
    if (!client->exchange.call)
        return MHD_NO; /* its client has gone, or the server is stopping */
    exchange_suspend(&client->exchange);
    return MHD_YES;
}

static void on_completed(void *context, struct MHD_Connection *connection, void **state,
                         enum MHD_RequestTerminationCode why)
{
    if (*state) {
        end_exchange(*state);
        allow_time(*state, 1);
    }
}

/* MHD would hang up on it without a word. */
static void refuse_plain_client(int socket)
{
    static const char answer[] = "HTTP/1.1 400 Bad Request\r\n"
                                 "Content-Type: text/plain\r\n"
                                 "Connection: close\r\n\r\n"
                                 "This server needs TLS: begin its address with https://\n";
    recv(socket, NULL, INT_MAX, MSG_TRUNC); /* unread input would cause a reset */
    send(socket, answer, strlen(answer), MSG_NOSIGNAL);
    shutdown(socket, SHUT_RDWR);
}

/* MHD knows only the certificate that it was started with, but the handshake is yet to come. */
static void take_identity(struct client *client, struct MHD_Connection *connection)
{
    client->identity = identity_hold(client->http->front->identity);
    if (client->identity)
        gnutls_credentials_set(
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_GNUTLS_SESSION)->tls_session,
            GNUTLS_CRD_CERTIFICATE, client->identity->credentials);
}

static struct client *add_client(struct http *http, struct MHD_Connection *connection)
{
    struct client *client = memory_zeroed(1, sizeof *client);
    const struct sockaddr *from =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
    client->http = http;
    client->neighbour = address_peer(from);
    client->pass = gate_enter(&http->front->gate, client->neighbour);
    client->socket =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    list_append(&http->clients, &client->link);
    allow_time(client, 1);
    take_identity(client, connection);
    if (!client->pass.host && http->front->gate.refused > GATE_MOST_REFUSED)
        shutdown(client->socket, SHUT_RDWR);
    else if (client->identity && channel_peek_greeting(client->socket) == GREETING_PLAIN)
        refuse_plain_client(client->socket);
    return client;
}

static void on_connection(void *context, struct MHD_Connection *connection, void **state,
                          enum MHD_ConnectionNotificationCode what)
{
    struct http *http = context;
    if (what == MHD_CONNECTION_NOTIFY_STARTED) {
        *state = add_client(http, connection);
        return;
    }
    struct client *client = *state;
    end_exchange(client);
    list_remove(&http->clients, &client->link);
    gate_leave(&http->front->gate, &client->pass);
    identity_release(client->identity);
    free(client);
}

static struct MHD_Daemon *start_daemon(struct http *http, int socket)
{
    const struct identity *identity = http->front->identity;
    struct MHD_OptionItem tls_options[] = {
        {MHD_OPTION_HTTPS_MEM_CERT, 0, identity ? identity->certificate.data : NULL},
        {MHD_OPTION_HTTPS_MEM_KEY, 0, identity ? identity->key.data : NULL},
        {MHD_OPTION_HTTPS_PRIORITIES, 0, "NORMAL:-VERS-TLS1.0:-VERS-TLS1.1"},
        {MHD_OPTION_END},
    };
    unsigned flags = MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME | (identity ? MHD_USE_TLS : 0);
    /* A connection is then accepted with its first bytes, which tell whether it speaks TLS. */
    if (identity)
        setsockopt(socket, IPPROTO_TCP, TCP_DEFER_ACCEPT, &(int){GREETING_SECONDS}, sizeof(int));
    /* clang-format off */
    return MHD_start_daemon(flags, 0, NULL, NULL, on_request, http,
        MHD_OPTION_LISTEN_SOCKET, socket,
        MHD_OPTION_CONNECTION_LIMIT, UINT_MAX, /* the gate has the limits */
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, http,
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, http,
        MHD_OPTION_ARRAY, identity ? tls_options : &tls_options[COUNT_OF(tls_options) - 1],
        MHD_OPTION_END);
    /* clang-format on */
}

struct http *http_create(struct front *front, const struct listening *listening,
                         struct error *error)
{
    struct http *http = memory_zeroed(1, sizeof *http);
    http->front = front;
    http->daemon = start_daemon(http, listening->socket);
    if (!http->daemon) {
        error_set(error, NULL, "cannot serve HTTP on %s", listening->text);
        free(http);
        return NULL;
    }
    http->poll = loop_poll(
        front->loop, MHD_get_daemon_info(http->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd, http);
    http->sweeper = loop_timer(front->loop, http);
    http->soon = memory_zeroed(1, sizeof *http->soon);
    uv_idle_init(front->loop, http->soon);
    http->soon->data = http;
    uv_poll_start(http->poll, UV_READABLE, on_ready);
    uv_timer_start(http->sweeper, sweep, 0, FRONT_SWEEP_MS);
    return http;
}

void http_destroy(struct http *http)
{
    if (!http)
        return;
    /* MHD aborts if it is stopped with a connection suspended. */
    LIST_EACH (struct client, client, &http->clients) {
        abandon_call(client);
        exchange_resume(&client->exchange);
    }
    loop_release(http->poll);
    MHD_stop_daemon(http->daemon);
    loop_release(http->soon);
    loop_release(http->sweeper);
    free(http);
}
