#include "engine/ranking/evidence.h"

#include "engine/base/memory.h"
#include "engine/ranking/dice.h"

#include <stdlib.h>

static int by_value(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static uint32_t count_distinct(uint64_t values[], uint32_t count)
{
    qsort(values, count, sizeof *values, by_value);
    uint32_t distinct = count > 0;
    for (uint32_t i = 1; i < count; i++)
        distinct += values[i] != values[i - 1];
    return distinct;
}

static void read_pair(struct evidence *evidence, const struct round_robin *robin, uint32_t a,
                      uint32_t b, uint64_t fingerprints[])
{
    size_t pair = tally_index(a, b);
    int8_t *orders = evidence->orders + pair * evidence->matches;
    struct record record = round_robin_players_record(robin, a, b);
    tally_set(&evidence->tally, a, b, record);
    evidence->is_forfeited[pair] =
        player_is_benched(&robin->players[a]) || player_is_benched(&robin->players[b]);
    evidence->independent[pair] =
        evidence->is_forfeited[pair]
            ? record_matches(record)
            : count_distinct(fingerprints,
                             round_robin_read_matches(robin, a, b, orders, fingerprints));
}

struct marked_table {
    uint64_t mark; /* of who sat where, and what they did. It comes first, for by_value */
    const uint32_t *seated;
};

/* Returns how many pairs it has. */
static uint32_t count_pairs(const struct round_robin *robin, const uint32_t seated[],
                            uint32_t counts[])
{
    uint32_t pairs = 0;
    for (int a = 0; a < robin->game->seats; a++) {
        for (int b = 0; b < a; b++) {
            bool is_pair = tables_is_pair(&robin->tables, seated[a], seated[b]);
            pairs += is_pair;
            if (is_pair && counts)
                counts[tally_index(seated[a], seated[b])]++;
        }
    }
    return pairs;
}

struct table_counts evidence_count_tables(const struct round_robin *robin, uint32_t independent[])
{
    struct table_counts counts = {0};
    struct marked_table *tables = memory_zeroed(robin->legs, sizeof *tables);
    for (struct fixture fixture = {0}; fixture.leg < robin->legs; fixture.leg++) {
        struct marked_table table = {robin->fingerprints[fixture.leg],
                                     round_robin_seated(robin, &fixture)};
        for (int seat = 0; seat < robin->game->seats; seat++)
            table.mark = dice_bits(&table.mark) + table.seated[seat];
        if (round_robin_is_played(robin, &fixture) && count_pairs(robin, table.seated, NULL) > 0)
            tables[counts.played++] = table;
    }
    qsort(tables, counts.played, sizeof *tables, by_value);
    for (uint32_t i = 0; i < counts.played; i++) {
        if (i == 0 || tables[i].mark != tables[i - 1].mark) {
            counts.independent++;
            count_pairs(robin, tables[i].seated, independent);
        }
    }
    free(tables);
    return counts;
}

static void read_deal(struct evidence *evidence, const struct round_robin *robin)
{
    double met = 0;
    double meetings = 0;
    for (uint32_t a = 0; a < robin->player_count; a++) {
        for (uint32_t b = 0; b < a; b++) {
            struct record record = round_robin_players_record(robin, a, b);
            tally_set(&evidence->tally, a, b, record);
            met += record_matches(record) > 0;
            meetings += record_matches(record);
        }
    }
    evidence->meetings = meetings / fmax(met, 1);
    evidence_count_tables(robin, evidence->independent);
}

static void read_pairs(struct evidence *evidence, const struct round_robin *robin)
{
    uint64_t *fingerprints = memory_zeroed(evidence->matches, sizeof *fingerprints);
    evidence->orders = memory_zeroed(tally_pairs_among(robin->player_count), evidence->matches);
    for (uint32_t a = 0; a < robin->player_count; a++)
        for (uint32_t b = 0; b < a; b++)
            read_pair(evidence, robin, a, b, fingerprints);
    free(fingerprints);
}

void evidence_init(struct evidence *evidence, const struct round_robin *robin)
{
    size_t pairs = tally_pairs_among(robin->player_count);
    bool shares_runs = robin->game->seats == 1;
    *evidence = (struct evidence){
        .matches = round_robin_matches_a_pair(robin),
        .shares_runs = shares_runs,
        .compared = shares_runs ? robin->player_count : (size_t)robin->game->seats,
        .independent = memory_zeroed(pairs, sizeof(uint32_t)),
        .is_forfeited = memory_zeroed(pairs, sizeof(bool)),
    };
    tally_init(&evidence->tally, robin->player_count);
    (round_robin_is_dealt(robin) ? read_deal : read_pairs)(evidence, robin);
}

void evidence_finish(struct evidence *evidence)
{
    tally_finish(&evidence->tally);
    free(evidence->orders);
    free(evidence->independent);
    free(evidence->is_forfeited);
    *evidence = (struct evidence){0};
}

uint32_t evidence_independent(const struct evidence *evidence, size_t player)
{
    uint32_t sum = 0;
    for (size_t other = 0; other < evidence->tally.count; other++)
        sum += other == player ? 0 : evidence->independent[tally_index(player, other)];
    return sum;
}

/*
 * A run that is compared with those of n - 1 equal bots takes a share of the points whose variance
 * is (n + 1) / 3 times that of as many independent matches.
 */
double *evidence_weights(const struct evidence *evidence)
{
    size_t pairs = tally_pairs_among(evidence->tally.count);
    double usual = 3 / ((double)evidence->compared + 1);
    double *weights = memory_zeroed(pairs, sizeof *weights);
    for (size_t pair = 0; pair < pairs; pair++)
        if (evidence->independent[pair] > 0)
            weights[pair] =
                usual * evidence->independent[pair] / record_matches(evidence->tally.records[pair]);
    return weights;
}
