/* Conveniences around libuv. */
#pragma once

#include "engine/base/buffer.h"

#include <uv.h>

/* A timer with `data` as its data. Ending it frees it, so its owner may go at once. */
uv_timer_t *loop_timer(uv_loop_t *loop, void *data);

/* The same, to watch a descriptor. */
uv_poll_t *loop_poll(uv_loop_t *loop, int descriptor, void *data);

/* Closes a handle that was allocated on its own, and frees it when libuv lets go. Takes NULL. */
void loop_release(void *handle);

/* Queues `bytes`, which it takes over. `written` may be NULL; it is told whether they went. */
void loop_send(uv_stream_t *stream, struct buffer *bytes,
               void (*written)(uv_stream_t *stream, bool went));

/* An allocator for uv_read_start. The space is shared, and good until the read callback returns. */
void loop_lend_space(uv_handle_t *handle, size_t suggested, uv_buf_t *space);

/* Seconds on a clock that never goes back. */
double loop_seconds(void);
