/* Points and directions in the plane. */
#pragma once

#include <math.h>

struct vector {
    double x, y;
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

static inline struct vector vector_between(struct vector from, struct vector to, double share)
{
    return vector_advance(from, vector_subtract(to, from), share);
}

static inline double vector_dot(struct vector a, struct vector b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double vector_cross(struct vector a, struct vector b)
{
    return a.x * b.y - a.y * b.x;
}

static inline double vector_square(struct vector v)
{
    return vector_dot(v, v);
}

static inline double vector_length(struct vector v)
{
    return sqrt(vector_square(v));
}

/* The same direction, and no longer than `most`. */
static inline struct vector vector_limit(struct vector v, double most)
{
    return vector_square(v) > most * most ? vector_scale(v, most / vector_length(v)) : v;
}
