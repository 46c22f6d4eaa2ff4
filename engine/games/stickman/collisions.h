/*
 * Two ragdolls in one arena. A weapon collides with every part of the other ragdoll. Heads, trunks
 * and weapon arms also collide with each other. Legs and free arms meet only weapons.
 */
#pragma once

#include "engine/games/stickman/ragdoll.h"

enum { FIGHTER_COUNT = 2 };

/*
 * The deepest that two colliding parts overlap at the end of a tick. Even then their middle lines
 * are more than MAX_MOVE apart, so one tick is too short to cross over and get as far apart again.
 */
#define MAX_OVERLAP 0.11

/* A part of one ragdoll that has run into a part of the other. */
struct contact {
    enum part mine, theirs;
    struct vector at;
    struct vector normal; /* from mine to theirs */
    double speed;         /* at which they were closing, but no more than that of mine */
};

enum { MAX_CONTACTS = 21 };

struct contacts {
    int count;
    struct contact items[MAX_CONTACTS];
};

/*
 * Plays one tick, and lists each ragdoll's contacts. A target may be NULL. Both ragdolls are
 * treated alike to the last bit: if they change places in a mirror, so does the result.
 */
void collisions_tick(struct ragdoll dolls[FIGHTER_COUNT],
                     const struct vector *const targets[FIGHTER_COUNT],
                     struct contacts contacts[FIGHTER_COUNT]);

/* The pairs of parts that the next tick must look at closely, which is what its cost depends on. */
int collisions_count_near(const struct ragdoll dolls[FIGHTER_COUNT]);
