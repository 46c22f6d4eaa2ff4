/* The TCP listener: one JSON object a line each way. */
#pragma once

#include "server/net/front.h"

struct tcp;

/* Takes over the socket. */
struct tcp *tcp_create(struct front *front, const struct listening *listening);

/* Closes every connection. Takes NULL. */
void tcp_destroy(struct tcp *tcp);
