/* koth register, koth join and koth login */
#include "server/cli/client/client.h"
#include "server/cli/terminal.h"

#include <stdlib.h>

static const struct flag flag_invitation = {"invitation", "CODE",
                                            "for a contest that is by invitation"};

static bool remember(struct client *client, const char *token, struct error *error)
{
    return profile_remember(&client->profile, client->server, client->authority,
                            json_get_text(client->reply, "name"), token, error);
}

/* The token is shown before it is saved, since it is never shown again. */
static bool welcome(struct client *client, const char *verb, struct error *error)
{
    const char *token = json_get_text(client->reply, "token");
    if (!client_print_json(client, NULL))
        say("%s as %s. Your token, shown this once:\n\n  %s\n\n", verb,
            json_get_text(client->reply, "name"), token);
    if (!remember(client, token, error))
        return FAILED_AT(error, "keep the token yourself, and give it as KOTH_TOKEN");
    remark("It is kept in %s.\nThe organiser can read the source that you submit.\n",
           client->profile.path);
    return true;
}

static bool talk_register(struct client *client, struct error *error)
{
    return client_ask(client, error, "register", "{s:s, s:s*}", "name", client_operand(client, 0),
                      "invitation", arguments_value(client->arguments, &flag_invitation)) &&
           welcome(client, "Registered", error);
}

const struct command command_register = {
    .name = "register",
    .operands = "NAME",
    .least = 1,
    .most = 1,
    .summary = "make an account on a server, and remember both",
    .example = "koth register ada --server 127.0.0.1:1962",
    .flags = FLAGS(&flag_invitation, CLIENT_FLAGS),
    .talk = talk_register,
};

static bool talk_join(struct client *client, struct error *error)
{
    return client_ask(client, error, "join", "{s:s}", "code", client_operand(client, 0)) &&
           welcome(client, "Joined", error);
}

const struct command command_join = {
    .name = "join",
    .operands = "CODE",
    .least = 1,
    .most = 1,
    .summary = "take the place that the organiser has made for you",
    .example = "koth join \"$CODE\" --server 127.0.0.1:1962",
    .flags = FLAGS(CLIENT_FLAGS),
    .talk = talk_join,
};

static bool talk_login(struct client *client, struct error *error)
{
    const char *given = client_operand(client, 0);
    const char *known = profile_token(&client->profile, client->server, given);
    free(client->token);
    client->token = string_copy(known ? known : given);
    if (!client_ask(client, error, "account", "{}") || !remember(client, client->token, error))
        return false;
    if (!client_print_json(client, NULL))
        say("You are %s on %s.\n", json_get_text(client->reply, "name"), client->server);
    return true;
}

const struct command command_login = {
    .name = "login",
    .operands = "(TOKEN | NAME)",
    .least = 1,
    .most = 1,
    .summary = "use a token from elsewhere, or an account used here before",
    .example = "koth login ada",
    .flags = FLAGS(CLIENT_FLAGS),
    .talk = talk_login,
};
