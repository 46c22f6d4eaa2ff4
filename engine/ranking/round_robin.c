#include "engine/ranking/round_robin.h"

#include "engine/base/memory.h"
#include "engine/ranking/fixtures.h"

#include <math.h>
#include <stdlib.h>

static struct player *player_in(const struct round_robin *robin, const struct fixture *fixture,
                                int seat)
{
    return &robin->players[round_robin_seated(robin, fixture)[seat]];
}

void round_robin_seat(const struct round_robin *robin, const struct fixture *fixture,
                      const struct entrant *bots[])
{
    for (int seat = 0; seat < robin->game->seats; seat++)
        bots[seat] = player_in(robin, fixture, seat)->entrant;
}

uint32_t round_robin_matches_a_pair(const struct round_robin *robin)
{
    return round_robin_is_dealt(robin) ? 2 * robin->plan.games
                                       : (uint32_t)robin->game->seats * robin->legs;
}

/*
 * Finds the copies through a hash table, in which a slot holds 1 + a player, or 0. Gives each
 * player's first entrant of all, even a removed one, and returns how many there are.
 */
static uint32_t find_players(struct round_robin *robin, size_t all, const struct entrant *firsts[])
{
    uint32_t count = 0;
    uint32_t *table = memory_zeroed(2 * all, sizeof *table);
    for (size_t i = 0; i < all; i++) {
        const struct entrant *entrant = &robin->entrants[i];
        const struct digest *hash = &entrant->source->hash;
        size_t slot;
        memcpy(&slot, hash, sizeof slot);
        for (slot %= 2 * all; table[slot]; slot = (slot + 1) % (2 * all))
            if (digest_equal(&firsts[table[slot] - 1]->source->hash, hash))
                break;
        if (!table[slot]) {
            firsts[count] = robin->players[count].entrant = entrant;
            robin->players[count].trips = entrant->is_benched ? BENCHING_TRIPS : 0;
            table[slot] = ++count;
        }
        uint32_t player = robin->player_of[i] = table[slot] - 1;
        if (entrant->seniority < firsts[player]->seniority)
            firsts[player] = entrant;
        if (i < robin->entrant_count) {
            robin->players[player].entrant = firsts[player];
            robin->players[player].copies++;
            robin->player_count = count;
        }
    }
    free(table);
    return count;
}

static void seat_players(struct round_robin *robin, struct field_of_play field)
{
    size_t all = field.count + field.removed;
    const struct entrant **firsts = memory_zeroed(all, sizeof(const struct entrant *));
    robin->dealt_count = find_players(robin, all, firsts);
    robin->focus = field.focus == NO_FOCUS ? NO_FOCUS : robin->player_of[field.focus];
    if (round_robin_is_dealt(robin)) {
        struct deal deal;
        deal_init(&deal, &robin->plan, firsts, robin->dealt_count, robin->focus);
        tables_init(&robin->tables, deal, robin->player_count, robin->focus);
        source_init(&robin->stand_in, "", 0);
        robin->total = robin->legs = deal.count;
    } else {
        robin->total = plan_runs(&robin->plan, field.count, field.focus != NO_FOCUS);
        robin->legs = plan_legs(&robin->plan, field.count);
    }
    free(firsts);
}

void round_robin_init(struct round_robin *robin, const struct plan *plan,
                      struct field_of_play field)
{
    *robin = (struct round_robin){
        .plan = *plan,
        .game = plan->game,
        .entrants = field.entrants,
        .entrant_count = field.count,
        .player_of = memory_zeroed(field.count + field.removed, sizeof(uint32_t)),
        .players = memory_zeroed(field.count + field.removed, sizeof(struct player)),
    };
    seat_players(robin, field);
    robin->outcomes = memory_zeroed(round_robin_fixture_count(robin), 1);
    robin->fingerprints = memory_zeroed(round_robin_fixture_count(robin), sizeof(uint32_t));
    if (robin->game->seats == 1)
        robin->solos = memory_zeroed(round_robin_fixture_count(robin), sizeof(struct finish));
    if (robin->game->script)
        round_robin_keep_points(robin);
    robin->done = robin->total; /* the runs between copies stay done */
    uint32_t repeats = round_robin_is_dealt(robin) ? 1 : robin->legs;
    struct fixture fixture;
    for (uint64_t index = 0; round_robin_next_seating(robin, &index, &fixture);) {
        robin->done -= fixtures_weight(robin, &fixture) * repeats;
        for (int seat = 0; seat < robin->game->seats; seat++)
            player_in(robin, &fixture, seat)->seats_left += repeats;
    }
}

