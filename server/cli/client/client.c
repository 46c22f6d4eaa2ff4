#include "server/cli/client/client.h"

#include "engine/base/text.h"
#include "engine/own/script.h"
#include "server/archive/reader.h"
#include "server/cli/client/web.h"
#include "server/cli/game/file.h"
#include "server/cli/terminal.h"
#include "server/config/config.h"
#include "server/util/address.h"
#include "server/util/files.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

#define TLS_PREFIX "tls://"

enum { TIMEOUT_SECONDS = 600, READ_SIZE = 65536, PAUSE_MICROSECONDS = 50000 };

const struct flag flag_server = {"server", "HOST:PORT",
                                 "or tls://HOST:PORT, or https://SITE (default: KOTH_SERVER, the "
                                 "last one used, or " DEFAULT_TCP_ADDRESS ")"};
const struct flag flag_ca = {"ca", "FILE", "trust this certificate, not the system's authorities"};
const struct flag flag_wait = {"wait", NULL, "show progress until the matches are over"};
const struct flag flag_past_tournament = {"tournament", "N",
                                          "an earlier tournament (default: the last finished)"};

/* The first that is set, as a copy, or NULL. */
static char *choose(const char *flag, const char *variable, const char *remembered)
{
    const char *environment = getenv(variable);
    const char *chosen = flag ? flag : environment && *environment ? environment : remembered;
    return chosen ? string_format("%.*s", (int)strcspn(chosen, "\r\n"), chosen) : NULL;
}

/* An address from a browser may go on to a page, and its token is the same with any. */
static void keep_to_site(char *address)
{
    size_t size = strcspn(address, "#?");
    while (address[size - 1] == '/')
        size--;
    address[size] = '\0';
}

static bool connect_to_server(struct client *client, struct error *error)
{
    const struct profile *profile = &client->profile;
    const char *remembered = profile_server(profile);
    client->server = choose(arguments_value(client->arguments, &flag_server), "KOTH_SERVER",
                            remembered ? remembered : DEFAULT_TCP_ADDRESS);
    bool is_site =
        text_starts_with(client->server, "https://") || text_starts_with(client->server, "http://");
    if (is_site)
        keep_to_site(client->server);
    client->authority = choose(arguments_value(client->arguments, &flag_ca), "KOTH_CA",
                               profile_authority(profile, client->server));
    client->token = choose(NULL, "KOTH_TOKEN", profile_token(profile, client->server, NULL));
    if (is_site) {
        client->web = web_create(client->server, client->authority, TIMEOUT_SECONDS, error);
        client->is_on_this_machine = client->web && web_is_on_this_machine(client->web);
        return client->web != NULL;
    }

    bool has_tls = text_starts_with(client->server, TLS_PREFIX);
    struct address address;
    if (!address_parse(&address, client->server + (has_tls ? strlen(TLS_PREFIX) : 0), error))
        return wrong_usage(error);
    channel_open(&client->channel, address_connect(&address, TIMEOUT_SECONDS, error));
    if (client->channel.socket < 0)
        return FAILED_AT(error, "cannot reach a koth server at %s", client->server);
    struct sockaddr_storage far = {0};
    getpeername(client->channel.socket, (struct sockaddr *)&far, &(socklen_t){sizeof far});
    client->is_on_this_machine = address_peer((struct sockaddr *)&far).is_loopback;
    return !has_tls || channel_secure(&client->channel, address.host, client->authority, error) ||
           FAILED_AT(error, "cannot trust %s", client->server);
}

bool client_run(const struct command *command, const struct arguments *arguments,
                struct error *error)
{
    struct name own;
    if (text_starts_with(command->operands, "GAME") && path_is_lua(arguments->operands[0])) {
        own = game_file_name(arguments->operands[0]);
        arguments->operands[0] = own.text;
    }
    struct client client = {.arguments = arguments, .channel.socket = -1};
    bool done = (arguments_value(arguments, &flag_from) ||
                 (profile_read(&client.profile, error) && connect_to_server(&client, error))) &&
                command->talk(&client, error);
    if (!done && strcmp(client.refusal_code, "unknown_game") == 0)
        wrong_usage(error);
    if (!done && client.refusal_code[0])
        client_print_json(&client, NULL); /* the server's own refusal says more than ours would */
    json_decref(client.reply);
    buffer_finish(&client.lines.input);
    channel_close(&client.channel);
    web_destroy(client.web);
    free(client.server);
    free(client.authority);
    free(client.token);
    profile_finish(&client.profile);
    return done;
}

static bool is_reply(const json_t *reply)
{
    return json_is_boolean(json_object_get(reply, "ok"));
}

/* A failure to send shows when the reply is read, which may then be the server's reason. */
static bool ask_port(struct client *client, const struct buffer *request, struct error *error)
{
    struct buffer line = {0};
    struct buffer *input = &client->lines.input;
    for (ssize_t size = 0, sent = 0; size >= 0 && (size_t)sent < request->size; sent += size)
        size = channel_write(&client->channel, request->data + sent, request->size - (size_t)sent);
    while (lines_next(&client->lines, CLIENT_LARGEST_REPLY, false, &line) == LINE_NONE) {
        ssize_t size = channel_read(&client->channel, buffer_reserve(input, READ_SIZE), READ_SIZE);
        if (size <= 0)
            break;
        buffer_commit(input, (size_t)size);
    }
    client->reply = json_loads(buffer_text(&line), 0, NULL);
    buffer_finish(&line);
    return is_reply(client->reply) ||
           FAIL(error,
                "%s gave no answer: it may have stopped, need tls://, or not be koth's TCP port",
                client->server);
}

