/* A person's game: the rules, with the waits and the forgiving steering that a bot does without. */
#pragma once

#include "engine/games/pacman/rules.h"
#include "engine/games/pacman/terminal/tty.h"

enum phase { PHASE_READY, PHASE_RUNNING, PHASE_PAUSED, PHASE_CAUGHT, PHASE_LOST, PHASE_CLEARED };

struct player {
    struct pacman *game;
    struct pacman *before; /* the last step, to show where he was caught */
    enum phase phase;
    enum direction turn; /* the last arrow, which waits until that way is open */
    int64_t deadline;    /* when the game goes on by itself */
};

/* The maze must outlive the player. */
void player_init(struct player *player, const struct maze *maze, bool arcade);
void player_finish(struct player *player);

void player_handle(struct player *player, enum event event, int64_t now);
