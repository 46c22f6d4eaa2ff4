/* koth replay get */
#include "server/cli/bots.h"
#include "server/cli/client/client.h"
#include "server/cli/show.h"
#include "server/cli/terminal.h"
#include "server/util/files.h"

#include <sodium.h>

static bool save(const char *base64, const char *path, struct error *error)
{
    struct buffer content = {0};
    size_t size = strlen(base64);
    bool decoded = sodium_base642bin((uint8_t *)buffer_reserve(&content, size), size, base64, size,
                                     NULL, &size, NULL, sodium_base64_VARIANT_ORIGINAL) == 0;
    buffer_commit(&content, decoded ? size : 0);
    bool saved = decoded ? file_write(path, &content, error)
                         : FAIL(error, "the server sent a damaged replay");
    buffer_finish(&content);
    return saved;
}

static bool talk(struct client *client, struct error *error)
{
    const char *match = client_operand(client, 0);
    const char *path = client_operand(client, 1);
    if (!bots_spare(path, error) || !client_ask(client, error, "replay", "{s:s}", "match", match) ||
        !save(json_get_text(client->reply, "replay"), path, error) ||
        !client_ask(client, error, "match", "{s:s}", "match", match))
        return false;
    if (!client_print_json(client, "match")) {
        show_match(json_object_get(client->reply, "match"));
        say("The replay is in %s.\n", path);
    }
    return true;
}

const struct command command_replay_get = {
    .name = "replay get",
    .operands = "MATCH FILE",
    .least = 2,
    .most = 2,
    .summary = "fetch the replay of a match that koth matches lists",
    .example = "koth replay get 1-1-2-0 match.koth",
    .flags = FLAGS(&flag_from, CLIENT_FLAGS),
    .talk = talk,
};
