#include "server/net/pipeline.h"

#include <stdlib.h>

/* What is read ahead. */
enum { MOST_REQUESTS = 256, MOST_BYTES = 2 << 20 };

struct request {
    struct link link;
    struct pipeline *pipeline;
    struct call *call; /* NULL once it has a reply */
    struct output reply;
};

static struct request *add_request(struct pipeline *pipeline)
{
    struct request *request = memory_zeroed(1, sizeof *request);
    request->pipeline = pipeline;
    list_append(&pipeline->requests, &request->link);
    return request;
}

void pipeline_finish(struct pipeline *pipeline)
{
    for (struct request *request; (request = LIST_POP(&pipeline->requests, struct request));) {
        if (request->call)
            call_abandon(request->call);
        output_finish(&request->reply);
        free(request);
    }
}

bool pipeline_has_room(const struct pipeline *pipeline)
{
    size_t size = 0;
    LIST_EACH (struct request, request, &pipeline->requests)
        size += request->call ? request->call->request_size : request->reply.size;
    size_t most = budget_is_tight(&pipeline->api->budget) ? 1 : MOST_REQUESTS;
    return pipeline->requests.count < most && size < MOST_BYTES;
}

static void on_moved_on(struct call *call)
{
    struct request *request = call->transport;
    request->pipeline->changed(request->pipeline);
}

static void respond(struct call *call)
{
    struct request *request = call->transport;
    output_take_all(&request->reply, &call->output);
    output_charge(&request->reply, &call->api->budget);
    request->call = NULL;
    request->pipeline->changed(request->pipeline);
}

void pipeline_add(struct pipeline *pipeline, struct peer peer, struct buffer *text)
{
    struct request *request = add_request(pipeline);
    request->call = call_create(pipeline->api, peer, respond, request);
    request->call->moved_on = on_moved_on;
    call_start(request->call, NULL, text);
}

void pipeline_refuse(struct pipeline *pipeline, const struct error *error)
{
    struct output *reply = &add_request(pipeline)->reply;
    api_write_refusal(error, reply);
    output_charge(reply, &pipeline->api->budget);
}

bool pipeline_start_next(struct pipeline *pipeline)
{
    bool is_first = true;
    LIST_EACH (struct request, request, &pipeline->requests) {
        struct call *call = request->call;
        if (call && call->is_held && (is_first || call_is_submission(call))) {
            call_resume(call);
            return true;
        }
        if (call && !call_is_submission(call))
            break;
        is_first &= !call;
    }
    return false;
}

void pipeline_hurry(struct pipeline *pipeline)
{
    LIST_EACH (struct request, request, &pipeline->requests)
        if (request->call && request->call->is_held && call_is_submission(request->call))
            call_resume(request->call);
}

void pipeline_take_replies(struct pipeline *pipeline, struct output *out)
{
    LIST_EACH (struct request, request, &pipeline->requests) {
        if (request->call)
            break;
        output_take_all(out, &request->reply);
        list_remove(&pipeline->requests, &request->link);
        free(request);
    }
}

const struct call *pipeline_running(const struct pipeline *pipeline)
{
    const struct request *first = LIST_FIRST(&pipeline->requests, struct request);
    return first && first->call && !first->call->is_held ? first->call : NULL;
}
