#include "server/cli/client/web.h"

#include "engine/base/memory.h"
#include "engine/base/text.h"
#include "server/cli/client/client.h"
#include "server/util/address.h"

#include <curl/curl.h>
#include <dlfcn.h>
#include <stdlib.h>

/* libcurl is loaded when it is needed. Linked, it doubles the start-up of every command and worker.
 */
/* clang-format off */
#define CURL_FUNCTIONS(X)                                                                          \
    X(easy_cleanup) X(easy_getinfo) X(easy_init) X(easy_perform) X(easy_setopt) X(easy_strerror)   \
    X(free) X(slist_append) X(slist_free_all) X(url) X(url_cleanup) X(url_get) X(url_set)
/* clang-format on */
#define DECLARE(name) typeof(curl_##name) *name; /* NOLINT(bugprone-macro-parentheses) */
#define FIND(name) curl.name = dlsym(library, "curl_" #name);

static struct {
    CURL_FUNCTIONS(DECLARE)
} curl;

static bool load_curl(struct error *error)
{
    void *library = dlopen(KOTH_LIBCURL, RTLD_NOW);
    if (!library)
        return FAIL(error, "a site's address needs libcurl: %s", dlerror());
    CURL_FUNCTIONS(FIND)
    return true;
}

struct web {
    CURL *handle;
    struct curl_slist *headers;
    char *site, *host;
    char complaint[CURL_ERROR_SIZE];
};

static size_t take_reply(char *data, size_t one, size_t size, void *reply)
{
    buffer_append(reply, data, size);
    return ((struct buffer *)reply)->size > CLIENT_LARGEST_REPLY ? 0 : size;
}

/* It follows no redirect, which could lead the token elsewhere. */
struct web *web_create(const char *site, const char *authority, long timeout_seconds,
                       struct error *error)
{
    if (!load_curl(error))
        return NULL;
    char *host = NULL;
    CURLU *url = curl.url();
    curl.url_set(url, CURLUPART_URL, site, 0);
    curl.url_get(url, CURLUPART_HOST, &host, 0);
    curl.url_cleanup(url);
    if (!host) {
        error_set(error, USAGE, "\"%.300s\" is no address, such as https://koth.example.org", site);
        return NULL;
    }
    struct web *web = memory_zeroed(1, sizeof *web);
    *web = (struct web){curl.easy_init(), curl.slist_append(NULL, "Content-Type: application/json"),
                        string_copy(site), host};
    curl.easy_setopt(web->handle, CURLOPT_HTTPHEADER, web->headers);
    curl.easy_setopt(web->handle, CURLOPT_USERAGENT, "koth/" KOTH_VERSION);
    curl.easy_setopt(web->handle, CURLOPT_TIMEOUT, timeout_seconds);
    curl.easy_setopt(web->handle, CURLOPT_ERRORBUFFER, web->complaint);
    curl.easy_setopt(web->handle, CURLOPT_WRITEFUNCTION, take_reply);
    if (web_is_on_this_machine(web))
        curl.easy_setopt(web->handle, CURLOPT_PROXY, "");
    if (authority) {
        curl.easy_setopt(web->handle, CURLOPT_CAINFO, authority);
        curl.easy_setopt(web->handle, CURLOPT_CAPATH, NULL);
    }
    return web;
}

void web_destroy(struct web *web)
{
    if (!web)
        return;
    curl.easy_cleanup(web->handle);
    curl.slist_free_all(web->headers);
    curl.free(web->host);
    free(web->site);
    free(web);
}

bool web_is_on_this_machine(const struct web *web)
{
    struct peer peer;
    return strcasecmp(web->host, "localhost") == 0 ||
           (address_parse_peer(&peer, web->host) && peer.is_loopback);
}

bool web_post(struct web *web, const char *op, const struct buffer *request, struct buffer *reply,
              long *status, struct error *error)
{
    char *url = string_format("%s/api/v1/%s", web->site, op);
    curl.easy_setopt(web->handle, CURLOPT_URL, url);
    curl.easy_setopt(web->handle, CURLOPT_POSTFIELDS, buffer_text(request));
    curl.easy_setopt(web->handle, CURLOPT_WRITEDATA, reply);
    CURLcode code = curl.easy_perform(web->handle);
    curl.easy_getinfo(web->handle, CURLINFO_RESPONSE_CODE, status);
    free(url);
    return code == CURLE_OK ||
           FAIL(error, "cannot %s %s: %s",
                code == CURLE_PEER_FAILED_VERIFICATION ? "trust" : "reach a koth server at",
                web->site, web->complaint[0] ? web->complaint : curl.easy_strerror(code));
}
