/* What a confined process can and cannot do. Each attempt is made in a child of its own. */
#include "server/pool/local/confine.h"
#include "tests/unit/unit.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PAGE = 4096, MEGABYTE = 1 << 20 };

static void *map(int protection, int flags)
{
    return mmap(NULL, PAGE, protection, MAP_PRIVATE | flags, -1, 0);
}

static bool use_memory(void)
{
    void *volatile large = malloc(64L * MEGABYTE);
    free(large);
    return mprotect(map(PROT_NONE, MAP_ANONYMOUS), PAGE, PROT_READ | PROT_WRITE) == 0;
}

static bool fails_with_errno(int status)
{
    return status == -1 && errno == ENOSYS;
}

static bool be_refused_harmless_calls(void)
{
    return fails_with_errno(open("/dev/null", O_RDONLY)) &&
           fails_with_errno((int)write(STDERR_FILENO, "", 0)) &&
           fails_with_errno(madvise(map(PROT_READ, MAP_ANONYMOUS), PAGE, MADV_HUGEPAGE));
}

static bool give_up(void)
{
    abort();
}

static bool make_a_socket(void)
{
    return socket(AF_UNIX, SOCK_STREAM, 0) >= 0;
}

static bool run_a_program(void)
{
    return execl("/bin/true", "true", NULL) == 0;
}

static bool make_a_process(void)
{
    return fork() >= 0;
}

static bool probe_a_process(void)
{
    return kill(0, 0) == 0;
}

static bool write_elsewhere(void)
{
    return write(STDERR_FILENO + 1, "", 0) == 0;
}

static bool map_code(void)
{
    return map(PROT_READ | PROT_EXEC, MAP_ANONYMOUS) != MAP_FAILED;
}

static bool turn_data_into_code(void)
{
    return mprotect(map(PROT_READ, MAP_ANONYMOUS), PAGE, PROT_READ | PROT_EXEC) == 0;
}

static bool map_a_file(void)
{
    return map(PROT_READ, 0) != MAP_FAILED;
}

static int status_after(bool (*attempt)(void), uint32_t *forbidden_call)
{
    uint32_t *shared = mmap(NULL, PAGE, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    pid_t child = fork();
    struct error error;
    if (child == 0)
        _exit(confine_process(shared, &error) && attempt() ? EXIT_SUCCESS : EXIT_FAILURE);
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    *forbidden_call = *shared;
    munmap(shared, PAGE);
    return status;
}

static void it_can_use_memory_and_outlives_harmless_calls(void **state)
{
    uint32_t call;
    assert_int_equal(status_after(use_memory, &call), 0);
    assert_int_equal(status_after(be_refused_harmless_calls, &call), 0);
}

static void an_abort_is_not_taken_for_a_forbidden_call(void **state)
{
    uint32_t call;
    assert_int_equal(WTERMSIG(status_after(give_up, &call)), SIGABRT);
    assert_int_equal(call, 0);
}

static void it_dies_of_any_other_call_which_is_named(void **state)
{
    static const struct {
        bool (*attempt)(void);
        const char *call;
    } forbidden[] = {
        {make_a_socket, "socket"},         {run_a_program, "execve"},  {make_a_process, "clone"},
        {probe_a_process, "kill"},         {write_elsewhere, "write"}, {map_code, "mmap"},
        {turn_data_into_code, "mprotect"}, {map_a_file, "mmap"},
    };
    for (size_t i = 0; i < COUNT_OF(forbidden); i++) {
        uint32_t call;
        assert_int_equal(WTERMSIG(status_after(forbidden[i].attempt, &call)), SIGSYS);
        char *name = confine_name_call(call);
        assert_string_equal(name, forbidden[i].call);
        free(name);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_can_use_memory_and_outlives_harmless_calls),
        cmocka_unit_test(an_abort_is_not_taken_for_a_forbidden_call),
        cmocka_unit_test(it_dies_of_any_other_call_which_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
