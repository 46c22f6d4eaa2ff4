/* koth admin: the organiser's commands. */
#include "server/cli/admin/service.h"
#include "server/cli/client/client.h"
#include "server/cli/show.h"
#include "server/cli/terminal.h"
#include "server/util/calendar.h"
#include "server/util/files.h"

#include <inttypes.h>
#include <stdlib.h>

static const struct flag flag_data = {
    "data", "FOLDER", "the server's data folder, which has the token (default: koth-data)"};
#define ADMIN_FLAGS &flag_data, CLIENT_FLAGS

/* The server last used may be another contest's, which must not be sent this one's token. */
static bool check_recipient(const struct client *client, struct error *error)
{
    return client->is_on_this_machine || arguments_value(client->arguments, &flag_server) ||
           getenv("KOTH_SERVER") ||
           FAIL(error, "%s is not on this machine: if it is yours, name it with --server",
                client->server);
}

/* The token may be another folder's, or that of an account which the organiser registered. */
static bool check_token(struct client *client, const char *source, struct error *error)
{
    bool known = client_ask(client, error, "account", "{}");
    if (known ? json_get_flag(client->reply, "organiser")
              : strcmp(client->refusal_code, "bad_token") != 0)
        return known;
    if (!source)
        return FAIL(error,
                    "this needs the organiser's token: give --data FOLDER, or set KOTH_TOKEN");
    return FAIL(error,
                "the token in %s is not that of the organiser of %s: give that server's folder as "
                "--data FOLDER, or another --server",
                source, client->server);
}

/* The token from --data; else KOTH_TOKEN; else the default folder's, if the server is here. */
static bool become_organiser(struct client *client, struct error *error)
{
    const char *folder = arguments_value(client->arguments, &flag_data);
    char *path = string_format("%s/" ADMIN_TOKEN_FILE, folder ? folder : DEFAULT_DATA_FOLDER);
    bool from_file =
        folder || (!getenv("KOTH_TOKEN") && client->is_on_this_machine && path_exists(path));
    struct buffer token = {0};
    bool known =
        !from_file || (check_recipient(client, error) && file_read_text(path, 1024, &token, error));
    if (from_file && known) {
        free(client->token);
        buffer_truncate(&token, strcspn(buffer_text(&token), "\n"));
        client->token = buffer_release(&token);
    }
    const char *source = from_file ? path : getenv("KOTH_TOKEN") ? "KOTH_TOKEN" : NULL;
    known = known && check_token(client, source, error);
    buffer_finish(&token);
    free(path);
    return known;
}

static bool announce_run(struct client *client, json_int_t tournament, struct error *error)
{
    if (!client_ask(client, error, "status", "{}"))
        return false;
    bool is_queued = false;
    size_t index;
    const json_t *running;
    json_array_foreach (json_object_get(client->reply, "running"), index, running)
        if (json_get_integer(running, "tournament") == tournament)
            is_queued = json_get_flag(running, "queued");
    say("Tournament %lld %s.\n", tournament, is_queued ? "waits its turn" : "has started");
    return true;
}

static bool talk_run(struct client *client, struct error *error)
{
    const char *game = client_operand(client, 0);
    if (!become_organiser(client, error) ||
        !client_ask(client, error, "run", "{s:s}", "game", game))
        return false;
    json_int_t tournament = json_get_integer(client->reply, "tournament");
    if (!arguments_value(client->arguments, &flag_wait))
        return client_print_json(client, NULL) || announce_run(client, tournament, error);
    if (!client_await_tournament(client, tournament, error) ||
        !client_ask(client, error, "leaderboard", "{s:s, s:I}", "game", game, "tournament",
                    tournament))
        return false;
    if (!client_print_json(client, "leaderboard"))
        show_leaderboard(json_object_get(client->reply, "leaderboard"));
    return true;
}

static bool talk_cancel(struct client *client, struct error *error)
{
    json_t *tournament;
    if (!become_organiser(client, error) ||
        !client_number(client_operand(client, 0), "TOURNAMENT", &tournament, error) ||
        !client_ask(client, error, "cancel", "{s:o}", "tournament", tournament))
        return false;
    if (!client_print_json(client, NULL))
        say("Tournament %" PRId64 " is cancelled.\n",
            json_get_integer(client->reply, "tournament"));
    return true;
}

static bool talk_recount(struct client *client, struct error *error)
{
    json_t *tournament;
    if (!become_organiser(client, error) ||
        !client_number(client_operand(client, 0), "TOURNAMENT", &tournament, error) ||
        !client_ask(client, error, "recount", "{s:o}", "tournament", tournament) ||
        !client_ask(client, error, "leaderboard", "{s:O, s:O}", "game",
                    json_object_get(client->reply, "game"), "tournament",
                    json_object_get(client->reply, "tournament")))
        return false;
    if (!client_print_json(client, "leaderboard"))
        show_leaderboard(json_object_get(client->reply, "leaderboard"));
    return true;
}

static void show_costs(const json_t *costs)
{
    const json_t *bots = json_object_get(costs, "bots");
    double sum = 0;
    size_t index;
    const json_t *bot;
    json_array_foreach (bots, index, bot)
        sum += json_get_number(bot, "seconds");
    struct table table;
    table_init(&table, "bot|owner|>CPU seconds a run|>share");
    json_array_foreach (bots, index, bot) {
        double seconds = json_get_number(bot, "seconds");
        table_add(&table, "%s", json_get_text(bot, "name"));
        table_add(&table, "%s", json_get_text(bot, "owner"));
        table_add(&table, seconds > 0 ? "%.3f" : "not known", seconds);
        table_add(&table, "%.1f%%", sum > 0 ? 100 * seconds / sum : 0);
    }
    table_print(&table);
    double seconds = json_get_number(costs, "tournament_seconds");
    double cores = json_get_number(costs, "cores");
    say("\nA whole tournament takes about %s of CPU", calendar_duration(seconds).text);
    if (cores > 1)
        say(", or %s on these %.0f cores", calendar_duration(seconds / cores).text, cores);
    say(".\n");
}

