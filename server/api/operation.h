/*
 * What an operation is, and what its handler can use. By the time a handler starts, the parameters
 * have their types, the game exists and the caller has the permission. It runs on the loop, and
 * ends its call exactly once: itself, or through a read or a write.
 */
#pragma once

#include "server/api/api.h"
#include "server/util/json.h"

enum permission {
    FOR_STRANGERS, /* a token is ignored, even in a contest for members */
    FOR_ANYONE,    /* a token is ignored, unless the contest is for members */
    FOR_VIEWERS,   /* a token is optional, and may show more */
    FOR_ACCOUNTS,
    FOR_ORGANISER,
};

struct parameter {
    const char *name;
    enum { A_TEXT, AN_INTEGER, A_FLAG, A_LIST, AN_OBJECT } type;
    enum { OPTIONAL, REQUIRED } need;
};

enum { OPERATION_MAX_PARAMETERS = 10 };

typedef bool call_work(struct call *call, struct db *db, struct error *error);

struct operation {
    const char *name;
    enum permission permission;
    enum { LOOKS, ACTS, SUBMITS } effect; /* the last is an act that a deadline applies to */
    struct parameter parameters[OPERATION_MAX_PARAMETERS];

    /* A handler; or for an operation that is one read and nothing else, that work. */
    void (*start)(struct call *call);
    call_work *read;
};

/* NULL if there is none. The error lists the known ones. */
const struct operation *operation_find(const char *name, struct error *error);

/* Runs `work` off the loop. If it succeeds, `then` follows on the loop; NULL is call_succeed. */
void call_read(struct call *call, call_work *work, void (*then)(struct call *call));
void call_write(struct call *call, call_work *work, void (*then)(struct call *call));

/* A read that is not of the usual kind. */
void call_read_in(struct call *call, enum read_queue queue, call_work *work,
                  void (*then)(struct call *call));

void call_succeed(struct call *call);

/* With the error that is in the call. */
void call_fail(struct call *call);

/* Zeroed storage that lasts as long as the call, or until the next of these. `finish` may be NULL.
 */
void *call_allocate(struct call *call, size_t size, void (*finish)(void *scratch));

enum document_form { DOCUMENT_JSON, DOCUMENT_TEXT, DOCUMENT_BINARY };

/* Takes over `bytes`. It compresses them, so do a large one off the loop. */
void call_set_document(struct call *call, const char *key, enum document_form form,
                       const char *media_type, struct buffer *bytes);

/* Takes one from an hourly allowance, or sets the call's error and says when to retry. */
bool call_spend(struct call *call, const char *what, const char *who, int64_t per_hour);

static inline const struct config *call_config(const struct call *call)
{
    return call->api->league->config;
}

/* "" if none came. */
const char *call_token(const struct call *call);

static inline const char *call_text(const struct call *call, const char *key)
{
    return json_get_text(call->request, key);
}

/* Takes over `value`. */
static inline void call_reply(struct call *call, const char *key, json_t *value)
{
    json_object_set_new(call->reply, key, value);
}
