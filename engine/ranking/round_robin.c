#include "engine/ranking/round_robin.h"

#include "engine/base/memory.h"

#include <math.h>
#include <stdlib.h>

/* The last three are from the first seat's side. A lone run that was played is OUTCOME_DRAWN. */
enum outcome {
    OUTCOME_OPEN,
    OUTCOME_HANDED_OUT,
    OUTCOME_UNPLAYED,
    OUTCOME_LOST,
    OUTCOME_DRAWN,
    OUTCOME_WON,
};

static bool is_duel(const struct round_robin *robin)
{
    return robin->game->seats == 2;
}

/* The ways to fill the seats. A focus meets each player from the first seat, then the second. */
static uint64_t seating_count(const struct round_robin *robin)
{
    uint64_t count = robin->player_count;
    if (!is_duel(robin))
        return count;
    return robin->focus == NO_FOCUS ? count * count : 2 * count;
}

static uint64_t seating_of(const struct round_robin *robin, uint32_t first, uint32_t second)
{
    if (!is_duel(robin))
        return first;
    if (robin->focus == NO_FOCUS)
        return (uint64_t)first * robin->player_count + second;
    return first == robin->focus ? second : (uint64_t)robin->player_count + first;
}

static uint64_t fixture_count(const struct round_robin *robin)
{
    return robin->legs * seating_count(robin);
}

/* Leg by leg, so that early progress is a fair sample of the rest. */
static uint64_t index_of(const struct round_robin *robin, const struct fixture *fixture)
{
    return fixture->leg * seating_count(robin) +
           seating_of(robin, fixture->players[0], fixture->players[1]);
}

/* How many of the entrants' runs this fixture stands for. */
static uint64_t weight(const struct round_robin *robin, const struct fixture *fixture)
{
    uint32_t a = fixture->players[0];
    uint32_t b = fixture->players[1];
    uint64_t firsts = robin->players[a].copies;
    if (!is_duel(robin))
        return firsts;
    uint64_t seconds = robin->players[b].copies;
    if (a == b)
        return 0;
    if (robin->focus == NO_FOCUS)
        return firsts * seconds;
    return a == robin->focus ? seconds : b == robin->focus ? firsts : 0;
}

/* False if no wanted fixture has this index. */
static bool fixture_at(const struct round_robin *robin, uint64_t index, struct fixture *fixture)
{
    uint64_t seating = index % seating_count(robin);
    uint32_t row = (uint32_t)(seating / robin->player_count);
    uint32_t column = (uint32_t)(seating % robin->player_count);
    *fixture = (struct fixture){{row, column}, (uint32_t)(index / seating_count(robin))};
    if (!is_duel(robin)) {
        *fixture = (struct fixture){{column}, fixture->leg};
    } else if (robin->focus != NO_FOCUS) {
        fixture->players[row] = (uint32_t)robin->focus;
        fixture->players[!row] = column;
    }
    return weight(robin, fixture) > 0 && index_of(robin, fixture) == index;
}

bool round_robin_next_seating(const struct round_robin *robin, uint64_t *index,
                              struct fixture *fixture)
{
    while (*index < seating_count(robin))
        if (fixture_at(robin, (*index)++, fixture))
            return true;
    return false;
}

uint32_t round_robin_legs(const struct game *game, uint32_t games)
{
    return game->seats == 2 ? games : 2 * games;
}

uint64_t round_robin_size(const struct game *game, uint32_t games, size_t count, bool has_focus)
{
    if (game->seats == 1)
        return count * 2 * games;
    return (count - 1) * games * (has_focus ? 2 : count);
}

uint32_t round_robin_matches_a_pair(const struct round_robin *robin)
{
    return is_duel(robin) ? 2 * robin->legs : robin->legs;
}

