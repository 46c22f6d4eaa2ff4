#include "engine/ranking/fixtures.h"

/* The ways to fill the seats. A focus meets each player from the first seat, then the second. */
uint64_t fixtures_in_a_leg(const struct round_robin *robin)
{
    uint64_t count = robin->player_count;
    if (round_robin_is_dealt(robin))
        return 1;
    if (!is_duel(robin))
        return count;
    return robin->focus == NO_FOCUS ? count * count : 2 * count;
}

static uint64_t seating_of(const struct round_robin *robin, uint32_t first, uint32_t second)
{
    if (round_robin_is_dealt(robin))
        return 0;
    if (!is_duel(robin))
        return first;
    if (robin->focus == NO_FOCUS)
        return (uint64_t)first * robin->player_count + second;
    return first == robin->focus ? second : (uint64_t)robin->player_count + first;
}

uint64_t round_robin_fixture_count(const struct round_robin *robin)
{
    return robin->legs * fixtures_in_a_leg(robin);
}

/* Leg by leg, so that early progress is a fair sample of the rest. */
uint64_t round_robin_index(const struct round_robin *robin, const struct fixture *fixture)
{
    return fixture->leg * fixtures_in_a_leg(robin) +
           seating_of(robin, fixture->players[0], fixture->players[1]);
}

uint64_t fixtures_weight(const struct round_robin *robin, const struct fixture *fixture)
{
    if (round_robin_is_dealt(robin))
        return 1;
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

struct fixture round_robin_table(const struct round_robin *robin, uint32_t leg)
{
    struct fixture fixture = {.leg = leg};
    const uint32_t *seated = round_robin_seated(robin, &fixture);
    for (int seat = 0; seat < robin->game->seats; seat++)
        fixture.benched |= is_benched(robin, seated[seat]) ? seat_bit(seat) : 0;
    return fixture;
}

bool fixtures_at(const struct round_robin *robin, uint64_t index, struct fixture *fixture)
{
    if (round_robin_is_dealt(robin)) {
        *fixture = round_robin_table(robin, (uint32_t)index);
        return true;
    }
    uint64_t seating = index % fixtures_in_a_leg(robin);
    uint32_t row = (uint32_t)(seating / robin->player_count);
    uint32_t column = (uint32_t)(seating % robin->player_count);
    *fixture = (struct fixture){{row, column}, (uint32_t)(index / fixtures_in_a_leg(robin))};
    if (!is_duel(robin)) {
        *fixture = (struct fixture){{column}, fixture->leg};
    } else if (robin->focus != NO_FOCUS) {
        fixture->players[row] = (uint32_t)robin->focus;
        fixture->players[!row] = column;
    }
    return fixtures_weight(robin, fixture) > 0 && round_robin_index(robin, fixture) == index;
}

bool round_robin_next_seating(const struct round_robin *robin, uint64_t *index,
                              struct fixture *fixture)
{
    while (*index < (round_robin_is_dealt(robin) ? robin->legs : fixtures_in_a_leg(robin)))
        if (fixtures_at(robin, (*index)++, fixture))
            return true;
    return false;
}
