/* koth admin similar */
#include "server/cli/admin/organiser.h"
#include "server/cli/bots.h"
#include "server/cli/terminal.h"

#include <inttypes.h>

static const struct flag flag_tournament = {
    "tournament", "N", "compare the versions that played in it (default: each bot's present one)"};
static const struct flag flag_top = {"top", "N", "list so many pairs (default: 50)"};
static const struct flag flag_ignore = {
    "ignore", "FILE", "code that you handed out, or a folder of it; may be repeated"};

static void show_pairs(const json_t *pairs, const char *game)
{
    struct table table;
    size_t index;
    const json_t *pair;
    table_init(&table, ">score|>tokens|bot|owner|other bot|owner");
    json_array_foreach (pairs, index, pair) {
        table_add(&table, "%.2f", json_get_number(pair, "score"));
        table_add(&table, "%" PRId64, json_get_integer(pair, "tokens"));
        for (const char *const *side = (const char *[]){"a", "b", NULL}; *side; side++) {
            table_add(&table, "%s", json_get_text(json_object_get(pair, *side), "name"));
            table_add(&table, "%s", json_get_text(json_object_get(pair, *side), "owner"));
        }
    }
    table_print(&table);
    say("\nThis is evidence, and no verdict. Read a pair's lines: koth admin similar %s BOT "
        "OTHER\n",
        game);
}

static void show_part(const json_t *source, const json_t *part)
{
    int64_t first = json_integer_value(json_array_get(json_object_get(part, "lines"), 0));
    int64_t last = json_integer_value(json_array_get(json_object_get(part, "lines"), 1));
    struct source_file file;
    source_find_file(json_get_text(source, "source"), json_get_text(part, "file"), &file);
    const char *line = file.text;
    terminal_print(stdout, STYLE_BOLD, "%s version %" PRId64 "%s%s\n",
                   json_get_text(source, "name"), json_get_integer(source, "version"),
                   file.path[0] ? ", " : "", file.path);
    for (int64_t number = 1; *line && number <= last; number++) {
        size_t length = strcspn(line, "\n");
        if (number >= first)
            say("%6" PRId64 "  %.*s\n", number, (int)length, line);
        line += length + (line[length] != '\0');
    }
}

static void show_parts(const json_t *source, const json_t *parts)
{
    for (size_t i = 0; i < json_array_size(parts); i++)
        show_part(source, json_array_get(parts, i));
}

/* NULL on failure. */
static json_t *fetch_source(struct client *client, const json_t *bot, struct error *error)
{
    bool found = client_ask(client, error, "source", "{s:s, s:s, s:I}", "game",
                            client_operand(client, 0), "name", json_get_text(bot, "name"),
                            "version", (json_int_t)json_get_integer(bot, "version"));
    return found ? json_incref(client->reply) : NULL;
}

static bool show_passages(struct client *client, const json_t *pair, struct error *error)
{
    json_t *a = fetch_source(client, json_object_get(pair, "a"), error);
    json_t *b = a ? fetch_source(client, json_object_get(pair, "b"), error) : NULL;
    const json_t *passages = b ? json_object_get(pair, "passages") : NULL;
    if (b)
        say("They score %.2f, with %" PRId64 " tokens shared. This is evidence, and no verdict.\n",
            json_get_number(pair, "score"), json_get_integer(pair, "tokens"));
    for (size_t i = 0; i < json_array_size(passages); i++) {
        say("\nPassage %zu of %zu\n", i + 1, json_array_size(passages));
        show_parts(a, json_object_get(json_array_get(passages, i), "a_parts"));
        show_parts(b, json_object_get(json_array_get(passages, i), "b_parts"));
    }
    json_decref(a);
    json_decref(b);
    return b != NULL;
}

static bool read_ignored(struct client *client, json_t *texts, struct error *error)
{
    const struct arguments *arguments = client->arguments;
    const struct game *game = client_game(client, error);
    struct bots bots = {0};
    bool is_read = game != NULL;
    for (size_t i = 0; i < arguments->given_count && is_read; i++)
        if (arguments->given[i].flag == &flag_ignore)
            is_read = bots_add_many(&bots, game, arguments->given[i].value, error);
    for (size_t i = 0; i < bots.count && is_read; i++) {
        const struct bot *bot = &bots.items[i];
        /* A module on its own may lack those that it requires. */
        is_read = !bot->flaw || bot->source.text.size > 0 || FAIL(error, "%s", bot->flaw);
        json_array_append_new(texts, json_string(buffer_text(&bot->source.text)));
    }
    bots_finish(&bots);
    return is_read;
}

static bool talk(struct client *client, struct error *error)
{
    const struct arguments *arguments = client->arguments;
    const char *bot = client_operand(client, 1);
    const char *other = bot ? client_operand(client, 2) : NULL;
    int64_t most = 0;
    json_t *tournament;
    json_t *ignored = json_array();
    bool is_answered =
        arguments_integer(arguments, &flag_top, 1, 500, &most, error) &&
        organiser_sign_in(client, error) && read_ignored(client, ignored, error) &&
        client_number(arguments_value(arguments, &flag_tournament), "--tournament", &tournament,
                      error) &&
        client_ask(client, error, "similar", "{s:s, s:o*, s:s*, s:s*, s:I, s:O}", "game",
                   client_operand(client, 0), "tournament", tournament, "bot", bot, "other", other,
                   "limit", (json_int_t)most, "ignore", ignored);
    json_decref(ignored);
    if (!is_answered)
        return false;
    if (client_print_json(client, NULL))
        return true;
    json_t *pairs = json_incref(json_object_get(client->reply, "pairs"));
    bool done = true;
    if (json_array_size(pairs) == 0)
        say("No shared code was found, beyond what was handed out.\n");
    else if (other)
        done = show_passages(client, json_array_get(pairs, 0), error);
    else
        show_pairs(pairs, client_operand(client, 0));
    json_decref(pairs);
    return done;
}

const struct command command_admin_similar = {
    .name = "admin similar",
    .operands = "GAME [BOT [OTHER]]",
    .least = 1,
    .most = 3,
    .summary = "rank pairs of bots by shared code, or show one pair's lines",
    .example = "koth admin similar GAME",
    .flags = FLAGS(&flag_tournament, &flag_top, &flag_ignore, ADMIN_FLAGS),
    .talk = talk,
};
