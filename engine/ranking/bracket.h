/*
 * A knock-out: who meets whom, which runs that needs, and who goes on. Like a round robin, it hands
 * out runs as they are wanted and takes their results in any order.
 *
 * A tie is played in sets, in each of which every one of its bots takes every seat once. Only the
 * outcomes of ties are stored, so bracket.c must draw and seat a stored knock-out alike for good.
 */
#pragma once

#include "engine/match/job.h"
#include "engine/ranking/entrant.h"

enum {
    BRACKET_MOST_BOTS = 128,
    TIE_MOST_MATCHES = 256, /* with sudden death, and with whole sets */
};

struct contender {
    int from;          /* the index of the tie that fills this place, or -1 */
    int place;         /* in that tie, from 0 */
    int seed;          /* from 0; or -1 until that tie is decided */
    uint32_t wins;     /* one for each opponent that it was placed above */
    uint32_t last_win; /* the number, from 1, of the last match that it alone won */
};

struct tie {
    int depth; /* 0 for the final */
    int count, going_on;
    struct contender contenders[GAME_MAX_SEATS];
    uint32_t matches; /* so many are wanted. It is 0 until its bots are known */
    bool is_decided;

    /* While it is played. */
    uint32_t next_run;
    uint8_t run_states[2 * TIE_MOST_MATCHES];
    struct finish *finishes; /* by run, in a game with one seat */
};

struct bracket {
    const struct game *game;
    uint32_t games;
    const struct entrant *seeds; /* borrowed. Only jobs and documents need them */
    struct tie *ties;            /* in the order played */
    size_t count;
    uint64_t done, total; /* runs, but for those of sudden death */
    uint64_t voided;
};

/* One run. With one seat, run k of a match is that of its bot k. */
struct bout {
    uint32_t tie, match;
    int run;
};

void bracket_init(struct bracket *bracket, const struct game *game, uint32_t games, size_t bots);
void bracket_finish(struct bracket *bracket);

/* False if there is nothing to play until more results come. */
bool bracket_next(struct bracket *bracket, struct bout *bout);

/* Whatever was handed out and not settled will be handed out again. */
void bracket_take_back(struct bracket *bracket);

/* `run` is NULL if we failed to play it. Its match then counts for nobody. */
void bracket_settle(struct bracket *bracket, const struct bout *bout, const struct run *run);

static inline bool bracket_is_decided(const struct bracket *bracket)
{
    return bracket->ties[bracket->count - 1].is_decided;
}

/* The bots of the bout's match, in seat order. A tie that cannot fill a table repeats them. */
void bracket_seat(const struct bracket *bracket, const struct bout *bout,
                  const struct entrant *bots[]);

/* Its set's number in the whole knock-out, from which its seed is derived. */
uint32_t bracket_leg(const struct bracket *bracket, const struct bout *bout);

/* With no seed yet. */
struct job bracket_job(const struct bracket *bracket, const struct bout *bout,
                       const struct setting *setting);

/* The rest is for a tie that is decided. A level one puts the better seed first. */
const struct contender *tie_placed(const struct tie *tie, int place);

enum decider { DECIDED_BY_SERIES, DECIDED_BY_SUDDEN_DEATH, DECIDED_BY_SEED };

enum decider bracket_decider(const struct bracket *bracket, const struct tie *tie);

/* The last that its winner won, or else the last of all. */
uint32_t tie_deciding_match(const struct tie *tie);

/* Of a knock-out that is decided. Decoding starts from bracket_init, and is false on damage. */
void bracket_encode(const struct bracket *bracket, struct buffer *out);
bool bracket_decode(struct bracket *bracket, const void *data, size_t size);
