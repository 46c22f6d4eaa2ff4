/* koth matches */
#include "server/cli/client/client.h"
#include "server/cli/terminal.h"
#include "server/util/files.h"

#include <inttypes.h>
#include <stdlib.h>

enum { PLACES_SHOWN = 4 };

static const struct flag flag_opponent = {"opponent", "NAME", "only matches against this bot"};
static const struct flag flag_outcome = {"outcome", "win|loss|draw",
                                         "only these, from the side of BOT"};
static const struct flag flag_provisional = {"provisional", NULL,
                                             "BOT's provisional matches, and no tournament's"};
static const struct flag flag_tie = {"tie", "N", "only those of this tie of a knock-out"};
static const struct flag flag_cursor = {"cursor", "N", "a later page, as the one before it says"};
static const struct flag flag_out = {"out", "FOLDER", "save the replays of those listed there"};

static const char *text_at(const json_t *match, const char *key, size_t index)
{
    const char *text = json_string_value(json_array_get(json_object_get(match, key), index));
    return text ? text : "";
}

static bool is_unplayed(const json_t *match)
{
    return json_is_false(json_object_get(match, "played"));
}

/* The winner, and why unless it was on points. */
static void add_verdict(struct table *table, const json_t *match)
{
    const char *reason = json_get_text(match, "reason");
    const char *forfeit = text_at(match, "forfeits", !*text_at(match, "forfeits", 0));
    size_t winner = (size_t)json_get_integer(match, "winner");
    bool has_winner = json_has(match, "winner");
    bool is_void = strcmp(reason, "voided") == 0;
    table_add(table, "%s",
              has_winner ? text_at(match, "bots", winner)
              : is_void  ? "(nobody)"
                         : "(draw)");
    if (is_void)
        table_add(table, "voided, through no bot's fault");
    else if (strcmp(reason, "benched") == 0)
        table_add(table, "%s benched", has_winner ? text_at(match, "bots", !winner) : "both");
    else if (*forfeit)
        table_add(table, "forfeit: %s", forfeit);
    else
        table_add(table, "%s", strcmp(reason, "tie_break") == 0 ? "tie-break" : "");
}

static void add_pair(struct table *table, const json_t *match)
{
    const json_t *scores = json_object_get(match, "scores");
    table_add(table, "%s", text_at(match, "bots", 0));
    table_add(table, "%s", text_at(match, "bots", 1));
    table_add(table, is_unplayed(match) ? "not played" : "%.15g-%.15g",
              json_number_value(json_array_get(scores, 0)),
              json_number_value(json_array_get(scores, 1)));
    add_verdict(table, match);
}

/* The first few, and wherever they came, the bots that were asked about. */
static void add_places(struct table *table, const json_t *match, const char *const asked[2])
{
    const json_t *places = json_object_get(match, "places");
    struct buffer text = {0};
    size_t count = 0;
    for (json_int_t place = 1; place <= (json_int_t)json_array_size(places); place++) {
        for (size_t seat = 0; seat < json_array_size(places); seat++) {
            const char *name = text_at(match, "bots", seat);
            bool is_asked = (asked[0] && strcasecmp(asked[0], name) == 0) ||
                            (asked[1] && strcasecmp(asked[1], name) == 0);
            if (json_integer_value(json_array_get(places, seat)) == place &&
                (count++ < PLACES_SHOWN || is_asked))
                buffer_format(
                    &text, "%s%lld. %s %.15g%s", text.size ? ", " : "", place, name,
                    json_number_value(json_array_get(json_object_get(match, "scores"), seat)),
                    *text_at(match, "forfeits", seat) ? " (forfeit)" : "");
        }
    }
    if (count > PLACES_SHOWN)
        buffer_format(&text, " (of %zu)", count);
    table_add(table, "%s", count ? text.data : "voided, through no bot's fault");
    buffer_finish(&text);
}

static void show_page(const struct client *client)
{
    const json_t *page = client->reply;
    const json_t *matches = json_object_get(page, "matches");
    const char *asked[] = {client_operand(client, 1),
                           arguments_value(client->arguments, &flag_opponent)};
    bool has_places = json_has(json_array_get(matches, 0), "places");
    struct table table;
    table_init(&table,
               has_places ? "match|places and scores" : "match|first|second|score|winner|why");
    size_t index;
    const json_t *match;
    json_array_foreach (matches, index, match) {
        table_add(&table, "%s", json_get_text(match, "match"));
        if (has_places)
            add_places(&table, match, asked);
        else
            add_pair(&table, match);
    }
    table_print(&table);
    if (json_has(page, "cursor"))
        say("\nThere are more: add --cursor %" PRId64 "\n", json_get_integer(page, "cursor"));
}

