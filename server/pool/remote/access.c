#include "server/pool/remote/access.h"

#include "engine/base/memory.h"
#include "engine/base/text.h"
#include "server/util/address.h"
#include "server/util/files.h"
#include "server/util/json.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_PORT ":4222"
#define QUEUE_LETTERS "abcdefghijklmnopqrstuvwxyz0123456789_-"

enum { LONGEST_QUEUE = 32, LARGEST_CREDENTIALS = 4096, LARGEST_AUTHORITY = 4 << 20 };

static void undo_percent_escapes(char *text)
{
    for (const char *next = text; (*text = *next); text++, next++) {
        if (*next == '%' && isxdigit((unsigned char)next[1]) && isxdigit((unsigned char)next[2])) {
            *text = (char)strtol((char[]){next[1], next[2], '\0'}, NULL, 16);
            next += 2;
        }
    }
}

/* From "USER:PASSWORD" or "TOKEN". */
static void set_credentials(struct access *access, const char *text, size_t size)
{
    const char *colon = memchr(text, ':', size);
    const char *secret = colon ? colon + 1 : text;
    access->user = colon ? string_format("%.*s", (int)(colon - text), text) : NULL;
    access->secret = string_format("%.*s", (int)(text + size - secret), secret);
}

static bool read_url(struct access *access, const char *url, struct error *error)
{
    access->has_tls |= text_starts_with(url, "tls://");
    const char *host = strstr(url, "://");
    if (host && !text_starts_with(url, "nats://") && !text_starts_with(url, "tls://"))
        return FAIL(error, "the broker's URL must start with nats:// or tls://");
    host = host ? host + strlen("://") : url;

    const char *at = strrchr(host, '@');
    if (at) {
        set_credentials(access, host, (size_t)(at - host));
        undo_percent_escapes(access->secret);
        if (access->user)
            undo_percent_escapes(access->user);
        host = at + 1;
    }
    bool has_port = strchr(host, ':') && !text_ends_with(host, "]");
    char *place = string_format("%.*s%s", (int)strlen(host) - text_ends_with(host, "/"), host,
                                has_port ? "" : DEFAULT_PORT);
    struct address address;
    bool is_sound = address_parse(&address, place, error);
    access->url = string_format("%s://%s", access->has_tls ? "tls" : "nats", place);
    free(place);
    /* What is wrong with it may be a password in the wrong place. */
    return is_sound || FAIL(error, "the broker's URL must look like nats://HOST:PORT");
}

static bool read_credentials(struct access *access, const char *path, struct error *error)
{
    if (access->secret)
        return FAIL(error, "give the broker's credentials in its URL or in a file, not in both");
    struct buffer text = {0};
    bool is_read = file_read_text(path, LARGEST_CREDENTIALS, &text, error);
    const char *line = buffer_text(&text) + strspn(buffer_text(&text), " \t\n");
    size_t size = strlen(line);
    while (size > 0 && isspace((unsigned char)line[size - 1]))
        size--;
    if (is_read && (size == 0 || memchr(line, '\n', size)))
        is_read = FAIL(error, "%s must hold one line: USER:PASSWORD, or a token", path);
    if (is_read)
        set_credentials(access, line, size);
    buffer_finish(&text);
    return is_read;
}

static bool check_authority(const char *path, struct error *error)
{
    struct buffer text = {0};
    bool is_sound = file_read(path, LARGEST_AUTHORITY, &text, error) &&
                    (strstr(buffer_text(&text), "-----BEGIN CERTIFICATE-----") ||
                     FAIL(error, "%s holds no certificate in PEM form", path));
    buffer_finish(&text);
    return is_sound;
}

/* libnats puts these between quotes in its JSON greeting just as they are. */
static bool escape_for_json(char **text, struct error *error)
{
    json_t *string = *text ? json_string(*text) : NULL;
    if (!string)
        return !*text || FAIL(error, "the broker's credentials must be UTF-8");
    struct buffer quoted = {0};
    json_write(string, &quoted);
    free(*text);
    *text = string_format("%.*s", (int)quoted.size - 2, quoted.data + 1);
    buffer_finish(&quoted);
    json_decref(string);
    return true;
}

bool access_init(struct access *access, const struct nats_config *config, struct error *error)
{
    *access = (struct access){
        .authority = config->authority ? string_copy(config->authority) : NULL,
        .queue = string_copy(config->queue ? config->queue : DEFAULT_QUEUE),
        .has_tls = config->authority != NULL,
    };
    size_t length = strlen(access->queue);
    if (length == 0 || length > LONGEST_QUEUE || strspn(access->queue, QUEUE_LETTERS) < length)
        return FAIL(error, "a queue's name is 1 to %d small letters, digits, _ or -, not \"%s\"",
                    LONGEST_QUEUE, access->queue);
    return read_url(access, config->url, error) &&
           (!config->credentials || read_credentials(access, config->credentials, error)) &&
           escape_for_json(&access->user, error) && escape_for_json(&access->secret, error) &&
           (!config->authority || check_authority(config->authority, error));
}

void access_finish(struct access *access)
{
    free(access->url);
    free(access->user);
    free(access->secret);
    free(access->authority);
    free(access->queue);
    *access = (struct access){0};
}

bool access_check(const struct nats_config *config, struct error *error)
{
    struct access access;
    bool is_sound = access_init(&access, config, error);
    access_finish(&access);
    return is_sound;
}