void round_robin_keep_points(struct round_robin *robin)
{
    if (!robin->solos && !robin->points)
        robin->points = memory_zeroed(round_robin_fixture_count(robin),
                                      (size_t)robin->game->seats * sizeof(double));
}

void round_robin_finish(struct round_robin *robin)
{
    free(robin->player_of);
    free(robin->players);
    free(robin->outcomes);
    free(robin->fingerprints);
    free(robin->solos);
    free(robin->points);
    tables_finish(&robin->tables);
    source_finish(&robin->stand_in);
    *robin = (struct round_robin){0};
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
    uint64_t runs = fixture->leg < robin->legs ? fixtures_weight(robin, fixture) : 0;
    uint8_t *kept = runs > 0 ? &robin->outcomes[round_robin_index(robin, fixture)] : NULL;
    if (!kept || *kept > OUTCOME_HANDED_OUT)
        return 0;
    for (int seat = 0; seat < robin->game->seats; seat++) {
        player_in(robin, fixture, seat)->seats_in_play -= *kept == OUTCOME_HANDED_OUT;
        player_in(robin, fixture, seat)->seats_left--;
    }
    *kept = (uint8_t)outcome;
    robin->done += runs;
    if (fixture->leg >= robin->legs_begun)
        robin->legs_begun = fixture->leg + 1;
    return runs;
}

bool round_robin_is_open(struct round_robin *robin, const struct fixture *fixture)
{
    if (fixtures_weight(robin, fixture) == 0 ||
        robin->outcomes[round_robin_index(robin, fixture)] != OUTCOME_OPEN)
        return false;
    bool has_benched = !round_robin_is_dealt(robin) &&
                       (is_benched(robin, fixture->players[0]) ||
                        (is_duel(robin) && is_benched(robin, fixture->players[1])));
    if (has_benched)
        set_outcome(robin, fixture, OUTCOME_UNPLAYED);
    return !has_benched;
}

void round_robin_hand_out(struct round_robin *robin, const struct fixture *fixture)
{
    robin->outcomes[round_robin_index(robin, fixture)] = OUTCOME_HANDED_OUT;
    for (int seat = 0; seat < robin->game->seats; seat++)
        player_in(robin, fixture, seat)->seats_in_play++;
}

