/* A game in progress, whether bots, a person or a replay supply the actions. */
#pragma once

#include "engine/match/run.h"

struct play {
    const struct game *game;
    void *state;
    struct stream stream;
    uint32_t steps;
    struct buffer actions[GAME_MAX_SEATS]; /* so far */
    struct action *next;                   /* room for each seat's next, too large for a stack */
};

void play_init(struct play *play, const struct rules *rules, const char *seed);
void play_finish(struct play *play);

void play_step(struct play *play, const struct action actions[]);
bool play_is_over(const struct play *play);

/* Writes every field of gameInfo as one record, as a spectator sees it. */
void play_observe(const struct play *play, struct view *view);

/* Covers every action so far and the state as it stands. */
struct digest play_hash(const struct play *play);

/* Fills in the scores of seats whose forfeits are known. */
void play_score(const struct play *play, struct finish finishes[]);

/* Fills in all of `run` but its forfeits. */
void play_record(const struct play *play, struct run *run);
