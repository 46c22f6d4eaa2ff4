#include "engine/ranking/round_robin.h"

#include "engine/base/memory.h"

#include <stdlib.h>

struct solo_run {
    bool was_played;
    struct finish finish;
};

static bool is_duel(const struct round_robin *robin)
{
    return robin->game->seats == 2;
}

static uint64_t second_players(const struct round_robin *robin)
{
    return is_duel(robin) ? robin->player_count : 1;
}

static uint64_t fixture_count(const struct round_robin *robin)
{
    return (uint64_t)robin->rounds * robin->player_count * second_players(robin);
}

/* Round by round, so that early progress is a fair sample of the rest. */
static uint64_t index_of(const struct round_robin *robin, const struct fixture *fixture)
{
    uint64_t row = (uint64_t)fixture->round * robin->player_count + fixture->players[0];
    return row * second_players(robin) + fixture->players[1];
}

static struct fixture fixture_at(const struct round_robin *robin, uint64_t index)
{
    uint64_t row = index / second_players(robin);
    return (struct fixture){
        .players = {(uint32_t)(row % robin->player_count),
                    (uint32_t)(index % second_players(robin))},
        .round = (uint32_t)(row / robin->player_count),
    };
}

static bool is_settled(const struct round_robin *robin, uint64_t index)
{
    return robin->settled[index / 8] >> index % 8 & 1;
}

/* How many of the entrants' runs this fixture stands for. */
static uint64_t weight(const struct round_robin *robin, const struct fixture *fixture)
{
    uint32_t a = fixture->players[0];
    uint32_t b = fixture->players[1];
    uint64_t firsts = robin->players[a].copies;
    if (!is_duel(robin))
        return firsts;
    uint64_t seconds = robin->players[b].copies - (a == b);
    if (robin->focus == NO_FOCUS)
        return firsts * seconds;
    return (a == robin->focus ? seconds : 0) + (b == robin->focus ? firsts - (a == b) : 0);
}

bool round_robin_wants(const struct round_robin *robin, const struct fixture *fixture)
{
    return weight(robin, fixture) > 0;
}

uint32_t round_robin_rounds(const struct game *game, uint32_t games)
{
    return game->seats == 2 ? games : 2 * games;
}

uint64_t round_robin_size(const struct game *game, uint32_t games, size_t count, bool has_focus)
{
    if (game->seats == 1)
        return count * 2 * games;
    return (count - 1) * games * (has_focus ? 2 : count);
}

static uint32_t find_player(struct round_robin *robin, const struct entrant *entrant)
{
    uint32_t player = 0;
    while (player < robin->player_count && memcmp(&robin->players[player].entrant->source->hash,
                                                  &entrant->source->hash, DIGEST_SIZE) != 0)
        player++;
    if (player == robin->player_count)
        robin->players[robin->player_count++].entrant = entrant;
    return player;
}

void round_robin_init(struct round_robin *robin, const struct game *game, uint32_t games,
                      const struct entrant entrants[], size_t count, size_t focus)
{
    *robin = (struct round_robin){
        .game = game,
        .rounds = round_robin_rounds(game, games),
        .entrant_count = count,
        .player_of = memory_zeroed(count, sizeof(uint32_t)),
        .players = memory_zeroed(count, sizeof(struct player)),
        .total = round_robin_size(game, games, count, focus != NO_FOCUS),
    };
    for (size_t i = 0; i < count; i++) {
        robin->player_of[i] = find_player(robin, &entrants[i]);
        robin->players[robin->player_of[i]].copies++;
    }
    robin->focus = focus == NO_FOCUS ? NO_FOCUS : robin->player_of[focus];
    robin->settled = memory_zeroed(fixture_count(robin) / 8 + 1, 1);
    if (is_duel(robin))
        robin->records =
            memory_zeroed((size_t)robin->player_count * robin->player_count, sizeof(struct record));
    else
        robin->solos = memory_zeroed(fixture_count(robin), sizeof(struct solo_run));
}

void round_robin_finish(struct round_robin *robin)
{
    free(robin->player_of);
    free(robin->players);
    free(robin->settled);
    free(robin->records);
    free(robin->solos);
    *robin = (struct round_robin){0};
}

static bool is_benched(const struct round_robin *robin, uint32_t player)
{
    return robin->players[player].trips >= BENCHING_TRIPS;
}

