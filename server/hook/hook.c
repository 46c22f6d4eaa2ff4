#include "server/hook/hook.h"

#include "engine/base/memory.h"
#include "server/util/journal.h"
#include "server/util/json.h"
#include "server/util/loop.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MOST_SECONDS = 60, MOST_WAITING = 64, OUTPUT_LOGGED = 400, PIPE_SIZE = 64 << 10 };

static void report(int64_t tournament, const char *what, const char *detail)
{
    journal("hook-failed", "tournament=%" PRId64 ": %s%s%s", tournament, what, *detail ? ": " : "",
            detail);
}

/* It leads a process group, so whatever it has started ends with it. */
static void on_overdue(uv_timer_t *timer)
{
    struct hook *hook = timer->data;
    uv_kill(-hook->process->pid, SIGKILL);
}

static void release_process(struct hook *hook)
{
    loop_release(hook->timer);
    loop_release(hook->process);
    hook->process = NULL;
}

/* One read takes all that the pipe can hold. */
static void on_output(uv_poll_t *listener, int status, int events)
{
    struct hook *hook = listener->data;
    struct buffer *said = &hook->said;
    ssize_t size = read(hook->output[0], buffer_reserve(said, PIPE_SIZE), PIPE_SIZE);
    buffer_commit(said, size > 0 ? (size_t)size : 0);
    if (said->size > OUTPUT_LOGGED) {
        memmove(said->data, said->data + said->size - OUTPUT_LOGGED, OUTPUT_LOGGED);
        buffer_truncate(said, OUTPUT_LOGGED);
    }
}

/* A pipe, since `> /dev/stderr` would empty a file, and cannot open a socket. */
static bool open_output(struct hook *hook)
{
    if (!hook->listener && pipe2(hook->output, O_CLOEXEC) == 0) {
        hook->listener = loop_poll(hook->loop, hook->output[0], hook);
        uv_poll_start(hook->listener, UV_READABLE, on_output);
    }
    buffer_truncate(&hook->said, 0);
    return hook->listener != NULL;
}

static void run_next(struct hook *hook);

static void on_exit_of(uv_process_t *process, int64_t status, int signal)
{
    struct hook *hook = process->data;
    char what[64];
    on_output(hook->listener, 0, UV_READABLE);
    if (!uv_is_active((uv_handle_t *)hook->timer))
        snprintf(what, sizeof what, "it was ended after %d s", MOST_SECONDS);
    else
        snprintf(what, sizeof what, "it ended with %s %d", signal ? "signal" : "status",
                 signal ? signal : (int)status);
    if (status || signal)
        report(hook->tournament, what, buffer_text(&hook->said));
    release_process(hook);
    run_next(hook);
}

/* A file in memory, so that the server never waits for it to be read. */
static int open_input(const json_t *board)
{
    struct buffer text = {0};
    json_write(board, &text);
    buffer_append_byte(&text, '\n');
    int input = memfd_create("hook-input", MFD_CLOEXEC);
    if (input >= 0 && pwrite(input, text.data, text.size, 0) != (ssize_t)text.size) {
        close(input);
        input = -1;
    }
    buffer_finish(&text);
    return input;
}

static int spawn(struct hook *hook, const struct hook_config *command, int input)
{
    char **words = memory_zeroed(json_array_size(command->words) + 1, sizeof *words);
    for (size_t i = 0; i < json_array_size(command->words); i++)
        words[i] = (char *)json_string_value(json_array_get(command->words, i));
    uv_stdio_container_t descriptors[] = {{UV_INHERIT_FD, .data.fd = input},
                                          {UV_INHERIT_FD, .data.fd = hook->output[1]},
                                          {UV_INHERIT_FD, .data.fd = hook->output[1]}};
    hook->process = memory_zeroed(1, sizeof *hook->process);
    int status = uv_spawn(hook->loop, hook->process,
                          &(uv_process_options_t){.file = words[0],
                                                  .args = words,
                                                  .cwd = command->folder,
                                                  .flags = UV_PROCESS_DETACHED,
                                                  .stdio = descriptors,
                                                  .stdio_count = COUNT_OF(descriptors),
                                                  .exit_cb = on_exit_of});
    hook->process->data = hook;
    free(words);
    return status;
}

static void run(struct hook *hook, const json_t *board)
{
    hook->tournament = json_get_integer(board, "tournament");
    hook->timer = loop_timer(hook->loop, hook);
    int input = open_input(board);
    int status = input < 0 || !open_output(hook) ? uv_translate_sys_error(errno)
                                                 : spawn(hook, &hook->config->on_tournament, input);
    close(input);
    if (status == 0) {
        uv_timer_start(hook->timer, on_overdue, MOST_SECONDS * UINT64_C(1000), 0);
    } else {
        report(hook->tournament, "on_tournament cannot be run", uv_strerror(status));
        release_process(hook);
    }
}

static void run_next(struct hook *hook)
{
    while (!hook->process && json_array_size(hook->waiting) > 0) {
        if (hook->config->on_tournament.words)
            run(hook, json_array_get(hook->waiting, 0));
        json_array_remove(hook->waiting, 0);
    }
}

void hook_add(struct hook *hook, json_t *board)
{
    if (hook->is_stopped || !hook->config->on_tournament.words)
        return;
    if (json_array_size(hook->waiting) == MOST_WAITING) {
        report(json_get_integer(json_array_get(hook->waiting, 0), "tournament"),
               "too many are waiting for their turn", "");
        json_array_remove(hook->waiting, 0);
    }
    if (!hook->waiting)
        hook->waiting = json_array();
    json_array_append(hook->waiting, board);
    run_next(hook);
}

void hook_stop(struct hook *hook)
{
    hook->is_stopped = true;
    json_decref(hook->waiting);
    hook->waiting = NULL;
    if (hook->process) {
        on_overdue(hook->timer);
        release_process(hook);
    }
    if (hook->listener) {
        loop_release(hook->listener);
        close(hook->output[0]);
        close(hook->output[1]);
        hook->listener = NULL;
    }
    buffer_finish(&hook->said);
}
