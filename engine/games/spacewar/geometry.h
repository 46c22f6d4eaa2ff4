/* Points and segments in the plane. */
#pragma once

#include <math.h>
#include <stdbool.h>

struct vector {
    double x, y;
};

struct segment {
    struct vector from, to;
};

/* Where two segments cross, as a fraction of the way along each. */
struct crossing {
    double first, second;
};

static inline struct vector vector_add(struct vector a, struct vector b)
{
    return (struct vector){a.x + b.x, a.y + b.y};
}

static inline struct vector vector_subtract(struct vector a, struct vector b)
{
    return (struct vector){a.x - b.x, a.y - b.y};
}

static inline struct vector vector_scale(struct vector v, double factor)
{
    return (struct vector){v.x * factor, v.y * factor};
}

/* from + direction * amount */
static inline struct vector vector_advance(struct vector from, struct vector direction,
                                           double amount)
{
    return vector_add(from, vector_scale(direction, amount));
}

static inline double vector_square(struct vector v)
{
    return v.x * v.x + v.y * v.y;
}

static inline double vector_length(struct vector v)
{
    return sqrt(vector_square(v));
}

static inline double vector_dot(struct vector a, struct vector b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double vector_cross(struct vector a, struct vector b)
{
    return a.x * b.y - a.y * b.x;
}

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
