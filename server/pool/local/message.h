/* What a worker and its parent say to each other: a size, a kind and a body. */
#pragma once

#include "engine/base/wire.h"

enum message_kind {
    MESSAGE_READY,   /* from the worker, once it is confined: its engine, as text */
    MESSAGE_UNFIT,   /* from the worker, in place of that: why it cannot run, as text */
    MESSAGE_JOB,     /* to the worker */
    MESSAGE_RESULT,  /* from the worker, in the order of the jobs */
    MESSAGE_STEP,    /* to a live game's worker: the player's inputs. See engine/live/exchange.h */
    MESSAGE_CORRECT, /* the same, when no step is due */
    MESSAGE_UPDATE,  /* from it, for either */
};

enum {
    MESSAGE_HEADER_SIZE = 5,
    MESSAGE_MAX_SIZE = 80 << 20,
    WORKER_CRASH_MARKER_DESCRIPTOR = 3,
};

struct message {
    enum message_kind kind;
    struct wire body;
    size_t size; /* with the header */
};

/* Start with an empty buffer, append the body, and seal it. */
void message_begin(struct buffer *out, enum message_kind kind);
void message_seal(struct buffer *out);

enum message_status { MESSAGE_WHOLE, MESSAGE_PARTIAL, MESSAGE_OVERSIZED };

/* Looks at the first message in `input`. Its body points into that. */
enum message_status message_peek(const struct buffer *input, struct message *message);
