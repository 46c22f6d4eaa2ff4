#include "engine/games/stickman/ragdoll.h"

#include "engine/base/maths.h"
#include "engine/base/memory.h"

#define TICK (1.0 / TICKS_A_SECOND)
#define GRAVITY 18.0
#define AIR_DRAG 0.7       /* the share of its speed that a joint loses, a second */
#define FLOOR_FRICTION 0.4 /* how far a joint is held back, for each unit that it is pushed up */

#define SPRING_STIFFNESS 1100.0
#define SPRING_DAMPING 140.0
#define SPRING_MAX_STRETCH 1.7 /* a further target pulls no harder, which sets a top speed */
#define SPRING_MAX_FORCE 900.0

/* A weaker spring draws the hip under the torso, or the whole body would whirl like the arm. */
#define POSTURE_STIFFNESS 170.0
#define POSTURE_DAMPING 22.0

#define SPINE 0.85
#define HEAD_RADIUS 0.36
#define TRUNK_RADIUS 0.19
#define LIMB_RADIUS 0.11
#define ARM_BONE 0.5
#define LEG_BONE 0.58
#define TORSO_MASS 3.0

/* Of the torso. */
#define START_X 4.2
#define START_Y 2.3
#define START_SPREAD 0.5

const struct part_ends part_ends[PART_COUNT] = {
    [WEAPON] = {HAND, TIP},
    [SKULL] = {HEAD, HEAD},
    [TRUNK] = {TORSO, HIP},
    [UPPER_ARM] = {TORSO, ELBOW},
    [FOREARM] = {ELBOW, HAND},
    [FREE_UPPER_ARM] = {TORSO, FREE_ELBOW},
    [FREE_FOREARM] = {FREE_ELBOW, FREE_HAND},
    [FRONT_THIGH] = {HIP, FRONT_KNEE},
    [FRONT_SHIN] = {FRONT_KNEE, FRONT_FOOT},
    [BACK_THIGH] = {HIP, BACK_KNEE},
    [BACK_SHIN] = {BACK_KNEE, BACK_FOOT},
};

static const struct {
    double length, radius, tip_mass;
    double wrist; /* the least distance from the elbow to the tip */
} weapons[WEAPON_COUNT] = {
    [SWORD] = {.length = 1.9, .radius = 0.11, .tip_mass = 0.45, .wrist = 2.28},
    [PISTOL] = {.length = 1.1, .radius = 0.19, .tip_mass = 1.2, .wrist = 1.52},
};

/*
 * Each joint but the torso and the tip is at the end of a bone from an earlier joint, its parent.
 * At the start the bone points within `spread` of `angle`, in degrees up from the way that the
 * fighter faces.
 */
static const struct bone {
    enum joint joint, parent;
    double length, mass, angle, spread;
    bool breaks; /* at a knockout */
} bones[] = {
    {HEAD, TORSO, 0.5, 0.7, 90, 8, true},
    {HIP, TORSO, SPINE, 1.4, -90, 8, false},
    {ELBOW, TORSO, ARM_BONE, 0.5, 30, 40, true},
    {FREE_ELBOW, TORSO, ARM_BONE, 0.25, -150, 25, true},
    {FRONT_KNEE, HIP, LEG_BONE, 0.25, -55, 15, true},
    {BACK_KNEE, HIP, LEG_BONE, 0.25, -110, 15, true},
    {HAND, ELBOW, ARM_BONE, 0.6, 65, 15, false},
    {FREE_HAND, FREE_ELBOW, ARM_BONE, 0.2, -110, 40, false},
    {FRONT_FOOT, FRONT_KNEE, LEG_BONE, 0.2, -90, 10, false},
    {BACK_FOOT, BACK_KNEE, LEG_BONE, 0.2, -120, 10, false},
};

/* Pairs of joints that come no closer than this, so that the body keeps a human shape. */
static const struct brace {
    enum joint a, b;
    double least;
} braces[] = {
    {HEAD, HIP, 1.32},        {TORSO, HAND, 0.7},      {HIP, FREE_ELBOW, 0.65},
    {TORSO, FRONT_KNEE, 1.2}, {TORSO, BACK_KNEE, 1.2}, {FRONT_KNEE, BACK_KNEE, 0.5},
    {HIP, FRONT_FOOT, 0.85},  {HIP, BACK_FOOT, 0.85},
};

static struct vector heading(double degrees, int side)
{
    double radians = degrees * MATHS_PI / 180;
    return (struct vector){-side * maths_cos(radians), maths_sin(radians)};
}

void ragdoll_init(struct ragdoll *doll, enum weapon weapon, int side, struct stream *stream)
{
    *doll = (struct ragdoll){.weapon = weapon};
    for (enum part part = 0; part < PART_COUNT; part++)
        doll->radius[part] = LIMB_RADIUS;
    doll->radius[WEAPON] = weapons[weapon].radius;
    doll->radius[SKULL] = HEAD_RADIUS;
    doll->radius[TRUNK] = TRUNK_RADIUS;

    struct vector *at = doll->at;
    at[TORSO].x = side * (START_X + stream_between(stream, -START_SPREAD, START_SPREAD));
    at[TORSO].y = START_Y + stream_between(stream, 0, START_SPREAD);
    doll->inverse_mass[TORSO] = 1 / TORSO_MASS;
    for (const struct bone *bone = bones; bone < bones + COUNT_OF(bones); bone++) {
        double angle = bone->angle + stream_between(stream, -bone->spread, bone->spread);
        at[bone->joint] = vector_advance(at[bone->parent], heading(angle, side), bone->length);
        doll->inverse_mass[bone->joint] = 1 / bone->mass;
    }
    at[TIP] = vector_between(at[ELBOW], at[HAND], 1 + weapons[weapon].length / ARM_BONE);
    doll->inverse_mass[TIP] = 1 / weapons[weapon].tip_mass;
    for (enum joint joint = 0; joint < JOINT_COUNT; joint++)
        doll->was[joint] = at[joint];
}

