#include "server/net/tcp.h"

#include "engine/base/text.h"
#include "server/net/lines.h"
#include "server/net/pipeline.h"
#include "server/util/loop.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    PIECE_SIZE = BUDGET_SMALL, /* of one read or write */
    STEPS_A_TURN = 32,         /* before a busy connection lets the others go */
    LAST_STEPS = 512,
};

struct tcp {
    struct front *front;
    int socket;
    uv_poll_t *acceptor;
    uv_timer_t *sweeper;
    struct list connections;
};

/* What a connection is waiting for, which sets its deadline. */
enum awaited { AWAITS_US, AWAITS_REQUEST, AWAITS_REST_OF_REQUEST, AWAITS_READER, AWAITS_PARTING };

struct connection {
    struct link link;
    struct tcp *tcp;
    struct channel channel;
    struct pass pass;
    uv_poll_t *poll;
    int polled;

    struct lines lines;
    struct charge charge; /* for what is in `lines` */
    bool has_greeted, input_ended;
    struct output output;
    struct buffer writing; /* taken from the front of that */

    struct pipeline pipeline;
    bool is_pumping;
    bool is_parting, output_ended;
    enum awaited awaited;
    uint64_t since;
};

static struct budget *budget_of(const struct connection *connection)
{
    return &connection->tcp->front->api.budget;
}

static size_t unsent(const struct connection *connection)
{
    return connection->writing.size + connection->output.size;
}

static bool keeps_up(const struct connection *connection)
{
    size_t allowed = (size_t)connection->tcp->front->config->quotas.unread_reply_kb * 1024;
    return unsent(connection) <= (budget_is_tight(budget_of(connection)) ? 0 : allowed);
}

/* Requests are read while earlier ones run, since the moment of arrival decides a deadline. */
static bool takes_requests(const struct connection *connection)
{
    return keeps_up(connection) && pipeline_has_room(&connection->pipeline);
}

static bool owes_nothing(const struct connection *connection)
{
    return unsent(connection) == 0 && connection->pipeline.requests.count == 0;
}

/* Closing with input unread would reset the connection and lose our last words, so we drain it. */
static void part(struct connection *connection, const struct error *error)
{
    pipeline_refuse(&connection->pipeline, error);
    connection->is_parting = true;
}

enum step { STEP_AGAIN, STEP_WAIT, STEP_CLOSE };

/* STEP_AGAIN if it wrote something, and has more. */
static enum step write_piece(struct connection *connection)
{
    struct buffer *writing = &connection->writing;
    if (writing->size == 0 && !output_read_into(&connection->output, PIECE_SIZE, writing))
        return STEP_CLOSE;
    ssize_t size = channel_write(&connection->channel, writing->data, writing->size);
    if (size < 0)
        return size == CHANNEL_LATER ? STEP_WAIT : STEP_CLOSE;
    buffer_drop_front(writing, (size_t)size);
    if (writing->size == 0)
        buffer_finish(writing);
    connection->awaited = connection->is_parting ? connection->awaited : AWAITS_US;
    return unsent(connection) > 0 ? STEP_AGAIN : STEP_WAIT;
}

static enum step give_output(struct connection *connection)
{
    enum step next = STEP_WAIT;
    pipeline_take_replies(&connection->pipeline, &connection->output);
    if (unsent(connection) > 0 && !connection->channel.is_shaking_hands)
        next = write_piece(connection);
    if (owes_nothing(connection) && connection->is_parting && !connection->output_ended) {
        channel_end_output(&connection->channel);
        connection->output_ended = true;
    }
    return next;
}

static void pump(struct connection *connection);

static void on_changed(struct pipeline *pipeline)
{
    struct connection *connection = CONTAINER_OF(pipeline, struct connection, pipeline);
    if (!connection->is_pumping)
        pump(connection);
}

/* A web page can post to this port, with a request of ours as the body. It must never get there. */
static bool is_http(const char *line)
{
    return line[0] != '{' &&
           (text_ends_with(line, " HTTP/1.1") || text_ends_with(line, " HTTP/1.0") ||
            strncasecmp(line, "Host:", strlen("Host:")) == 0);
}

/* False if no whole line has come. */
static bool take_line(struct connection *connection)
{
    struct buffer line = {0};
    struct error error;
    const struct api *api = connection->pipeline.api;
    enum line_status status =
        lines_next(&connection->lines, api->largest_request, connection->input_ended, &line);
    charge_set(&connection->charge, budget_of(connection), connection->lines.input.size);
    if (status == LINE_TOO_LONG) {
        api_too_large(api, &error);
        error_advise(&error, "this line was dropped");
        pipeline_refuse(&connection->pipeline, &error);
    } else if (status == LINE_READY && is_http(line.data)) {
        error_set(&error, "bad_request",
                  "this port takes one JSON object a line; HTTP has its own");
        part(connection, &error);
    } else if (status == LINE_READY) {
        connection->awaited = AWAITS_US;
        pipeline_add(&connection->pipeline, connection->pass.peer, &line);
    }
    buffer_finish(&line);
    return status != LINE_NONE;
}