/* What is not koth's reply is that of a proxy, or of another site. */
static bool ask_site(struct client *client, const char *op, const struct buffer *request,
                     struct error *error)
{
    struct buffer body = {0};
    long status = 0;
    bool is_answered = web_post(client->web, op, request, &body, &status, error);
    client->reply = json_loads(buffer_text(&body), 0, NULL);
    buffer_finish(&body);
    const char *cause =
        status == 413 ? "its proxy must allow requests of 2 MiB"
        : status >= 500
            ? "koth may have stopped, or its proxy may not have waited"
            : "give the address of the contest's front page, with https:// if it has that";
    return is_answered && (is_reply(client->reply) ||
                           FAIL(error, "%s answered with HTTP status %ld, and not as koth does: %s",
                                client->server, status, cause));
}

/* Leaves the reply in the client. */
static bool exchange(struct client *client, const json_t *request, struct error *error)
{
    const char *folder = arguments_value(client->arguments, &flag_from);
    if (folder) {
        client->reply = reader_answer(folder, request);
        return true;
    }
    struct buffer line = {0};
    json_write(request, &line);
    buffer_append_byte(&line, '\n');
    bool is_answered = client->web ? ask_site(client, json_get_text(request, "op"), &line, error)
                                   : ask_port(client, &line, error);
    buffer_finish(&line);
    return is_answered;
}

bool client_ask(struct client *client, struct error *error, const char *op, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_t *request = json_vpack_ex(NULL, 0, format, arguments);
    va_end(arguments);
    if (!request)
        return REFUSE(error, USAGE, "the arguments must be UTF-8");
    json_object_set_new(request, "op", json_string(op));
    if (client->token)
        json_object_set_new(request, "token", json_clean(client->token));
    json_decref(client->reply);
    bool is_answered = exchange(client, request, error);
    json_decref(request);

    client->refusal_code[0] = '\0';
    if (!is_answered)
        return false;
    if (json_get_flag(client->reply, "ok"))
        return true;
    const json_t *cause = json_object_get(client->reply, "error");
    snprintf(client->refusal_code, sizeof client->refusal_code, "%s", json_get_text(cause, "code"));
    if (!client->token && strcmp(client->refusal_code, "bad_token") == 0)
        return FAIL(
            error,
            "you have no token for %s: run koth register NAME or koth join CODE, or set KOTH_TOKEN",
            client->server);
    const char *message = json_get_text(cause, "message");
    return FAIL(error, "%s", *message ? message : "the server refused, and gave no reason");
}

const struct game *client_game(struct client *client, struct error *error)
{
    const char *name = client_operand(client, 0);
    const struct game *game = registry_find(name, error);
    if (game || !client_ask(client, error, "game", "{s:s}", "game", name))
        return game;
    if (json_has(client->reply, "game")) {
        game = registry_find(json_get_text(client->reply, "game"), error);
        return game ? registry_season(name, game) : NULL;
    }
    struct buffer definition = {0};
    buffer_append_from_base64(&definition, json_get_text(client->reply, "definition"));
    game = script_add_game(name, buffer_text(&definition), definition.size,
                           (int)json_get_integer(client->reply, "seats"), error);
    buffer_finish(&definition);
    return game;
}

bool client_fetch_replay(struct client *client, const char *match, struct buffer *replay,
                         struct error *error)
{
    return client_ask(client, error, "replay", "{s:s}", "match", match) &&
           (buffer_append_from_base64(replay, json_get_text(client->reply, "replay")) ||
            FAIL(error, "the server sent a damaged replay"));
}

bool client_print_json(const struct client *client, const char *key)
{
    const json_t *member = key ? json_object_get(client->reply, key) : NULL;
    bool wanted = arguments_value(client->arguments, &flag_json) != NULL;
    if (wanted)
        terminal_print_json(member ? member : client->reply);
    return wanted;
}

void client_pause(void)
{
    fflush(stdout); /* so that a pipe has what was said before the wait */
    usleep(PAUSE_MICROSECONDS);
}

bool client_await_tournament(struct client *client, int64_t tournament, struct error *error)
{
    struct progress progress = {0};
    bool asked;
    while ((asked = client_ask(client, error, "status", "{s:i}", "limit", 1))) {
        progress.seconds_left = 0;
        uint64_t done = 0;
        uint64_t total = 0;
        size_t index;
        const json_t *running;
        json_array_foreach (json_object_get(client->reply, "running"), index, running) {
            if (tournament == 0 || json_get_integer(running, "tournament") == tournament) {
                done += (uint64_t)json_get_integer(running, "done");
                total += (uint64_t)json_get_integer(running, "total");
                progress.seconds_left =
                    fmax(progress.seconds_left, json_get_number(running, "seconds_left"));
            }
        }
        if (total == 0 && !(tournament == 0 && json_get_flag(client->reply, "due")))
            break;
        progress_show(&progress, "playing", done, total);
        client_pause();
    }
    progress_clear(&progress);
    return asked;
}

bool client_number(const char *text, const char *what, json_t **number, struct error *error)
{
    int64_t value;
    *number = NULL;
    if (text && (!text_to_integer(text, &value) || value < 0))
        return REFUSE(error, USAGE, "%s must be a whole number, not \"%s\"", what, text);
    if (text)
        *number = json_integer(value);
    return true;
}
