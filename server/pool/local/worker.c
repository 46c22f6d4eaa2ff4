#include "server/pool/local/worker.h"

#include "engine/base/memory.h"
#include "server/pool/local/confine.h"
#include "server/pool/local/worker_main.h"
#include "server/util/loop.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum { BACKGROUND_NICENESS = 5 };

struct worker {
    uv_process_t process;
    uv_pipe_t jobs, results;
    int open_handles;
    bool has_exited;
    int signal;

    const struct worker_events *events; /* NULL once dismissed */
    void *owner;
    struct crash_marker *crash_marker;
    struct buffer input;
    bool is_ready;
    char *complaint;
};

static bool is_crash(int signal)
{
    return signal == SIGSEGV || signal == SIGBUS || signal == SIGILL || signal == SIGFPE ||
           signal == SIGABRT || signal == SIGTRAP;
}

static char *explain_filter(uint32_t forbidden_call)
{
    if (!forbidden_call)
        return NULL; /* the signal came from outside */
    char *name = confine_name_call(forbidden_call);
    char *message = string_format(
        "koth's filter stopped a worker at the system call %s. That is koth's fault and no bot's: "
        "please report it (--no-confinement runs bots without the filter)",
        name);
    free(name);
    return message;
}

/* `ended` is called only when the process has exited and all it wrote has been read. */
static void on_closed(uv_handle_t *handle)
{
    struct worker *worker = handle->data;
    if (--worker->open_handles > 0)
        return;
    if (worker->signal == SIGSYS && !worker->complaint)
        worker->complaint = explain_filter(worker->crash_marker->forbidden_call);
    struct worker_end end = {
        .was_ready = worker->is_ready,
        .crashed = is_crash(worker->signal),
        .seat = worker->crash_marker->seat % GAME_MAX_SEATS,
        .moment = worker->crash_marker->moment,
        .complaint = worker->complaint,
    };
    if (worker->events)
        worker->events->ended(worker->owner, &end);
    munmap(worker->crash_marker, sizeof *worker->crash_marker);
    buffer_finish(&worker->input);
    free(worker->complaint);
    free(worker);
}

static void close_handle(void *handle)
{
    if (!uv_is_closing(handle))
        uv_close(handle, on_closed);
}

static void on_exit_of(uv_process_t *process, int64_t status, int signal)
{
    struct worker *worker = process->data;
    worker->has_exited = true;
    worker->signal = signal;
    close_handle(process);
    close_handle(&worker->jobs);
}

void worker_kill(struct worker *worker)
{
    if (!worker->has_exited)
        uv_process_kill(&worker->process, SIGKILL);
    close_handle(&worker->results);
}

void worker_dismiss(struct worker *worker)
{
    if (worker) {
        worker->events = NULL;
        worker_kill(worker);
    }
}

/* A worker loads the shared libraries afresh, and an upgrade may have replaced them. */
static bool take_greeting(struct worker *worker, struct message *message)
{
    char *text = wire_get_text(&message->body, ERROR_MESSAGE_SIZE);
    worker->is_ready = message->kind == MESSAGE_READY && strcmp(text, setting_engine()) == 0;
    if (message->kind == MESSAGE_UNFIT)
        worker->complaint = string_copy(text);
    else if (!worker->is_ready)
        worker->complaint = string_format("the engine has changed from (%s) to (%s): restart koth",
                                          setting_engine(), text);
    free(text);
    return worker->is_ready;
}

static bool take_message(struct worker *worker, struct message *message)
{
    return worker->is_ready ? worker->events->message(worker->owner, message)
                            : take_greeting(worker, message);
}

static void on_read(uv_stream_t *results, ssize_t size, const uv_buf_t *space)
{
    struct worker *worker = results->data;
    if (size > 0)
        buffer_append(&worker->input, space->base, (size_t)size);
    struct message message;
    enum message_status status;
    while ((status = message_peek(&worker->input, &message)) == MESSAGE_WHOLE && worker->events &&
           take_message(worker, &message))
        buffer_drop_front(&worker->input, message.size);
    if (worker->input.size == 0)
        buffer_finish(&worker->input); /* or an idle worker would keep room for its longest reply */
    if (status != MESSAGE_PARTIAL || size < 0)
        worker_kill(worker);
}

void worker_send(struct worker *worker, struct buffer *message)
{
    message_seal(message);
    loop_send((uv_stream_t *)&worker->jobs, message, NULL);
}

void worker_send_job(struct worker *worker, const struct job *job)
{
    struct buffer message = {0};
    message_begin(&message, MESSAGE_JOB);
    job_encode(job, &message);
    worker_send(worker, &message);
}

uint32_t worker_pulse(const struct worker *worker)
{
    return worker->crash_marker->pulse;
}

