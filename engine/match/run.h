/*
 * The record of one game, played from start to end. A match is one run, or two of a game with one
 * seat.
 */
#pragma once

#include "engine/base/wire.h"
#include "engine/game/game.h"
#include "engine/match/report.h"

/* How a seat ended. */
struct finish {
    struct score score;
    enum forfeit forfeit;
    uint32_t forfeit_step; /* only in a game that outlasts forfeits */
};

/* Positive if `a` beats `b`, negative if it loses, and 0 for a draw. */
int finish_compare(const struct finish *a, const struct finish *b);

/* The one that beats all the others, or -1. */
int finish_winner(const struct finish finishes[], int count);

struct run {
    uint32_t steps; /* those played */
    struct finish finishes[GAME_MAX_SEATS];
    struct digest hash;    /* of every action and the final state */
    struct buffer actions; /* compressed: all of the first seat's, then the second's... */
};

void run_copy(struct run *copy, const struct run *run);
void run_finish(struct run *run);
void run_encode(const struct run *run, const struct game *game, struct buffer *out);
void run_decode(struct run *run, const struct game *game, struct wire *in);

/* Whether a forfeit has stopped it. */
bool run_is_cut_short(const struct run *run, const struct game *game);

/* The step in which that seat's bot forfeited. */
static inline uint32_t run_forfeit_step(const struct run *run, const struct game *game, int seat)
{
    return game->outlasts_forfeits ? run->finishes[seat].forfeit_step : run->steps;
}

/* A run's actions, to be read in order. */
struct tape {
    const struct game *game;
    struct buffer bytes;
    size_t next[GAME_MAX_SEATS];
};

/* False if they are damaged. The caller finishes `tape` either way. */
bool tape_open(struct tape *tape, const struct run *run, const struct game *game);
void tape_finish(struct tape *tape);

/* Reads the seat's next action, and writes only the bytes that mean anything. */
static inline void tape_read(struct tape *tape, int seat, struct action *action)
{
    const char *bytes = tape->bytes.data + tape->next[seat];
    size_t size = game_action_size(tape->game, bytes);
    for (size_t i = 0; i < size; i++) /* most games have one, so no memcpy */
        action->bytes[i] = (uint8_t)bytes[i];
    tape->next[seat] += size;
}
