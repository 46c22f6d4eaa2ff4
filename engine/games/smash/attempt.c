#include "engine/games/smash/attempt.h"

#include "engine/base/memory.h"

#include <stdio.h>

enum { SUBSTEPS = 2, STEPS_TO_REST = 30 };
/* Fitted to the times of some thousands of attempts. All but the first are for each substep. */
enum { SET_UP_FUEL = 2500, SUBSTEP_FUEL = 50, POINT_FUEL = 20, PAIR_FUEL = 3, CONTACT_FUEL = 130 };

static const double GRAVITY = 12;
static const double SPEED_KEPT_A_SECOND = 0.9;
/* In a substep no point moves more than half the thinnest solid, so nothing passes through. */
static const double TOP_SPEED = 18;
static const double RESTING_SPEED = 0.1;
static const double SLOP = 0.01; /* the overlap that is not corrected */
/* Those of two shapes are multiplied. */
static const double FRICTION = 0.8;
static const double ELASTICITY = 0.4;
static const double BOULDER_MASS = 3;
static const double SEESAW_MASS = 2;
static const double SEESAW_STIFFNESS = 4; /* the torque that it takes to turn one */

/* A build of Chipmunk2D with assertions prints a greeting, and a worker's output is its pipe. */
static cpSpace *create_space(void)
{
    FILE *output = stdout;
    stdout = fopencookie(NULL, "w", (cookie_io_functions_t){0});
    REQUIRE(stdout);
    cpSpace *space = cpSpaceNew();
    fclose(stdout);
    stdout = output;
    return space;
}

static void on_contact(cpArbiter *contact, cpSpace *space, void *data)
{
    struct attempt *attempt = data;
    CP_ARBITER_GET_SHAPES(contact, first, second)
    double impulse = cpvlength(cpArbiterTotalImpulse(contact));
    if (first == attempt->egg || second == attempt->egg)
        attempt->push += impulse;
    else if (cpArbiterIsFirstContact(contact))
        attempt->knock = cpfmax(attempt->knock, impulse);
    attempt->report.fuel += CONTACT_FUEL;
}

static cpShape *add_shape(struct attempt *attempt, cpShape *shape)
{
    cpShapeSetFriction(shape, FRICTION);
    cpShapeSetElasticity(shape, ELASTICITY);
    return cpSpaceAddShape(attempt->space, shape);
}

static cpBody *create_body(const struct solid *solid)
{
    if (solid->kind == SOLID_BOULDER)
        return cpBodyNew(BOULDER_MASS, cpMomentForCircle(BOULDER_MASS, 0, solid->radius, cpvzero));
    if (solid->kind == SOLID_SEESAW)
        return cpBodyNew(SEESAW_MASS, cpMomentForBox(SEESAW_MASS, solid->width, solid->height));
    return cpBodyNewStatic();
}

/* A motor that tries to stand still is the pivot's friction. */
static void add_pivot(struct attempt *attempt, cpBody *seesaw)
{
    cpBody *board = cpSpaceGetStaticBody(attempt->space);
    cpConstraint *pivot = cpPivotJointNew(board, seesaw, cpBodyGetPosition(seesaw));
    cpConstraint *friction = cpSimpleMotorNew(board, seesaw, 0);
    cpConstraintSetMaxForce(friction, SEESAW_STIFFNESS);
    attempt->joints[attempt->joint_count++] = cpSpaceAddConstraint(attempt->space, pivot);
    attempt->joints[attempt->joint_count++] = cpSpaceAddConstraint(attempt->space, friction);
}

static void add_solid(struct attempt *attempt, int index)
{
    const struct solid *solid = &attempt->level->solids[index];
    cpBody *body = create_body(solid);
    cpBodySetPosition(body, solid->centre);
    cpBodySetAngle(body, solid_angle(solid));
    attempt->bodies[index] = cpSpaceAddBody(attempt->space, body);
    attempt->solids[index] =
        add_shape(attempt, solid->radius > 0 ? cpCircleShapeNew(body, solid->radius, cpvzero)
                                             : cpBoxShapeNew(body, solid->width, solid->height, 0));
    if (solid->kind == SOLID_SEESAW)
        add_pivot(attempt, body);
}

