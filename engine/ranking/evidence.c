#include "engine/ranking/evidence.h"

#include "engine/base/memory.h"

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

void evidence_init(struct evidence *evidence, const struct round_robin *robin)
{
    size_t pairs = tally_pairs_among(robin->player_count);
    uint32_t matches = round_robin_matches_a_pair(robin);
    *evidence = (struct evidence){
        .matches = matches,
        .shares_runs = robin->game->seats == 1,
        .orders = memory_zeroed(pairs, matches),
        .independent = memory_zeroed(pairs, sizeof(uint32_t)),
        .is_forfeited = memory_zeroed(pairs, sizeof(bool)),
    };
    tally_init(&evidence->tally, robin->player_count);
    uint64_t *fingerprints = memory_zeroed(matches, sizeof *fingerprints);
    for (uint32_t a = 0; a < robin->player_count; a++)
        for (uint32_t b = 0; b < a; b++)
            read_pair(evidence, robin, a, b, fingerprints);
    free(fingerprints);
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
    double usual = evidence->shares_runs ? 3 / ((double)evidence->tally.count + 1) : 1;
    double *weights = memory_zeroed(pairs, sizeof *weights);
    for (size_t pair = 0; pair < pairs; pair++)
        if (evidence->independent[pair] > 0)
            weights[pair] =
                usual * evidence->independent[pair] / record_matches(evidence->tally.records[pair]);
    return weights;
}
