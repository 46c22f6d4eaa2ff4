/*
 * The operations, as TCP and HTTP both offer them. A transport makes a call, gives it a request,
 * and is told when there is a reply. docs/protocol.md lists them.
 */
#pragma once

#include "server/api/quota.h"
#include "server/league/league.h"
#include "server/store/accounts.h"
#include "server/util/address.h"

enum { API_MAX_REQUEST = 2 << 20 };

struct api {
    struct league *league;
    struct quota_book quotas;
    struct list arrivals; /* see arrivals.h */
    struct task_queue films, tries;
    struct turns try_turns;
    struct list lives;
};

/* The league must have started. Stop the API before the league, and finish it after the loop. */
void api_start(struct api *api, struct league *league);
void api_stop(struct api *api);
void api_finish(struct api *api);

/* A reply that is a file, such as a film. HTTP's GET sends it bare, and otherwise it is one member.
 */
struct document {
    const char *key; /* NULL if the reply has no document */
    enum { DOCUMENT_JSON, DOCUMENT_TEXT, DOCUMENT_BINARY } form;
    const char *media_type;
    struct buffer content;
    struct digest hash;     /* of the content */
    struct buffer deflated; /* the same, if it is large */
};

struct call {
    /* From the transport. */
    struct api *api;
    struct peer peer;
    char *bearer;                       /* a token that came beside the request, or NULL */
    void (*respond)(struct call *call); /* the call is freed afterwards; NULL if nobody waits */
    void *transport;
    bool takes_deflated;
    /*
     * For a transport that reads ahead; otherwise NULL. Once parsed, the call is held until
     * call_resume. This hears of that, and of the request's memory being freed.
     */
    void (*moved_on)(struct call *call);

    /* For the transport to read. */
    bool is_held;
    size_t request_size;                /* in bytes, until the request is freed */
    void (*abandon)(struct call *call); /* if not NULL, the work would stop if the client left */

    int64_t arrived_at;
    struct link link; /* among the arrivals, while `is_arriving` */
    bool is_arriving;
    void (*in_order)(struct call *call);

    struct buffer text; /* the request, until it is parsed */
    bool is_parsed;     /* until then, another thread may be setting the next two */
    json_t *request;
    const struct operation *operation;
    struct account caller;
    const struct game *game; /* if the request names one */

    bool has_failed;
    struct error error;
    int64_t retry_after; /* seconds, or 0 */
    json_t *reply;
    struct document document;

    /* See operation.h. */
    struct db_task db_task;
    bool (*work)(struct call *call, struct db *db, struct error *error);
    void (*then)(struct call *call);
    void *scratch;
    void (*finish_scratch)(void *scratch);
};

/* For a request that has just arrived whole. That moment decides whether it is in time. */
struct call *call_create(struct api *api, struct peer peer, void (*respond)(struct call *call),
                         void *transport);

/* Each of these ends in `respond`, which may come before it returns. */

/* Takes over `text`. The operation is `name`, or if that is NULL the request's "op". */
void call_start(struct call *call, const char *name, struct buffer *text);

/* Takes over `query`, whose values are all strings. For operations that change nothing. */
void call_start_query(struct call *call, const char *name, json_t *query);

/* For a call that is held. */
void call_resume(struct call *call);

__attribute__((format(printf, 3, 4))) void call_refuse(struct call *call, const char *code,
                                                       const char *format, ...);

/* The client has gone, and the transport hears no more of the call. A submission still counts. */
void call_abandon(struct call *call);

/* Whether it is known to be a submit, revert or withdraw. One account's keep their own order. */
bool call_is_submission(const struct call *call);

/* From `respond`: appends the reply as one JSON object, with no newline. */
void call_write_reply(struct call *call, struct buffer *out);

/* Appends a refusal that answers no call. */
void api_write_refusal(const struct error *error, int64_t retry_after, struct buffer *out);
