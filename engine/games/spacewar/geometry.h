/* Segments in the plane. */
#pragma once

#include "engine/base/vector.h"

#include <math.h>
#include <stdbool.h>

struct segment {
    struct vector from, to;
};

/* Where two segments cross, as a fraction of the way along each. */
struct crossing {
    double first, second;
};

/* Ends count as part of a segment. Parallel segments never cross. */
static inline bool segments_cross(struct segment a, struct segment b, struct crossing *crossing)
{
    struct vector along_a = vector_subtract(a.to, a.from);
    struct vector along_b = vector_subtract(b.to, b.from);
    struct vector between = vector_subtract(b.from, a.from);
    double spread = vector_cross(along_a, along_b);
    double first = vector_cross(between, along_b);
    double second = vector_cross(between, along_a);
    /* Most are far from crossing, which shows without a division. */
    if (spread == 0 || fabs(first) + fabs(second) > 2.01 * fabs(spread))
        return false;
    crossing->first = first / spread;
    crossing->second = second / spread;
    return crossing->first >= 0 && crossing->first <= 1 && crossing->second >= 0 &&
           crossing->second <= 1;
}