/* With TLS on one side only, each would wait for the other, or hang up without a word. */
static void check_greeting(struct connection *connection, enum greeting greeting)
{
    bool has_tls = connection->channel.session != NULL;
    connection->has_greeted = true;
    if (greeting == GREETING_NONE || has_tls == (greeting == GREETING_TLS))
        return;
    struct error error;
    error_set(&error, "bad_request", "%s",
              has_tls ? "this server needs TLS: give its address as tls://HOST:PORT"
                      : "this server does not use TLS");
    channel_drop_tls(&connection->channel);
    if (!connection->is_parting)
        part(connection, &error);
}

/* The line that has begun goes on only if there is still room for it. */
static void keep_piece(struct connection *connection, const char *piece, size_t size)
{
    struct lines *lines = &connection->lines;
    struct error error;
    if (!budget_admit_request(budget_of(connection), &connection->charge, lines->input.size,
                              &error)) {
        lines_skip(lines);
        pipeline_refuse(&connection->pipeline, &error);
    }
    buffer_append(&lines->input, piece, size);
    charge_set(&connection->charge, budget_of(connection), lines->input.size);
}

static enum step take_input(struct connection *connection)
{
    if (!connection->is_parting && take_line(connection))
        return STEP_AGAIN;
    if (connection->input_ended)
        return owes_nothing(connection) ? STEP_CLOSE : STEP_WAIT;

    char piece[PIECE_SIZE];
    ssize_t size = channel_read(&connection->channel, piece, sizeof piece);
    if (size < 0)
        return size == CHANNEL_LATER ? STEP_WAIT : STEP_CLOSE;
    connection->input_ended = size == 0;
    if (!connection->is_parting)
        keep_piece(connection, piece, (size_t)size);
    return STEP_AGAIN;
}

static enum step step(struct connection *connection)
{
    enum step writing = give_output(connection);
    if (writing == STEP_CLOSE)
        return STEP_CLOSE;
    if (keeps_up(connection) && pipeline_start_next(&connection->pipeline))
        return STEP_AGAIN;
    enum step reading = takes_requests(connection) ? take_input(connection) : STEP_WAIT;
    return reading == STEP_WAIT ? writing : reading;
}

/* A submission that has arrived counts, though its client has gone before we came to read it. */
static void take_last_requests(struct connection *connection)
{
    connection->is_pumping = true;
    for (int left = LAST_STEPS; left > 0 && !connection->is_parting; left--)
        if (!pipeline_has_room(&connection->pipeline) || take_input(connection) != STEP_AGAIN)
            break;
}

static void destroy_connection(struct connection *connection)
{
    take_last_requests(connection);
    pipeline_finish(&connection->pipeline);
    list_remove(&connection->tcp->connections, &connection->link);
    gate_leave(&connection->tcp->front->gate, &connection->pass);
    loop_release(connection->poll);
    channel_close(&connection->channel);
    buffer_finish(&connection->lines.input);
    charge_release(&connection->charge);
    buffer_finish(&connection->writing);
    output_finish(&connection->output);
    free(connection);
}

static enum awaited what_is_awaited(const struct connection *connection)
{
    if (pipeline_running(&connection->pipeline))
        return AWAITS_US;
    if (connection->is_parting)
        return AWAITS_PARTING;
    if (unsent(connection) > 0)
        return AWAITS_READER;
    bool has_begun = connection->channel.is_shaking_hands || lines_has_partial(&connection->lines);
    return has_begun ? AWAITS_REST_OF_REQUEST : AWAITS_REQUEST;
}

static void on_ready(uv_poll_t *poll, int status, int events)
{
    struct connection *connection = poll->data;
    if (status < 0) {
        destroy_connection(connection);
        return;
    }
    if (!connection->has_greeted && (events & UV_READABLE))
        check_greeting(connection, channel_peek_greeting(connection->channel.socket));
    pump(connection);
}

static void watch(struct connection *connection, bool has_more_to_do)
{
    const struct channel *channel = &connection->channel;
    int events = takes_requests(connection) && !connection->input_ended ? UV_READABLE : 0;
    /* A socket is nearly always writable, so asking for that also gives another turn soon. */
    if (has_more_to_do ||
        (channel->is_shaking_hands ? channel_read_needs_write(channel) : unsent(connection) > 0))
        events |= UV_WRITABLE;
    if (events != connection->polled)
        uv_poll_start(connection->poll, events, on_ready);
    connection->polled = events;

    enum awaited awaited = what_is_awaited(connection);
    if (awaited != connection->awaited)
        connection->since = uv_now(connection->tcp->front->loop);
    connection->awaited = awaited;
}