/* Finds the copies through a hash table, in which a slot holds 1 + a player, or 0. */
static void find_players(struct round_robin *robin, const struct entrant entrants[])
{
    size_t size = 2 * robin->entrant_count;
    uint32_t *table = memory_zeroed(size, sizeof *table);
    for (size_t i = 0; i < robin->entrant_count; i++) {
        const struct digest *hash = &entrants[i].source->hash;
        size_t slot;
        memcpy(&slot, hash, sizeof slot);
        for (slot %= size; table[slot]; slot = (slot + 1) % size)
            if (digest_equal(&robin->players[table[slot] - 1].entrant->source->hash, hash))
                break;
        if (!table[slot]) {
            robin->players[robin->player_count++].entrant = &entrants[i];
            table[slot] = robin->player_count;
        }
        robin->player_of[i] = table[slot] - 1;
        struct player *player = &robin->players[robin->player_of[i]];
        player->copies++;
        if (entrants[i].seniority < player->entrant->seniority)
            player->entrant = &entrants[i];
    }
    free(table);
}

void round_robin_init(struct round_robin *robin, const struct game *game, uint32_t games,
                      const struct entrant entrants[], size_t count, size_t focus)
{
    *robin = (struct round_robin){
        .game = game,
        .legs = round_robin_legs(game, games),
        .entrants = entrants,
        .entrant_count = count,
        .player_of = memory_zeroed(count, sizeof(uint32_t)),
        .players = memory_zeroed(count, sizeof(struct player)),
        .total = round_robin_size(game, games, count, focus != NO_FOCUS),
    };
    find_players(robin, entrants);
    robin->focus = focus == NO_FOCUS ? NO_FOCUS : robin->player_of[focus];
    robin->outcomes = memory_zeroed(fixture_count(robin), 1);
    robin->fingerprints = memory_zeroed(fixture_count(robin), sizeof(uint32_t));
    if (!is_duel(robin))
        robin->solos = memory_zeroed(fixture_count(robin), sizeof(struct finish));
    if (game->script)
        round_robin_keep_points(robin);
    robin->done = robin->total; /* the runs between copies stay done */
    struct fixture fixture;
    for (uint64_t index = 0; round_robin_next_seating(robin, &index, &fixture);) {
        robin->done -= weight(robin, &fixture) * robin->legs;
        for (int seat = 0; seat < game->seats; seat++)
            robin->players[fixture.players[seat]].seats_left += robin->legs;
    }
}

void round_robin_keep_points(struct round_robin *robin)
{
    if (is_duel(robin) && !robin->points)
        robin->points = memory_zeroed(fixture_count(robin), 2 * sizeof(double));
}

void round_robin_finish(struct round_robin *robin)
{
    free(robin->player_of);
    free(robin->players);
    free(robin->outcomes);
    free(robin->fingerprints);
    free(robin->solos);
    free(robin->points);
    *robin = (struct round_robin){0};
}

static bool is_benched(const struct round_robin *robin, uint32_t player)
{
    return player_is_benched(&robin->players[player]);
}

size_t round_robin_named(const struct round_robin *robin, const char *name)
{
    size_t index = 0;
    while (strcmp(robin->entrants[index].name, name) != 0)
        REQUIRE(++index < robin->entrant_count);
    return index;
}

const struct entrant *round_robin_original(const struct round_robin *robin, size_t entrant)
{
    const struct entrant *first = robin->players[robin->player_of[entrant]].entrant;
    return first == &robin->entrants[entrant] ? NULL : first;
}

bool round_robin_is_benched(const struct round_robin *robin, size_t entrant)
{
    return is_benched(robin, robin->player_of[entrant]);
}

/* Returns the runs that this settles: 0 if it is not wanted, or was settled before. */
static uint64_t set_outcome(struct round_robin *robin, const struct fixture *fixture,
                            enum outcome outcome)
{
    uint64_t runs = fixture->leg < robin->legs ? weight(robin, fixture) : 0;
    uint8_t *kept = runs > 0 ? &robin->outcomes[index_of(robin, fixture)] : NULL;
    if (!kept || *kept > OUTCOME_HANDED_OUT)
        return 0;
    for (int seat = 0; seat < robin->game->seats; seat++) {
        robin->players[fixture->players[seat]].seats_in_play -= *kept == OUTCOME_HANDED_OUT;
        robin->players[fixture->players[seat]].seats_left--;
    }
    *kept = (uint8_t)outcome;
    robin->done += runs;
    if (fixture->leg >= robin->legs_begun)
        robin->legs_begun = fixture->leg + 1;
    return runs;
}

