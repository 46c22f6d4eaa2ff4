/* SIGINT and SIGTERM, either of which asks a long-lived process to stop. */
#pragma once

#include <uv.h>

struct stop_signals {
    uv_signal_t handles[2];
    void (*stop)(struct stop_signals *signals);
};

/* The signal is logged before `stop` is called. */
void stop_signals_start(struct stop_signals *signals, uv_loop_t *loop,
                        void (*stop)(struct stop_signals *signals));

/* The storage must last until the loop has run out. */
void stop_signals_finish(struct stop_signals *signals);
