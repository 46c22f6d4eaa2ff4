/* koth admin: the commands that let people in, and list them. */
#include "server/cli/admin/organiser.h"
#include "server/cli/terminal.h"
#include "server/people/roster.h"
#include "server/util/files.h"

#include <inttypes.h>

static const struct flag flag_format = {"format", "csv",
                                        "print the people with their columns, for a mail merge"};
static const struct flag flag_encoding = {
    "encoding", "NAME", "the file's, such as windows-1252 or windows-1250 (default: UTF-8)"};
static const struct flag flag_team = {"team", "TEAM",
                                      "their team (default: an account of their own)"};

static bool talk_invite(struct client *client, struct error *error)
{
    json_t *count;
    if (!organiser_sign_in(client, error) ||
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

static void remark_on_people(const json_t *reply)
{
    size_t added = 0;
    size_t changed = 0;
    size_t index;
    const json_t *item;
    json_array_foreach (json_object_get(reply, "people"), index, item) {
        added += strcmp(json_get_text(item, "change"), "added") == 0;
        changed += strcmp(json_get_text(item, "change"), "changed") == 0;
        if (json_has(item, "moved_from"))
            remark("%s has moved from %s to %s.\n", json_get_text(item, "name"),
                   json_get_text(item, "moved_from"), json_get_text(item, "account"));
    }
    remark("%zu added, %zu changed, %zu as they were.\n", added, changed, index - added - changed);
    json_array_foreach (json_object_get(reply, "shared"), index, item)
        remark("warning: the account %s also has a token of its own, whose holder can act for the "
               "team\n",
               json_is_string(item) ? json_string_value(item) : "");
}

static void show_people(const struct client *client)
{
    if (client_print_json(client, NULL))
        return;
    if (arguments_value(client->arguments, &flag_format)) {
        terminal_print_file(json_get_text(client->reply, "text"));
    } else {
        struct table table;
        size_t index;
        const json_t *person;
        table_init(&table, "name|account|change|code|link");
        json_array_foreach (json_object_get(client->reply, "people"), index, person) {
            table_add(&table, "%s", json_get_text(person, "name"));
            table_add(&table, "%s", json_get_text(person, "account"));
            table_add(&table, "%s", json_get_text(person, "change"));
            table_add(&table, "%s",
                      json_has(person, "code") ? json_get_text(person, "code") : "joined");
            table_add(&table, "%s", json_get_text(person, "link"));
        }
        table_print(&table);
    }
    fflush(stdout);
    remark_on_people(client->reply);
}

static bool talk_import(struct client *client, struct error *error)
{
    static const char *const formats[] = {"csv", NULL};
    const char *path = client_operand(client, 0);
    struct buffer file = {0};
    bool is_ready = arguments_choice(client->arguments, &flag_format, formats, &(int){0}, error) &&
                    file_read(path, ROSTER_MAX_SIZE, &file, error) &&
                    organiser_sign_in(client, error);
    bool done = is_ready &&
                (client_ask(client, error, "import", "{s:o, s:s*}", "roster", json_base64(&file),
                            "encoding", arguments_value(client->arguments, &flag_encoding)) ||
                 FAILED_AT(error, "%s", path));
    if (done)
        show_people(client);
    buffer_finish(&file);
    return done;
}

static bool talk_add(struct client *client, struct error *error)
{
    if (!organiser_sign_in(client, error) ||
        !client_ask(client, error, "add", "{s:s, s:s*}", "name", client_operand(client, 0), "team",
                    arguments_value(client->arguments, &flag_team)))
        return false;
    show_people(client);
    return true;
}

static void describe_account(const json_t *account, struct buffer *out)
{
    size_t index;
    const json_t *item;
    json_array_foreach (json_object_get(account, "bots"), index, item)
        if (strcmp(json_get_text(item, "status"), "active") == 0)
            buffer_append_item(out, json_get_text(item, "name"));
    if (out->size == 0)
        buffer_append_text(out, "none");
    if (json_get_flag(account, "suspended"))
        buffer_append_text(out, "; suspended");
    json_array_foreach (json_object_get(account, "extensions"), index, item)
        buffer_format(out, "; %s extended to %s",
                      json_has(item, "round") ? json_get_text(item, "round") : "close",
                      json_get_text(item, "ends_at"));
}

/* `member` is NULL for the holder of the account's own token, and for an account with nobody. */
static void add_person(struct table *table, const json_t *account, const json_t *member)
{
    const json_t *person = member ? member : account;
    bool has_joined = member ? json_has(member, "joined_at") : json_get_flag(account, "has_token");
    struct buffer state = {0};
    describe_account(account, &state);
    table_add(table, "%s", json_get_text(account, "name"));
    table_add(table, "%.0" PRId64, json_get_integer(member, "member"));
    table_add(table, "%s", json_get_text(member, "name"));
    table_add(table, "%s", has_joined ? "yes" : "no");
    table_add(table, "%s",
              json_has(person, "submitted_at") ? json_get_text(person, "submitted_at") : "never");
    table_add(table, "%s", state.data);
    buffer_finish(&state);
}

static bool talk_accounts(struct client *client, struct error *error)
{
    if (!organiser_sign_in(client, error) || !client_ask(client, error, "accounts", "{}"))
        return false;
    if (client_print_json(client, NULL))
        return true;
    struct table table;
    size_t index;
    const json_t *account;
    table_init(&table, "account|>member|name|joined|last submitted|the account's bots in play");
    json_array_foreach (json_object_get(client->reply, "accounts"), index, account) {
        const json_t *members = json_object_get(account, "members");
        if (json_array_size(members) == 0 || json_get_flag(account, "has_token"))
            add_person(&table, account, NULL);
        for (size_t i = 0; i < json_array_size(members); i++)
            add_person(&table, account, json_array_get(members, i));
    }
    table_print(&table);
    return true;
}

const struct command command_admin_import = {
    .name = "admin import",
    .operands = "FILE",
    .least = 1,
    .most = 1,
    .summary = "add the people in a roster, and print each one's join link",
    .example = "koth admin import roster.csv --format csv",
    .flags = FLAGS(&flag_encoding, &flag_format, ADMIN_FLAGS),
    .talk = talk_import,
};

const struct command command_admin_add = {
    .name = "admin add",
    .operands = "REAL_NAME",
    .least = 1,
    .most = 1,
    .summary = "add one person, even while registration is closed",
    .example = "koth admin add 'Late Entrant' --team Comets",
    .flags = FLAGS(&flag_team, ADMIN_FLAGS),
    .talk = talk_add,
};

const struct command command_admin_accounts = {
    .name = "admin accounts",
    .operands = "",
    .summary = "list everyone, with who has joined and submitted",
    .example = "koth admin accounts",
    .flags = FLAGS(ADMIN_FLAGS),
    .talk = talk_accounts,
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
