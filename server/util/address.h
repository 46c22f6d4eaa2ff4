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
    struct in6_addr bits; /* an IPv4 address is mapped into them */
};

/* The addresses that start with so many of these bits. */
struct network {
    struct in6_addr bits;
    int prefix;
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

/* A number, perhaps with a port, and in brackets if it is IPv6 and has one. */
bool address_parse_peer(struct peer *peer, const char *text);

/* A number, or a range such as 10.0.0.0/8. */
bool address_parse_network(struct network *network, const char *text);

bool address_is_in(const struct peer *peer, const struct network *network);
