/* koth admin enter and koth admin house: the bots that the organiser puts into the contest. */
#include "server/cli/admin/organiser.h"
#include "server/cli/bots.h"
#include "server/cli/terminal.h"
#include "server/util/files.h"

#include <inttypes.h>

/* The server's reply, or a refusal like one. NULL if the server gave none. */
static json_t *enter_one(struct client *client, const struct bot *bot, const char *path,
                         struct error *error)
{
    const char *flaw = bot->flaw || !bot->requires_rival
                           ? bot->flaw
                           : "it requires another entry, whose source its owner could then read; "
                             "give each entrant a folder";
    if (flaw)
        return json_pack("{s:b, s:{s:s, s:o}}", "ok", false, "error", "code", bot->flaw_code,
                         "message", json_clean(flaw));
    bool is_answered =
        client_ask(client, error, "enter", "{s:s, s:o, s:s}", "game", client_operand(client, 0),
                   "path", json_clean(path), "source", buffer_text(&bot->source.text)) ||
        client->refusal_code[0];
    client->refusal_code[0] = '\0';
    return is_answered ? json_incref(client->reply) : NULL;
}

static void show_entry(const json_t *entry)
{
    const json_t *warning = json_array_get(json_object_get(entry, "warnings"), 0);
    if (!json_get_flag(entry, "ok"))
        terminal_print(stdout, STYLE_BAD, "%s was refused: %s\n", json_get_text(entry, "file"),
                       json_get_text(json_object_get(entry, "error"), "message"));
    else
        say("%s by %s: version %" PRId64 "%s.\n", json_get_text(entry, "name"),
            json_get_text(entry, "owner"), json_get_integer(entry, "version"),
            json_get_flag(entry, "new") ? "" : ", as before");
    if (json_is_string(warning))
        say("  warning: in its trial match: %s\n", json_string_value(warning));
}

/* Only one bot of a team counts, and here the order of the files has chosen it. */
static void remark_on_several(const json_t *entries)
{
    json_t *chosen = json_object();
    json_t *several = json_object();
    size_t index;
    const char *owner;
    json_t *item;
    json_array_foreach (entries, index, item) {
        json_t *bot = json_object_get(item, "in_rounds");
        owner = json_get_text(item, "owner");
        if (bot && json_has(chosen, owner) && !json_equal(json_object_get(chosen, owner), bot))
            json_object_set(several, owner, bot);
        json_object_set(chosen, owner, bot);
    }
    json_object_foreach (several, owner, item)
        remark("%s handed in several bots. Rounds and the final take the last, %s.\n", owner,
               json_get_text(several, owner));
    json_decref(several);
    json_decref(chosen);
}

/* One that is refused does not stop the rest. */
static bool enter_all(struct client *client, const struct bots *bots, struct error *error)
{
    bool as_json = arguments_value(client->arguments, &flag_json) != NULL;
    json_t *entries = json_array();
    size_t refused = 0;
    for (const struct bot *bot = bots->items; bot < bots->items + bots->count; bot++) {
        const char *path = bot->file + strlen(client_operand(client, 1));
        json_t *entry = enter_one(client, bot, path + (*path == '/'), error);
        if (!entry)
            break;
        json_object_set_new(entry, "file", json_clean(bot->file));
        if (!json_has(entry, "owner"))
            json_object_set_new(entry, "owner", json_null());
        json_array_append_new(entries, entry);
        refused += !json_get_flag(entry, "ok");
        if (!as_json)
            show_entry(entry);
    }
    if (!as_json)
        remark_on_several(entries);
    bool is_whole = json_array_size(entries) == bots->count;
    json_t *summary = json_pack("{s:b, s:o}", "ok", is_whole && refused == 0, "entries", entries);
    if (as_json)
        terminal_print_json(summary);
    json_decref(summary);
    return is_whole && (refused == 0 ||
                        FAIL(error, "%zu of %zu bots could not be entered", refused, bots->count));
}

static bool talk_enter(struct client *client, struct error *error)
{
    const char *folder = client_operand(client, 1);
    struct bots bots = {0};
    const struct game *game = organiser_sign_in(client, error) ? client_game(client, error) : NULL;
    bool done = game &&
                (path_is_folder(folder) ? bots_add_many(&bots, game, folder, error)
                                        : bots_add_zip(&bots, folder, error)) &&
                enter_all(client, &bots, error);
    bots_finish(&bots);
    return done;
}

static const struct flag flag_none = {"none", NULL, "take them all out of play"};

static bool talk_house(struct client *client, struct error *error)
{
    const struct arguments *arguments = client->arguments;
    bool takes_none = arguments_value(arguments, &flag_none) != NULL;
    if (takes_none && arguments->operand_count > 1)
        return REFUSE(error, USAGE, "give names or --none, and not both");
    if (!organiser_sign_in(client, error))
        return false;
    json_t *names = takes_none || arguments->operand_count > 1 ? json_array() : NULL;
    for (size_t i = 1; i < arguments->operand_count; i++)
        json_array_append_new(names, json_clean(arguments->operands[i]));
    if (!client_ask(client, error, "house", "{s:s, s:o*}", "game", client_operand(client, 0),
                    "names", names))
        return false;
    if (client_print_json(client, NULL))
        return true;
    struct table table;
    size_t index;
    const json_t *bot;
    table_init(&table, "house bot|status");
    json_array_foreach (json_object_get(client->reply, "house"), index, bot) {
        table_add(&table, "%s", json_get_text(bot, "name"));
        table_add(&table, "%s", json_get_text(bot, "status"));
    }
    table_print(&table);
    return true;
}

const struct command command_admin_enter = {
    .name = "admin enter",
    .operands = "GAME FOLDER",
    .least = 2,
    .most = 2,
    .summary = "enter others' bots, from a folder or a course site's download",
    .example = "koth admin enter GAME entries",
    .flags = FLAGS(ADMIN_FLAGS),
    .talk = talk_enter,
};

const struct command command_admin_house = {
    .name = "admin house",
    .operands = "GAME [NAME]...",
    .least = 1,
    .most = MANY,
    .summary = "have only these house bots play, or list them",
    .example = "koth admin house GAME Starter Champion",
    .flags = FLAGS(&flag_none, ADMIN_FLAGS),
    .talk = talk_house,
};