static bool ask(struct client *client, bool provisional, struct error *error)
{
    const struct arguments *arguments = client->arguments;
    int64_t cursor = 0, tie = 0;
    json_t *tournament;
    return arguments_integer(arguments, &flag_cursor, 0, INT64_MAX, &cursor, error) &&
           arguments_integer(arguments, &flag_tie, 1, INT32_MAX, &tie, error) &&
           client_number(arguments_value(arguments, &flag_past_tournament), "--tournament",
                         &tournament, error) &&
           client_ask(client, error, "matches", "{s:s, s:s*, s:s*, s:s*, s:b, s:b, s:I, s:o*, s:o}",
                      "game", client_operand(client, 0), "bot", client_operand(client, 1),
                      "opponent", arguments_value(arguments, &flag_opponent), "outcome",
                      arguments_value(arguments, &flag_outcome), "provisional", provisional,
                      "voided", !arguments_value(arguments, &flag_json), "cursor",
                      (json_int_t)cursor, "tournament", tournament, "tie", json_id(tie));
}

static bool lists_any(const json_t *page)
{
    return json_array_size(json_object_get(page, "matches")) > 0;
}

/*
 * What to add when nothing was found: a bot may be newer than the last tournament. Asking replaces
 * the reply, which --json has yet to print.
 */
static const char *advice(struct client *client)
{
    const struct arguments *arguments = client->arguments;
    if (!client_operand(client, 1) || arguments_value(arguments, &flag_json) ||
        arguments_value(arguments, &flag_provisional) ||
        arguments_value(arguments, &flag_past_tournament))
        return "";
    struct error ignored;
    bool helps = ask(client, true, &ignored) && lists_any(client->reply);
    return helps ? "; add --provisional for those it played when it was submitted" : "";
}

/* Each listed match gets "replay": its file, or null if it was not played or is no longer kept. */
static bool save_replay(struct client *client, json_t *match, const char *folder,
                        struct error *error)
{
    const char *id = json_get_text(match, "match");
    json_object_set_new(match, "replay", json_null());
    if (is_unplayed(match) || strcmp(json_get_text(match, "reason"), "voided") == 0)
        return true;
    struct buffer replay = {0};
    char *path = string_format("%s/%s.koth", folder, id);
    bool is_saved = (!strchr(id, '/') || FAIL(error, "the server sent a damaged list")) &&
                    client_fetch_replay(client, id, &replay, error) &&
                    file_write(path, &replay, error);
    if (is_saved)
        json_object_set_new(match, "replay", json_clean(path));
    bool is_gone = strcmp(client->refusal_code, "gone") == 0;
    if (is_gone)
        client->refusal_code[0] = '\0';
    free(path);
    buffer_finish(&replay);
    return is_saved || is_gone;
}

/* It leaves the page as the client's reply. */
static bool save_replays(struct client *client, const char *folder, struct error *error)
{
    json_t *page = json_incref(client->reply);
    const json_t *matches = json_object_get(page, "matches");
    struct progress progress = {0};
    size_t saved = 0;
    bool is_whole = folder_create(folder, 0777, error);
    for (size_t i = 0; i < json_array_size(matches) && is_whole; i++) {
        is_whole = save_replay(client, json_array_get(matches, i), folder, error);
        saved += json_has(json_array_get(matches, i), "replay");
        progress_show(&progress, "fetching", i + 1, json_array_size(matches));
    }
    progress_clear(&progress);
    if (is_whole) {
        json_decref(client->reply);
        client->reply = json_incref(page);
        remark(
            "%zu of the %zu listed are saved in %s%s.\n", saved, json_array_size(matches), folder,
            saved < json_array_size(matches) ? "; the rest were not played, or are no longer kept"
                                             : "");
    }
    json_decref(page);
    return is_whole;
}

static bool talk(struct client *client, struct error *error)
{
    struct error refusal;
    if (!ask(client, arguments_value(client->arguments, &flag_provisional) != NULL, &refusal)) {
        bool is_missing = strcmp(client->refusal_code, "not_found") == 0;
        return REFUSE(error, refusal.code, "%s%s", refusal.message,
                      is_missing ? advice(client) : "");
    }
    const char *folder = arguments_value(client->arguments, &flag_out);
    if (folder && lists_any(client->reply) && !save_replays(client, folder, error))
        return false;
    if (client_print_json(client, NULL))
        return true;
    if (lists_any(client->reply))
        show_page(client);
    else
        say("There are no such matches%s.\n", advice(client));
    return true;
}

const struct command command_matches = {
    .name = "matches",
    .operands = "GAME [BOT]",
    .least = 1,
    .most = 2,
    .summary = "list a server's or a folder's matches, a page at a time",
    .example = "koth matches GAME MyBot --outcome loss",
    .flags = FLAGS(&flag_opponent, &flag_outcome, &flag_past_tournament, &flag_tie,
                   &flag_provisional, &flag_cursor, &flag_out, &flag_from, CLIENT_FLAGS),
    .talk = talk,
};
