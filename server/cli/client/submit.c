/* koth submit */
#include "server/cli/bots.h"
#include "server/cli/client/client.h"
#include "server/cli/show.h"
#include "server/cli/terminal.h"
#include "server/util/files.h"

#include <errno.h>
#include <inttypes.h>

static const struct flag flag_name = {"name", "NAME", "the bot's name (default: the file's)"};

/* Leaves the last reply of "provisional" in the client. */
static bool await_provisional(struct client *client, const char *game, const char *name,
                              struct error *error)
{
    struct progress progress = {0};
    bool asked;
    while ((asked = client_ask(client, error, "provisional", "{s:s, s:s}", "game", game, "name",
                               name)) &&
           strcmp(json_get_text(client->reply, "state"), "running") == 0) {
        progress_show(&progress, "playing the field",
                      (uint64_t)json_get_integer(client->reply, "done"),
                      (uint64_t)json_get_integer(client->reply, "total"));
        client_pause();
    }
    progress_clear(&progress);
    return asked;
}

static void show_receipt(const json_t *receipt)
{
    const char *name = json_get_text(receipt, "name");
    int64_t version = json_get_integer(receipt, "version");
    if (json_get_flag(receipt, "new"))
        terminal_print(stdout, STYLE_GOOD, "%s version %" PRId64 " is accepted.\n", name, version);
    else
        say("This is the source of %s version %" PRId64 ", which is in play.\n", name, version);
    size_t index;
    const json_t *warning;
    json_array_foreach (json_object_get(receipt, "warnings"), index, warning)
        remark("warning: in its trial match: %s\n",
               json_is_string(warning) ? json_string_value(warning) : "");
}

static bool submit(struct client *client, const struct game *game, const struct bot *bot,
                   struct error *error)
{
    const char *name = arguments_value(client->arguments, &flag_name);
    if (!client_ask(client, error, "submit", "{s:s, s:s, s:s}", "game", game->name, "name",
                    name ? name : bot->name.text, "source", buffer_text(&bot->source.text)))
        return false;
    bool as_json = arguments_value(client->arguments, &flag_json) != NULL;
    bool waits = arguments_value(client->arguments, &flag_wait) != NULL;
    json_t *receipt = json_incref(client->reply);
    if (!as_json)
        show_receipt(receipt);
    bool done =
        !waits || await_provisional(client, game->name, json_get_text(receipt, "name"), error);
    if (done && waits)
        json_object_set(receipt, "provisional", client->reply);
    if (done && as_json)
        terminal_print_json(receipt);
    else if (done && waits)
        show_provisional(client->reply);
    json_decref(receipt);
    return done;
}

static bool talk(struct client *client, struct error *error)
{
    const struct game *game = flags_game(client->arguments, error);
    const char *path = client_operand(client, 1);
    struct bots bots = {0};
    bool done = game &&
                (path_exists(path) || FAIL(error, "cannot read %s: %s", path, strerror(errno))) &&
                bots_add(&bots, game, path, error) && submit(client, game, &bots.items[0], error);
    bots_finish(&bots);
    return done;
}

const struct command command_submit = {
    .name = "submit",
    .operands = "GAME FILE",
    .least = 2,
    .most = 2,
    .summary = "enter a bot, or a new version of one",
    .example = "koth submit GAME MyBot.lua --wait",
    .flags = FLAGS(&flag_name, &flag_wait, CLIENT_FLAGS),
    .talk = talk,
};
