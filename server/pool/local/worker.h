/* The parent's side of one worker process. What a worker says is checked like any other input. */
#pragma once

#include "engine/match/referee.h"
#include "server/pool/local/message.h"

#include <uv.h>

struct worker_options {
    bool unconfined;
    bool in_background; /* at a lower priority than the server and what people wait for */
};

struct worker_end {
    bool was_ready;
    bool crashed;          /* by a signal that its own code raises, and not by one sent to it */
    uint32_t seat, moment; /* the bot that was running, unless MOMENT_NEVER */
    const char *complaint; /* why it could not start, or what its filter stopped; or NULL */
};

struct worker_events {
    /* False if the message makes no sense, which ends the worker. */
    bool (*message)(void *owner, struct message *message);

    /* After its last message. The worker is then gone, and frees itself. */
    void (*ended)(void *owner, const struct worker_end *end);
};

struct worker;

struct worker *worker_start(uv_loop_t *loop, struct worker_options options,
                            const struct worker_events *events, void *owner, struct error *error);

/* Takes over `message`, which was begun with message_begin. */
void worker_send(struct worker *worker, struct buffer *message);

void worker_send_job(struct worker *worker, const struct job *job);

/* Ends the process. `ended` follows. */
void worker_kill(struct worker *worker);

/* Ends the process, and no event follows. Takes NULL. */
void worker_dismiss(struct worker *worker);

/* Changes whenever a bot is called. */
uint32_t worker_pulse(const struct worker *worker);

/* Starts a worker and waits to see whether it can run here. */
bool worker_probe(struct worker_options options, struct error *error);
