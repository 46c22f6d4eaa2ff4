/*
 * A JOB_LIVE, as its worker plays it: the rules, any bots, and a person's inputs. It has no clock,
 * and plays one step each time that it is told to.
 */
#pragma once

#include "engine/live/timeline.h"
#include "engine/match/referee.h"

struct session {
    struct referee *referee;
    int seat; /* the person's */
    struct timeline timeline;
    bool takes_turns; /* the last step in which anybody acted waited */
};

/* Appends the opening update, which has one frame. */
void session_begin(struct session *session, struct referee *referee, const struct job *job,
                   struct result *result, struct buffer *update);

/* Lets the bots decide, so that the next step need not wait. False if there is no next. */
bool session_prepare(struct session *session);

/* Takes all the inputs in `inputs`, plays the step that is due, and appends an update. */
void session_step(struct session *session, struct wire *inputs, struct buffer *update);

/* The same between two steps: it plays again what late inputs change, and nothing new. One seat. */
void session_correct(struct session *session, struct wire *inputs, struct buffer *update);

/* Completes the result, which the caller finishes. */
void session_end(struct session *session);
