/* A server with no listener, in this process: the real store, league and operations. */
#pragma once

#include "server/net/front.h"

struct contest {
    uv_loop_t loop;
    struct config config;
    struct store *store;
    struct league league;
    struct front front;
};

/* With a copy of `database`. If that is empty it is a new one, and `organiser` gets its token. */
void contest_open(struct contest *contest, const struct buffer *database, struct token *organiser);

/* Removes the data folder, first appending the database to `database` unless that is NULL. */
void contest_close(struct contest *contest, struct buffer *database);

/*
 * Takes over `request`. It must get one reply: a line of JSON, which the caller releases. With
 * "get" in place of "op", its members are put as the query of an HTTP GET would be.
 */
json_t *contest_ask(struct contest *contest, struct buffer *request);

/* Does all the work that requests have set off. */
void contest_settle(struct contest *contest);

/* Until this is called, tournaments and provisional matches stay running. */
void contest_finish_events(struct contest *contest);