bool round_robin_is_open(struct round_robin *robin, const struct fixture *fixture)
{
    if (weight(robin, fixture) == 0 || robin->outcomes[index_of(robin, fixture)] != OUTCOME_OPEN)
        return false;
    bool has_benched = is_benched(robin, fixture->players[0]) ||
                       (is_duel(robin) && is_benched(robin, fixture->players[1]));
    if (has_benched)
        set_outcome(robin, fixture, OUTCOME_UNPLAYED);
    return !has_benched;
}

void round_robin_hand_out(struct round_robin *robin, const struct fixture *fixture)
{
    robin->outcomes[index_of(robin, fixture)] = OUTCOME_HANDED_OUT;
    for (int seat = 0; seat < robin->game->seats; seat++)
        robin->players[fixture->players[seat]].seats_in_play++;
}

bool round_robin_next(struct round_robin *robin, struct fixture *fixture)
{
    for (uint64_t count = fixture_count(robin); robin->cursor < count;) {
        uint64_t index = robin->cursor++;
        if (robin->outcomes[index] == OUTCOME_OPEN && fixture_at(robin, index, fixture) &&
            round_robin_is_open(robin, fixture)) {
            round_robin_hand_out(robin, fixture);
            return true;
        }
    }
    return false;
}

struct job round_robin_job(const struct round_robin *robin, const struct fixture *fixture,
                           const struct setting *setting)
{
    struct job job = {.setting = setting, .step_limit = JOB_TO_THE_END};
    for (int seat = 0; seat < robin->game->seats; seat++)
        job.sources[seat] = robin->players[fixture->players[seat]].entrant->source;
    return job;
}

double round_robin_expected_seconds(const struct round_robin *robin, const struct fixture *fixture)
{
    double seconds = 0;
    for (int seat = 0; seat < robin->game->seats; seat++)
        seconds += cost_expected(robin->players[fixture->players[seat]].cost);
    return seconds;
}

/* A bot gains nothing by ending a match while it is ahead. */
static void note_points(struct round_robin *robin, uint64_t index, const struct finish finishes[])
{
    double *points = &robin->points[2 * index];
    for (int seat = 0; seat < 2; seat++)
        points[seat] = game_number(robin->game, finishes[seat].score.points);
    double lowest = fmin(0, fmin(points[0], points[1]));
    for (int seat = 0; seat < 2; seat++)
        points[seat] = finishes[seat].forfeit ? lowest : points[seat];
}

void round_robin_settle(struct round_robin *robin, const struct fixture *fixture,
                        const struct run *run)
{
    if (!run) {
        robin->voided += set_outcome(robin, fixture, OUTCOME_UNPLAYED);
        return;
    }
    int order = is_duel(robin) ? finish_compare(&run->finishes[0], &run->finishes[1]) : 0;
    if (set_outcome(robin, fixture, OUTCOME_DRAWN + (order > 0) - (order < 0)) == 0)
        return;
    for (int seat = 0; seat < robin->game->seats; seat++)
        robin->players[fixture->players[seat]].trips +=
            run->finishes[seat].forfeit == FORFEIT_WATCHDOG;
    memcpy(&robin->fingerprints[index_of(robin, fixture)], &run->hash, sizeof(uint32_t));
    if (!is_duel(robin))
        robin->solos[index_of(robin, fixture)] = run->finishes[0];
    else if (robin->points)
        note_points(robin, index_of(robin, fixture), run->finishes);
}

uint32_t round_robin_complete_legs(struct round_robin *robin)
{
    struct fixture fixture;
    while (robin->first_unsettled < fixture_count(robin) &&
           (robin->outcomes[robin->first_unsettled] > OUTCOME_HANDED_OUT ||
            !fixture_at(robin, robin->first_unsettled, &fixture)))
        robin->first_unsettled++;
    return (uint32_t)(robin->first_unsettled / seating_count(robin));
}

struct round_robin round_robin_so_far(struct round_robin *robin)
{
    uint32_t legs = round_robin_complete_legs(robin);
    struct round_robin part = *robin;
    part.legs = part.legs_begun = legs;
    part.done = part.total = robin->total / robin->legs * legs;
    part.players = memory_zeroed(robin->player_count, sizeof(struct player));
    memcpy(part.players, robin->players, robin->player_count * sizeof(struct player));
    return part;
}