bool round_robin_next(struct round_robin *robin, struct fixture *fixture)
{
    for (uint64_t count = round_robin_fixture_count(robin); robin->cursor < count;) {
        uint64_t index = robin->cursor++;
        if (robin->outcomes[index] == OUTCOME_OPEN && fixtures_at(robin, index, fixture) &&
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
        job.sources[seat] = fixture->benched & seat_bit(seat)
                                ? &robin->stand_in
                                : player_in(robin, fixture, seat)->entrant->source;
    return job;
}

double round_robin_expected_seconds(const struct round_robin *robin, const struct fixture *fixture)
{
    double seconds = 0;
    for (int seat = 0; seat < robin->game->seats; seat++)
        if (!(fixture->benched & seat_bit(seat)))
            seconds += cost_expected(player_in(robin, fixture, seat)->cost);
    return seconds;
}

/* A bot gains nothing by ending a match while it is ahead. */
static void note_points(struct round_robin *robin, uint64_t index, const struct finish finishes[])
{
    int seats = robin->game->seats;
    double *points = &robin->points[(uint64_t)seats * index];
    double lowest = 0;
    for (int seat = 0; seat < seats; seat++) {
        points[seat] = game_number(robin->game, finishes[seat].score.points);
        lowest = fmin(lowest, points[seat]);
    }
    for (int seat = 0; seat < seats; seat++)
        points[seat] = finishes[seat].forfeit ? lowest : points[seat];
}

/* It was settled. The trips in it are forgiven, but for those of the benched. */
static void reopen(struct round_robin *robin, const struct fixture *table)
{
    uint64_t forgiven = robin->tables.tripped[table->leg] & ~table->benched;
    for (int seat = 0; seat < robin->game->seats; seat++) {
        player_in(robin, table, seat)->seats_left++;
        player_in(robin, table, seat)->trips -= forgiven >> seat & 1;
    }
    if (robin->outcomes[table->leg] == OUTCOME_UNPLAYED)
        robin->voided--;
    else
        tables_remove(&robin->tables, table->leg);
    robin->outcomes[table->leg] = OUTCOME_OPEN;
    robin->done--;
    robin->cursor = robin->first_unsettled = 0;
}

static void reopen_tables_of(struct round_robin *robin, const struct player *player)
{
    for (uint32_t leg = 0; leg < robin->legs; leg++) {
        struct fixture table = round_robin_table(robin, leg);
        for (int seat = 0; seat < robin->game->seats; seat++)
            if (player_in(robin, &table, seat) == player &&
                robin->outcomes[leg] > OUTCOME_HANDED_OUT)
                reopen(robin, &table);
    }
}

/* Whether a player has been benched since the table was handed out. */
static bool is_stale(const struct round_robin *robin, const struct fixture *fixture)
{
    return round_robin_is_dealt(robin) &&
           fixture->benched != round_robin_table(robin, fixture->leg).benched;
}

static void count_trips(struct round_robin *robin, const struct fixture *fixture,
                        const struct run *run)
{
    uint64_t benched = 0;
    for (int seat = 0; seat < robin->game->seats; seat++)
        if (run->finishes[seat].forfeit == FORFEIT_WATCHDOG &&
            ++player_in(robin, fixture, seat)->trips == BENCHING_TRIPS)
            benched |= seat_bit(seat);
    for (int seat = 0; seat < robin->game->seats && round_robin_is_dealt(robin); seat++)
        if (benched & seat_bit(seat))
            reopen_tables_of(robin, player_in(robin, fixture, seat));
}

void round_robin_settle(struct round_robin *robin, const struct fixture *fixture,
                        const struct run *run)
{
    if (!run || is_stale(robin, fixture)) {
        uint64_t runs = set_outcome(robin, fixture, OUTCOME_UNPLAYED);
        robin->voided += runs;
        if (runs > 0 && is_stale(robin, fixture))
            reopen(robin, fixture);
        return;
    }
    int order = is_duel(robin) ? finish_compare(&run->finishes[0], &run->finishes[1]) : 0;
    if (set_outcome(robin, fixture, OUTCOME_DRAWN + (order > 0) - (order < 0)) == 0)
        return;
    uint64_t index = round_robin_index(robin, fixture);
    memcpy(&robin->fingerprints[index], &run->hash, sizeof(uint32_t));
    if (robin->solos)
        robin->solos[index] = run->finishes[0];
    if (robin->points)
        note_points(robin, index, run->finishes);
    if (round_robin_is_dealt(robin))
        tables_add(&robin->tables, fixture->leg, run, fixture->benched);
    count_trips(robin, fixture, run);
}

uint32_t round_robin_complete_legs(struct round_robin *robin)
{
    struct fixture fixture;
    while (robin->first_unsettled < round_robin_fixture_count(robin) &&
           (robin->outcomes[robin->first_unsettled] > OUTCOME_HANDED_OUT ||
            !fixtures_at(robin, robin->first_unsettled, &fixture)))
        robin->first_unsettled++;
    return (uint32_t)(robin->first_unsettled / fixtures_in_a_leg(robin));
}

/* A deal's results may be taken back, so the part has copies of them. */
struct round_robin round_robin_so_far(struct round_robin *robin)
{
    struct round_robin part = *robin;
    part.players = memory_copy(robin->players, robin->dealt_count, sizeof(struct player));
    if (round_robin_is_dealt(robin)) {
        size_t seats = robin->points ? (size_t)robin->legs * (size_t)robin->game->seats : 0;
        part.outcomes = memory_copy(robin->outcomes, robin->legs, 1);
        part.fingerprints = memory_copy(robin->fingerprints, robin->legs, sizeof(uint32_t));
        part.points = seats ? memory_copy(robin->points, seats, sizeof(double)) : NULL;
        part.tables.records = tables_copy_records(&robin->tables);
        part.legs_begun = (uint32_t)robin->done;
    } else {
        part.legs = part.legs_begun = round_robin_complete_legs(robin);
        part.done = part.total = robin->total / robin->legs * part.legs;
    }
    return part;
}

void round_robin_finish_so_far(struct round_robin *part)
{
    free(part->players);
    if (part->game && round_robin_is_dealt(part)) {
        free(part->outcomes);
        free(part->fingerprints);
        free(part->points);
        free(part->tables.records);
    }
}
