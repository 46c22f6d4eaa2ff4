#include "server/api/arrivals.h"

#include "server/api/operation.h"

#include <time.h>

static void note_oldest(struct api *api)
{
    const struct call *oldest = LIST_FIRST(&api->arrivals, struct call);
    api->league->schedule.oldest_arrival = oldest ? oldest->arrived_at : 0;
}

void arrivals_add(struct call *call)
{
    call->arrived_at = time(NULL);
    call->is_arriving = true;
    list_append(&call->api->arrivals, &call->link);
    note_oldest(call->api);
}

static void unlist(struct call *call)
{
    list_remove(&call->api->arrivals, &call->link);
    call->is_arriving = false;
}

void arrivals_let_pass(struct api *api)
{
    LIST_EACH (struct call, call, &api->arrivals) {
        if (!call->is_held && !call->in_order)
            break;
        if (call->in_order) {
            unlist(call);
            call->in_order(call);
        }
    }
    note_oldest(api);
}

void arrivals_remove(struct call *call)
{
    if (call->is_arriving) {
        unlist(call);
        arrivals_let_pass(call->api);
    }
}

static struct call *earlier_held_submission(const struct call *call)
{
    LIST_EACH (struct call, earlier, &call->api->arrivals) {
        if (earlier == call)
            break;
        if (earlier->is_held && call_is_submission(earlier) &&
            strcmp(call_token(earlier), call_token(call)) == 0)
            return earlier;
    }
    return NULL;
}

void arrivals_write_in_order(struct call *call, void (*write)(struct call *call))
{
    for (struct call *earlier; (earlier = earlier_held_submission(call));)
        call_resume(earlier);
    call->in_order = write;
    arrivals_let_pass(call->api);
}
