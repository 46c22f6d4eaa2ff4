/* A connected socket, with or without TLS. The socket decides whether calls block. */
#pragma once

#include "server/net/identity.h"

#include <sys/types.h>

enum { CHANNEL_LATER = -1, CHANNEL_BROKEN = -2 };

struct channel {
    int socket;
    gnutls_session_t session;               /* NULL without TLS */
    struct identity *identity;              /* a server's */
    gnutls_certificate_credentials_t trust; /* a client's */
    bool is_shaking_hands;
    bool has_unflushed; /* TLS holds part of a record, which the next write must finish */
};

/* Both take over the socket. The handshake is made by the first reads. */
void channel_accept(struct channel *channel, int socket, struct identity *identity);
void channel_open(struct channel *channel, int socket);

/* As a client: shakes hands, and verifies `host` by `authority`, or if NULL by the system's. */
bool channel_secure(struct channel *channel, const char *host, const char *authority,
                    struct error *error);

/* What a client has begun to say. Nothing is taken from the socket, which must not block. */
enum greeting { GREETING_NONE, GREETING_PLAIN, GREETING_TLS };
enum greeting channel_peek_greeting(int socket);

/* Goes on in the clear, to tell a client that has no TLS why it is refused. */
void channel_drop_tls(struct channel *channel);

void channel_close(struct channel *channel);

/* Each gives a count, CHANNEL_LATER or CHANNEL_BROKEN. A read of 0 is the end. */
ssize_t channel_read(struct channel *channel, char *data, size_t size);

/* After CHANNEL_LATER, the next write must begin with the same bytes. */
ssize_t channel_write(struct channel *channel, const char *data, size_t size);

/* True if a read that said CHANNEL_LATER is waiting for room to write. */
bool channel_read_needs_write(const struct channel *channel);

/* Tells the other side that we have said everything. */
void channel_end_output(struct channel *channel);