bool round_robin_read_points(const struct round_robin *robin, const struct fixture *fixture,
                             int seat, double *points)
{
    static const double LARGEST = 1e70; /* so that no sum of powers overflows */
    uint64_t index = index_of(robin, fixture);
    if (weight(robin, fixture) == 0 || robin->outcomes[index] <= OUTCOME_UNPLAYED)
        return false;
    double score = is_duel(robin) ? robin->points[2 * index + (size_t)seat]
                                  : game_number(robin->game, robin->solos[index].score.points);
    *points = fmax(-LARGEST, fmin(score, LARGEST));
    return true;
}

/* The runs that decide a match: one from either seat, or two lone runs that are compared. */
struct runs {
    uint64_t own, other; /* fixtures, which are the same in a duel */
    int side;            /* 1 or -1, by which the outcome is seen from the first player's side */
};

static struct runs runs_of(const struct round_robin *robin, uint32_t a, uint32_t b, uint32_t match)
{
    uint32_t leg = is_duel(robin) ? match / 2 : match;
    uint64_t own = index_of(robin, &(struct fixture){{a, b}, leg});
    uint64_t other = index_of(robin, &(struct fixture){{b, a}, leg});
    if (!is_duel(robin))
        return (struct runs){own, other, 1};
    return match % 2 == 0 ? (struct runs){own, own, 1} : (struct runs){other, other, -1};
}

static int order_of(const struct round_robin *robin, struct runs runs)
{
    if (robin->outcomes[runs.own] <= OUTCOME_UNPLAYED ||
        robin->outcomes[runs.other] <= OUTCOME_UNPLAYED)
        return ORDER_NOT_PLAYED;
    if (is_duel(robin))
        return runs.side * (robin->outcomes[runs.own] - OUTCOME_DRAWN);
    int order = finish_compare(&robin->solos[runs.own], &robin->solos[runs.other]);
    return (order > 0) - (order < 0);
}

uint32_t round_robin_read_matches(const struct round_robin *robin, uint32_t a, uint32_t b,
                                  int8_t orders[], uint64_t fingerprints[])
{
    uint32_t played = 0;
    for (uint32_t match = 0; match < round_robin_matches_a_pair(robin); match++) {
        struct runs runs = runs_of(robin, a, b, match);
        orders[match] = (int8_t)order_of(robin, runs);
        uint64_t both =
            (uint64_t)robin->fingerprints[runs.own] << 32 | robin->fingerprints[runs.other];
        if (orders[match] != ORDER_NOT_PLAYED)
            fingerprints[played++] =
                runs.side > 0 ? both : ~both; /* other seats make another match */
    }
    return played;
}

struct record round_robin_players_record(const struct round_robin *robin, uint32_t a, uint32_t b)
{
    uint32_t matches = round_robin_matches_a_pair(robin);
    struct record record = {0};
    if (a == b ||
        (is_duel(robin) && robin->focus != NO_FOCUS && a != robin->focus && b != robin->focus))
        return record;
    if (is_benched(robin, a))
        return is_benched(robin, b) ? (struct record){.draws = matches}
                                    : (struct record){.losses = matches};
    if (is_benched(robin, b))
        return (struct record){.wins = matches};
    for (uint32_t match = 0; match < robin->legs_begun * (uint32_t)robin->game->seats; match++) {
        int order = order_of(robin, runs_of(robin, a, b, match));
        if (order != ORDER_NOT_PLAYED)
            record_count(&record, order);
    }
    return record;
}

struct record round_robin_record(const struct round_robin *robin, size_t entrant, size_t opponent)
{
    return round_robin_players_record(robin, robin->player_of[entrant], robin->player_of[opponent]);
}

void round_robin_tally(const struct round_robin *robin, struct tally *tally)
{
    tally_init(tally, robin->entrant_count);
    for (size_t a = 0; a < robin->entrant_count; a++)
        for (size_t b = 0; b < a; b++)
            tally_set(tally, a, b, round_robin_record(robin, a, b));
}
