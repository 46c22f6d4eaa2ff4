/*
 * The requests of one TCP connection, from their arrival to their replies, which keep their order.
 * A request starts when those before it have ended. But submissions that follow one another start
 * at once, so that each is on disk without waiting for the trials of the others.
 */
#pragma once

#include "server/api/api.h"

struct pipeline {
    /* A call has moved on or ended. The owner may destroy the pipeline. */
    void (*changed)(struct pipeline *pipeline);
    struct api *api;
    struct list requests;
};

/* Abandons the calls. */
void pipeline_finish(struct pipeline *pipeline);

/* Whether another request may be read. */
bool pipeline_has_room(const struct pipeline *pipeline);

/* Takes over `text`. */
void pipeline_add(struct pipeline *pipeline, struct peer peer, struct buffer *text);

/* Queues a refusal that answers no call. */
void pipeline_refuse(struct pipeline *pipeline, const struct error *error);

/* Starts the next request if it may start. False if none did. */
bool pipeline_start_next(struct pipeline *pipeline);

/* For when a tournament waits for them: starts the submissions, whatever they are behind. */
void pipeline_hurry(struct pipeline *pipeline);

/* Moves on the replies that are ready and due. */
void pipeline_take_replies(struct pipeline *pipeline, struct output *out);

/* The first call, if it has started and not ended. */
const struct call *pipeline_running(const struct pipeline *pipeline);
