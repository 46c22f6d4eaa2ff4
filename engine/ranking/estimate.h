/*
 * Where a newcomer would stand after playing the whole field, from the matches that it has played.
 * docs/ranking.md has the method. Its time is about linear in the field.
 */
#pragma once

#include "engine/ranking/standings.h"

/* What two ratings say of a pair weighs as much as this many of its own matches. */
#define ESTIMATE_PRIOR_MATCHES 3.0

struct debut {
    struct rival {
        const char *name;
        double rating;
        struct ratio_sums sums; /* against the other rivals */
        struct record record;   /* against the newcomer, from the newcomer's side */
        struct points points;
        int64_t seniority;
        bool is_copy; /* of an earlier entrant, so that it is nobody's opponent */
        bool is_twin; /* it has the newcomer's source, so that the two never meet */
        size_t place; /* from 0, in one likely outcome; estimate_place sets it */
    } * rivals;
    size_t count;
    size_t newcomer;  /* its own place among the rivals, of which only the name, points,
                         seniority and is_copy are read */
    uint32_t matches; /* that each pair plays; 0 if the records are to count as they are */
    enum ranking_order order;
    int seats; /* with more than two, the results of one match are not independent */
};

struct estimate {
    bool is_partial;                  /* some matches are yet to be played */
    size_t rank, rank_low, rank_high; /* the best is `rank_low` */
    /*
     * Its record, share and rating are of the matches played, and the rest is of a likely outcome.
     * The rating is on the scale on which the field, with the newcomer, averages RATING_MEAN.
     */
    struct standing standing;
    double likely_rating; /* on the rivals' scale, and not carried away by a few results */
};

/* If no match is left to play, this is exact. It is the same each time for the same debut. */
struct estimate estimate_place(struct debut *debut);

/* The newcomer's rating on the scale of its rivals' own, from the matches played. */
struct rating estimate_rating(const struct debut *debut);

/* A record filled up to `matches` with its expected rest, given the share that ratings expect. */
struct record estimate_record(struct record record, double share, uint32_t matches);