/* A worker inherits only what tunes the C library or a checking tool: never a secret. */
static void select_environment(char *selected[], size_t room)
{
    static const char *const kept[] = {
        "GLIBC_TUNABLES=",
        "LD_LIBRARY_PATH=",
        "ASAN_OPTIONS=",
        "UBSAN_OPTIONS=",
    };
    size_t count = 0;
    for (char **variable = environ; *variable; variable++)
        for (size_t i = 0; i < COUNT_OF(kept) && count + 1 < room; i++)
            if (strncmp(*variable, kept[i], strlen(kept[i])) == 0)
                selected[count++] = *variable;
    selected[count] = NULL;
}

static int spawn(uv_loop_t *loop, struct worker *worker, struct worker_options options, int page)
{
    char *arguments[] = {"koth", WORKER_ARGUMENT, options.unconfined ? WORKER_UNCONFINED : NULL,
                         NULL};
    char *environment[8];
    select_environment(environment, COUNT_OF(environment));
    uv_stdio_container_t descriptors[] = {
        {UV_CREATE_PIPE | UV_READABLE_PIPE, .data.stream = (uv_stream_t *)&worker->jobs},
        {UV_CREATE_PIPE | UV_WRITABLE_PIPE, .data.stream = (uv_stream_t *)&worker->results},
        {UV_INHERIT_FD, .data.fd = STDERR_FILENO},
        [WORKER_CRASH_MARKER_DESCRIPTOR] = {UV_INHERIT_FD, .data.fd = page},
    };
    uv_pipe_init(loop, &worker->jobs, 0);
    uv_pipe_init(loop, &worker->results, 0);
    worker->open_handles = 3;
    int status = uv_spawn(loop, &worker->process,
                          &(uv_process_options_t){
                              .file = "/proc/self/exe", /* still this version after an upgrade */
                              .args = arguments,
                              .env = environment,
                              .stdio = descriptors,
                              .stdio_count = COUNT_OF(descriptors),
                              .exit_cb = on_exit_of,
                          });
    worker->process.data = worker->jobs.data = worker->results.data = worker;
    return status;
}

/* Returns the descriptor of the page that the two processes will share, or -1. */
static int map_crash_marker(struct crash_marker **crash_marker)
{
    int page = memfd_create("crash-marker", MFD_CLOEXEC);
    if (page < 0)
        return -1;
    *crash_marker = ftruncate(page, sizeof **crash_marker) != 0
                        ? MAP_FAILED
                        : mmap(NULL, sizeof **crash_marker, PROT_READ, MAP_SHARED, page, 0);
    if (*crash_marker != MAP_FAILED)
        return page;
    close(page);
    return -1;
}

struct worker *worker_start(uv_loop_t *loop, struct worker_options options,
                            const struct worker_events *events, void *owner, struct error *error)
{
    struct crash_marker *crash_marker;
    int page = map_crash_marker(&crash_marker);
    if (page < 0) {
        error_set(error, NULL, "cannot start a worker: %s", strerror(errno));
        return NULL;
    }
    struct worker *worker = memory_zeroed(1, sizeof *worker);
    worker->crash_marker = crash_marker;
    int status = spawn(loop, worker, options, page);
    close(page);
    if (status != 0) {
        on_exit_of(&worker->process, 0, 0);
        worker_kill(worker);
        error_set(error, NULL, "cannot start a worker: %s", uv_strerror(status));
        return NULL;
    }
    if (options.in_background)
        setpriority(PRIO_PROCESS, (id_t)worker->process.pid,
                    getpriority(PRIO_PROCESS, 0) + BACKGROUND_NICENESS);
    worker->events = events;
    worker->owner = owner;
    uv_read_start((uv_stream_t *)&worker->results, loop_lend_space, on_read);
    return worker;
}

struct probe {
    bool is_fit;
    struct error *error;
};

static bool on_probe_message(void *owner, struct message *message)
{
    return false;
}

static void on_probe_ended(void *owner, const struct worker_end *end)
{
    struct probe *probe = owner;
    probe->is_fit = end->was_ready;
    if (!probe->is_fit)
        error_set(probe->error, NULL, "%s",
                  end->complaint ? end->complaint : "a worker died as it started");
}

bool worker_probe(struct worker_options options, struct error *error)
{
    static const struct worker_events events = {on_probe_message, on_probe_ended};
    struct probe probe = {.error = error};
    uv_loop_t loop;
    uv_loop_init(&loop);
    struct worker *worker = worker_start(&loop, options, &events, &probe, error);
    if (worker)
        close_handle(&worker->jobs); /* so it greets us, finds no job and exits */
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    return probe.is_fit;
}
