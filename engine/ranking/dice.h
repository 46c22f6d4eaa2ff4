/* Quick random numbers for deals and imagined results: SplitMix64. A cipher would be too slow. */
#pragma once

#include "engine/base/maths.h"

#include <math.h>
#include <stdint.h>

static inline uint64_t dice_bits(uint64_t *dice)
{
    uint64_t bits = *dice += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

static inline uint32_t dice_draw_below(uint64_t *dice, uint32_t count)
{
    return (uint32_t)((dice_bits(dice) >> 32) * count >> 32);
}

/* In [0, 1). */
static inline double dice_draw(uint64_t *dice)
{
    return (double)(dice_bits(dice) >> 11) * 0x1p-53;
}

static inline double dice_draw_normal(uint64_t *dice)
{
    double radius = sqrt(-2 * maths_log(1 - dice_draw(dice)));
    return radius * maths_cos(2 * MATHS_PI * dice_draw(dice));
}
