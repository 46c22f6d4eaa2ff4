#include "engine/sandbox/watchdog.h"

#include "engine/sandbox/stop.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/time.h>

enum {
    TICK_MS = 20,
    SPENT_FUEL_PER_MS = 5000,    /* slower than honest work that fuel underrates, as `x .. y` is */
    GRANTED_FUEL_PER_MS = 33000, /* a quarter of ordinary speed: 90 s for a default match */
    DECISION_OVERHEAD_FUEL = 5000, /* for calling the bot, and reading its orders */
};

/* A signal handler takes no argument, hence the one global of the sandbox. */
static struct sandbox *_Atomic watched;

struct sandbox *watchdog_watched(void)
{
    return atomic_load_explicit(&watched, memory_order_acquire);
}

static int64_t match_ceiling_ms(const struct sandbox *sandbox)
{
    const struct report *report = sandbox->seating.report;
    int64_t earned = report->fuel_spent / SPENT_FUEL_PER_MS;
    int64_t most = (sandbox->step + 1) * sandbox->meter.allowance / GRANTED_FUEL_PER_MS;
    int64_t other_fuel =
        report->load_fuel + report->decisions * DECISION_OVERHEAD_FUEL + sandbox->watch.host_fuel;
    return sandbox->watch.limit_ms + (earned < most ? earned : most) +
           other_fuel / GRANTED_FUEL_PER_MS;
}

static void tick(int signal)
{
    struct sandbox *sandbox = watchdog_watched();
    if (!sandbox || sandbox->info.view.is_in_game || sandbox->watch.is_in_helper)
        return;
    struct watch *watch = &sandbox->watch;
    watch->decision_ms += TICK_MS;
    watch->match_ms += TICK_MS;
    if (watch->decision_ms > watch->limit_ms)
        stop_bot(sandbox, NULL, FORFEIT_WATCHDOG,
                 "one decision took over %" PRId64 " ms of CPU time (this depends on the machine)",
                 watch->limit_ms);
    if (watch->match_ms > match_ceiling_ms(sandbox))
        stop_bot(sandbox, NULL, FORFEIT_WATCHDOG,
                 "%" PRId64 " ms of CPU time is far more than the fuel spent accounts for (this "
                 "depends on the machine)",
                 watch->match_ms);
}

bool watchdog_start(struct error *error)
{
    /* The handler may jump out instead of returning, so it must not block its own signal. */
    struct sigaction action = {.sa_handler = tick, .sa_flags = SA_NODEFER | SA_RESTART};
    struct timeval period = {.tv_usec = TICK_MS * 1000L};
    if (sigaction(SIGPROF, &action, NULL) != 0 ||
        setitimer(ITIMER_PROF, &(struct itimerval){period, period}, NULL) != 0)
        return FAIL(error, "cannot start the watchdog: %s", strerror(errno));
    return true;
}

void watchdog_enter(struct sandbox *sandbox)
{
    sandbox->watch.decision_ms = 0;
    atomic_store_explicit(&watched, sandbox, memory_order_release);
}

void watchdog_leave(void)
{
    atomic_store_explicit(&watched, NULL, memory_order_relaxed);
    atomic_signal_fence(memory_order_seq_cst);
}
