#include "server/net/events.h"

#include "server/live/live.h"

#include <stdlib.h>

enum { BLOCK_SIZE = 4096, MOST_UNSENT = 256 << 10 };

struct events {
    struct audience audience;
    struct exchange *exchange;
    struct live *live; /* NULL once it has ended */
    struct buffer unsent;
};

static void show(struct audience *audience, const char *event, const struct buffer *json)
{
    struct events *events = CONTAINER_OF(audience, struct events, audience);
    bool is_end = strcmp(event, "end") == 0;
    if (is_end)
        events->live = NULL;
    /* A reader this far behind misses scenes, and its deadline will end it. */
    if (is_end || events->unsent.size < MOST_UNSENT)
        buffer_format(&events->unsent, "event: %s\ndata: %s\n\n", event, json->data);
    exchange_resume(events->exchange);
}

static ssize_t give(void *context, uint64_t position, char *space, size_t room)
{
    struct events *events = context;
    size_t size = events->unsent.size < room ? events->unsent.size : room;
    if (size == 0 && !events->live)
        return MHD_CONTENT_READER_END_OF_STREAM;
    if (size == 0) {
        exchange_suspend(events->exchange);
        return 0;
    }
    memcpy(space, events->unsent.data, size);
    buffer_drop_front(&events->unsent, size);
    return (ssize_t)size;
}

static void destroy(void *context)
{
    struct events *events = context;
    if (events->live)
        live_abandon(events->live);
    buffer_finish(&events->unsent);
    free(events);
}

struct MHD_Response *events_open(struct exchange *exchange, const char *id, struct error *error)
{
    struct live *live = live_find(&exchange->front->api.league->lives, id, error);
    if (!live)
        return NULL;
    if (live->audience) {
        error_set(error, "conflict", "this live game is being shown already");
        return NULL;
    }
    struct events *events = memory_zeroed(1, sizeof *events);
    *events = (struct events){.audience.show = show, .exchange = exchange, .live = live};
    live_begin(live, &events->audience);
    return MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK_SIZE, give, events, destroy);
}