static void apply_force(struct ragdoll *doll, enum joint joint, struct vector force)
{
    ragdoll_add_velocity(doll, joint, vector_scale(force, TICK * doll->inverse_mass[joint]));
}

static void pull_torso(struct ragdoll *doll, struct vector target)
{
    struct vector stretch =
        vector_limit(vector_subtract(target, doll->at[TORSO]), SPRING_MAX_STRETCH);
    struct vector force = vector_advance(vector_scale(stretch, SPRING_STIFFNESS),
                                         ragdoll_velocity(doll, TORSO), -SPRING_DAMPING);
    force = vector_limit(force, SPRING_MAX_FORCE);
    apply_force(doll, TORSO, force);
}

static void keep_posture(struct ragdoll *doll)
{
    struct vector stretch = vector_subtract(doll->at[TORSO], doll->at[HIP]);
    stretch.y -= SPINE;
    struct vector drift =
        vector_subtract(ragdoll_velocity(doll, HIP), ragdoll_velocity(doll, TORSO));
    struct vector force =
        vector_advance(vector_scale(stretch, POSTURE_STIFFNESS), drift, -POSTURE_DAMPING);
    apply_force(doll, HIP, force);
    apply_force(doll, TORSO, vector_scale(force, -1));
}

static void integrate(struct ragdoll *doll)
{
    for (enum joint joint = 0; joint < JOINT_COUNT; joint++) {
        struct vector move = vector_subtract(doll->at[joint], doll->was[joint]);
        move.y -= GRAVITY * TICK * TICK;
        doll->was[joint] = doll->at[joint];
        doll->at[joint] = vector_advance(doll->at[joint], move, 1 - AIR_DRAG * TICK);
    }
}

/* The lighter joint moves more. */
static inline void set_distance(struct ragdoll *doll, enum joint a, enum joint b, double wanted)
{
    struct vector apart = vector_subtract(doll->at[b], doll->at[a]);
    double distance = vector_length(apart);
    if (distance == 0)
        return;
    double inverse_a = doll->inverse_mass[a];
    double inverse_b = doll->inverse_mass[b];
    double excess = (distance - wanted) / (distance * (inverse_a + inverse_b));
    doll->at[a] = vector_advance(doll->at[a], apart, excess * inverse_a);
    doll->at[b] = vector_advance(doll->at[b], apart, -excess * inverse_b);
}

static inline void keep_apart(struct ragdoll *doll, enum joint a, enum joint b, double least)
{
    struct vector apart = vector_subtract(doll->at[b], doll->at[a]);
    if (vector_square(apart) < least * least)
        set_distance(doll, a, b, least);
}

/* Unrolling turns the tables into constants, which makes a step about a third faster. */
void ragdoll_move(struct ragdoll *doll, const struct vector *target)
{
    if (target && !doll->is_broken) {
        pull_torso(doll, *target);
        keep_posture(doll);
    }
    integrate(doll);
    if (!doll->is_broken) {
#pragma GCC unroll 16
        for (const struct brace *brace = braces; brace < braces + COUNT_OF(braces); brace++)
            keep_apart(doll, brace->a, brace->b, brace->least);
        keep_apart(doll, ELBOW, TIP, weapons[doll->weapon].wrist);
    }
#pragma GCC unroll 16
    for (const struct bone *bone = bones; bone < bones + COUNT_OF(bones); bone++)
        if (!(bone->breaks && doll->is_broken))
            set_distance(doll, bone->parent, bone->joint, bone->length);
    set_distance(doll, HAND, TIP, weapons[doll->weapon].length);
}

/* The part that keeps each joint furthest from a wall. */
static const enum part widest_part[JOINT_COUNT] = {
    [HEAD] = SKULL,
    [TORSO] = TRUNK,
    [HIP] = TRUNK,
    [ELBOW] = FOREARM,
    [HAND] = WEAPON,
    [TIP] = WEAPON,
    [FREE_ELBOW] = FREE_FOREARM,
    [FREE_HAND] = FREE_FOREARM,
    [FRONT_KNEE] = FRONT_SHIN,
    [FRONT_FOOT] = FRONT_SHIN,
    [BACK_KNEE] = BACK_SHIN,
    [BACK_FOOT] = BACK_SHIN,
};

void ragdoll_confine(struct ragdoll *doll)
{
    for (enum joint joint = 0; joint < JOINT_COUNT; joint++) {
        double radius = doll->radius[widest_part[joint]];
        struct vector was = doll->was[joint];
        struct vector at = doll->at[joint];
        struct vector move = vector_subtract(at, was);
        if (vector_square(move) > MAX_MOVE * MAX_MOVE)
            at = vector_add(was, vector_limit(move, MAX_MOVE));
        if (at.y < radius) {
            double grip = FLOOR_FRICTION * (radius - at.y);
            at.x -= clamp(at.x - was.x, -grip, grip);
        }
        doll->at[joint].x = clamp(at.x, radius - ARENA_WIDTH / 2.0, ARENA_WIDTH / 2.0 - radius);
        doll->at[joint].y = clamp(at.y, radius, ARENA_HEIGHT - radius);
    }
}
