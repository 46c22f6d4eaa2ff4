/* koth admin: the commands that list people, and that invite them. */
#include "server/cli/admin/organiser.h"
#include "server/cli/terminal.h"

#include <inttypes.h>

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
