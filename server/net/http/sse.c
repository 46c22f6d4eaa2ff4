#include "server/net/http/sse.h"

#include "server/live/live.h"

#include <stdlib.h>

enum { BLOCK_SIZE = 4096, MOST_UNSENT = 256 << 10 };

struct sse {
    struct audience audience;
    struct exchange *exchange;
    struct live *live; /* NULL once it has ended, or is detached */
    struct buffer unsent;
    struct charge charge;
};

static void show(struct audience *audience, const char *event, const char *json)
{
    struct sse *sse = CONTAINER_OF(audience, struct sse, audience);
    bool is_last = strcmp(event, "end") == 0 || strcmp(event, "detached") == 0;
    if (is_last)
        sse->live = NULL;
    /* A reader this far behind misses scenes, and its deadline will end it. */
    if (is_last || sse->unsent.size < MOST_UNSENT)
        buffer_format(&sse->unsent, "event: %s\ndata: %s\n\n", event, json);
    charge_set(&sse->charge, &sse->exchange->front->api.budget, sse->unsent.capacity);
    exchange_resume(sse->exchange);
}

static ssize_t give(void *context, uint64_t position, char *space, size_t room)
{
    struct sse *sse = context;
    size_t size = sse->unsent.size < room ? sse->unsent.size : room;
    if (size == 0 && !sse->live)
        return MHD_CONTENT_READER_END_OF_STREAM;
    if (size == 0) {
        exchange_suspend(sse->exchange);
        return 0;
    }
    memcpy(space, sse->unsent.data, size);
    buffer_drop_front(&sse->unsent, size);
    return (ssize_t)size;
}

static void destroy(void *context)
{
    struct sse *sse = context;
    if (sse->live)
        live_abandon(sse->live);
    charge_release(&sse->charge);
    buffer_finish(&sse->unsent);
    free(sse);
}

struct MHD_Response *sse_open(struct exchange *exchange, const char *id, bool begins,
                              struct error *error)
{
    struct live *live = live_find(&exchange->front->api.lives, id, error);
    if (!live)
        return NULL;
    if (live->audience) {
        error_set(error, "conflict", "this live game is being shown already");
        return NULL;
    }
    struct sse *sse = memory_zeroed(1, sizeof *sse);
    *sse = (struct sse){.audience = {show}, .exchange = exchange};
    if (begins) {
        sse->live = live;
        live_begin(live, &sse->audience);
    }
    return MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK_SIZE, give, sse, destroy);
}
