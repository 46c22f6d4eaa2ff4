/* koth versions, source, revert and withdraw: an author's care of one entered bot. */
#include "engine/base/names.h"
#include "server/cli/bot_files.h"
#include "server/cli/client/client.h"
#include "server/cli/show.h"
#include "server/cli/terminal.h"

#include <inttypes.h>
#include <stdlib.h>

static const struct flag flag_out = {"out", "FOLDER", "write its files there"};

/* Each takes GAME NAME, and some a VERSION. */
static bool ask_about_bot(struct client *client, const char *op, struct error *error)
{
    json_t *version;
    return client_number(client_operand(client, 2), "VERSION", &version, error) &&
           client_ask(client, error, op, "{s:s, s:s, s:o*}", "game", client_operand(client, 0),
                      "name", client_operand(client, 1), "version", version);
}

/* In the last tournament that this version played, or 0. */
static int64_t last_rank(const json_t *bot, int64_t version)
{
    int64_t rank = 0;
    size_t index;
    const json_t *row;
    json_array_foreach (json_object_get(bot, "history"), index, row)
        if (json_get_integer(row, "version") == version)
            rank = json_get_integer(row, "rank");
    return rank;
}

static void show_versions(const json_t *bot)
{
    say("%s, by %s: %s%s%s\n\n", json_get_text(bot, "name"), json_get_text(bot, "owner"),
        json_get_text(bot, "status"), json_has(bot, "reason") ? ": " : "",
        json_get_text(bot, "reason"));
    struct table table;
    table_init(&table, ">version|submitted|>bytes|hash|>last rank||");
    size_t index;
    const json_t *row;
    json_array_foreach (json_object_get(bot, "versions"), index, row) {
        int64_t version = json_get_integer(row, "version");
        table_add(&table, "%" PRId64, version);
        table_add(&table, "%s", json_get_text(row, "created_at"));
        table_add(&table, "%" PRId64, json_get_integer(row, "size"));
        table_add(&table, "%.12s", json_get_text(row, "hash"));
        table_add(&table, "%.0" PRId64, last_rank(bot, version));
        table_add(&table, "%s", version == json_get_integer(bot, "version") ? "current" : "");
        table_add(&table, "%s", json_get_text(row, "note"));
    }
    table_print(&table);
    if (json_get_flag(bot, "benched"))
        show_benching(json_get_text(bot, "name"));
    show_problems(json_object_get(bot, "problems"));
}

static bool talk_versions(struct client *client, struct error *error)
{
    if (!ask_about_bot(client, "bot", error))
        return false;
    if (!client_print_json(client, NULL))
        show_versions(client->reply);
    return true;
}

static bool talk_source(struct client *client, struct error *error)
{
    const char *folder = arguments_value(client->arguments, &flag_out);
    if (!ask_about_bot(client, "source", error))
        return false;
    const char *text = json_get_text(client->reply, "source");
    struct name name;
    name_from_text(&name, json_get_text(client->reply, "name"));
    char *path = folder ? string_format("%s/%s.lua", *folder ? folder : ".", name.text) : NULL;
    bool done = !path || bot_files_write(text, path, error);
    if (done && !client_print_json(client, NULL)) {
        if (path)
            say("Version %" PRId64 " is in %s.\n", json_get_integer(client->reply, "version"),
                path);
        else
            terminal_print_file(text);
    }
    free(path);
    return done;
}

static bool change(struct client *client, const char *op, struct error *error)
{
    if (!ask_about_bot(client, op, error))
        return false;
    if (client_print_json(client, NULL))
        return true;
    show_change(client->reply);
    show_chosen(client->reply);
    return true;
}

static bool talk_revert(struct client *client, struct error *error)
{
    return change(client, "revert", error);
}

static bool talk_withdraw(struct client *client, struct error *error)
{
    return change(client, "withdraw", error);
}

const struct command command_versions = {
    .name = "versions",
    .operands = "GAME NAME",
    .least = 2,
    .most = 2,
    .summary = "list a bot's versions, and for its owner the last tournament's errors",
    .example = "koth versions GAME MyBot",
    .flags = FLAGS(CLIENT_FLAGS),
    .talk = talk_versions,
};

const struct command command_source = {
    .name = "source",
    .operands = "GAME NAME [VERSION]",
    .least = 2,
    .most = 3,
    .summary = "print the source of one of your bots",
    .example = "koth source GAME MyBot 1",
    .flags = FLAGS(&flag_out, CLIENT_FLAGS),
    .talk = talk_source,
};

const struct command command_revert = {
    .name = "revert",
    .operands = "GAME NAME VERSION",
    .least = 3,
    .most = 3,
    .summary = "put an earlier version of your bot back in play",
    .example = "koth revert GAME MyBot 1",
    .flags = FLAGS(CLIENT_FLAGS),
    .talk = talk_revert,
};

const struct command command_withdraw = {
    .name = "withdraw",
    .operands = "GAME NAME",
    .least = 2,
    .most = 2,
    .summary = "take your bot out of later tournaments",
    .example = "koth withdraw GAME MyBot",
    .flags = FLAGS(CLIENT_FLAGS),
    .talk = talk_withdraw,
};
