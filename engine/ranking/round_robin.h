/*
 * Which runs a round robin needs, and what they add up to. It hands out fixtures as they are
 * wanted, takes their results in any order, and counts each once. Entrants with the same source
 * are one player, since they would play the same runs, and never meet each other.
 */
#pragma once

#include "engine/ranking/cost.h"
#include "engine/ranking/entrant.h"
#include "engine/ranking/seeds.h"
#include "engine/ranking/tally.h"

enum {
    BENCHING_TRIPS = 3, /* matches in which a bot may trip the watchdog */
};

#define NO_FOCUS SIZE_MAX

struct fixture {
    uint32_t players[GAME_MAX_SEATS];
    uint32_t leg;
};

struct player {
    const struct entrant *entrant; /* the most senior with its source */
    uint32_t copies;
    uint32_t trips;
    uint32_t seats_in_play; /* in fixtures that are handed out and not settled */
    uint64_t seats_left;    /* in fixtures that are not settled */
    struct cost cost;       /* kept by whoever plays the fixtures */
};

struct round_robin {
    const struct game *game;
    uint32_t legs;
    const struct entrant *entrants;
    size_t entrant_count;
    uint32_t *player_of; /* each entrant's */
    struct player *players;
    uint32_t player_count;
    size_t focus; /* a player */

    uint8_t *outcomes;      /* for each fixture, leg by leg */
    uint32_t *fingerprints; /* the same: the start of each run's hash */
    struct finish *solos;   /* the same, in a game with one seat */
    double *points;         /* the same for each of two seats, if they are kept */
    uint64_t cursor, first_unsettled;
    uint32_t legs_begun;
    uint64_t done, total; /* in runs, as if no entrant were a copy */
    uint64_t voided;      /* runs that we failed to play, which count for nobody */
};

/*
 * Each pair meets in 2 * `games` matches. With a `focus`, only that entrant's matches are wanted,
 * and nothing here costs more than linear time in the entrants. They are borrowed.
 */
void round_robin_init(struct round_robin *robin, const struct game *game, uint32_t games,
                      const struct entrant entrants[], size_t count, size_t focus);
void round_robin_finish(struct round_robin *robin);

/* Before any result. They take memory, so unless it is asked only a host's game keeps them. */
void round_robin_keep_points(struct round_robin *robin);

/* The seeds that a pair plays: two seats play each of them both ways. */
uint32_t round_robin_legs(const struct game *game, uint32_t games);

/* What `total` will be, known before any source is read. */
uint64_t round_robin_size(const struct game *game, uint32_t games, size_t count, bool has_focus);

/* The matches that each pair plays. */
uint32_t round_robin_matches_a_pair(const struct round_robin *robin);

/* Walks the fixtures of the first leg, which every leg repeats. Start with `index` at 0. */
bool round_robin_next_seating(const struct round_robin *robin, uint64_t *index,
                              struct fixture *fixture);

/* Hands out the fixtures leg by leg. False once every one is handed out or settled. */
bool round_robin_next(struct round_robin *robin, struct fixture *fixture);

/*
 * For handing them out in another order. A fixture is open if it is wanted, and neither handed out
 * nor settled. Asking settles one that has a benched player.
 */
bool round_robin_is_open(struct round_robin *robin, const struct fixture *fixture);
void round_robin_hand_out(struct round_robin *robin, const struct fixture *fixture);

/* The job of a fixture, with no seed yet. */
struct job round_robin_job(const struct round_robin *robin, const struct fixture *fixture,
                           const struct setting *setting);

/* From the players' costs. */
double round_robin_expected_seconds(const struct round_robin *robin, const struct fixture *fixture);

/* `run` is NULL if we failed to play it. A fixture not wanted, or settled already, is ignored. */
void round_robin_settle(struct round_robin *robin, const struct fixture *fixture,
                        const struct run *run);

/* How many legs, from the first, are wholly settled. */
uint32_t round_robin_complete_legs(struct round_robin *robin);

/*
 * Those legs as a round robin of their own, for tallying. Another thread may read it while play
 * goes on. It borrows from `robin`, and the caller frees only its `players`.
 */
struct round_robin round_robin_so_far(struct round_robin *robin);

static inline bool player_is_benched(const struct player *player)
{
    return player->trips >= BENCHING_TRIPS;
}

/* The index of the entrant with that name, which must be there. */
size_t round_robin_named(const struct round_robin *robin, const char *name);

/* NULL, unless a more senior entrant has this one's source. */
const struct entrant *round_robin_original(const struct round_robin *robin, size_t entrant);

/* All of a benched entrant's matches count as forfeits, played or not. */
bool round_robin_is_benched(const struct round_robin *robin, size_t entrant);

/* False if the fixture has not been played. */
bool round_robin_read_points(const struct round_robin *robin, const struct fixture *fixture,
                             int seat, double *points);

/* From the side of `entrant`. A pair that was not wanted has no matches. */
struct record round_robin_record(const struct round_robin *robin, size_t entrant, size_t opponent);

/* The same, for two players. */
struct record round_robin_players_record(const struct round_robin *robin, uint32_t a, uint32_t b);

enum { ORDER_NOT_PLAYED = 2 };

/*
 * Gives each of two players' matches an order from the side of `a`: 1, 0, -1 or ORDER_NOT_PLAYED.
 * Returns how many were played, and lists their fingerprints, which are equal for one that repeats.
 */
uint32_t round_robin_read_matches(const struct round_robin *robin, uint32_t a, uint32_t b,
                                  int8_t orders[], uint64_t fingerprints[]);

/* Between the entrants. The caller finishes `tally`. */
void round_robin_tally(const struct round_robin *robin, struct tally *tally);
