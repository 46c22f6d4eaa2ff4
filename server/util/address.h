/* HOST:PORT, and the sockets that it names. */
#pragma once

#include "engine/base/error.h"

#include <netinet/in.h>

struct address {
    char host[256]; /* a name or a number; an IPv6 one without its brackets */
    char port[6];
};

/* A host as a number, which is how clients are told apart. */
struct peer {
    char text[INET6_ADDRSTRLEN];
    bool is_loopback;
};

struct listening {
    int socket; /* does not block */
    struct peer host;
    int port;
    char text[INET6_ADDRSTRLEN + 8]; /* HOST:PORT, with the port that was chosen for a 0 */
};

bool address_parse(struct address *address, const char *text, struct error *error);

bool address_listen(const char *text, struct listening *listening, struct error *error);

/* A socket that blocks, for at most `timeout_seconds` a call; or -1. */
int address_connect(const struct address *address, int timeout_seconds, struct error *error);

struct peer address_peer(const struct sockaddr *socket_address);
