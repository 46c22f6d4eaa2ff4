/* koth replay get */
#include "engine/replay/replay.h"
#include "server/cli/bots.h"
#include "server/cli/client/client.h"
#include "server/cli/show.h"
#include "server/cli/terminal.h"
#include "server/util/files.h"

static bool talk(struct client *client, struct error *error)
{
    const char *match = client_operand(client, 0);
    const char *path = client_operand(client, 1);
    struct buffer content = {0};
    struct replay replay = {0};
    bool done = bots_spare(path, error) && client_fetch_replay(client, match, &content, error) &&
                file_write(path, &content, error) &&
                client_ask(client, error, "match", "{s:s}", "match", match);
    if (done && !client_print_json(client, "match")) {
        /* One from a newer koth is saved, though it cannot be read here. */
        replay_decode(&replay, buffer_text(&content), content.size, &(struct error){0});
        if (replay_game(&replay))
            show_match(replay_game(&replay), json_object_get(client->reply, "match"));
        say("The replay is in %s.\n", path);
    }
    replay_finish(&replay);
    buffer_finish(&content);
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
