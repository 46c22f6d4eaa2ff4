/*
 * Which runs a round robin needs, and what they add up to. It hands out fixtures as they are
 * wanted, takes their results in any order, and counts each once. Entrants with the same source
 * are one player, since they would play the same runs.
 */
#pragma once

#include "engine/ranking/entrant.h"
#include "engine/ranking/seeds.h"
#include "engine/ranking/tally.h"

enum {
    BENCHING_TRIPS = 3, /* matches in which a bot may trip the watchdog */
};

#define NO_FOCUS SIZE_MAX

struct fixture {
    uint32_t players[GAME_MAX_SEATS];
    uint32_t round;
};

struct player {
    const struct entrant *entrant; /* the first with its source */
    uint32_t copies;
    uint32_t trips;
};

struct round_robin {
    const struct game *game;
    uint32_t rounds;
    size_t entrant_count;
    uint32_t *player_of; /* each entrant's */
    struct player *players;
    uint32_t player_count;
    size_t focus; /* a player */

    uint8_t *settled; /* a bit for each fixture */
    uint64_t cursor;
    uint64_t done, total; /* in runs, counting those that copies share */
    uint64_t voided;      /* runs that we failed to play, which count for nobody */

    struct record *records; /* two seats: by first and second player, from the first's side */
    struct solo_run *solos; /* one seat: by player and round */
};

/*
 * Each pair meets in 2 * `games` matches. With a `focus`, only that entrant's matches are wanted.
 * The entrants are borrowed.
 */
void round_robin_init(struct round_robin *robin, const struct game *game, uint32_t games,
                      const struct entrant entrants[], size_t count, size_t focus);
void round_robin_finish(struct round_robin *robin);

/* The seeds that a pair plays: two seats play each of them both ways. */
uint32_t round_robin_rounds(const struct game *game, uint32_t games);

/* What `total` will be, known before any source is read. */
uint64_t round_robin_size(const struct game *game, uint32_t games, size_t count, bool has_focus);

bool round_robin_wants(const struct round_robin *robin, const struct fixture *fixture);

/* False once every fixture has been handed out or settled. */
bool round_robin_next(struct round_robin *robin, struct fixture *fixture);

/* The job of a fixture, with no seed yet. */
struct job round_robin_job(const struct round_robin *robin, const struct fixture *fixture,
                           const struct setting *setting);

/* `run` is NULL if we failed to play it. A fixture not wanted, or settled already, is ignored. */
void round_robin_settle(struct round_robin *robin, const struct fixture *fixture,
                        const struct run *run);

/* All of a benched entrant's matches count as forfeits, played or not. */
bool round_robin_is_benched(const struct round_robin *robin, size_t entrant);

/* Only in a game with one seat: over the runs that were played. */
double round_robin_mean_points(const struct round_robin *robin, size_t entrant);

/* The caller finishes `tally`. Pairs that were not wanted have no matches in it. */
void round_robin_tally(const struct round_robin *robin, struct tally *tally);