bool round_robin_is_benched(const struct round_robin *robin, size_t entrant)
{
    return is_benched(robin, robin->player_of[entrant]);
}

/* Returns the runs that this settles: 0 if it is not wanted, or was settled before. */
static uint64_t mark_settled(struct round_robin *robin, const struct fixture *fixture)
{
    uint64_t index = index_of(robin, fixture);
    uint64_t runs = is_settled(robin, index) ? 0 : weight(robin, fixture);
    robin->settled[index / 8] |= (uint8_t)(1 << index % 8);
    robin->done += runs;
    return runs;
}

bool round_robin_next(struct round_robin *robin, struct fixture *fixture)
{
    for (uint64_t count = fixture_count(robin); robin->cursor < count;) {
        uint64_t index = robin->cursor++;
        if (is_settled(robin, index))
            continue;
        *fixture = fixture_at(robin, index);
        if (is_benched(robin, fixture->players[0]) ||
            (is_duel(robin) && is_benched(robin, fixture->players[1])))
            mark_settled(robin, fixture);
        else if (round_robin_wants(robin, fixture))
            return true;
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

static struct record *record_of(const struct round_robin *robin, uint32_t first, uint32_t second)
{
    return &robin->records[(size_t)first * robin->player_count + second];
}

/* A player that meets its own copy has both seats, and the match still counts once. */
static void count_trips(struct round_robin *robin, const struct fixture *fixture,
                        const struct run *run)
{
    const struct player *counted = NULL;
    for (int seat = 0; seat < robin->game->seats; seat++) {
        struct player *player = &robin->players[fixture->players[seat]];
        if (run->finishes[seat].forfeit == FORFEIT_WATCHDOG && player != counted) {
            player->trips++;
            counted = player;
        }
    }
}

void round_robin_settle(struct round_robin *robin, const struct fixture *fixture,
                        const struct run *run)
{
    uint64_t runs = fixture->round < robin->rounds ? mark_settled(robin, fixture) : 0;
    if (runs == 0 || !run) {
        robin->voided += runs;
        return;
    }
    count_trips(robin, fixture, run);
    if (is_duel(robin))
        record_count(record_of(robin, fixture->players[0], fixture->players[1]),
                     finish_compare(&run->finishes[0], &run->finishes[1]));
    else
        robin->solos[index_of(robin, fixture)] = (struct solo_run){true, run->finishes[0]};
}

static struct record compare_solos(const struct round_robin *robin, uint32_t a, uint32_t b)
{
    struct record record = {0};
    for (uint32_t round = 0; round < robin->rounds; round++) {
        const struct solo_run *runs = &robin->solos[(size_t)round * robin->player_count];
        if (runs[a].was_played && runs[b].was_played)
            record_count(&record, finish_compare(&runs[a].finish, &runs[b].finish));
    }
    return record;
}

double round_robin_mean_points(const struct round_robin *robin, size_t entrant)
{
    double points = 0;
    uint32_t played = 0;
    for (uint32_t round = 0; round < robin->rounds; round++) {
        const struct solo_run *run =
            &robin->solos[(size_t)round * robin->player_count + robin->player_of[entrant]];
        points += (double)run->finish.score.points;
        played += run->was_played;
    }
    return played > 0 ? points / played : 0;
}

static struct record record_between(const struct round_robin *robin, uint32_t a, uint32_t b)
{
    if (is_duel(robin) && robin->focus != NO_FOCUS && a != robin->focus && b != robin->focus)
        return (struct record){0};
    uint32_t matches = is_duel(robin) ? 2 * robin->rounds : robin->rounds;
    if (is_benched(robin, a))
        return is_benched(robin, b) ? (struct record){.draws = matches}
                                    : (struct record){.losses = matches};
    if (is_benched(robin, b))
        return (struct record){.wins = matches};
    if (is_duel(robin))
        return record_sum(*record_of(robin, a, b), record_reversed(*record_of(robin, b, a)));
    return compare_solos(robin, a, b);
}

void round_robin_tally(const struct round_robin *robin, struct tally *tally)
{
    tally_init(tally, robin->entrant_count);
    for (size_t a = 0; a < robin->entrant_count; a++)
        for (size_t b = 0; b < a; b++)
            tally_set(tally, a, b, record_between(robin, robin->player_of[a], robin->player_of[b]));
}
