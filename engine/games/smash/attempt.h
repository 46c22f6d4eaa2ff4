/*
 * One attempt: a stroke falls through a level as a rigid body. It depends on those two alone. The
 * stroke must come from stroke_fit, since Chipmunk2D aborts on a body with no mass.
 */
#pragma once

#include "engine/games/smash/stroke.h"

#define SMASHING_BLOW 6.0 /* an impulse; a unit of ink has a mass of 1 */

enum { SMASH_STEPS_A_SECOND = 60, ATTEMPT_MAX_STEPS = 10 * SMASH_STEPS_A_SECOND };

enum outcome { STILL_FALLING, SMASHED, CAME_TO_REST, LEFT_THE_BOARD, RAN_OUT_OF_TIME };

struct attempt_report {
    enum outcome outcome;
    int steps;      /* until the outcome */
    double nearest; /* that anything moving has come to the egg's shell */
    int64_t fuel;   /* the work done, at about 7 ns a unit */
};

struct pose {
    cpVect centre;
    double angle;
};

/* Chipmunk2D keeps its address, so it must not be moved or copied. */
struct attempt {
    const struct level *level;
    struct attempt_report report;
    struct stroke shape; /* the stroke, around its centre of mass */
    double knock;        /* the hardest new contact of the latest step, as an impulse */
    double blow;         /* the egg's hardest in that step */

    cpSpace *space;
    cpBody *drawing;
    cpBody *bodies[LEVEL_MAX_SOLIDS];
    cpShape *solids[LEVEL_MAX_SOLIDS];
    cpShape *segments[STROKE_MAX_POINTS - 1];
    cpConstraint *joints[2 * LEVEL_MAX_SOLIDS];
    cpShape *egg;
    int joint_count;
    double reach;     /* of the drawing's furthest point from its centre */
    double push;      /* on the egg, in the part of a step that is being solved */
    int still_steps;  /* in a row */
    int substep_fuel; /* without its contacts */
};

/* `level` must outlast the attempt. */
void attempt_init(struct attempt *attempt, const struct level *level, const struct stroke *stroke);
void attempt_finish(struct attempt *attempt);

/* Things go on moving once there is an outcome, but it does not change. */
void attempt_step(struct attempt *attempt);

struct pose attempt_drawing_pose(const struct attempt *attempt);
struct pose attempt_solid_pose(const struct attempt *attempt, int solid);

/* A whole attempt, up to its outcome. */
struct attempt_report attempt_play(const struct level *level, const struct stroke *stroke);
