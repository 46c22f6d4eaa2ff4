/* koth game new, koth game check and koth game get */
#include "engine/base/memory.h"
#include "engine/own/script.h"
#include "server/cli/client/client.h"
#include "server/cli/game/examine.h"
#include "server/cli/game/file.h"
#include "server/cli/terminal.h"
#include "server/embedded/assets.h"
#include "server/util/files.h"

#include <stdlib.h>

static bool check_path(const char *path, struct error *error)
{
    struct name name = game_file_name(path);
    if (!path_is_lua(path))
        return REFUSE(error, USAGE, "a game's file must end in .lua, as %s.lua does", name.text);
    return !registry_is_built_in(name.text) ||
           REFUSE(error, USAGE, "%s is a built-in game: give the file another name", name.text);
}

static bool run_new(const struct arguments *arguments, struct error *error)
{
    const char *path = arguments->operands[0];
    if (!check_path(path, error) ||
        !file_create(path, asset_find("config/games/pebbles.lua")->data, error))
        return false;
    say("Wrote %s. Try it with:\n  koth game check %s\n  koth match %s Random Starter --html "
        "match.html\n",
        path, path, path);
    return true;
}

static bool run_check(const struct arguments *arguments, struct error *error)
{
    struct setting setting = {0};
    struct examining how = {
        .seed = arguments_value(arguments, &flag_seed),
        .is_confined = !arguments_value(arguments, &flag_no_confinement),
        .as_json = arguments_value(arguments, &flag_json) != NULL,
    };
    bool passed = check_path(arguments->operands[0], error) &&
                  flags_setting(arguments, &setting, error) &&
                  examine_game(&setting, arguments->operands[0], &how, error);
    setting_finish(&setting);
    return passed;
}

/* A file that is there already may be somebody's work, unless it is this very game. */
static bool save(const char *path, const char *source, struct error *error)
{
    struct buffer there = {0};
    bool is_same = file_read(path, SCRIPT_MAX_SOURCE, &there, error) &&
                   strcmp(buffer_text(&there), source) == 0;
    buffer_finish(&there);
    if (!is_same && path_exists(path))
        return FAIL(
            error,
            "%s is there already, and differs from the server's: move it, or give another FILE",
            path);
    return is_same || file_create(path, source, error);
}

static bool talk_get(struct client *client, struct error *error)
{
    const char *name = client_operand(client, 0);
    const char *given = client_operand(client, 1);
    if (!client_ask(client, error, "game", "{s:s}", "game", name))
        return false;
    const char *original = json_get_text(client->reply, "game");
    char *path = given ? string_copy(given) : string_format("%s.lua", name);
    bool done = *original || (check_path(path, error) &&
                              save(path, json_get_text(client->reply, "source"), error));
    if (done && !client_print_json(client, NULL)) {
        if (*original)
            say("%s is a season of %s, which is built in. ", name, original);
        else
            say("Wrote %s. ", path);
        say("Start a bot with: koth new %s MyBot.lua\n", *original ? original : path);
        if (*json_get_text(client->reply, "flags"))
            say("To play it as the contest does, add:%s\n", json_get_text(client->reply, "flags"));
    }
    free(path);
    return done;
}

const struct command command_game_new = {
    .name = "game new",
    .operands = "FILE",
    .least = 1,
    .most = 1,
    .summary = "write a small game of your own, to build on",
    .example = "koth game new mygame.lua",
    .flags = (const struct flag *const[]){NULL},
    .run = run_new,
};

const struct command command_game_check = {
    .name = "game check",
    .operands = "FILE",
    .least = 1,
    .most = 1,
    .summary = "play your game with random, silent and junk bots, and report on it",
    .example = "koth game check mygame.lua",
    .flags = FLAGS(&flag_seed, &flag_rule, &flag_limit, &flag_no_confinement, &flag_json),
    .run = run_check,
};

const struct command command_game_get = {
    .name = "game get",
    .operands = "NAME [FILE]",
    .least = 1,
    .most = 2,
    .summary = "fetch a server's own game or season, to work on a bot at home",
    .example = "koth game get connect4",
    .flags = FLAGS(CLIENT_FLAGS),
    .talk = talk_get,
};
