/* Écho Labyrinthe: the state of a run, and one step. docs/echo.md has the rules in words. */
#pragma once

#include "engine/games/echo/generator.h"

enum echo_word { GO_UP, GO_DOWN, GO_LEFT, GO_RIGHT, PING, ECHO_WORD_COUNT };

enum {
    PLAYER_RADIUS = 6,
    FULL_ENERGY = 100,
    REVEAL_STEPS = 114, /* 3.8 s */
    FLASH_STEPS = 9,    /* after a ping, for which the enemies and the exit show anywhere */
    NEVER = -1000000,   /* the step of something that has not happened */
};

enum ending { PLAYING, VICTORY, TRAPPED, CAUGHT, OUT_OF_TIME };

struct echo {
    int step;
    int last_step;
    int pings;
    int level; /* from 0 */
    enum ending ending;

    /* The rest starts afresh with each level. */
    struct vector player;
    int charge; /* energy times STEPS_A_SECOND, which makes it a whole number */
    int ping_step;
    struct vector ping_place;
    int revealed_step[MAX_CELLS];
    double nearest; /* the shortest walk that there has been to the exit, in pixels */

    struct grid grid;
    int walks[MAX_CELLS]; /* to the exit */
    struct enemy enemies[MAX_ENEMIES];
};

void echo_init(struct echo *game, int max_seconds, struct stream *stream);

/* `words` has a bit for each echo_word that is asked for. */
void echo_step(struct echo *game, unsigned words, struct stream *stream);

static inline const struct level *echo_level(const struct echo *game)
{
    return &echo_levels[game->level];
}

int echo_levels_finished(const struct echo *game);
int echo_score(const struct echo *game);

bool echo_is_revealed(const struct echo *game, int cell);

/* Whether an enemy or the exit would show at this place. */
bool echo_shows(const struct echo *game, struct vector place);

/* Changes every cell and enemy that does not show now, and where each enemy is going. */
void echo_redraw_secrets(struct echo *game, struct stream *stream);
