/* koth admin: the commands that change one account. */
#include "server/cli/admin/organiser.h"
#include "server/cli/terminal.h"

static const struct flag flag_member = {"member", "N",
                                        "one of its people, as koth admin accounts numbers them"};
static const struct flag flag_lift = {"lift", NULL, "undo it"};
static const struct flag flag_game = {"game", "GAME",
                                      "rename a bot of this game, and not an account"};
static const struct flag flag_closing_game = {"game", "GAME", "for the close of this game alone"};
static const struct flag flag_round = {"round", "NAME", "for this round (default: for the close)"};
static const struct flag flag_yes = {"yes", NULL, "confirm it, since it cannot be undone"};

static bool sign_in_for_member(struct client *client, json_t **member, struct error *error)
{
    return organiser_sign_in(client, error) &&
           client_number(arguments_value(client->arguments, &flag_member), "--member", member,
                         error);
}

static bool talk_reset_token(struct client *client, struct error *error)
{
    json_t *member;
    if (!sign_in_for_member(client, &member, error) ||
        !client_ask(client, error, "reset_token", "{s:s, s:o*}", "name", client_operand(client, 0),
                    "member", member))
        return false;
    if (!client_print_json(client, NULL))
        say("The old token no longer works. %s can now run:\n\n  koth login %s\n",
            member ? "That member" : json_get_text(client->reply, "name"),
            json_get_text(client->reply, "token"));
    return true;
}

static bool talk_suspend(struct client *client, struct error *error)
{
    bool lifts = arguments_value(client->arguments, &flag_lift) != NULL;
    if (!organiser_sign_in(client, error) ||
        !client_ask(client, error, "suspend", "{s:s, s:b}", "name", client_operand(client, 0),
                    "lift", lifts))
        return false;
    if (!client_print_json(client, NULL))
        say("%s %s.\n", json_get_text(client->reply, "name"),
            lifts ? "is no longer suspended"
                  : "is suspended. Its bots stay in play unless you disqualify them");
    return true;
}

static bool talk_rename(struct client *client, struct error *error)
{
    json_t *member;
    if (!sign_in_for_member(client, &member, error) ||
        !client_ask(client, error, "rename", "{s:s, s:s, s:s*, s:o*}", "name",
                    client_operand(client, 0), "to", client_operand(client, 1), "game",
                    arguments_value(client->arguments, &flag_game), "member", member))
        return false;
    if (!client_print_json(client, NULL))
        say("%s is now %s.\n", member ? "That member" : client_operand(client, 0),
            json_get_text(client->reply, "name"));
    return true;
}

static bool talk_erase(struct client *client, struct error *error)
{
    json_t *member;
    if (!arguments_value(client->arguments, &flag_yes))
        return REFUSE(error, USAGE, "erasing cannot be undone: add --yes if you mean it");
    if (!sign_in_for_member(client, &member, error) ||
        !client_ask(client, error, "erase", "{s:s, s:o*}", "name", client_operand(client, 0),
                    "member", member))
        return false;
    if (client_print_json(client, NULL))
        return true;
    if (member)
        say("That member is erased. The account's bots stay.\n");
    else
        say("It is erased, and shows as %s.\n", json_get_text(client->reply, "name"));
    if (json_get_flag(client->reply, "pending"))
        say("Some of it stays on the disk until the running matches, or a backup, have ended.\n");
    return true;
}

static bool talk_extend(struct client *client, struct error *error)
{
    const char *until = client_operand(client, 1);
    if (!until == !arguments_value(client->arguments, &flag_lift))
        return REFUSE(error, USAGE, "give the time at which it ends, or else --lift");
    if (!organiser_sign_in(client, error) ||
        !client_ask(client, error, "extend", "{s:s, s:s*, s:s*, s:s*}", "name",
                    client_operand(client, 0), "until", until, "game",
                    arguments_value(client->arguments, &flag_closing_game), "round",
                    arguments_value(client->arguments, &flag_round)))
        return false;
    organiser_remark_affected(client->reply);
    if (client_print_json(client, NULL))
        return true;
    const json_t *reply = client->reply;
    const char *what = json_has(reply, "round") ? json_get_text(reply, "round") : "the final";
    if (until)
        say("%s has until %s, and %s waits until then.\n", json_get_text(reply, "name"),
            json_get_text(reply, "ends_at"), what);
    else
        say("%s has no extension for %s.\n", json_get_text(reply, "name"), what);
    return true;
}

const struct command command_admin_reset_token = {
    .name = "admin reset-token",
    .operands = "NAME",
    .least = 1,
    .most = 1,
    .summary = "give an account or a member a new token in place of the old one",
    .example = "koth admin reset-token ada",
    .flags = FLAGS(&flag_member, ADMIN_FLAGS),
    .talk = talk_reset_token,
};

const struct command command_admin_suspend = {
    .name = "admin suspend",
    .operands = "NAME",
    .least = 1,
    .most = 1,
    .summary = "refuse an account's tokens, until that is lifted",
    .example = "koth admin suspend Comets",
    .flags = FLAGS(&flag_lift, ADMIN_FLAGS),
    .talk = talk_suspend,
};

const struct command command_admin_rename = {
    .name = "admin rename",
    .operands = "NAME NEW_NAME",
    .least = 2,
    .most = 2,
    .summary = "rename an account, a bot or a member, in old leaderboards too",
    .example = "koth admin rename Comets Meteors",
    .flags = FLAGS(&flag_game, &flag_member, ADMIN_FLAGS),
    .talk = talk_rename,
};

const struct command command_admin_erase = {
    .name = "admin erase",
    .operands = "NAME",
    .least = 1,
    .most = 1,
    .summary = "remove an account's names, source and logs, or one member",
    .example = "koth admin erase Meteors --yes",
    .flags = FLAGS(&flag_member, &flag_yes, ADMIN_FLAGS),
    .talk = talk_erase,
};

const struct command command_admin_extend = {
    .name = "admin extend",
    .operands = "NAME [UNTIL]",
    .least = 1,
    .most = 2,
    .summary = "give one account more time, for a round or for the close",
    .example = "koth admin extend Comets 2037-03-03T18:00+01:00 --round 'Week 1'",
    .flags = FLAGS(&flag_round, &flag_closing_game, &flag_lift, ADMIN_FLAGS),
    .talk = talk_extend,
};
