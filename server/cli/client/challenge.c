/* koth challenge: some tries against one entered bot. */
#include "engine/ranking/tally.h"
#include "server/cli/bots.h"
#include "server/cli/client/client.h"
#include "server/cli/terminal.h"
#include "server/util/files.h"

#include <inttypes.h>
#include <stdlib.h>

enum { USUAL_GAMES = 5 };

static const struct flag flag_matches = {
    "games", "N", "play twice so many matches, in each seat by turns (default: 5)"};
static const struct flag flag_out = {"out", "FOLDER", "save the replays there"};

struct challenge {
    const struct game *game;
    const struct bot *bot;
    struct name name; /* the bot's, unless that is the rival's too */
    const char *rival, *folder;
    char *seed;
    int64_t games;
    struct record record;
    json_t *matches;
};

/* Named by its hash, so that another challenge may share the folder. */
static bool save_replay(const struct challenge *challenge, const char *base64, json_t *match,
                        struct error *error)
{
    struct buffer replay = {0};
    char *path = string_format("%s/%s-%.8s.koth", challenge->folder,
                               json_get_text(match, "outcome"), json_get_text(match, "hash"));
    bool is_saved =
        (buffer_append_from_base64(&replay, base64) && !strchr(json_get_text(match, "hash"), '/'))
            ? file_write(path, &replay, error)
            : FAIL(error, "the server sent a damaged replay");
    json_object_set_new(match, "replay", json_clean(path));
    buffer_finish(&replay);
    free(path);
    return is_saved;
}

/* The rival is the next bot of the match. */
static double figure_of(const json_t *match, const char *key, bool is_rivals)
{
    const json_t *list = json_object_get(match, key);
    size_t index = (size_t)json_get_integer(match, "seat") + is_rivals;
    return json_number_value(json_array_get(list, index < json_array_size(list) ? index : 0));
}

/* Each seed is played from every seat in turn. */
static bool play_match(struct client *client, struct challenge *challenge, int64_t number,
                       struct error *error)
{
    int seat = (int)(number % challenge->game->seats);
    char *seed = string_format("%s-%" PRId64, challenge->seed, number / challenge->game->seats + 1);
    bool is_played =
        client_ask(client, error, "try", "{s:s, s:s, s:s, s:s, s:s, s:i, s:i, s:b}", "game",
                   challenge->game->name, "name", challenge->name.text, "source",
                   buffer_text(&challenge->bot->source.text), "opponent", challenge->rival, "seed",
                   seed, "seat", seat, "seats", challenge->game->seats, "film", false);
    free(seed);
    json_t *match = json_object_get(client->reply, "match");
    if (!is_played)
        return false;
    json_object_set_new(match, "seat", json_integer(seat));
    int order = (int)(figure_of(match, "places", true) - figure_of(match, "places", false));
    record_count(&challenge->record, order);
    json_object_set_new(match, "outcome", json_string(order > 0 ? "win" : order ? "loss" : "draw"));
    json_array_append(challenge->matches, match);
    return !challenge->folder ||
           save_replay(challenge, json_get_text(client->reply, "replay"), match, error);
}

static const json_t *own_part(const json_t *match, const char *key)
{
    return json_array_get(json_object_get(match, key), (size_t)json_get_integer(match, "seat"));
}

static void show_matches(const struct challenge *challenge)
{
    struct table table;
    size_t index;
    const json_t *match;
    table_init(&table, "seed|seat|outcome|>score|>rival's|>errors|");
    json_array_foreach (challenge->matches, index, match) {
        const json_t *bot = own_part(match, "bots");
        table_add(&table, "%s", json_get_text(match, "seed"));
        table_add(&table, "%s", challenge->game->seat_names[json_get_integer(match, "seat")]);
        table_add(&table, "%s%s", json_get_text(match, "outcome"),
                  json_has(bot, "forfeit") ? ", by forfeit" : "");
        table_add(&table, "%.15g", figure_of(match, "scores", false));
        table_add(&table, "%.15g", figure_of(match, "scores", true));
        table_add(&table, "%" PRId64, json_get_integer(bot, "errors"));
        table_add(&table, "%s", json_get_text(match, "replay"));
    }
    table_print(&table);
}

/* "" if it had none. */
static const char *fault_of(const json_t *match)
{
    const json_t *bot = own_part(match, "bots");
    return json_has(bot, "forfeit") ? json_get_text(json_object_get(bot, "forfeit"), "message")
                                    : json_get_text(bot, "first_error");
}

