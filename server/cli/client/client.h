/* Talking to a server, for the commands that do. */
#pragma once

#include "server/cli/client/profile.h"
#include "server/cli/flags.h"
#include "server/net/channel.h"
#include "server/net/lines.h"
#include "server/util/json.h"

extern const struct flag flag_server, flag_ca, flag_wait, flag_past_tournament;
#define CLIENT_FLAGS &flag_server, &flag_ca, &flag_json

enum { CLIENT_LARGEST_REPLY = 256 << 20 };

struct client {
    const struct arguments *arguments;
    struct profile profile;
    char *server;    /* HOST:PORT, tls://HOST:PORT, or the address of its site */
    char *authority; /* the certificate to trust, or NULL */
    char *token;     /* sent with every request, if not NULL */
    bool is_on_this_machine;
    struct web *web; /* for a site; otherwise NULL, and the next two are used */
    struct channel channel;
    struct lines lines;
    json_t *reply; /* the latest */
    char refusal_code[32];
};

/* Connects, lets the command talk, and disconnects. */
bool client_run(const struct command *command, const struct arguments *arguments,
                struct error *error);

/* The request is `op` with members as json_pack takes them. A refusal is an error. */
bool client_ask(struct client *client, struct error *error, const char *op, const char *format,
                ...);

/* The game that the first operand names. The server is asked for a host's own. Fails with NULL. */
const struct game *client_game(struct client *client, struct error *error);

/* Appends the replay of the match with that id. */
bool client_fetch_replay(struct client *client, const char *match, struct buffer *replay,
                         struct error *error);

/* With --json, prints the reply, or its member `key` if that is not NULL, and is true. */
bool client_print_json(const struct client *client, const char *key);

/* Sleeps between two looks at something that is under way. */
void client_pause(void);

/* Shows progress until that tournament is no longer running; 0 stands for all of them. */
bool client_await_tournament(struct client *client, int64_t tournament, struct error *error);

static inline const char *client_operand(const struct client *client, size_t index)
{
    return client->arguments->operands[index];
}

/* As a JSON value, which is NULL if it was not given. */
bool client_number(const char *text, const char *what, json_t **number, struct error *error);
