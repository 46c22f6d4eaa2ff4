#include "server/cli/client/profile.h"

#include "engine/base/memory.h"
#include "server/util/files.h"
#include "server/util/json.h"

#include <stdlib.h>
#include <string.h>

enum { FORMAT_VERSION = 1, LARGEST_FILE = 1 << 20 };

static char *find_path(void)
{
    const char *configuration = getenv("XDG_CONFIG_HOME");
    const char *home = getenv("HOME");
    if (configuration && configuration[0] == '/')
        return string_format("%s/koth/client.json", configuration);
    return home ? string_format("%s/.config/koth/client.json", home) : NULL;
}

bool profile_read(struct profile *profile, struct error *error)
{
    *profile = (struct profile){.path = find_path()};
    if (!profile->path || !path_exists(profile->path)) {
        profile->document = json_pack("{s:i}", "version", FORMAT_VERSION);
        return true;
    }
    struct buffer text = {0};
    bool read = file_read_text(profile->path, LARGEST_FILE, &text, error);
    profile->document = json_loads(buffer_text(&text), 0, NULL);
    buffer_finish(&text);
    return read && (json_get_integer(profile->document, "version") == FORMAT_VERSION ||
                    FAIL(error, "%s is damaged, or from a newer koth: mend it, or move it away",
                         profile->path));
}

void profile_finish(struct profile *profile)
{
    free(profile->path);
    json_decref(profile->document);
}

const char *profile_server(const struct profile *profile)
{
    return json_string_value(json_object_get(profile->document, "server"));
}

static json_t *entry_for(const struct profile *profile, const char *server)
{
    return json_object_get(json_object_get(profile->document, "servers"), server);
}

const char *profile_authority(const struct profile *profile, const char *server)
{
    return json_string_value(json_object_get(entry_for(profile, server), "ca"));
}

const char *profile_token(const struct profile *profile, const char *server, const char *account)
{
    json_t *entry = entry_for(profile, server);
    json_t *tokens = json_object_get(entry, "tokens");
    return json_string_value(
        json_object_get(tokens, account ? account : json_get_text(entry, "account")));
}

static json_t *member_object(json_t *object, const char *key)
{
    if (!json_is_object(json_object_get(object, key)))
        json_object_set_new(object, key, json_object());
    return json_object_get(object, key);
}

bool profile_remember(struct profile *profile, const char *server, const char *authority,
                      const char *account, const char *token, struct error *error)
{
    if (!profile->path)
        return FAIL(error, "neither XDG_CONFIG_HOME nor HOME is set, so the token cannot be kept");
    json_t *entry = member_object(member_object(profile->document, "servers"), server);
    json_object_set_new(member_object(entry, "tokens"), account, json_string(token));
    json_object_set_new(entry, "account", json_string(account));
    char *absolute = authority ? realpath(authority, NULL) : NULL;
    if (absolute)
        json_object_set_new(entry, "ca", json_string(absolute));
    free(absolute);
    json_object_set_new(profile->document, "server", json_string(server));

    char *folder = path_beside(profile->path, "");
    char *text = json_dumps(profile->document, JSON_INDENT(2));
    folder[strlen(folder) - 1] = '\0';
    bool kept =
        folder_create(folder, 0700, error) && file_write_private(profile->path, text, error);
    free(text);
    free(folder);
    return kept;
}
