#include "server/util/signals.h"

#include "engine/base/memory.h"
#include "server/util/journal.h"

static void on_signal(uv_signal_t *handle, int signal)
{
    struct signals *signals = handle->data;
    if (signal != SIGHUP) {
        journal("stopping", "on %s", signal == SIGINT ? "SIGINT" : "SIGTERM");
        signals->stop(signals);
    } else if (signals->reload) {
        signals->reload(signals);
    } else {
        journal("ignored", "SIGHUP: there is nothing to reload");
    }
}

void signals_start(struct signals *signals, uv_loop_t *loop)
{
    static const int numbers[COUNT_OF(signals->handles)] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        uv_signal_init(loop, &signals->handles[i]);
        signals->handles[i].data = signals;
        uv_signal_start(&signals->handles[i], on_signal, numbers[i]);
    }
}

void signals_finish(struct signals *signals)
{
    for (size_t i = 0; i < COUNT_OF(signals->handles); i++)
        uv_close((uv_handle_t *)&signals->handles[i], NULL);
}
