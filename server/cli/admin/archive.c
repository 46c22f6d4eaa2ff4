/* koth admin archive */
#include "engine/base/memory.h"
#include "server/cli/admin/organiser.h"
#include "server/cli/local/runner.h"
#include "server/cli/publishing.h"
#include "server/cli/terminal.h"

#include <inttypes.h>
#include <stdlib.h>

enum { PAGE_SIZE = 500 };

struct download {
    struct client *client;
    const char *game;
    json_t *board;
};

/* Whether the last request failed only because the server no longer has what it asked for. */
static bool forgive_if_gone(struct client *client)
{
    bool is_gone = strcmp(client->refusal_code, "gone") == 0;
    if (is_gone)
        client->refusal_code[0] = '\0';
    return is_gone;
}

/* A replay that the server has dropped leaves its match with a result alone. */
static bool add_match(struct client *client, json_t *listed, struct writer *writer,
                      struct error *error)
{
    bool has_replay = json_get_flag(listed, "played");
    if (has_replay &&
        !client_ask(client, error, "replay", "{s:s}", "match", json_get_text(listed, "match"))) {
        if (!forgive_if_gone(client))
            return false;
        has_replay = false;
    }
    struct buffer file = {0};
    struct packed packed = {0};
    bool sound =
        !has_replay || ((buffer_append_from_base64(&file, json_get_text(client->reply, "replay")) ||
                         FAIL(error, "the server sent a damaged replay")) &&
                        replay_decode(&packed.replay, buffer_text(&file), file.size, error));
    sound =
        sound && writer_add_match(writer, json_incref(listed), has_replay ? &packed : NULL, error);
    replay_finish(&packed.replay);
    buffer_finish(&file);
    return sound;
}

/* A knock-out's standings are those of the tournament that seeded it. */
static bool add_listed(const struct download *download, const char *a, const char *b, int tie,
                       struct writer *writer, struct error *error)
{
    struct client *client = download->client;
    json_int_t tournament = json_get_integer(
        download->board,
        !tie && json_has(download->board, "seeded_by") ? "seeded_by" : "tournament");
    json_int_t cursor = 0;
    bool sound;
    do {
        sound =
            client_ask(client, error, "matches", "{s:s, s:I, s:s*, s:s*, s:o, s:b, s:I, s:i}",
                       "game", download->game, "tournament", tournament, "bot", a, "opponent", b,
                       "tie", json_id(tie), "voided", true, "cursor", cursor, "limit", PAGE_SIZE);
        json_t *page = json_incref(json_object_get(client->reply, "matches"));
        cursor = json_get_integer(client->reply, "cursor");
        for (size_t i = 0; i < json_array_size(page) && sound; i++)
            sound = add_match(client, json_array_get(page, i), writer, error);
        json_decref(page);
    } while (sound && cursor);
    return sound;
}

static bool add_matches(void *context, const char *a, const char *b, struct writer *writer,
                        struct error *error)
{
    return add_listed(context, a, b, 0, writer, error);
}

static bool add_tie(void *context, int tie, struct writer *writer, struct error *error)
{
    return add_listed(context, NULL, NULL, tie, writer, error);
}

static bool read_source(void *context, const json_t *standing, struct buffer *source,
                        struct error *error)
{
    const struct download *download = context;
    if (!client_ask(download->client, error, "source", "{s:s, s:s, s:I}", "game", download->game,
                    "name", json_get_text(standing, "name"), "version",
                    (json_int_t)json_get_integer(standing, "version")))
        return forgive_if_gone(download->client);
    buffer_append_text(source, json_get_text(download->client->reply, "source"));
    return true;
}

static bool fetch_board(struct download *download, struct error *error)
{
    struct client *client = download->client;
    json_t *tournament;
    if (!client_number(arguments_value(client->arguments, &flag_past_tournament), "--tournament",
                       &tournament, error) ||
        !client_ask(client, error, "leaderboard", "{s:s, s:o*, s:b}", "game", download->game,
                    "tournament", tournament, "pairs", true))
        return false;
    download->board = json_incref(json_object_get(client->reply, "leaderboard"));
    return json_has(download->board, "tournament") ||
           FAIL(error, "no %s tournament has finished yet", download->game);
}

static void report(const struct download *download, struct published published)
{
    const char *folder = client_operand(download->client, 1);
    int64_t tournament = json_get_integer(download->board, "tournament");
    json_t *document =
        json_pack("{s:b, s:I, s:o, s:I, s:I}", "ok", true, "tournament", (json_int_t)tournament,
                  "folder", json_clean(folder), "matches", (json_int_t)published.matches, "replays",
                  (json_int_t)published.replays);
    if (arguments_value(download->client->arguments, &flag_json))
        terminal_print_json(document);
    else
        say("The site of tournament %" PRId64
            " is in %s, with replays of %zu of its %zu matches.\n",
            tournament, folder, published.replays, published.matches);
    json_decref(document);
}

static bool write_site(struct download *download, struct publication publication,
                       struct error *error)
{
    struct client *client = download->client;
    const struct game *game = client_game(client, error);
    if (!game || !client_ask(client, error, "about", "{}"))
        return false;
    struct runner runner;
    runner_init(&runner, flags_one_worker(client->arguments), NULL);
    publication.doer = &runner.doer;
    char *title = string_copy(json_get_text(client->reply, "title"));
    struct folder folder;
    struct published published;
    publication.title = title;
    publication.board = download->board;
    bool written =
        folder_open(&folder, client_operand(client, 1), game, FOLDER_FOR_SERVER, error) &&
        folder_mark(&folder, NULL, NULL, NULL, error) &&
        writer_publish(&folder, &publication, &published, error);
    if (written)
        report(download, published);
    folder_close(&folder);
    runner_finish(&runner);
    free(title);
    return written;
}

static bool talk(struct client *client, struct error *error)
{
    struct download download = {client, client_operand(client, 0)};
    struct publication publication = {.add_matches = add_matches,
                                      .add_tie = add_tie,
                                      .read_source = read_source,
                                      .context = &download};
    bool done = publishing_read_flags(client->arguments, &publication, error) &&
                organiser_sign_in(client, error) && fetch_board(&download, error) &&
                write_site(&download, publication, error);
    json_decref(download.board);
    return done;
}

const struct command command_admin_archive = {
    .name = "admin archive",
    .operands = "GAME FOLDER",
    .least = 2,
    .most = 2,
    .summary = "write a tournament as a static site, which needs no server",
    .example = "koth admin archive GAME archive",
    .flags = FLAGS(&flag_past_tournament, PUBLISHING_FLAGS, &flag_no_confinement, ADMIN_FLAGS),
    .talk = talk,
};
