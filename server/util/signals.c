#include "server/util/signals.h"

#include "engine/base/memory.h"
#include "server/util/journal.h"

static void on_signal(uv_signal_t *handle, int signal)
{
    struct stop_signals *signals = handle->data;
    journal("stopping", "on %s", signal == SIGINT ? "SIGINT" : "SIGTERM");
    signals->stop(signals);
}

void stop_signals_start(struct stop_signals *signals, uv_loop_t *loop,
                        void (*stop)(struct stop_signals *signals))
{
    signals->stop = stop;
    for (size_t i = 0; i < COUNT_OF(signals->handles); i++) {
        uv_signal_init(loop, &signals->handles[i]);
        signals->handles[i].data = signals;
        uv_signal_start(&signals->handles[i], on_signal, i == 0 ? SIGINT : SIGTERM);
    }
}

void stop_signals_finish(struct stop_signals *signals)
{
    for (size_t i = 0; i < COUNT_OF(signals->handles); i++)
        uv_close((uv_handle_t *)&signals->handles[i], NULL);
}
