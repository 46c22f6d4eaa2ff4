/* koth admin: the commands on the server as a whole. */
#include "server/cli/admin/organiser.h"
#include "server/cli/terminal.h"
#include "server/util/files.h"

#include <inttypes.h>

enum { LARGEST_NOTICE_FILE = 128 << 10 };

static const struct flag flag_clear = {"clear", NULL, "remove the notice"};

static bool talk_backup(struct client *client, struct error *error)
{
    if (!organiser_sign_in(client, error) || !client_ask(client, error, "backup", "{}"))
        return false;
    if (!client_print_json(client, NULL))
        say("%s\n", json_get_text(client->reply, "folder"));
    return true;
}

static bool talk_reload(struct client *client, struct error *error)
{
    if (!organiser_sign_in(client, error) || !client_ask(client, error, "reload", "{}"))
        return false;
    organiser_remark_affected(client->reply);
    if (client_print_json(client, NULL))
        return true;
    say("The configuration is reloaded.\n");
    if (json_has(client->reply, "needs_restart"))
        remark("warning: these changes need a restart: %s\n",
               json_get_text(client->reply, "needs_restart"));
    return true;
}

static bool talk_notice(struct client *client, struct error *error)
{
    const char *path = client_operand(client, 0);
    bool clears = arguments_value(client->arguments, &flag_clear) != NULL;
    if (path && clears)
        return REFUSE(error, USAGE, "give a FILE or --clear, and not both");
    struct buffer text = {0};
    bool done = (!path || file_read_text(path, LARGEST_NOTICE_FILE, &text, error)) &&
                organiser_sign_in(client, error) &&
                client_ask(client, error, path || clears ? "set_notice" : "notice", "{s:s}", "text",
                           buffer_text(&text));
    buffer_finish(&text);
    if (!done || client_print_json(client, NULL))
        return done;
    if (!json_has(client->reply, "notice"))
        remark("The front page has no notice.\n");
    else if (path)
        say("The notice is on the front page.\n");
    else
        terminal_print_file(json_get_text(client->reply, "notice"));
    return true;
}

static bool talk_faults(struct client *client, struct error *error)
{
    if (!organiser_sign_in(client, error) || !client_ask(client, error, "faults", "{}"))
        return false;
    if (client_print_json(client, NULL))
        return true;
    size_t index;
    const json_t *fault;
    json_array_foreach (json_object_get(client->reply, "faults"), index, fault) {
        terminal_print(stdout, STYLE_BAD, "%s\n", json_get_text(fault, "message"));
        if (json_has(fault, "forfeited"))
            say("  %s forfeited, as its action was the cause.\n",
                json_get_text(fault, "forfeited"));
        say("  Matches: %" PRId64 ", the first at %s with the seed %s.\n",
            json_get_integer(fault, "count"), json_get_text(fault, "first_at"),
            json_get_text(fault, "seed"));
        if (json_has(fault, "repeat"))
            say("  Repeat it with: %s\n", json_get_text(fault, "repeat"));
    }
    if (index == 0)
        say("No game has failed since the server started.\n");
    return true;
}

const struct command command_admin_faults = {
    .name = "admin faults",
    .operands = "",
    .summary = "list what has gone wrong in your own games",
    .example = "koth admin faults",
    .flags = FLAGS(ADMIN_FLAGS),
    .talk = talk_faults,
};

const struct command command_admin_notice = {
    .name = "admin notice",
    .operands = "[FILE]",
    .most = 1,
    .summary = "put a Markdown file on the front page, or print what is there",
    .example = "koth admin notice notice.md",
    .flags = FLAGS(&flag_clear, ADMIN_FLAGS),
    .talk = talk_notice,
};

const struct command command_admin_reload = {
    .name = "admin reload",
    .operands = "",
    .summary = "have a running server read its configuration again",
    .example = "koth admin reload",
    .flags = FLAGS(ADMIN_FLAGS),
    .talk = talk_reload,
};

const struct command command_admin_backup = {
    .name = "admin backup",
    .operands = "",
    .summary = "copy a running server's data to a new folder, and print its path",
    .example = "koth admin backup --data koth-data",
    .flags = FLAGS(ADMIN_FLAGS),
    .talk = talk_backup,
};
