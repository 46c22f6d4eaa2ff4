/* /metrics, in Prometheus's text format. */
#pragma once

#include "engine/base/buffer.h"

#include <uv.h>

/* Measures how long each turn of the loop keeps everything else waiting. */
struct loop_watch {
    uv_prepare_t *handle;
    uint64_t last_turn, last_idle; /* nanoseconds */
    double longest;                /* seconds, since the start */
    double recent[2];              /* the longest in this window of time, and in the one before */
    uint64_t window;
};

void loop_watch_start(struct loop_watch *watch, uv_loop_t *loop);
void loop_watch_stop(struct loop_watch *watch);

struct front;
void metrics_write(struct front *front, struct buffer *out);
