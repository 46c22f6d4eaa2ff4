/* What a confined process can and cannot do. Each attempt is made in a child of its own. */
#include "server/pool/local/confine.h"
#include "tests/unit/unit.h"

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

static bool open_a_file(void)
{
    return open("/dev/null", O_RDONLY) >= 0;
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
    return write(STDERR_FILENO, "", 0) == 0;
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

static int status_after(bool (*attempt)(void))
{
    pid_t child = fork();
    struct error error;
    if (child == 0)
        _exit(confine_process(&error) && attempt() ? EXIT_SUCCESS : EXIT_FAILURE);
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

static void it_can_use_memory_and_dies_of_anything_else(void **state)
{
    bool (*const forbidden[])(void) = {
        open_a_file,     make_a_socket, run_a_program,       make_a_process, probe_a_process,
        write_elsewhere, map_code,      turn_data_into_code, map_a_file,
    };
    assert_int_equal(status_after(use_memory), 0);
    for (size_t i = 0; i < COUNT_OF(forbidden); i++)
        assert_int_equal(WTERMSIG(status_after(forbidden[i])), SIGSYS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_can_use_memory_and_dies_of_anything_else)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
