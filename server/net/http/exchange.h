/* One HTTP request and its answer: what http.c hands to routes.c. */
#pragma once

#include "server/net/front.h"

#include <microhttpd.h>

struct exchange {
    struct front *front;
    struct MHD_Connection *connection;
    struct peer peer;
    const char *method, *path;
    struct buffer body;
    struct call *call; /* while one is under way */

    /* For the answer's headers. */
    const char *allowed_methods;
    bool is_for_any_site;
};

/* NULL if the request has none. */
const char *exchange_header(const struct exchange *exchange, const char *name);

/* Appends a header that is a list, and so may come in several lines. */
void exchange_header_list(const struct exchange *exchange, const char *name, struct buffer *out);

/* Takes over `response`. Once for each exchange, at once or later. */
void exchange_answer(struct exchange *exchange, unsigned status, struct MHD_Response *response);

/* For a response that is written bit by bit: stop asking it for more, and start again. */
void exchange_suspend(struct exchange *exchange);
void exchange_resume(struct exchange *exchange);

/* In routes.c. */
void routes_serve(struct exchange *exchange);
