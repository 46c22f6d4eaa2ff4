#include "server/util/loop.h"

#include "engine/base/memory.h"

#include <stdlib.h>

uv_timer_t *loop_timer(uv_loop_t *loop, void *data)
{
    uv_timer_t *timer = memory_zeroed(1, sizeof *timer);
    uv_timer_init(loop, timer);
    timer->data = data;
    return timer;
}

uv_poll_t *loop_poll(uv_loop_t *loop, int descriptor, void *data)
{
    uv_poll_t *poll = memory_zeroed(1, sizeof *poll);
    int status = uv_poll_init(loop, poll, descriptor);
    REQUIRE(status == 0);
    poll->data = data;
    return poll;
}

static void free_handle(uv_handle_t *handle)
{
    free(handle);
}

void loop_release(void *handle)
{
    if (handle)
        uv_close(handle, free_handle);
}

struct sending {
    uv_write_t request;
    char *data;
    void (*written)(uv_stream_t *stream, bool went);
};

static void on_written(uv_write_t *request, int status)
{
    struct sending *sending = CONTAINER_OF(request, struct sending, request);
    if (sending->written && !uv_is_closing((uv_handle_t *)request->handle))
        sending->written(request->handle, status == 0);
    free(sending->data);
    free(sending);
}

void loop_send(uv_stream_t *stream, struct buffer *bytes,
               void (*written)(uv_stream_t *stream, bool went))
{
    struct sending *sending = memory_zeroed(1, sizeof *sending);
    unsigned size = (unsigned)bytes->size;
    sending->data = buffer_release(bytes);
    sending->written = written;
    uv_buf_t whole = uv_buf_init(sending->data, size);
    if (uv_write(&sending->request, stream, &whole, 1, on_written) != 0) {
        /* The stream is broken, which its reader will find. */
        free(sending->data);
        free(sending);
    }
}

void loop_lend_space(uv_handle_t *handle, size_t suggested, uv_buf_t *space)
{
    static char shared[65536]; /* only the loop's thread reads */
    *space = uv_buf_init(shared, sizeof shared);
}

double loop_seconds(void)
{
    return (double)uv_hrtime() / 1e9;
}
