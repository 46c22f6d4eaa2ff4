#include "server/pool/local/confine.h"

#include "engine/base/memory.h"
#include "engine/game/game.h"
#include "engine/sandbox/arena.h"

#include <errno.h>
#include <seccomp.h>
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
        {RLIMIT_AS, GAME_MAX_SEATS * ARENA_SPAN + (1 << 30)},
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

static bool filter_system_calls(struct error *error)
{
    const struct scmp_arg_cmp never_executable = SCMP_A2(SCMP_CMP_MASKED_EQ, PROT_EXEC, 0);
    const struct {
        int call;
        unsigned condition_count;
        struct scmp_arg_cmp conditions[2];
    } allowed[] = {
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
    };
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_KILL_PROCESS);
    int status = filter ? 0 : -ENOSYS;
    for (size_t i = 0; i < COUNT_OF(allowed) && status == 0; i++)
        status = seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, allowed[i].call,
                                        allowed[i].condition_count, allowed[i].conditions);
    if (status == 0)
        status = seccomp_load(filter);
    seccomp_release(filter);
    return status == 0 || FAIL(error, "seccomp: %s", strerror(-status));
}

bool confine_process(struct error *error)
{
#if defined(__SANITIZE_ADDRESS__)
    return FAIL(error, "a build with sanitizers needs the calls that confinement forbids");
#endif
    return lower_limits(error) && filter_system_calls(error);
}
