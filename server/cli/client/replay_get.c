/* koth replay get */
#include "engine/replay/replay.h"
#include "server/cli/bots.h"
#include "server/cli/client/client.h"
#include "server/cli/show.h"
#include "server/cli/terminal.h"
#include "server/util/files.h"

/* One from a newer koth is saved, though it cannot be read here. */
static bool save(const char *base64, const char *path, struct replay *replay, struct error *error)
{
    struct buffer content = {0};
    bool saved = buffer_append_from_base64(&content, base64)
                     ? file_write(path, &content, error)
                     : FAIL(error, "the server sent a damaged replay");
    replay_decode(replay, buffer_text(&content), content.size, &(struct error){0});
    buffer_finish(&content);
    return saved;
}

static bool talk(struct client *client, struct error *error)
{
    const char *match = client_operand(client, 0);
    const char *path = client_operand(client, 1);
    struct replay replay = {0};
    bool done = bots_spare(path, error) &&
                client_ask(client, error, "replay", "{s:s}", "match", match) &&
                save(json_get_text(client->reply, "replay"), path, &replay, error) &&
                client_ask(client, error, "match", "{s:s}", "match", match);
    if (done && !client_print_json(client, "match")) {
        if (replay_game(&replay))
            show_match(replay_game(&replay), json_object_get(client->reply, "match"));
        say("The replay is in %s.\n", path);
    }
    replay_finish(&replay);
    return done;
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
