#include "server/cli/local/problem_count.h"

#include "engine/base/memory.h"

#include <stdlib.h>

struct waiting_run {
    struct fixture fixture;
    bool has_result;
    struct problems problems[GAME_MAX_SEATS];
};

void problem_count_init(struct problem_count *count, const struct round_robin *robin)
{
    *count = (struct problem_count){
        .seats = robin->game->seats,
        .totals = memory_zeroed(robin->player_count, sizeof *count->totals),
        .trips = memory_zeroed(robin->player_count, sizeof *count->trips),
    };
}

void problem_count_finish(struct problem_count *count)
{
    free(count->totals);
    free(count->trips);
    buffer_finish(&count->waiting);
}

size_t problem_count_expect(struct problem_count *count, const struct fixture *fixture)
{
    struct waiting_run run = {.fixture = *fixture};
    size_t number = count->first_waiting + count->waiting.size / sizeof run;
    buffer_append(&count->waiting, &run, sizeof run);
    return number;
}

static void count_run(struct problem_count *count, const struct waiting_run *run)
{
    for (int seat = 0; seat < count->seats; seat++)
        if (count->trips[run->fixture.players[seat]] >= BENCHING_TRIPS)
            return;
    for (int seat = 0; seat < count->seats; seat++) {
        uint32_t player = run->fixture.players[seat];
        problems_add(&count->totals[player], run->problems[seat]);
        count->trips[player] += run->problems[seat].first_forfeit == FORFEIT_WATCHDOG;
    }
}

void problem_count_add(struct problem_count *count, struct occasion occasion,
                       const struct result *result)
{
    struct waiting_run *runs = (struct waiting_run *)count->waiting.data;
    struct waiting_run *run = &runs[occasion.order - count->first_waiting];
    for (occasion.seat = 0; occasion.seat < count->seats; occasion.seat++)
        run->problems[occasion.seat] = problems_of(&occasion, result);
    run->has_result = true;

    size_t counted = 0;
    while (counted < count->waiting.size / sizeof *run && runs[counted].has_result)
        count_run(count, &runs[counted++]);
    buffer_drop_front(&count->waiting, counted * sizeof *run);
    count->first_waiting += counted;
}
