/* koth status */
#include "server/cli/client/client.h"
#include "server/cli/terminal.h"

#include <inttypes.h>

static void show_work(const json_t *status)
{
    size_t index;
    const json_t *running;
    json_array_foreach (json_object_get(status, "running"), index, running)
        say("Tournament %" PRId64 " (%s, %s): %" PRId64 " of %" PRId64 " played%s.\n",
            json_get_integer(running, "tournament"), json_get_text(running, "game"),
            json_get_text(running, "kind"), json_get_integer(running, "done"),
            json_get_integer(running, "total"),
            json_get_flag(running, "queued") ? ", waiting its turn" : "");
    if (index == 0)
        say("No tournament is running.\n");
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
    if (json_has(status, "next_run"))
        say("Next nightly run: %s.\n", json_get_text(status, "next_run"));
    if (json_has(status, "closes_at"))
        say("The contest %s at %s.\n", json_get_flag(status, "closed") ? "closed" : "closes",
            json_get_text(status, "closes_at"));
    show_remote(status);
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
