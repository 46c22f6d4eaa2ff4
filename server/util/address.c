#include "server/util/address.h"

#include "engine/base/text.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

bool address_parse(struct address *address, const char *text, struct error *error)
{
    const char *colon = strrchr(text, ':');
    bool is_bracketed = colon && colon > text && text[0] == '[' && colon[-1] == ']';
    const char *host = text + is_bracketed;
    size_t length = colon ? (size_t)(colon - is_bracketed - host) : 0;
    int64_t port;
    if (length == 0 || length >= sizeof address->host || strchr(text, '/') ||
        (!is_bracketed && memchr(host, ':', length)) || !text_to_integer(colon + 1, &port) ||
        port < 0 || port > UINT16_MAX)
        return FAIL(error, "\"%.300s\" is not HOST:PORT, such as 127.0.0.1:1962 or [::1]:1962",
                    text);
    snprintf(address->host, sizeof address->host, "%.*s", (int)length, host);
    snprintf(address->port, sizeof address->port, "%d", (int)port);
    return true;
}

typedef bool socket_preparer(int socket, const struct addrinfo *candidate, int timeout_seconds);

/* Tries each of the host's addresses. On failure, the error is the bare cause. */
static int open_socket(const struct address *address, int flags, socket_preparer *prepare,
                       int timeout_seconds, struct error *error)
{
    struct addrinfo *candidates;
    int status = getaddrinfo(address->host, address->port,
                             &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &candidates);
    if (status != 0) {
        error_set(error, NULL, "%s", gai_strerror(status));
        return -1;
    }
    int opened = -1;
    for (struct addrinfo *candidate = candidates; candidate && opened < 0;
         candidate = candidate->ai_next) {
        opened = socket(candidate->ai_family, SOCK_STREAM | SOCK_CLOEXEC | flags, 0);
        if (opened >= 0 && prepare(opened, candidate, timeout_seconds))
            break;
        error_set(error, NULL, "%s",
                  errno == EADDRINUSE ? "the port is in use, perhaps by another koth"
                                      : strerror(errno == EINPROGRESS ? ETIMEDOUT : errno));
        if (opened >= 0)
            close(opened);
        opened = -1;
    }
    freeaddrinfo(candidates);
    return opened;
}

/* Accepted sockets inherit TCP_NODELAY, which live games need. */
static bool prepare_to_listen(int socket, const struct addrinfo *candidate, int timeout_seconds)
{
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    return bind(socket, candidate->ai_addr, candidate->ai_addrlen) == 0 &&
           listen(socket, SOMAXCONN) == 0;
}

static bool prepare_to_talk(int socket, const struct addrinfo *candidate, int timeout_seconds)
{
    struct timeval timeout = {.tv_sec = timeout_seconds};
    setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    setsockopt(socket, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    return connect(socket, candidate->ai_addr, candidate->ai_addrlen) == 0;
}

bool address_listen(const char *text, struct listening *listening, struct error *error)
{
    struct address address;
    *listening = (struct listening){.socket = -1};
    if (!address_parse(&address, text, error))
        return false;
    listening->socket = open_socket(&address, SOCK_NONBLOCK, prepare_to_listen, 0, error);
    if (listening->socket < 0)
        return FAILED_AT(error, "cannot listen on %s", text);

    struct sockaddr_in6 bound = {0}; /* the port is in the same place for IPv4 */
    getsockname(listening->socket, (struct sockaddr *)&bound, &(socklen_t){sizeof bound});
    listening->host = address_peer((struct sockaddr *)&bound);
    listening->port = ntohs(bound.sin6_port);
    snprintf(listening->text, sizeof listening->text,
             bound.sin6_family == AF_INET6 ? "[%s]:%d" : "%s:%d", listening->host.text,
             listening->port);
    return true;
}

int address_connect(const struct address *address, int timeout_seconds, struct error *error)
{
    return open_socket(address, 0, prepare_to_talk, timeout_seconds, error);
}

enum { IPV4_AT = 12, IPV4_BITS = 32, IPV6_BITS = 128 };

static struct peer peer_of(struct in6_addr bits)
{
    struct peer peer = {.bits = bits};
    bool is_ipv4 = IN6_IS_ADDR_V4MAPPED(&bits);
    inet_ntop(is_ipv4 ? AF_INET : AF_INET6, &bits.s6_addr[is_ipv4 ? IPV4_AT : 0], peer.text,
              sizeof peer.text);
    peer.is_loopback =
        is_ipv4 ? bits.s6_addr[IPV4_AT] == IN_LOOPBACKNET : IN6_IS_ADDR_LOOPBACK(&bits);
    return peer;
}

static struct in6_addr map_ipv4(struct in_addr address)
{
    return (struct in6_addr){.s6_addr32 = {0, 0, htonl(UINT16_MAX), address.s_addr}};
}

struct peer address_peer(const struct sockaddr *socket_address)
{
    if (socket_address->sa_family == AF_INET6)
        return peer_of(((const struct sockaddr_in6 *)socket_address)->sin6_addr);
    return peer_of(map_ipv4(((const struct sockaddr_in *)socket_address)->sin_addr));
}

bool address_parse_peer(struct peer *peer, const char *text)
{
    char host[INET6_ADDRSTRLEN + 1];
    struct in_addr ipv4;
    struct in6_addr bits;
    bool has_one_colon = strchr(text, ':') == strrchr(text, ':');
    text += *text == '[';
    snprintf(host, sizeof host, "%.*s", (int)strcspn(text, has_one_colon ? ":" : "]"), text);
    if (inet_pton(AF_INET, host, &ipv4) == 1)
        bits = map_ipv4(ipv4);
    else if (inet_pton(AF_INET6, host, &bits) != 1)
        return false;
    *peer = peer_of(bits);
    return true;
}

bool address_parse_network(struct network *network, const char *text)
{
    char host[INET6_ADDRSTRLEN + 1];
    struct peer peer;
    const char *slash = strchrnul(text, '/');
    snprintf(host, sizeof host, "%.*s", (int)(slash - text), text);
    int64_t most = strchr(host, ':') == strrchr(host, ':') ? IPV4_BITS : IPV6_BITS;
    int64_t prefix = most;
    if (!address_parse_peer(&peer, host) || (*slash && !text_to_integer(slash + 1, &prefix)) ||
        prefix < 0 || prefix > most)
        return false;
    *network = (struct network){peer.bits, (int)(IPV6_BITS - most + prefix)};
    return true;
}

bool address_is_in(const struct peer *peer, const struct network *network)
{
    for (int bit = 0; bit < network->prefix; bit++)
        if ((peer->bits.s6_addr[bit / 8] ^ network->bits.s6_addr[bit / 8]) & 0x80 >> bit % 8)
            return false;
    return true;
}
