/*
 * One connection to NATS, for one thread at a time. Every call blocks. It connects if need be, and
 * makes whatever the broker lacks; if it fails it hangs up, so that the next starts afresh.
 *
 * Under koth.QUEUE, the subjects are:
 *
 *     jobs.VERSION.LANE.COORDINATOR.NUMBER   a batch, on a JetStream work queue
 *     pulled.RANDOM                          the same, on its way to a worker
 *     messages.COORDINATOR                   from a worker, with results
 *     greetings                              from a worker, to every coordinator
 *     answers.WORKER                         a coordinator's version, in answer to a greeting
 *
 * The queue, and the bucket of texts by hash, are in the broker's memory. They are never the only
 * copy of anything.
 */
#pragma once

#include "server/pool/remote/access.h"
#include "server/pool/remote/protocol.h"
#include "server/util/list.h"

/* The code of an error that trying again is unlikely to mend. */
#define BROKER_REFUSED "broker_refused"

enum {
    BROKER_TEXT_SECONDS = 3600,   /* for which the bucket keeps a text */
    BROKER_PIECE_SIZE = 256 << 10 /* of a message: well within the broker's usual limit of 1 MiB */
};

/* After which a batch that was not renewed goes to another. KOTH_LEASE_SECONDS is for tests. */
int64_t broker_lease_seconds(void);

enum lane { LANE_URGENT, LANE_BULK, LANE_COUNT };

struct delivery {
    struct link link;
    struct buffer body;
    enum lane lane; /* a batch has these two as well */
    char *lease;
};

/* Frees each. */
void deliveries_finish(struct list *deliveries);

struct broker;

/* For the coordinator or the worker with this id. `access` is borrowed. */
struct broker *broker_create(const struct access *access, struct id id);
void broker_destroy(struct broker *broker);

/* For a coordinator. */

bool broker_put_text(struct broker *broker, const struct digest *hash, const struct buffer *text,
                     struct error *error);
bool broker_post(struct broker *broker, enum lane lane, uint64_t number, const struct buffer *batch,
                 struct error *error);

/* Appends the number, as a uint64_t, of each of our batches that the queue holds. */
bool broker_list_posted(struct broker *broker, struct buffer *numbers, struct error *error);

/* Waits a moment for messages and greetings, and answers each with our version. */
bool broker_listen(struct broker *broker, struct list *deliveries, struct error *error);

/* For a worker. */

/* Takes up to `most` batches, urgent ones first. It waits a moment if there is none. */
bool broker_take(struct broker *broker, int most, struct list *deliveries, struct error *error);

/* Leaves `text` empty if the bucket lacks it. */
bool broker_get_text(struct broker *broker, const struct digest *hash, struct buffer *text,
                     struct error *error);

enum lease_news { LEASE_RENEW, LEASE_END, LEASE_RETURN };

bool broker_update_lease(struct broker *broker, const char *lease, enum lease_news news,
                         struct error *error);

/* Collects the answers to earlier greetings too. */
bool broker_greet(struct broker *broker, const struct buffer *greeting, struct list *answers,
                  struct error *error);

enum reception { RECEPTION_TAKEN, RECEPTION_NOBODY_THERE, RECEPTION_UNKNOWN };

enum reception broker_write_to(struct broker *broker, struct id coordinator,
                               const struct buffer *message);