static cpVect centre_of_mass(const struct stroke *stroke)
{
    cpVect sum = cpvzero;
    for (const cpVect *end = stroke->points + 1; end < stroke->points + stroke->count; end++)
        sum = cpvadd(sum, cpvmult(cpvlerp(end[-1], *end, 0.5), cpvdist(end[-1], *end)));
    return cpvmult(sum, 1 / stroke_length(stroke));
}

static void add_drawing(struct attempt *attempt, const struct stroke *stroke)
{
    cpVect centre = centre_of_mass(stroke);
    for (int i = 0; i < stroke->count; i++) {
        stroke_add(&attempt->shape, cpvsub(stroke->points[i], centre));
        attempt->reach = cpfmax(attempt->reach, cpvdist(stroke->points[i], centre) + STROKE_RADIUS);
    }
    const cpVect *points = attempt->shape.points;
    double moment = 0;
    for (int i = 0; i + 1 < stroke->count; i++)
        moment += cpMomentForSegment(cpvdist(points[i], points[i + 1]), points[i], points[i + 1],
                                     STROKE_RADIUS);
    attempt->drawing = cpSpaceAddBody(attempt->space, cpBodyNew(stroke_length(stroke), moment));
    cpBodySetPosition(attempt->drawing, centre);
    for (int i = 0; i + 1 < stroke->count; i++)
        attempt->segments[i] = add_shape(
            attempt, cpSegmentShapeNew(attempt->drawing, points[i], points[i + 1], STROKE_RADIUS));
}

/* Segments of one body never collide, but Chipmunk2D looks at each pair whose boxes overlap. */
static int count_close_pairs(const struct attempt *attempt)
{
    int count = 0;
    for (int i = 0; i + 1 < attempt->shape.count; i++)
        for (int j = 0; j < i; j++)
            count += cpBBIntersects(cpShapeGetBB(attempt->segments[i]),
                                    cpShapeGetBB(attempt->segments[j]));
    return count;
}

void attempt_init(struct attempt *attempt, const struct level *level, const struct stroke *stroke)
{
    *attempt = (struct attempt){
        .level = level,
        .report = {.nearest = INFINITY, .fuel = SET_UP_FUEL},
        .space = create_space(),
    };
    cpSpace *space = attempt->space;
    cpSpaceSetGravity(space, cpv(0, -GRAVITY));
    cpSpaceSetDamping(space, SPEED_KEPT_A_SECOND);
    cpSpaceSetCollisionSlop(space, SLOP);
    cpCollisionHandler *handler = cpSpaceAddDefaultCollisionHandler(space);
    handler->postSolveFunc = on_contact;
    handler->userData = attempt;

    attempt->egg =
        add_shape(attempt, cpCircleShapeNew(cpSpaceGetStaticBody(space), EGG_RADIUS, level->egg));
    for (int i = 0; i < level->solid_count; i++)
        add_solid(attempt, i);
    add_drawing(attempt, stroke);
    attempt->substep_fuel =
        SUBSTEP_FUEL + POINT_FUEL * stroke->count + PAIR_FUEL * count_close_pairs(attempt);
}

void attempt_finish(struct attempt *attempt)
{
    if (!attempt->space)
        return;
    cpSpaceFree(attempt->space);
    for (int i = 0; i < attempt->joint_count; i++)
        cpConstraintFree(attempt->joints[i]);
    for (int i = 0; i + 1 < attempt->shape.count; i++)
        cpShapeFree(attempt->segments[i]);
    for (int i = 0; i < attempt->level->solid_count; i++) {
        cpShapeFree(attempt->solids[i]);
        cpBodyFree(attempt->bodies[i]);
    }
    cpShapeFree(attempt->egg);
    cpBodyFree(attempt->drawing);
    attempt->space = NULL;
}

/* Whether all of a body is beside or below the board. What is above it will come down again. */
static bool is_off_the_board(const cpBody *body, double reach)
{
    cpVect centre = cpBodyGetPosition(body);
    return centre.x < -reach || centre.x > BOARD_WIDTH + reach || centre.y < -reach;
}

