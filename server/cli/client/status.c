/* koth status */
#include "server/cli/client/client.h"
#include "server/cli/show.h"
#include "server/cli/terminal.h"
#include "server/util/calendar.h"

#include <inttypes.h>

static void show_running(const json_t *running)
{
    const json_t *so_far = json_object_get(running, "so_far");
    say("Tournament %" PRId64 " (%s, %s): %" PRId64 " of %" PRId64 " played",
        json_get_integer(running, "tournament"), json_get_text(running, "game"),
        show_occasion(running), json_get_integer(running, "done"),
        json_get_integer(running, "total"));
    if (json_has(running, "seconds_left"))
        say(", about %s left", calendar_duration(json_get_number(running, "seconds_left")).text);
    say("%s%s.\n", json_get_flag(running, "queued") ? ", waiting its turn" : "",
        json_get_flag(running, "hidden") ? ", hidden until it is revealed" : "");
    if (json_has(running, "overrun"))
        terminal_print(stdout, STYLE_BAD, "Warning: %s.\n",
                       json_get_text(json_object_get(running, "overrun"), "message"));
    if (!json_is_object(so_far))
        return;
    say("\nStandings so far, after %" PRId64 " of %" PRId64 " rounds. They will change.\n",
        json_get_integer(so_far, "rounds"), json_get_integer(running, "rounds"));
    show_standings(json_object_get(so_far, "standings"));
    say("\n");
}

static void show_work(const json_t *status)
{
    size_t index;
    const json_t *running;
    json_array_foreach (json_object_get(status, "running"), index, running)
        show_running(running);
    if (index == 0)
        say("No tournament is running.\n");
    if (json_get_integer(status, "submissions") > 0)
        say("Submissions waiting for their trials: %" PRId64 ".\n",
            json_get_integer(status, "submissions"));
    if (json_get_flag(status, "due"))
        say("A tournament is due, and starts once those that came in time have been tried.\n");
    if (json_get_integer(status, "provisional") > 0)
        say("Bots playing for a provisional rank: %" PRId64 ".\n",
            json_get_integer(status, "provisional"));
    if (json_has(status, "waiting"))
        terminal_print(stdout, STYLE_BAD, "Waiting: %s.\n", json_get_text(status, "waiting"));
}

static void show_remote(const json_t *status)
{
    const json_t *remote = json_object_get(status, "remote");
    const json_t *workers = json_object_get(remote, "workers");
    if (json_has(remote, "waiting") && !json_has(status, "waiting"))
        say("Playing on this machine alone, and waiting: %s.\n", json_get_text(remote, "waiting"));
    if (json_array_size(workers) == 0)
        return;
    size_t index;
    const json_t *worker;
    struct table table;
    table_init(&table, "worker|>jobs|>runs|>a second|>disagreements|state");
    json_array_foreach (workers, index, worker) {
        table_add(&table, "%s", json_get_text(worker, "name"));
        table_add(&table, "%" PRId64, json_get_integer(worker, "jobs"));
        table_add(&table, "%" PRId64, json_get_integer(worker, "runs"));
        table_add(&table, "%.2f", json_get_number(worker, "rate"));
        table_add(&table, "%" PRId64, json_get_integer(worker, "disagreements"));
        if (!json_get_flag(remote, "connected"))
            table_add(&table, "out of reach");
        else if (json_get_flag(worker, "fit"))
            table_add(&table, "taking jobs");
        else
            table_add(&table, "takes none, as it has %s", json_get_text(worker, "version"));
    }
    say("\n");
    table_print(&table);
}

/* Of a round, or a game's final. `key` is that of its deadline. */
static void show_wait(const char *what, const json_t *due, const char *key, const json_t *status)
{
    const char *now = json_get_text(status, "now");
    const char *plays_at = json_get_text(due, "plays_at");
    if (strcmp(json_get_text(due, key), now) <= 0 && strcmp(plays_at, now) > 0)
        say("%s%s waits for an extension, until %s.\n", what, json_get_text(due, "name"), plays_at);
}

/* Of a game that has an opening or a close of its own. */
static void show_term(const json_t *game, const json_t *status)
{
    const char *name = json_get_text(game, "name");
    const char *closes_at = json_get_text(game, "closes_at");
    if (strcmp(json_get_text(game, "opens_at"), json_get_text(status, "now")) > 0)
        say("%s opens at %s.\n", name, json_get_text(game, "opens_at"));
    if (strcmp(closes_at, json_get_text(status, "closes_at")) != 0)
        say("%s %s at %s.\n", name, json_get_flag(game, "closed") ? "closed" : "closes", closes_at);
}

static void show_deadlines(const json_t *status)
{
    size_t index;
    const json_t *round;
    if (json_has(status, "next_run"))
        say("Next scheduled run: %s.\n", json_get_text(status, "next_run"));
    json_array_foreach (json_object_get(status, "rounds"), index, round) {
        show_wait("", round, "deadline", status);
        if (strcmp(json_get_text(round, "deadline"), json_get_text(status, "now")) > 0)
            say("The deadline for %s is %s.\n", json_get_text(round, "name"),
                json_get_text(round, "deadline"));
    }
    const char *closes_at = json_get_text(status, "closes_at");
    if (*closes_at)
        say("The contest %s at %s.\n",
            strcmp(closes_at, json_get_text(status, "now")) > 0 ? "closes" : "closed", closes_at);
    const json_t *game;
    json_array_foreach (json_object_get(status, "games"), index, game) {
        show_term(game, status);
        show_wait("The final of ", game, "closes_at", status);
    }
}

/* A token that is not valid has nothing to show. */
static void show_own_account(struct client *client)
{
    struct error ignored;
    if (!client->token || !client_ask(client, &ignored, "account", "{}"))
        return;
    size_t index;
    const json_t *row;
    const char *game;
    json_object_foreach (json_object_get(client->reply, "in_rounds"), game, row)
        say("Your %s bot for the rounds and the final is %s.\n", game,
            json_is_string(row) ? json_string_value(row) : "");
    json_array_foreach (json_object_get(client->reply, "extensions"), index, row)
        say("For %s, you have until %s.\n",
            json_has(row, "round") ? json_get_text(row, "round") : "the close",
            json_get_text(row, "ends_at"));
    json_array_foreach (json_object_get(client->reply, "submissions"), index, row) {
        if (strcmp(json_get_text(row, "state"), "accepted") == 0)
            continue;
        say("Your last request for %s (%s), received at %s, ", json_get_text(row, "name"),
            json_get_text(row, "game"), json_get_text(row, "arrived_at"));
        if (json_has(row, "reason"))
            terminal_print(stdout, STYLE_BAD, "was refused: %s\n", json_get_text(row, "reason"));
        else
            say("is waiting.\n");
    }
}

static bool talk(struct client *client, struct error *error)
{
    bool waits = arguments_value(client->arguments, &flag_wait) != NULL;
    if (!(waits ? client_await_tournament(client, 0, error)
                : client_ask(client, error, "status", "{}")))
        return false;
    if (client_print_json(client, NULL))
        return true;
    const json_t *status = client->reply;
    terminal_print(stdout, STYLE_BOLD, "%s", json_get_text(status, "title"));
    say(" (koth %s at %s)\n", json_get_text(status, "version"), client->server);
    show_work(status);
    show_deadlines(status);
    show_remote(status);
    show_own_account(client);
    return true;
}

const struct command command_status = {
    .name = "status",
    .operands = "",
    .summary = "show what a server is playing, and when it next will",
    .example = "koth status --wait",
    .flags = FLAGS(&flag_wait, CLIENT_FLAGS),
    .talk = talk,
};
