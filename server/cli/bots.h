/* Bots as a command line names them: files, folders and house bots. */
#pragma once

#include "engine/base/asset.h"
#include "engine/base/names.h"
#include "engine/game/game.h"
#include "engine/source/source.h"
#include "server/cli/local/runner.h"

/* The bots with which koth game check tries a host's game. They have names, as house bots do. */
#define EXAMINERS "bots/own/"

struct bot {
    struct name name;
    struct name owner; /* its text is empty if the owner is unknown */
    char *file;        /* what messages call it */
    char *operand;     /* what names it alone on a command line */
    struct source source;
    char *flaw; /* why its file cannot be used, or NULL */
    const char *flaw_code;
    bool requires_rival; /* as a module: another bot of a folder that authors may share */
};

/* All zero is an empty list. Names in it are unique: a second Viper becomes Viper-2. */
struct bots {
    struct bot *items;
    size_t count;
    const struct setting *setting; /* for its limit on a source. NULL leaves that to a server */
};

void bots_finish(struct bots *bots);

/* A file, or a house bot's name. Fails for a flaw. */
bool bots_add(struct bots *bots, const struct game *game, const char *word, struct error *error);

/*
 * The same, or a folder's .lua files, or "house" for all the house bots. A bot with a flaw is
 * added, for the caller to report. A file that another one requires is no bot.
 *
 * A folder with no .lua file holds its authors' folders: alice/Viper.lua is alice's bot Viper, and
 * alice/bot.lua is her bot alice. The words "alice/bot.lua" and "alice" give that bot too, but it
 * keeps the name "bot" until the list has a second bot with an owner.
 */
bool bots_add_many(struct bots *bots, const struct game *game, const char *word,
                   struct error *error);

/* Every bot in a ZIP file, each as PATH/ITS/PATH.lua. */
bool bots_add_zip(struct bots *bots, const char *path, struct error *error);

/* Refuses a .lua file as a command's output, since it is somebody's work. NULL passes. */
bool bots_spare(const char *output, struct error *error);

void bots_add_asset(struct bots *bots, const struct asset *asset);
void bots_add_house(struct bots *bots, const struct game *game);

/* Loads each bot in every seat, playing no step, and gives a flaw to any that forfeits. */
bool bots_try_loading(struct bots *bots, struct runner *runner, const struct setting *setting,
                      const char *seed, struct error *error);
