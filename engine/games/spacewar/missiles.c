#include "engine/games/spacewar/missiles.h"

#include <string.h>

enum { MISSILE_MOVES = 75, LANES = 2 };

static const double MISSILE_SPEED_LIMIT = 56.56;

/* Each lane rounds exactly as a lone double does. A comparison gives all ones where it holds. */
typedef double lanes __attribute__((vector_size(LANES * sizeof(double))));
typedef int64_t mask __attribute__((vector_size(sizeof(lanes))));
typedef uint64_t bits __attribute__((vector_size(sizeof(lanes))));

_Static_assert(MAX_MISSILES % LANES == 0 && MAX_MISSILES < 64, "whole lanes, and a bit for each");

static inline lanes load(const double *from)
{
    lanes values;
    memcpy(&values, from, sizeof values);
    return values;
}

static inline void store(double *to, lanes values)
{
    memcpy(to, &values, sizeof values);
}

static inline lanes both(double value)
{
    return (lanes){value, value};
}

static inline lanes zero_unless(mask condition, lanes values)
{
    return (lanes)(condition & (mask)values);
}

static inline lanes magnitude(lanes values)
{
    return (lanes)(~(mask)both(-0.0) & (mask)values);
}

static void put(struct missiles *missiles, int i, struct missile missile)
{
    missiles->x[i] = missile.position.x;
    missiles->y[i] = missile.position.y;
    missiles->xv[i] = missile.velocity.x;
    missiles->yv[i] = missile.velocity.y;
    missiles->fired_frames[i] = missile.fired_frame;
    missiles->owners[i] = missile.owner;
}

void missiles_add(struct missiles *missiles, struct missile missile)
{
    put(missiles, missiles->count++, missile);
}

/* The same as on a ship: what to multiply the way to the sun by. */
static inline lanes pull_at(lanes across, lanes down)
{
    lanes square = across * across + down * down;
    mask is_far = square > GRAVITY_FLOOR;
    lanes softened = zero_unless(is_far, square) + zero_unless(~is_far, both(GRAVITY_FLOOR));
    lanes distance = {sqrt(square[0]), sqrt(square[1])};
    return zero_unless(square != 0, GRAVITY / (softened * distance));
}

/* 1 where the move ends short of the zone, along either axis: the sign of what it has to spare. */
static inline bits falls_short(lanes x, lanes y, lanes xv, lanes yv, const struct zone *zone)
{
    lanes across = magnitude(xv) - (magnitude(x - zone->centre.x) - zone->reach.x);
    lanes down = magnitude(yv) - (magnitude(y - zone->centre.y) - zone->reach.y);
    return ((bits)across | (bits)down) >> 63;
}

static void limit_speeds(struct missiles *missiles)
{
    for (int i = 0; i < missiles->count + missiles->count % LANES; i++) {
        struct missile missile = missiles_get(missiles, i);
        missile.velocity = limit_speed(missile.velocity, MISSILE_SPEED_LIMIT);
        put(missiles, i, missile);
    }
}

void missiles_pull(struct missiles *missiles, const struct zone zones[ZONE_COUNT],
                   missile_set entering[ZONE_COUNT])
{
    mask too_fast = {0};
    bits clear[ZONE_COUNT] = {0};
    for (int i = 0; i < missiles->count; i += LANES) {
        lanes x = load(&missiles->x[i]);
        lanes y = load(&missiles->y[i]);
        lanes pull = pull_at(SUN_X - x, SUN_Y - y);
        lanes xv = load(&missiles->xv[i]) + (SUN_X - x) * pull;
        lanes yv = load(&missiles->yv[i]) + (SUN_Y - y) * pull;
        store(&missiles->xv[i], xv);
        store(&missiles->yv[i], yv);
        too_fast |= xv * xv + yv * yv > MISSILE_SPEED_LIMIT * MISSILE_SPEED_LIMIT;
#pragma GCC unroll 3
        for (int z = 0; z < ZONE_COUNT; z++)
            clear[z] |= falls_short(x, y, xv, yv, &zones[z]) << i;
    }
    /* The zones were tested at full speed, which can only have found too many. */
    if (too_fast[0] | too_fast[1])
        limit_speeds(missiles);
    missile_set all = ((missile_set)1 << missiles->count) - 1;
    for (int z = 0; z < ZONE_COUNT; z++)
        entering[z] = ~(clear[z][0] | clear[z][1] << 1) & all;
}

static void remove_missiles(struct missiles *missiles, missile_set doomed)
{
    int kept = __builtin_ctzll(doomed);
    for (int i = kept + 1; i < missiles->count; i++)
        if (!(doomed >> i & 1))
            put(missiles, kept++, missiles_get(missiles, i));
    missiles->count = kept;
}

static inline void advance(double *coordinates, const double *speeds, double size)
{
    lanes moved = load(coordinates) + load(speeds);
    store(coordinates,
          moved + zero_unless(moved < 0, both(size)) - zero_unless(moved >= size, both(size)));
}

void missiles_move(struct missiles *missiles, missile_set spent, int frame)
{
    for (int i = 0; i < missiles->count && frame + 1 - missiles->fired_frames[i] == MISSILE_MOVES;
         i++)
        spent |= (missile_set)1 << i;
    if (spent)
        remove_missiles(missiles, spent);
    for (int i = 0; i < missiles->count; i += LANES) {
        advance(&missiles->x[i], &missiles->xv[i], FIELD_WIDTH);
        advance(&missiles->y[i], &missiles->yv[i], FIELD_HEIGHT);
    }
}
