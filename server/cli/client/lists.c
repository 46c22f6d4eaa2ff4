/* koth bots, koth tournaments and koth whoami */
#include "server/cli/client/client.h"
#include "server/cli/show.h"
#include "server/cli/terminal.h"

#include <inttypes.h>

static const struct flag flag_before = {"before", "N", "list those before this tournament"};

static void show_bots(const json_t *bots)
{
    struct table table;
    size_t index;
    const json_t *bot;
    table_init(&table, "game|bot|owner|>version|status");
    json_array_foreach (bots, index, bot) {
        table_add(&table, "%s", json_get_text(bot, "game"));
        table_add(&table, "%s", json_get_text(bot, "name"));
        table_add(&table, "%s", json_get_text(bot, "owner"));
        table_add(&table, "%" PRId64, json_get_integer(bot, "version"));
        table_add(&table, "%s", json_get_text(bot, "status"));
    }
    table_print(&table);
}

static bool talk_bots(struct client *client, struct error *error)
{
    if (!client_ask(client, error, "bots", "{s:s}", "game", client_operand(client, 0)))
        return false;
    if (!client_print_json(client, NULL))
        show_bots(json_object_get(client->reply, "bots"));
    return true;
}

static bool talk_tournaments(struct client *client, struct error *error)
{
    json_t *before;
    if (!client_number(arguments_value(client->arguments, &flag_before), "--before", &before,
                       error) ||
        !client_ask(client, error, "tournaments", "{s:s, s:o*}", "game", client_operand(client, 0),
                    "before", before))
        return false;
    if (client_print_json(client, NULL))
        return true;
    struct table table;
    size_t index;
    const json_t *row;
    table_init(&table, ">tournament|kind|state|started|>bots|winner");
    json_array_foreach (json_object_get(client->reply, "tournaments"), index, row) {
        table_add(&table, "%" PRId64, json_get_integer(row, "tournament"));
        table_add(&table, "%s", show_occasion(row));
        table_add(&table, "%s%s",
                  json_get_flag(row, "superseded") ? "superseded" : json_get_text(row, "state"),
                  json_get_flag(row, "hidden") ? ", hidden" : "");
        table_add(&table, "%s", json_get_text(row, "started_at"));
        table_add(&table, "%" PRId64, json_get_integer(row, "entrants"));
        table_add(&table, "%s", json_get_text(row, "winner"));
    }
    table_print(&table);
    return true;
}

static bool talk_whoami(struct client *client, struct error *error)
{
    if (!client_ask(client, error, "account", "{}"))
        return false;
    if (client_print_json(client, NULL))
        return true;
    const json_t *account = client->reply;
    say("You are %s%s%s on %s.\n", json_get_text(account, "member"),
        json_has(account, "member") ? ", of " : "", json_get_text(account, "name"), client->server);
    if (json_array_size(json_object_get(account, "bots")) > 0) {
        say("\n");
        show_bots(json_object_get(account, "bots"));
    }
    return true;
}

const struct command command_bots = {
    .name = "bots",
    .operands = "GAME",
    .least = 1,
    .most = 1,
    .summary = "list the bots that a server has",
    .example = "koth bots GAME",
    .flags = FLAGS(CLIENT_FLAGS),
    .talk = talk_bots,
};

const struct command command_tournaments = {
    .name = "tournaments",
    .operands = "GAME",
    .least = 1,
    .most = 1,
    .summary = "list a server's latest 50 tournaments",
    .example = "koth tournaments GAME",
    .flags = FLAGS(&flag_before, CLIENT_FLAGS),
    .talk = talk_tournaments,
};

const struct command command_whoami = {
    .name = "whoami",
    .operands = "",
    .summary = "say which account and server are in use, and list its bots",
    .example = "koth whoami",
    .flags = FLAGS(CLIENT_FLAGS),
    .talk = talk_whoami,
};
