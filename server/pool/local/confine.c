#include "server/pool/local/confine.h"

#include "engine/base/memory.h"
#include "engine/game/game.h"
#include "engine/sandbox/arena.h"

#include <errno.h>
#include <inttypes.h>
#include <seccomp.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

/* Not RLIMIT_CPU: a worker lives long, and the watchdog bounds each match. */
static bool lower_limits(struct error *error)
{
    static const struct {
        int resource;
        rlim_t most;
    } limits[] = {
        {RLIMIT_AS, (GAME_MAX_SEATS + 1) * ARENA_SPAN + (1 << 30)}, /* one is for a host's game */
        {RLIMIT_CORE, 0},
        {RLIMIT_FSIZE, 0},
        {RLIMIT_MEMLOCK, 0},
        {RLIMIT_NOFILE, 0},
        {RLIMIT_NPROC, 0},
    };
    for (size_t i = 0; i < COUNT_OF(limits); i++)
        if (setrlimit(limits[i].resource, &(struct rlimit){limits[i].most, limits[i].most}) != 0)
            return FAIL(error, "setrlimit: %s", strerror(errno));
    return true;
}

struct rule {
    int call;
    unsigned condition_count;
    struct scmp_arg_cmp conditions[2];
};

static int add_rules(scmp_filter_ctx filter, uint32_t action, const struct rule rules[],
                     size_t count)
{
    int status = 0;
    for (size_t i = 0; i < count && status == 0; i++)
        status = seccomp_rule_add_array(filter, action, rules[i].call, rules[i].condition_count,
                                        rules[i].conditions);
    return status;
}

static int allow_needed_calls(scmp_filter_ctx filter)
{
    const struct scmp_arg_cmp never_executable = SCMP_A2(SCMP_CMP_MASKED_EQ, PROT_EXEC, 0);
    const struct rule rules[] = {
        {SCMP_SYS(read), 1, {SCMP_A0(SCMP_CMP_EQ, STDIN_FILENO, 0)}},
        {SCMP_SYS(write), 1, {SCMP_A0(SCMP_CMP_EQ, STDOUT_FILENO, 0)}},
        {SCMP_SYS(mmap),
         2,
         {never_executable, SCMP_A3(SCMP_CMP_MASKED_EQ, MAP_ANONYMOUS, MAP_ANONYMOUS)}},
        {SCMP_SYS(mprotect), 1, {never_executable}},
        {SCMP_SYS(madvise), 1, {SCMP_A2(SCMP_CMP_EQ, MADV_DONTNEED, 0)}},
        {SCMP_SYS(clock_gettime), 1, {SCMP_A0(SCMP_CMP_EQ, CLOCK_THREAD_CPUTIME_ID, 0)}},
        {SCMP_SYS(brk)},
        {SCMP_SYS(mremap)},
        {SCMP_SYS(munmap)},
        {SCMP_SYS(rt_sigreturn)},
        {SCMP_SYS(restart_syscall)},
        {SCMP_SYS(exit_group)},
        /* For abort, which must look like the crash that it is. */
        {SCMP_SYS(getpid)},
        {SCMP_SYS(gettid)},
        {SCMP_SYS(tgkill), 1, {SCMP_A0(SCMP_CMP_EQ, (scmp_datum_t)getpid(), 0)}},
    };
    return add_rules(filter, SCMP_ACT_ALLOW, rules, COUNT_OF(rules));
}

/* What the C library tries, by its version and its tunables, and goes on without. */
static int fail_harmless_calls(scmp_filter_ctx filter)
{
    const struct rule rules[] = {
        {SCMP_SYS(madvise), 1, {SCMP_A2(SCMP_CMP_NE, MADV_DONTNEED, 0)}},
        {SCMP_SYS(clock_gettime), 1, {SCMP_A0(SCMP_CMP_NE, CLOCK_THREAD_CPUTIME_ID, 0)}},
        {SCMP_SYS(write), 1, {SCMP_A0(SCMP_CMP_EQ, STDERR_FILENO, 0)}},
        {SCMP_SYS(writev), 1, {SCMP_A0(SCMP_CMP_EQ, STDERR_FILENO, 0)}},
        {SCMP_SYS(futex)},
        {SCMP_SYS(getrandom)},
        {SCMP_SYS(openat)},
        {SCMP_SYS(prctl)},
        {SCMP_SYS(prlimit64)},
        {SCMP_SYS(rt_sigprocmask)},
        {SCMP_SYS(sched_getaffinity)},
        {SCMP_SYS(sched_yield)},
        {SCMP_SYS(sysinfo)},
    };
    return add_rules(filter, SCMP_ACT_ERRNO(ENOSYS), rules, COUNT_OF(rules));
}

/* A signal handler takes no argument. */
static volatile uint32_t *noted_call;

/* The handler has been reset, so the signal that it raises ends the process. */
static void on_forbidden_call(int signal, siginfo_t *details, void *context)
{
    if (details->si_code > 0) /* it is the kernel's, and was not sent by a process */
        *noted_call = (uint32_t)details->si_syscall + 1;
    raise(signal);
}

static bool filter_system_calls(volatile uint32_t *forbidden_call, struct error *error)
{
    struct sigaction action = {.sa_sigaction = on_forbidden_call,
                               .sa_flags = (int)(SA_SIGINFO | SA_RESETHAND | SA_NODEFER)};
    noted_call = forbidden_call;
    sigaction(SIGSYS, &action, NULL);

    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_TRAP);
    int status = filter ? allow_needed_calls(filter) : -ENOSYS;
    if (status == 0)
        status = fail_harmless_calls(filter);
    if (status == 0)
        status = seccomp_load(filter);
    seccomp_release(filter);
    return status == 0 || FAIL(error, "seccomp: %s", strerror(-status));
}

bool confine_process(volatile uint32_t *forbidden_call, struct error *error)
{
#if defined(__SANITIZE_ADDRESS__)
    return FAIL(error, "a build with sanitizers needs the calls that confinement forbids");
#endif
    return lower_limits(error) && filter_system_calls(forbidden_call, error);
}

char *confine_name_call(uint32_t forbidden_call)
{
    char *name = seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, (int)(forbidden_call - 1));
    return name ? name : string_format("number %" PRIu32, forbidden_call - 1);
}
