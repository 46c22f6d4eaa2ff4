/*
 * A host's own game: its Lua source, and a description of its table. The two travel together, as
 * its definition, inside every setting of the game. So a process that must run no Lua still knows
 * the game, and the store, a remote worker and a replay file have it without being told.
 */
#pragma once

#include "engine/base/asset.h"
#include "engine/base/wire.h"
#include "engine/game/game.h"
#include "engine/source/source.h"

enum {
    SCRIPT_MAX_NAME = 48,
    SCRIPT_MAX_SOURCE = 256 << 10,
    SCRIPT_MAX_BOTS = 32,
    SCRIPT_MAX_LIMITS = 16,
    SCRIPT_MAX_DEFINITION = 900 << 10,
};

struct script {
    const struct script *next; /* of all that this process knows */
    char *name;
    char *file;       /* what messages call it: NAME.lua */
    char *chunk_name; /* the same, as Lua wants it */
    struct buffer definition;
    struct source source;

    char *title, *summary, *rules;
    char *stage; /* JSON: {size, keys} */
    int least_seats, most_seats, games;
    int order; /* an enum ranking_order, or -1 */
    bool has_moves, has_draw, has_imagine;
    double step_seconds;
    struct game_option options[GAME_MAX_OPTIONS];
    size_t option_count;
    struct game_limit limits[SCRIPT_MAX_LIMITS + 1];
    struct asset bots[SCRIPT_MAX_BOTS + 2]; /* each path is NAME.lua */
    size_t bot_count;

    char seat_names[GAME_MAX_SEATS][3];
    struct game with_seats[GAME_MAX_SEATS];
};

/* Appends a definition. An empty `description` gives one that is good only for JOB_DESCRIBE. */
void script_define(const struct source *source, const struct buffer *description,
                   struct buffer *out);

/*
 * The game with this name and definition, for `seats`, or for 0 to seat one bot with the house's.
 * It lasts as long as the process, and is the same pointer each time. Fails with NULL.
 */
const struct game *script_find_game(const char *name, const void *definition, size_t size,
                                    int seats, struct error *error);

/* The same, and it makes the game even when strangers are refused. */
const struct game *script_add_game(const char *name, const void *definition, size_t size, int seats,
                                   struct error *error);

/* From now on script_find_game refuses what it does not know, such as a visitor's replay carries.
 */
void script_refuse_strangers(void);

/* Any game, with as many seats as it can have that are nearest to `wanted`. */
const struct game *script_fit_seats(const struct game *game, size_t wanted);

/* Gives any game's rules just so many. */
bool script_set_seats(struct rules *rules, int64_t seats, struct error *error);
