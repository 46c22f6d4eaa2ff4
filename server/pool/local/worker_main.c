#include "server/pool/local/worker_main.h"

#include "engine/live/session.h"
#include "engine/match/referee.h"
#include "engine/own/describe.h"
#include "engine/replay/film.h"
#include "server/pool/local/confine.h"
#include "server/pool/local/message.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <time.h>
#include <unistd.h>

enum { READ_SIZE = 65536 };

/* With its parent gone a worker has nothing left to do, so a broken pipe just ends it. */
static void send_message(struct buffer *message)
{
    message_seal(message);
    for (size_t sent = 0; sent < message->size;) {
        ssize_t size = write(STDOUT_FILENO, message->data + sent, message->size - sent);
        if (size < 0 && errno != EINTR)
            _exit(EXIT_FAILURE);
        sent += size > 0 ? (size_t)size : 0;
    }
    buffer_finish(message);
}

static bool receive_message(struct buffer *input, struct message *message)
{
    while (message_peek(input, message) != MESSAGE_WHOLE) {
        ssize_t size = read(STDIN_FILENO, buffer_reserve(input, READ_SIZE), READ_SIZE);
        if (size == 0 || (size < 0 && errno != EINTR))
            return false;
        buffer_commit(input, size > 0 ? (size_t)size : 0);
    }
    return true;
}

/* A live game is its worker's only job, so nothing but its steps can be on the way. */
static void play_live(struct referee *referee, const struct job *job, struct result *result)
{
    struct session session;
    struct buffer input = {0};
    struct buffer update = {0};
    message_begin(&update, MESSAGE_UPDATE);
    session_begin(&session, referee, job, result, &update);
    send_message(&update);
    for (struct message step; session_prepare(&session) && receive_message(&input, &step);
         buffer_drop_front(&input, step.size)) {
        message_begin(&update, MESSAGE_UPDATE);
        if (step.kind == MESSAGE_CORRECT)
            session_correct(&session, &step.body, &update);
        else
            session_step(&session, &step.body, &update);
        send_message(&update);
    }
    session_end(&session);
    buffer_finish(&input);
}

static void close_all_but_pipes(bool confined)
{
    if (confined)
        close(STDERR_FILENO); /* unconfined, it is where a sanitizer reports */
    closefrom(STDERR_FILENO + 1);
}

static bool prepare(struct referee *referee, bool confined, struct error *error)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_NAME, "koth-worker");
    /* A terminal sends these to the whole group. The parent decides when we end. */
    signal(SIGINT, SIG_IGN);
    signal(SIGHUP, SIG_IGN);

    struct crash_marker *crash_marker = mmap(NULL, sizeof *crash_marker, PROT_READ | PROT_WRITE,
                                             MAP_SHARED, WORKER_CRASH_MARKER_DESCRIPTOR, 0);
    if (crash_marker == MAP_FAILED)
        return FAIL(error, "workers are started by koth itself");
    close_all_but_pipes(confined);
    if (!referee_init(referee, crash_marker, error))
        return false;
    return !confined || confine_process(&crash_marker->forbidden_call, error) ||
           FAILED_AT(error, "cannot confine bots (--no-confinement runs them without this guard)");
}

static double cpu_seconds(void)
{
    struct timespec used = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

static void do_job(struct referee *referee, const struct job *job, struct result *result)
{
    double started = cpu_seconds();
    if (job->kind == JOB_PLAY)
        referee_play(referee, job, result);
    else if (job->kind == JOB_LIVE)
        play_live(referee, job, result);
    else if (job->kind == JOB_DESCRIBE)
        describe_script(job, result);
    else
        film_do_job(job, result);
    result->seconds = cpu_seconds() - started;
}

/* False if this process should play no more. */
static bool answer_job(struct referee *referee, struct wire *body)
{
    struct job_storage storage;
    struct error error;
    bool fit = job_decode(&storage, body, &error);
    if (fit) {
        struct result result;
        struct buffer reply = {0};
        do_job(referee, &storage.job, &result);
        message_begin(&reply, MESSAGE_RESULT);
        job_encode_reply(&storage.job, &result, &reply);
        send_message(&reply);
        fit = storage.job.kind != JOB_LIVE && !result_depends_on_machine(&result);
        result_finish(&result);
    }
    job_storage_finish(&storage);
    return fit;
}

int worker_main(int argument_count, char *arguments[])
{
    bool confined = argument_count < 3 || strcmp(arguments[2], WORKER_UNCONFINED) != 0;
    struct referee referee = {0};
    struct error error;
    const char *engine = setting_engine(); /* while it can still look at files */
    bool fit = prepare(&referee, confined, &error);

    struct buffer greeting = {0};
    message_begin(&greeting, fit ? MESSAGE_READY : MESSAGE_UNFIT);
    wire_put_text(&greeting, fit ? engine : error.message);
    send_message(&greeting);

    struct buffer input = {0};
    for (struct message job; fit && receive_message(&input, &job);
         buffer_drop_front(&input, job.size))
        fit = answer_job(&referee, &job.body);
    /* Libraries' exit handlers would make calls that the filter forbids. */
    _exit(EXIT_SUCCESS);
}
