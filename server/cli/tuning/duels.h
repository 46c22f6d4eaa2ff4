/*
 * Sets two versions of a bot against each other on seed after seed: head to head, or by how each
 * does against the same opponents. Seeds are judged in order, whichever finishes first, so that
 * --jobs cannot change what comes of them.
 */
#pragma once

#include "server/cli/local/problems.h"
#include "server/cli/terminal.h"

extern const struct flag flag_field;

enum { NEW, OLD, SIDES };

struct duels {
    struct setting setting;
    struct bots bots; /* NEW, OLD, those of --field, and then any of the house's that fill seats */
    const struct bot *field, *fillers;
    size_t field_size; /* 0 for head to head */
    char *seed;
    struct runner runner;
    struct progress progress;
};

/* Reads the game, the bots and the flags, and loads each bot. The caller finishes `duels`. */
bool duels_open(struct duels *duels, const char *const words[SIDES],
                const struct arguments *arguments, struct error *error);
void duels_finish(struct duels *duels);

/* Whether the game is ranked by a bot's own points, and not by whom it beats. */
bool duels_go_by_points(const struct duels *duels);

/* One seed: a run for each side. */
struct duel {
    const struct bot *sides[SIDES];
    int runs_done;
    struct finish finishes[SIDES]; /* each side's, in its own run */
    double shares[SIDES];          /* of the points, as sequential_add takes them */
    struct problems problems[SIDES];
};

struct judge {
    /* Names the sides for the seed of that number. False to wait for more results, or to end. */
    bool (*choose)(struct judge *judge, int64_t number, const struct bot *sides[SIDES]);
    void (*count)(struct judge *judge, const struct duel *duel);
};

/* The seeds follow from `seed`. */
bool duels_play(struct duels *duels, const char *seed, struct judge *judge, struct error *error);
