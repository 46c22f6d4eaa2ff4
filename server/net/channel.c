#include "server/net/channel.h"

#include "engine/base/memory.h"

#include <arpa/inet.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { TLS_HANDSHAKE_RECORD = 22 };

static void begin_session(struct channel *channel, unsigned flags,
                          gnutls_certificate_credentials_t credentials)
{
    int status = gnutls_init(&channel->session, flags | GNUTLS_NO_SIGNAL);
    REQUIRE(status == GNUTLS_E_SUCCESS);
    gnutls_set_default_priority_append(channel->session, "-VERS-TLS1.0:-VERS-TLS1.1", NULL, 0);
    gnutls_credentials_set(channel->session, GNUTLS_CRD_CERTIFICATE, credentials);
    gnutls_transport_set_int(channel->session, channel->socket);
}

void channel_open(struct channel *channel, int socket)
{
    *channel = (struct channel){.socket = socket};
}

void channel_accept(struct channel *channel, int socket, struct identity *identity)
{
    channel_open(channel, socket);
    channel->identity = identity_hold(identity);
    if (identity) {
        begin_session(channel, GNUTLS_SERVER | GNUTLS_NONBLOCK, identity->credentials);
        channel->is_shaking_hands = true;
    }
}

static bool refuse_certificate(const struct channel *channel, struct error *error)
{
    gnutls_datum_t why = {0};
    gnutls_certificate_verification_status_print(
        gnutls_session_get_verify_cert_status(channel->session), GNUTLS_CRT_X509, &why, 0);
    error_set(error, NULL, "%s(--ca names an authority of your own)",
              why.data ? (char *)why.data : "");
    gnutls_free(why.data);
    return false;
}

bool channel_secure(struct channel *channel, const char *host, const char *authority,
                    struct error *error)
{
    gnutls_certificate_allocate_credentials(&channel->trust);
    if (!authority)
        gnutls_certificate_set_x509_system_trust(channel->trust);
    else if (gnutls_certificate_set_x509_trust_file(channel->trust, authority,
                                                    GNUTLS_X509_FMT_PEM) <= 0)
        return FAIL(error, "cannot read a certificate from %s", authority);

    begin_session(channel, GNUTLS_CLIENT, channel->trust);
    if (!strchr(host, ':') && inet_pton(AF_INET, host, &(struct in_addr){0}) != 1)
        gnutls_server_name_set(channel->session, GNUTLS_NAME_DNS, host, strlen(host));
    gnutls_session_set_verify_cert(channel->session, host, 0);
    gnutls_handshake_set_timeout(channel->session, GNUTLS_DEFAULT_HANDSHAKE_TIMEOUT);
    int status = gnutls_handshake(channel->session);
    if (status == GNUTLS_E_CERTIFICATE_VERIFICATION_ERROR)
        return refuse_certificate(channel, error);
    return status >= 0 || FAIL(error, "the TLS handshake failed (does the server use TLS?): %s",
                               gnutls_strerror(status));
}

enum greeting channel_peek_greeting(int socket)
{
    char first;
    if (recv(socket, &first, 1, MSG_PEEK) != 1)
        return GREETING_NONE;
    return first == TLS_HANDSHAKE_RECORD ? GREETING_TLS : GREETING_PLAIN;
}

void channel_drop_tls(struct channel *channel)
{
    if (channel->session)
        gnutls_deinit(channel->session);
    channel->session = NULL;
    channel->is_shaking_hands = false;
}

void channel_close(struct channel *channel)
{
    channel_drop_tls(channel);
    identity_release(channel->identity);
    if (channel->trust)
        gnutls_certificate_free_credentials(channel->trust);
    if (channel->socket >= 0)
        close(channel->socket);
    *channel = (struct channel){.socket = -1};
}

static ssize_t from_plain(ssize_t status)
{
    if (status >= 0)
        return status;
    return errno == EAGAIN || errno == EINTR ? CHANNEL_LATER : CHANNEL_BROKEN;
}

static ssize_t from_tls(ssize_t status)
{
    if (status >= 0)
        return status;
    return status == GNUTLS_E_AGAIN || status == GNUTLS_E_INTERRUPTED ? CHANNEL_LATER
                                                                      : CHANNEL_BROKEN;
}

static ssize_t shake_hands(struct channel *channel)
{
    ssize_t status = channel->is_shaking_hands ? from_tls(gnutls_handshake(channel->session)) : 0;
    channel->is_shaking_hands = status < 0;
    return status;
}

ssize_t channel_read(struct channel *channel, char *data, size_t size)
{
    if (!channel->session)
        return from_plain(recv(channel->socket, data, size, 0));
    ssize_t status = shake_hands(channel);
    if (status < 0)
        return status;
    /* GnuTLS also says "again" after a message of its own, such as a proxy's session ticket. */
    do {
        errno = 0;
        status = gnutls_record_recv(channel->session, data, size);
    } while (status == GNUTLS_E_AGAIN && errno == 0 && channel->trust);
    return status == GNUTLS_E_PREMATURE_TERMINATION ? 0 : from_tls(status);
}

ssize_t channel_write(struct channel *channel, const char *data, size_t size)
{
    if (!channel->session)
        return from_plain(send(channel->socket, data, size, MSG_NOSIGNAL));
    ssize_t status = channel->has_unflushed ? gnutls_record_send(channel->session, NULL, 0)
                                            : gnutls_record_send(channel->session, data, size);
    channel->has_unflushed = from_tls(status) == CHANNEL_LATER;
    return from_tls(status);
}

bool channel_read_needs_write(const struct channel *channel)
{
    return channel->is_shaking_hands && gnutls_record_get_direction(channel->session) == 1;
}

void channel_end_output(struct channel *channel)
{
    if (channel->session && !channel->is_shaking_hands)
        gnutls_bye(channel->session, GNUTLS_SHUT_WR);
    shutdown(channel->socket, SHUT_WR);
}
