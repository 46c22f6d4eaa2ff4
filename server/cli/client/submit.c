/* koth submit */
#include "server/cli/bots.h"
#include "server/cli/client/client.h"
#include "server/cli/show.h"
#include "server/cli/terminal.h"
#include "server/util/files.h"
#include "server/util/loop.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <unistd.h>

static const struct flag flag_name = {"name", "NAME", "the bot's name (default: the file's)"};
static const struct flag flag_note = {"note", "TEXT",
                                      "keep a line with this version, such as a commit's id"};
static const struct flag flag_strict = {
    "strict", NULL, "have it refused if a whole match has an error or an ignored action"};

/* A light bot's trial is over before anybody would want to be told of it. */
static const double WORTH_MENTIONING_SECONDS = 0.25;

/* Where there is no bar to show an estimate in, it gets a line this often. */
static const double LOG_EVERY_SECONDS = 2;

/* For a server that is busy. */
static const double PATIENCE_SECONDS = 60;

static bool is_in_state(const struct client *client, const char *state)
{
    return strcmp(json_get_text(client->reply, "state"), state) == 0;
}

/* Leaves the receipt in the client. */
static bool await_trial(struct client *client, const char *name, struct error *error)
{
    json_int_t id = json_get_integer(client->reply, "submission");
    double mention_at = loop_seconds() + WORTH_MENTIONING_SECONDS;
    bool asked = true;
    while (asked && is_in_state(client, "waiting")) {
        if (loop_seconds() > mention_at) {
            remark("%s was received, and is waiting for its trial. It counts even if you stop "
                   "waiting; koth status tells if it is then refused.\n",
                   name);
            mention_at = INFINITY;
        }
        client_pause();
        asked = client_ask(client, error, "submission", "{s:I}", "submission", id);
    }
    return asked ||
           (!client->refusal_code[0] &&
            FAILED_AT(error, "%s was received and is kept, but its outcome is not known", name));
}

static void show_progress(struct progress *progress, const json_t *provisional)
{
    const json_t *estimate = json_object_get(provisional, "estimate");
    char label[96] = "playing the field";
    if (json_is_object(estimate))
        snprintf(label, sizeof label, "rank about %" PRId64 " (%" PRId64 " to %" PRId64 ")",
                 json_get_integer(estimate, "rank"), json_get_integer(estimate, "rank_low"),
                 json_get_integer(estimate, "rank_high"));
    progress->seconds_left = json_get_number(provisional, "seconds_left");
    progress_show(progress, label, (uint64_t)json_get_integer(provisional, "done"),
                  (uint64_t)json_get_integer(provisional, "total"));
}

/* Leaves the last reply of "provisional" in the client. */
static bool await_provisional(struct client *client, const char *game, const char *name,
                              struct error *error)
{
    struct progress progress = {0};
    double logged_at = loop_seconds();
    int64_t logged_matches = 0;
    bool asked;
    while ((asked = client_ask(client, error, "provisional", "{s:s, s:s}", "game", game, "name",
                               name)) &&
           is_in_state(client, "running")) {
        const json_t *estimate = json_object_get(client->reply, "estimate");
        show_progress(&progress, client->reply);
        if (!terminal_shows_progress() && loop_seconds() > logged_at + LOG_EVERY_SECONDS &&
            json_get_integer(estimate, "matches") > logged_matches) {
            show_estimate(stderr, "So far its rank is", estimate);
            logged_at = loop_seconds();
            logged_matches = json_get_integer(estimate, "matches");
        }
        client_pause();
    }
    progress_clear(&progress);
    return asked;
}

static void show_receipt(const json_t *receipt)
{
    const char *name = json_get_text(receipt, "name");
    int64_t version = json_get_integer(receipt, "version");
    if (json_get_flag(receipt, "new"))
        terminal_print(stdout, STYLE_GOOD, "%s version %" PRId64 " is accepted.\n", name, version);
    else
        say("This is the source of %s version %" PRId64 ", which is in play.\n", name, version);
    show_chosen(receipt);
    size_t index;
    const json_t *warning;
    json_array_foreach (json_object_get(receipt, "warnings"), index, warning)
        remark("warning: in its trial match: %s\n",
               json_is_string(warning) ? json_string_value(warning) : "");
}

/* In a rush the server has no room for every large bot at once, and then has taken nothing. */
static bool send_source(struct client *client, const struct game *game, const struct bot *bot,
                        const char *name, struct error *error)
{
    const struct arguments *arguments = client->arguments;
    for (double given_up_at = loop_seconds() + PATIENCE_SECONDS;; sleep(1)) {
        client->refusal_code[0] = '\0';
        if (client_ask(client, error, "submit", "{s:s, s:s, s:b, s:s, s:b, s:b, s:s*}", "game",
                       game->name, "name", name, "from_file",
                       !arguments_value(arguments, &flag_name), "source",
                       buffer_text(&bot->source.text), "wait", false, "strict",
                       arguments_value(arguments, &flag_strict) != NULL, "note",
                       arguments_value(arguments, &flag_note)))
            return true;
        if (strcmp(client->refusal_code, "busy") != 0 || loop_seconds() > given_up_at)
            return false;
    }
}

static bool submit(struct client *client, const struct game *game, const struct bot *bot,
                   struct error *error)
{
    const char *name = arguments_value(client->arguments, &flag_name);
    name = name ? name : bot->name.text;
    if (!send_source(client, game, bot, name, error) || !await_trial(client, name, error))
        return false;
    bool as_json = arguments_value(client->arguments, &flag_json) != NULL;
    bool waits = arguments_value(client->arguments, &flag_wait) != NULL;
    json_t *receipt = json_incref(client->reply);
    if (!as_json)
        show_receipt(receipt);
    bool done =
        !waits || await_provisional(client, game->name, json_get_text(receipt, "name"), error);
    if (done && waits)
        json_object_set(receipt, "provisional", client->reply);
    if (done && as_json)
        terminal_print_json(receipt);
    else if (done && waits)
        show_provisional(client->reply);
    json_decref(receipt);
    return done;
}

static bool talk(struct client *client, struct error *error)
{
    const struct game *game = client_game(client, error);
    const char *path = client_operand(client, 1);
    struct bots bots = {0};
    bool done = game &&
                (path_exists(path) || FAIL(error, "cannot read %s: %s", path, strerror(errno))) &&
                bots_add(&bots, game, path, error) && submit(client, game, &bots.items[0], error);
    bots_finish(&bots);
    return done;
}

const struct command command_submit = {
    .name = "submit",
    .operands = "GAME FILE",
    .least = 2,
    .most = 2,
    .summary = "enter a bot, or a new version of one",
    .example = "koth submit GAME MyBot.lua --wait",
    .flags = FLAGS(&flag_name, &flag_note, &flag_strict, &flag_wait, CLIENT_FLAGS),
    .talk = talk,
};
