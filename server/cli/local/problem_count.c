#include "server/cli/local/problem_count.h"

#include "engine/base/memory.h"

#include <stdlib.h>

struct waiting_run {
    struct fixture fixture;
    bool has_result;
    struct problems problems[2];
};

void problem_count_init(struct problem_count *count, const struct round_robin *robin)
{
    *count = (struct problem_count){
        .robin = robin,
        .is_counted = round_robin_is_dealt(robin) ? memory_zeroed(robin->legs, sizeof(bool)) : NULL,
        .totals = memory_zeroed(robin->player_count, sizeof *count->totals),
        .trips = memory_zeroed(robin->player_count, sizeof *count->trips),
    };
}

void problem_count_finish(struct problem_count *count)
{
    free(count->is_counted);
    free(count->totals);
    free(count->trips);
    buffer_finish(&count->waiting);
}

size_t problem_count_expect(struct problem_count *count, const struct fixture *fixture)
{
    if (count->is_counted)
        return fixture->leg;
    struct waiting_run run = {.fixture = *fixture};
    size_t number = count->first_waiting + count->waiting.size / sizeof run;
    buffer_append(&count->waiting, &run, sizeof run);
    return number;
}

static void count_seat(struct problem_count *count, uint32_t player, struct problems problems)
{
    problems_add(&count->totals[player], problems);
    count->trips[player] += problems.first_forfeit == FORFEIT_WATCHDOG;
}

static void count_run(struct problem_count *count, const struct waiting_run *run)
{
    for (int seat = 0; seat < count->robin->game->seats; seat++)
        if (count->trips[run->fixture.players[seat]] >= BENCHING_TRIPS)
            return;
    for (int seat = 0; seat < count->robin->game->seats; seat++)
        count_seat(count, run->fixture.players[seat], run->problems[seat]);
}

static void count_table(struct problem_count *count, const struct fixture *table,
                        struct occasion occasion, const struct result *result)
{
    const uint32_t *seated = round_robin_seated(count->robin, table);
    for (occasion.seat = 0; occasion.seat < count->robin->game->seats; occasion.seat++)
        if (!count->is_counted[table->leg] && !(table->benched & seat_bit(occasion.seat)) &&
            count->trips[seated[occasion.seat]] < BENCHING_TRIPS)
            count_seat(count, seated[occasion.seat], problems_of(&occasion, result));
    count->is_counted[table->leg] = true;
}

void problem_count_add(struct problem_count *count, const struct fixture *fixture,
                       struct occasion occasion, const struct result *result)
{
    if (count->is_counted) {
        count_table(count, fixture, occasion, result);
        return;
    }
    struct waiting_run *runs = (struct waiting_run *)count->waiting.data;
    struct waiting_run *run = &runs[occasion.order - count->first_waiting];
    for (occasion.seat = 0; occasion.seat < count->robin->game->seats; occasion.seat++)
        run->problems[occasion.seat] = problems_of(&occasion, result);
    run->has_result = true;

    size_t counted = 0;
    while (counted < count->waiting.size / sizeof *run && runs[counted].has_result)
        count_run(count, &runs[counted++]);
    buffer_drop_front(&count->waiting, counted * sizeof *run);
    count->first_waiting += counted;
}
