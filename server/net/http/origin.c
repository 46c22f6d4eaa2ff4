#include "server/net/http/origin.h"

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
    size_t length = authority[0] == '[' ? strcspn(authority, "]") + 1 : strcspn(authority, ":");
    snprintf(name.text, sizeof name.text, "%.*s", (int)length, authority);
    return name;
}

static bool is_known(const char *known_hosts, const char *authority)
{
    struct host_name name = name_in(authority);
    size_t length = strlen(name.text);
    for (const char *known = known_hosts; known && *known; known = strchr(known, ' ') + 1)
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
    if (checks_host && !cannot_be_rebound(claim.host) && !is_known(claim.known_hosts, claim.host))
        return REFUSE(error, "forbidden",
                      "this server does not answer to \"%.100s\"; its organiser can add the name "
                      "to \"hosts\" in the configuration",
                      claim.host);
    return true;
}

bool origin_check_page(struct origin_claim claim, struct error *error)
{
    if (!claim.origin)
        return true;
    const char *scheme_end = strstr(claim.origin, "://");
    const char *authority = scheme_end ? scheme_end + strlen("://") : "";
    return (claim.host && *authority && strcasecmp(authority, claim.host) == 0) ||
           is_known(claim.known_hosts, authority) ||
           REFUSE(error, "forbidden", "a page from %.100s may not use this server", claim.origin);
}
