/*
 * Which runs a round robin needs, and what they add up to. It hands out fixtures as they are
 * wanted, takes their results in any order, and counts each once. Entrants with the same source
 * are one player, since they would play the same runs, and never meet each other.
 *
 * With more than two seats, or in a sample, the fixtures are the tables of a deal, one to a leg.
 */
#pragma once

#include "engine/ranking/cost.h"
#include "engine/ranking/seeds.h"
#include "engine/ranking/tables.h"

enum {
    BENCHING_TRIPS = 3, /* matches in which a bot may trip the watchdog */
};

struct fixture {
    uint32_t players[2]; /* unless it is dealt: see round_robin_seated */
    uint32_t leg;
    uint64_t benched; /* in a deal: the seats in which a stand-in forfeits at once */
};

/* Who takes part. It borrows them. */
struct field_of_play {
    const struct entrant *entrants;
    size_t count;
    size_t removed; /* so many more follow those, who were dealt in but count for nobody */
    size_t focus;   /* the entrant whose matches alone are wanted, or NO_FOCUS */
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
    struct plan plan;
    const struct game *game;
    uint32_t legs;
    const struct entrant *entrants;
    size_t entrant_count;
    uint32_t *player_of;    /* each entrant's */
    struct player *players; /* and after them, any that were removed */
    uint32_t player_count, dealt_count;
    size_t focus; /* a player */

    uint8_t *outcomes;      /* for each fixture, leg by leg */
    uint32_t *fingerprints; /* the same: the start of each run's hash */
    struct finish *solos;   /* the same, in a game with one seat */
    double *points;         /* the same for each of several seats, if they are kept */
    struct tables tables;   /* if it is dealt */
    struct source stand_in;
    uint64_t cursor, first_unsettled;
    uint32_t legs_begun;
    uint64_t done, total; /* in runs, as if no entrant were a copy */
    uint64_t voided;      /* runs that we failed to play, which count for nobody */
};

/* With a focus, nothing here costs more than linear time in the entrants. */
void round_robin_init(struct round_robin *robin, const struct plan *plan,
                      struct field_of_play field);
void round_robin_finish(struct round_robin *robin);

/* Before any result. They take memory, so unless it is asked only a host's game keeps them. */
void round_robin_keep_points(struct round_robin *robin);

static inline bool round_robin_is_dealt(const struct round_robin *robin)
{
    return plan_is_dealt(&robin->plan);
}

/* The player in each seat. */
static inline const uint32_t *round_robin_seated(const struct round_robin *robin,
                                                 const struct fixture *fixture)
{
    return round_robin_is_dealt(robin) ? deal_table(&robin->tables.deal, fixture->leg)
                                       : fixture->players;
}

/* The same as entrants. A copy's seat has the original. */
void round_robin_seat(const struct round_robin *robin, const struct fixture *fixture,
                      const struct entrant *bots[]);

/* One of a deal's tables, as it is to be played now. */
struct fixture round_robin_table(const struct round_robin *robin, uint32_t leg);

/* Fixtures have an index below this count, leg by leg. */
uint64_t round_robin_fixture_count(const struct round_robin *robin);
uint64_t round_robin_index(const struct round_robin *robin, const struct fixture *fixture);

/* The matches that each pair plays. In a deal that is an average, and a sample has fewer. */
uint32_t round_robin_matches_a_pair(const struct round_robin *robin);

/* Walks the fixtures of the first leg, which every leg repeats, or else all of a deal's. Start
 * with `index` at 0. */
bool round_robin_next_seating(const struct round_robin *robin, uint64_t *index,
                              struct fixture *fixture);

/*
 * Hands out the fixtures leg by leg. False if every one is handed out or settled. In a deal, a
 * benching opens that player's tables again, so that their results do not depend on when it came.
 */
bool round_robin_next(struct round_robin *robin, struct fixture *fixture);

/*
 * For handing them out in another order. A fixture is open if it is wanted, and neither handed out
 * nor settled. Unless it is dealt, asking settles one that has a benched player.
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
 * Those legs as a round robin of their own, for tallying; of a deal, all that is settled. Another
 * thread may read it while play goes on. It borrows from `robin`.
 */
struct round_robin round_robin_so_far(struct round_robin *robin);
void round_robin_finish_so_far(struct round_robin *part);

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

bool round_robin_is_played(const struct round_robin *robin, const struct fixture *fixture);

/* False if the fixture has not been played. */
bool round_robin_read_points(const struct round_robin *robin, const struct fixture *fixture,
                             int seat, double *points);

/* From the side of `entrant`. A pair that was not wanted has no matches. */
struct record round_robin_record(const struct round_robin *robin, size_t entrant, size_t opponent);

/* The same, for two players. */
struct record round_robin_players_record(const struct round_robin *robin, uint32_t a, uint32_t b);

enum { ORDER_NOT_PLAYED = 2 };

/*
 * Not for a deal. Gives each of two players' matches an order from the side of `a`: 1, 0, -1 or
 * ORDER_NOT_PLAYED. Returns how many were played, and lists their fingerprints, which are equal for
 * one that repeats.
 */
uint32_t round_robin_read_matches(const struct round_robin *robin, uint32_t a, uint32_t b,
                                  int8_t orders[], uint64_t fingerprints[]);

/* Between the entrants. The caller finishes `tally`. */
void round_robin_tally(const struct round_robin *robin, struct tally *tally);