/*
 * Holds a body to the top speed, or still if it is off the board. Returns the speed of its
 * fastest point, or a little more.
 */
static double restrain(cpBody *body, double reach)
{
    cpVect velocity = cpBodyGetVelocity(body);
    double spin = cpBodyGetAngularVelocity(body);
    double speed = cpvlength(velocity) + cpfabs(spin) * reach;
    double most = is_off_the_board(body, reach) ? 0 : TOP_SPEED;
    if (speed <= most)
        return speed;
    cpBodySetVelocity(body, cpvmult(velocity, most / speed));
    cpBodySetAngularVelocity(body, spin * most / speed);
    return most;
}

static void note_distance(struct attempt *attempt, const cpShape *shape)
{
    double distance = cpShapePointQuery(shape, attempt->level->egg, NULL) - EGG_RADIUS;
    attempt->report.nearest = cpfclamp(distance, 0, attempt->report.nearest);
}

/* Returns whether anything is moving. */
static bool follow_bodies(struct attempt *attempt)
{
    const struct level *level = attempt->level;
    bool is_moving = restrain(attempt->drawing, attempt->reach) > RESTING_SPEED;
    double gap = cpvdist(cpBodyGetPosition(attempt->drawing), level->egg) - EGG_RADIUS;
    if (gap - attempt->reach < attempt->report.nearest)
        for (int i = 0; i + 1 < attempt->shape.count; i++)
            note_distance(attempt, attempt->segments[i]);

    for (int i = 0; i < level->solid_count; i++) {
        const struct solid *solid = &level->solids[i];
        if (solid_moves(solid) &&
            restrain(attempt->bodies[i], solid->radius + solid->width / 2) > RESTING_SPEED) {
            is_moving = true;
            note_distance(attempt, attempt->solids[i]);
        }
    }
    return is_moving;
}

static enum outcome judge(const struct attempt *attempt)
{
    if (attempt->blow >= SMASHING_BLOW)
        return SMASHED;
    if (is_off_the_board(attempt->drawing, attempt->reach))
        return LEFT_THE_BOARD;
    if (attempt->still_steps >= STEPS_TO_REST)
        return CAME_TO_REST;
    return attempt->report.steps == ATTEMPT_MAX_STEPS ? RAN_OUT_OF_TIME : STILL_FALLING;
}

void attempt_step(struct attempt *attempt)
{
    bool is_moving = false;
    attempt->knock = attempt->blow = 0;
    for (int substep = 0; substep < SUBSTEPS; substep++) {
        attempt->push = 0;
        cpSpaceStep(attempt->space, 1.0 / (SMASH_STEPS_A_SECOND * SUBSTEPS));
        attempt->blow = cpfmax(attempt->blow, attempt->push);
        attempt->report.fuel += attempt->substep_fuel;
        is_moving |= follow_bodies(attempt);
    }
    attempt->still_steps = is_moving ? 0 : attempt->still_steps + 1;
    if (attempt->report.outcome != STILL_FALLING)
        return;
    attempt->report.steps++;
    attempt->report.outcome = judge(attempt);
    if (attempt->report.outcome == SMASHED) {
        attempt->report.nearest = 0;
        cpSpaceRemoveShape(attempt->space, attempt->egg);
    }
}

static struct pose pose_of(const cpBody *body)
{
    return (struct pose){cpBodyGetPosition(body), cpBodyGetAngle(body)};
}

struct pose attempt_drawing_pose(const struct attempt *attempt)
{
    return pose_of(attempt->drawing);
}

struct pose attempt_solid_pose(const struct attempt *attempt, int solid)
{
    return pose_of(attempt->bodies[solid]);
}

struct attempt_report attempt_play(const struct level *level, const struct stroke *stroke)
{
    struct attempt attempt;
    attempt_init(&attempt, level, stroke);
    while (attempt.report.outcome == STILL_FALLING)
        attempt_step(&attempt);
    attempt_finish(&attempt);
    return attempt.report;
}
