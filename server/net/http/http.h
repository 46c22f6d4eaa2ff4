/* The HTTP listener: libmicrohttpd, run without threads from our loop. */
#pragma once

#include "server/net/front.h"

struct http;

/* Takes over the socket. */
struct http *http_create(struct front *front, const struct listening *listening,
                         struct error *error);

/* Closes every connection. Takes NULL. */
void http_destroy(struct http *http);
