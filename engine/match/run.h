/*
 * The record of one game, played from start to end. A match is one run of a game with two seats,
 * or two runs of a game with one.
 */
#pragma once

#include "engine/base/wire.h"
#include "engine/game/game.h"
#include "engine/match/report.h"

/* How a seat ended. */
struct finish {
    struct score score;
    enum forfeit forfeit;
};

/* Positive if `a` beats `b`, negative if it loses, and 0 for a draw. */
int finish_compare(const struct finish *a, const struct finish *b);

struct run {
    uint32_t steps; /* those played; any forfeit came in the next */
    struct finish finishes[GAME_MAX_SEATS];
    struct digest hash;    /* of every action and the final state */
    struct buffer actions; /* compressed: all of the first seat's, then the second's */
};

void run_copy(struct run *copy, const struct run *run);
void run_finish(struct run *run);
void run_encode(const struct run *run, const struct game *game, struct buffer *out);
void run_decode(struct run *run, const struct game *game, struct wire *in);
bool run_has_forfeit(const struct run *run);

/* Fills an empty buffer, and leaves it empty if the actions are damaged. */
bool run_unpack_actions(const struct run *run, const struct game *game, struct buffer *unpacked);

/* Writes only the bytes that the game uses. */
static inline void run_read_action(const struct run *run, const struct game *game,
                                   const struct buffer *unpacked, int seat, uint32_t step,
                                   struct action *action)
{
    const char *bytes = unpacked->data + ((size_t)seat * run->steps + step) * game->action_size;
    for (size_t i = 0; i < game->action_size; i++) /* most games have one, so no memcpy */
        action->bytes[i] = (uint8_t)bytes[i];
}
