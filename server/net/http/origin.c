#include "server/net/http/origin.h"

#include "server/util/address.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>

struct host_name {
    char text[256];
};

/* HOST or HOST:PORT, without the port. */
static struct host_name name_in(const char *authority)
{
    struct host_name name;
    size_t length = authority[0] == '[' ? strcspn(authority, "]") + 1 : strcspn(authority, ":/");
    snprintf(name.text, sizeof name.text, "%.*s", (int)length, authority);
    return name;
}

static const char *authority_in(const char *url)
{
    const char *scheme_end = url ? strstr(url, "://") : NULL;
    return scheme_end ? scheme_end + strlen("://") : "";
}

/* A page at another port of this machine is another site, even if the `url` is a local one. */
static struct host_name public_name(struct origin_claim claim)
{
    struct host_name name = name_in(authority_in(claim.url));
    struct peer peer;
    bool is_local = strcasecmp(name.text, "localhost") == 0 ||
                    (address_parse_peer(&peer, name.text) && peer.is_loopback);
    return is_local ? (struct host_name){0} : name;
}

bool origin_is_named(struct origin_claim claim)
{
    return claim.known_hosts || public_name(claim).text[0];
}

static bool is_known(struct origin_claim claim, const char *authority)
{
    struct host_name name = name_in(authority);
    size_t length = strlen(name.text);
    if (length > 0 && strcasecmp(name.text, public_name(claim).text) == 0)
        return true;
    for (const char *known = claim.known_hosts; known && *known; known = strchr(known, ' ') + 1)
        if (strncasecmp(known, name.text, length) == 0 && known[length] == ' ')
            return true;
    return false;
}

/* A stranger's DNS can point any name at this machine, but not a number, nor localhost. */
static bool cannot_be_rebound(const char *authority)
{
    struct host_name name = name_in(authority);
    return name.text[0] == '[' || inet_pton(AF_INET, name.text, &(struct in_addr){0}) == 1 ||
           strcasecmp(name.text, "localhost") == 0;
}

bool origin_check_host(struct origin_claim claim, struct error *error)
{
    bool checks_host = claim.host && (claim.is_from_loopback || claim.known_hosts);
    if (checks_host && !cannot_be_rebound(claim.host) && !is_known(claim, claim.host))
        return REFUSE(error, "forbidden",
                      "this server does not answer to \"%.100s\"; its organiser can give the name "
                      "in \"url\" or \"hosts\" in the configuration",
                      claim.host);
    return true;
}

bool origin_check_page(struct origin_claim claim, struct error *error)
{
    if (!claim.origin)
        return true;
    const char *authority = authority_in(claim.origin);
    size_t length = strlen(claim.origin);
    bool is_url = claim.url && *authority && strncasecmp(claim.url, claim.origin, length) == 0 &&
                  strchr("/", claim.url[length]);
    return is_url || (claim.host && *authority && strcasecmp(authority, claim.host) == 0) ||
           is_known(claim, authority) ||
           REFUSE(error, "forbidden", "a page from %.100s may not use this server", claim.origin);
}