/* The first with a fault, or else the first that was lost. NULL if all went well. */
static const json_t *find_worst(const json_t *matches)
{
    const json_t *lost = NULL;
    size_t index;
    const json_t *match;
    json_array_foreach (matches, index, match) {
        if (*fault_of(match))
            return match;
        if (!lost && strcmp(json_get_text(match, "outcome"), "loss") == 0)
            lost = match;
    }
    return lost;
}

static void show_challenge(const struct challenge *challenge)
{
    const json_t *worst = find_worst(challenge->matches);
    show_matches(challenge);
    say("\n%s against %s: %" PRIu32 " won, %" PRIu32 " lost, %" PRIu32 " drawn.\n",
        challenge->name.text, challenge->rival, challenge->record.wins, challenge->record.losses,
        challenge->record.draws);
    if (worst && *fault_of(worst))
        terminal_print(stdout, STYLE_BAD, "Its first error: %s\n", fault_of(worst));
    if (worst && challenge->folder)
        say("To see why: koth replay debug %s %s --as %s\n", json_get_text(worst, "replay"),
            challenge->bot->file, challenge->name.text);
    else if (worst)
        say("For the replays, ask again with --seed %s --out FOLDER\n", challenge->seed);
}

static void print_challenge(const struct challenge *challenge, const struct error *failure)
{
    json_t *summary =
        json_pack("{s:b, s:o*, s:s, s:s, s:o, s:o, s:I, s:I, s:I, s:O}", "ok", !failure, "error",
                  failure ? json_from_error(failure) : NULL, "game", challenge->game->name, "name",
                  challenge->name.text, "rival", json_clean(challenge->rival), "seed",
                  json_clean(challenge->seed), "wins", (json_int_t)challenge->record.wins, "losses",
                  (json_int_t)challenge->record.losses, "draws",
                  (json_int_t)challenge->record.draws, "matches", challenge->matches);
    terminal_print_json(summary);
    json_decref(summary);
}

/* If the allowance runs out on the way, what has been played is still shown. */
static bool play_challenge(struct client *client, struct challenge *challenge, struct error *error)
{
    struct progress progress = {0};
    int64_t played = 0;
    while (played < 2 * challenge->games && play_match(client, challenge, played, error))
        progress_show(&progress, "playing", (uint64_t)++played, 2 * (uint64_t)challenge->games);
    progress_clear(&progress);
    bool is_whole = played == 2 * challenge->games;
    if (played == 0)
        return false;
    error->code = is_whole || !client->refusal_code[0] ? NULL : client->refusal_code;
    if (arguments_value(client->arguments, &flag_json))
        print_challenge(challenge, is_whole ? NULL : error);
    else
        show_challenge(challenge);
    error->code = NULL;
    client->refusal_code[0] = '\0';
    return is_whole || FAILED_AT(error, "after %" PRId64 " of %" PRId64 " matches", played,
                                 2 * challenge->games);
}

static bool talk(struct client *client, struct error *error)
{
    const struct arguments *arguments = client->arguments;
    struct bots bots = {0};
    struct name rival;
    struct challenge challenge = {
        .game = client_game(client, error),
        .rival = client_operand(client, 2),
        .folder = arguments_value(arguments, &flag_out),
        .seed = flags_seed(arguments),
        .games = USUAL_GAMES,
        .matches = json_array(),
    };
    struct rules rules = {challenge.game};
    bool done =
        challenge.game && flags_seats(arguments, &rules, error) &&
        arguments_integer(arguments, &flag_matches, 1, MOST_GAMES, &challenge.games, error) &&
        name_parse(&rival, challenge.rival, error) &&
        bots_add(&bots, challenge.game, client_operand(client, 1), error) &&
        (!challenge.folder || folder_create(challenge.folder, 0777, error));
    if (done) {
        challenge.game = rules.game;
        challenge.bot = &bots.items[0];
        challenge.name = challenge.bot->name;
        if (strcmp(challenge.name.key, rival.key) == 0)
            name_add_number(&challenge.name, 2);
        done = play_challenge(client, &challenge, error);
    }
    json_decref(challenge.matches);
    free(challenge.seed);
    bots_finish(&bots);
    return done;
}

const struct command command_challenge = {
    .name = "challenge",
    .operands = "GAME FILE RIVAL",
    .least = 3,
    .most = 3,
    .summary = "play an unranked series against a bot on the server",
    .example = "koth challenge GAME MyBot.lua Champion --games 2 --out replays",
    .flags = FLAGS(&flag_matches, &flag_seats, &flag_seed, &flag_out, CLIENT_FLAGS),
    .talk = talk,
};
