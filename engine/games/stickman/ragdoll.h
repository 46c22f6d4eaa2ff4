/*
 * One fighter's body and weapon: joints under Verlet integration, which advances by ticks.
 * Here x is 0 in the middle of the arena, so that a mirrored fight rounds in just the same way.
 */
#pragma once

#include "engine/base/stream.h"
#include "engine/base/vector.h"

#include <stdbool.h>

enum { ARENA_WIDTH = 16, ARENA_HEIGHT = 9 };
enum { STICKMAN_STEPS_A_SECOND = 60, TICKS_A_STEP = 6 };
enum { TICKS_A_SECOND = STICKMAN_STEPS_A_SECOND * TICKS_A_STEP };

/* The furthest that a joint goes in one tick. */
#define MAX_MOVE 0.1

enum joint {
    HEAD,
    TORSO,
    HIP,
    ELBOW,
    HAND,
    TIP,
    FREE_ELBOW,
    FREE_HAND,
    FRONT_KNEE,
    FRONT_FOOT,
    BACK_KNEE,
    BACK_FOOT,
    JOINT_COUNT
};

enum part {
    WEAPON,
    SKULL,
    TRUNK,
    UPPER_ARM,
    FOREARM,
    FREE_UPPER_ARM,
    FREE_FOREARM,
    FRONT_THIGH,
    FRONT_SHIN,
    BACK_THIGH,
    BACK_SHIN,
    PART_COUNT
};

enum weapon { SWORD, PISTOL, WEAPON_COUNT };

/* A part's hitbox is all that lies within its radius of the line between these two joints. */
extern const struct part_ends {
    enum joint from, to;
} part_ends[PART_COUNT];

struct ragdoll {
    struct vector at[JOINT_COUNT];
    struct vector was[JOINT_COUNT]; /* a tick ago */
    double inverse_mass[JOINT_COUNT];
    double radius[PART_COUNT];
    enum weapon weapon;
    bool is_broken; /* its head and limbs have come off its trunk */
};

/* Stands it in a random pose. `side` is -1 for the left half of the arena, and 1 for the right. */
void ragdoll_init(struct ragdoll *doll, enum weapon weapon, int side, struct stream *stream);

/* Starts a tick: moves the joints as if nothing were in the way. `target` may be NULL. */
void ragdoll_move(struct ragdoll *doll, const struct vector *target);

/* Cuts each joint's move in this tick down to MAX_MOVE, and stops it at the arena's edge. */
void ragdoll_confine(struct ragdoll *doll);

/* False for an upper arm or a thigh of a broken ragdoll, whose ends are no longer joined. */
static inline bool ragdoll_has_part(const struct ragdoll *doll, enum part part)
{
    return !doll->is_broken || (part != UPPER_ARM && part != FREE_UPPER_ARM &&
                                part != FRONT_THIGH && part != BACK_THIGH);
}

/* In units a second. */
static inline struct vector ragdoll_velocity(const struct ragdoll *doll, enum joint joint)
{
    return vector_scale(vector_subtract(doll->at[joint], doll->was[joint]), TICKS_A_SECOND);
}

static inline void ragdoll_add_velocity(struct ragdoll *doll, enum joint joint,
                                        struct vector velocity)
{
    doll->was[joint] = vector_advance(doll->was[joint], velocity, -1.0 / TICKS_A_SECOND);
}

static inline double clamp(double value, double least, double most)
{
    double raised = value > least ? value : least;
    return raised < most ? raised : most;
}
