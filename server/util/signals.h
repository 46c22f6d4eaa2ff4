/* A long-lived process stops on SIGINT or SIGTERM, and reloads on SIGHUP. */
#pragma once

#include <uv.h>

struct signals {
    void (*stop)(struct signals *signals);   /* the signal has been logged */
    void (*reload)(struct signals *signals); /* NULL if there is nothing to reload */
    uv_signal_t handles[3];
};

/* The caller has set the callbacks. */
void signals_start(struct signals *signals, uv_loop_t *loop);

/* The storage must last until the loop has run out. */
void signals_finish(struct signals *signals);
