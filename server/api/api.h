/*
 * The operations, as TCP and HTTP both offer them. A transport makes a call, gives it a request,
 * and is told when there is a reply. docs/protocol.md lists them.
 */
#pragma once

#include "server/api/films.h"
#include "server/api/quota.h"
#include "server/league/league.h"
#include "server/store/people/accounts.h"
#include "server/util/address.h"
#include "server/util/output/output.h"

#define JSON_MEDIA_TYPE "application/json"

enum { API_RETRY_SECONDS = 5 };

struct api {
    struct league *league;
    struct quota_book quotas;
    struct list arrivals; /* see arrivals.h */
    struct budget budget;
    size_t largest_request; /* in bytes */
    struct cache cache;
    struct films films;
    struct task_queue tries;
    struct turns try_turns;
    struct list lives;
    struct list reloads; /* the calls that wait for one */

    /* From whoever runs the server, once the API has started. */
    void (*reload)(struct api *api); /* it ends in api_reloaded */
    struct config_source source;
    char site[320]; /* its address, for want of a configured one */
    int tcp_port;
};

/* The league must have started. Stop the API before the league, and finish it after the loop. */
void api_start(struct api *api, struct league *league);
void api_stop(struct api *api);
void api_finish(struct api *api);

/* Takes up the configuration's quotas, after a change. */
void api_reconfigure(struct api *api);

/* Sets the error for a request that is past `largest_request`, and is false. */
bool api_too_large(const struct api *api, struct error *error);

/* Answers the calls that wait: with the keys that need a restart, or else with `error`. */
void api_reloaded(struct api *api, const char *needs_restart, const struct error *error);

/* Whether the operation of this name changes nothing, and whether it then needs no token. */
enum api_access { API_UNKNOWN, API_PUBLIC_READ, API_PRIVATE_READ, API_ACT };
enum api_access api_access_of(const char *name);

/* A reply that is a file, such as a film. A query gets it bare. Otherwise it is one member. */
struct document {
    const char *key; /* NULL if the reply has no document */
    const char *media_type;
    struct content *content; /* if it is all of the body, which holds it */
    struct output body;
};

struct call {
    /* From the transport. */
    struct api *api;
    struct peer peer;
    char *bearer;                       /* a token that came beside the request, or NULL */
    void (*respond)(struct call *call); /* the call is freed afterwards; NULL if nobody waits */
    void *transport;
    /*
     * For a transport that reads ahead; otherwise NULL. Once parsed, the call is held until
     * call_resume. This hears of that, and of the request's memory being freed.
     */
    void (*moved_on)(struct call *call);

    /* For the transport to read. */
    bool is_held;
    size_t request_size; /* in bytes, until a submission is on disk */
    bool is_costly;      /* enough to be worth finding out whether its client has gone */

    struct output output; /* the reply, for `respond` to take: a bare document, or a JSON line */

    int64_t arrived_at;
    struct link link; /* among the arrivals, while `is_arriving`; or later, the reloads */
    bool is_arriving;
    void (*in_order)(struct call *call);

    struct buffer text; /* the request, until it is parsed */
    bool is_parsed;     /* until then, another thread may be setting the next two */
    json_t *request;
    const struct operation *operation;
    struct charge charge;  /* for the request */
    struct buffer long_id; /* see request.h */
    bool is_query;
    bool is_dry_run; /* its write is taken back, and nothing follows but the reply */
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
    void (*abandon)(struct call *call); /* if not NULL, it stops the work when the client leaves */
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

/* Whether the reply is a document with nothing around it. */
static inline bool call_is_bare(const struct call *call)
{
    return call->is_query && call->document.key && !call->has_failed;
}

/* For a refusal whose code says when to try again, in seconds; otherwise 0. */
int64_t api_retry_after(const struct error *error);

/* Appends a refusal that answers no call, as a line. */
void api_write_refusal(const struct error *error, struct output *out);