static bool is_awaited_by_schedule(const struct connection *connection)
{
    return connection->pipeline.requests.count > 0 &&
           connection->tcp->front->api.league->schedule.agenda.is_waiting;
}

static void pump(struct connection *connection)
{
    enum step next = STEP_AGAIN;
    connection->is_pumping = true;
    if (is_awaited_by_schedule(connection))
        pipeline_hurry(&connection->pipeline);
    for (int left = STEPS_A_TURN; left > 0 && next == STEP_AGAIN; left--)
        next = step(connection);
    connection->is_pumping = false;
    if (next == STEP_CLOSE)
        destroy_connection(connection);
    else
        watch(connection, next == STEP_AGAIN);
}

static void add_connection(struct tcp *tcp, int socket, struct peer peer)
{
    struct front *front = tcp->front;
    struct connection *connection = memory_zeroed(1, sizeof *connection);
    connection->tcp = tcp;
    connection->pipeline = (struct pipeline){on_changed, &front->api};
    connection->pass = gate_enter(&front->gate, peer);
    connection->poll = loop_poll(front->loop, socket, connection);
    channel_accept(&connection->channel, socket, front->identity);
    list_append(&tcp->connections, &connection->link);
    if (!connection->pass.host) {
        struct error error;
        gate_explain(&front->gate, &error);
        part(connection, &error);
    }
    if (!connection->pass.host && front->gate.refused > GATE_MOST_REFUSED)
        destroy_connection(connection);
    else
        watch(connection, connection->is_parting);
}

static void on_acceptable(uv_poll_t *acceptor, int status, int events)
{
    struct tcp *tcp = acceptor->data;
    for (int left = STEPS_A_TURN; left > 0; left--) {
        struct sockaddr_storage from = {0};
        int socket = accept4(tcp->socket, (struct sockaddr *)&from, &(socklen_t){sizeof from},
                             SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (socket < 0 && errno != EAGAIN)
            uv_poll_stop(acceptor); /* out of descriptors, perhaps: the next sweep tries again */
        if (socket < 0)
            return;
        add_connection(tcp, socket, address_peer((struct sockaddr *)&from));
    }
}

static void enforce_deadline(struct connection *connection)
{
    const struct front *front = connection->tcp->front;
    const struct quotas *quotas = &front->config->quotas;
    bool is_idle = connection->awaited == AWAITS_REQUEST;
    int64_t seconds = is_idle ? quotas->idle_seconds : quotas->request_seconds;
    uint64_t patience = connection->is_parting ? FRONT_PARTING_MS : (uint64_t)seconds * 1000;
    if (connection->awaited == AWAITS_US || uv_now(front->loop) - connection->since < patience)
        return;
    if (connection->is_parting || connection->awaited == AWAITS_READER) {
        destroy_connection(connection);
        return;
    }
    struct error error;
    error_set(&error, "timeout", "%s %" PRId64 " s; connect again at once if you like",
              is_idle ? "the connection was idle for" : "a request must arrive whole within",
              seconds);
    part(connection, &error);
    pump(connection);
}

/*
 * A client that has ended its input may be waiting, as `nc -N` does, or gone. Only a write tells
 * which, and a space before a reply changes nothing.
 */
static bool needs_probing(const struct connection *connection)
{
    const struct call *call = pipeline_running(&connection->pipeline);
    return call && call->is_costly && connection->input_ended && unsent(connection) == 0;
}

static void sweep(uv_timer_t *sweeper)
{
    struct tcp *tcp = sweeper->data;
    LIST_EACH (struct connection, connection, &tcp->connections) {
        bool probes = needs_probing(connection);
        if (probes)
            output_add_text(&connection->output, " ");
        if (probes || is_awaited_by_schedule(connection))
            pump(connection);
        else
            enforce_deadline(connection);
    }
    if (!uv_is_active((uv_handle_t *)tcp->acceptor))
        uv_poll_start(tcp->acceptor, UV_READABLE, on_acceptable);
}

struct tcp *tcp_create(struct front *front, const struct listening *listening)
{
    struct tcp *tcp = memory_zeroed(1, sizeof *tcp);
    *tcp = (struct tcp){
        .front = front,
        .socket = listening->socket,
        .acceptor = loop_poll(front->loop, listening->socket, tcp),
        .sweeper = loop_timer(front->loop, tcp),
    };
    uv_timer_start(tcp->sweeper, sweep, 0, FRONT_SWEEP_MS);
    return tcp;
}

void tcp_destroy(struct tcp *tcp)
{
    if (!tcp)
        return;
    LIST_EACH (struct connection, connection, &tcp->connections)
        destroy_connection(connection);
    loop_release(tcp->acceptor);
    loop_release(tcp->sweeper);
    close(tcp->socket);
    free(tcp);
}