static bool talk_costs(struct client *client, struct error *error)
{
    if (!become_organiser(client, error) ||
        !client_ask(client, error, "costs", "{s:s}", "game", client_operand(client, 0)))
        return false;
    if (!client_print_json(client, NULL))
        show_costs(client->reply);
    return true;
}

/* With a reason it disqualifies, and without one it reinstates. */
static bool talk_judge(struct client *client, struct error *error)
{
    const char *reason = client_operand(client, 2);
    if (!become_organiser(client, error) ||
        !client_ask(client, error, reason ? "disqualify" : "reinstate", "{s:s, s:s, s:s*}", "game",
                    client_operand(client, 0), "name", client_operand(client, 1), "reason", reason))
        return false;
    if (!client_print_json(client, NULL))
        show_change(client->reply);
    return true;
}

static bool talk_invite(struct client *client, struct error *error)
{
    json_t *count;
    if (!become_organiser(client, error) ||
        !client_number(client_operand(client, 0), "COUNT", &count, error) ||
        !client_ask(client, error, "invite", "{s:o*}", "count", count))
        return false;
    if (client_print_json(client, NULL))
        return true;
    size_t index;
    const json_t *code;
    json_array_foreach (json_object_get(client->reply, "invitations"), index, code)
        say("%s\n", json_is_string(code) ? json_string_value(code) : "");
    return true;
}

static bool talk_reset_token(struct client *client, struct error *error)
{
    if (!become_organiser(client, error) ||
        !client_ask(client, error, "reset_token", "{s:s}", "name", client_operand(client, 0)))
        return false;
    if (!client_print_json(client, NULL))
        say("The old token no longer works. %s can now run:\n\n  koth login %s\n",
            json_get_text(client->reply, "name"), json_get_text(client->reply, "token"));
    return true;
}

static bool talk_backup(struct client *client, struct error *error)
{
    if (!become_organiser(client, error) || !client_ask(client, error, "backup", "{}"))
        return false;
    if (!client_print_json(client, NULL))
        say("%s\n", json_get_text(client->reply, "folder"));
    return true;
}

const struct command command_admin_run = {
    .name = "admin run",
    .operands = "GAME",
    .least = 1,
    .most = 1,
    .summary = "start a tournament now, on fresh seeds",
    .example = "koth admin run GAME --wait",
    .flags = FLAGS(&flag_wait, ADMIN_FLAGS),
    .talk = talk_run,
};

const struct command command_admin_cancel = {
    .name = "admin cancel",
    .operands = "TOURNAMENT",
    .least = 1,
    .most = 1,
    .summary = "stop a tournament, which then has no leaderboard",
    .example = "koth admin cancel 12",
    .flags = FLAGS(ADMIN_FLAGS),
    .talk = talk_cancel,
};

const struct command command_admin_recount = {
    .name = "admin recount",
    .operands = "TOURNAMENT",
    .least = 1,
    .most = 1,
    .summary = "publish a tournament again, without the bots that are out of play",
    .example = "koth admin recount 1",
    .flags = FLAGS(ADMIN_FLAGS),
    .talk = talk_recount,
};

const struct command command_admin_costs = {
    .name = "admin costs",
    .operands = "GAME",
    .least = 1,
    .most = 1,
    .summary = "show what each bot costs in CPU time, and what a tournament would",
    .example = "koth admin costs GAME",
    .flags = FLAGS(ADMIN_FLAGS),
    .talk = talk_costs,
};

const struct command command_admin_disqualify = {
    .name = "admin disqualify",
    .operands = "GAME NAME REASON",
    .least = 3,
    .most = 3,
    .summary = "bar a bot from later tournaments, saying why",
    .example = "koth admin disqualify GAME MyBot 'a copy of another entry'",
    .flags = FLAGS(ADMIN_FLAGS),
    .talk = talk_judge,
};

const struct command command_admin_reinstate = {
    .name = "admin reinstate",
    .operands = "GAME NAME",
    .least = 2,
    .most = 2,
    .summary = "put a disqualified bot back in play",
    .example = "koth admin reinstate GAME MyBot",
    .flags = FLAGS(ADMIN_FLAGS),
    .talk = talk_judge,
};

const struct command command_admin_invite = {
    .name = "admin invite",
    .operands = "[COUNT]",
    .most = 1,
    .summary = "make invitations, each good for one account",
    .example = "koth admin invite 30",
    .flags = FLAGS(ADMIN_FLAGS),
    .talk = talk_invite,
};

const struct command command_admin_reset_token = {
    .name = "admin reset-token",
    .operands = "NAME",
    .least = 1,
    .most = 1,
    .summary = "give an account a new token in place of its old one",
    .example = "koth admin reset-token ada",
    .flags = FLAGS(ADMIN_FLAGS),
    .talk = talk_reset_token,
};

const struct command command_admin_backup = {
    .name = "admin backup",
    .operands = "",
    .summary = "copy a running server's data to a new folder, and print its path",
    .example = "koth admin backup --data koth-data",
    .flags = FLAGS(ADMIN_FLAGS),
    .talk = talk_backup,
};
