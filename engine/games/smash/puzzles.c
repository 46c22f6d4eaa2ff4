/* Each is laid out with the egg on the right, if on either side. Lengths were tuned by playing. */
#include "engine/games/smash/puzzles.h"

#include "engine/base/maths.h"
#include "engine/base/memory.h"

#define LEFT 0.25
#define RIGHT (BOARD_WIDTH - LEFT)
#define BAR_THICKNESS 0.3

enum { RING_SIDES = 14 };

static void add_solid(struct level *level, struct solid solid)
{
    REQUIRE(level->solid_count < LEVEL_MAX_SOLIDS);
    level->solids[level->solid_count++] = solid;
}

void puzzle_add_bar(struct level *level, enum solid_kind kind, cpVect from, cpVect to)
{
    add_solid(level,
              (struct solid){kind, cpvlerp(from, to, 0.5), .width = cpvdist(from, to),
                             .height = BAR_THICKNESS, .axis = cpvnormalize(cpvsub(to, from))});
}

static void add_disc(struct level *level, enum solid_kind kind, cpVect centre, double radius)
{
    add_solid(level, (struct solid){kind, centre, radius, .axis = {1, 0}});
}

static void add_platform(struct level *level, double left, double right, double top)
{
    add_solid(level, (struct solid){SOLID_PLATFORM, cpv((left + right) / 2, top / 2),
                                    .width = right - left, .height = top, .axis = {1, 0}});
}

static void add_wall(struct level *level, double x, double bottom, double top)
{
    puzzle_add_bar(level, SOLID_WALL, cpv(x, bottom), cpv(x, top));
}

/* `ground` is the middle of the bar that it rests on. */
static void add_boulder(struct level *level, cpVect ground)
{
    const double radius = 0.5;
    add_disc(level, SOLID_BOULDER, cpv(ground.x, ground.y + BAR_THICKNESS / 2 + radius), radius);
}

/* Stands the egg on the ground before a wall, under a roof that sheds things over that wall. */
static void shelter_egg(struct level *level, double x, double ground, cpVect eaves)
{
    level->egg = cpv(x, ground + EGG_RADIUS);
    puzzle_add_bar(level, SOLID_ROOF, eaves, cpv(RIGHT, ground + 1.9));
    add_wall(level, RIGHT - BAR_THICKNESS, ground, ground + 1.9);
}

void puzzle_draw_ring(struct stroke *stroke, cpVect centre, double radius)
{
    for (int i = 0; i <= RING_SIDES; i++) {
        double angle = 2 * MATHS_PI * i / RING_SIDES;
        stroke_add(stroke,
                   cpvadd(centre, cpv(-radius * maths_cos(angle), radius * maths_sin(angle))));
    }
}

/* An upright stick, drawn over as often as it takes to give it the weight. */
static void draw_stick(struct stroke *stroke, cpVect foot, double length, int times)
{
    for (int i = 0; i <= times; i++)
        stroke_add(stroke, cpv(foot.x, foot.y + length * (i % 2)));
}

/* Nothing is over the egg. */
static void lay_out_drop(struct level *level, struct stroke *solution, struct stream *stream)
{
    double ground = stream_between(stream, 1.5, 3);
    double x = stream_between(stream, 3.2, 5.8);
    double left = ground + stream_between(stream, 3, 6);
    double right = ground + stream_between(stream, 3, 6);
    add_platform(level, x - 2.5, x + 2.5, ground);
    puzzle_add_bar(level, SOLID_LEDGE, cpv(LEFT, left), cpv(x - 1.6, left));
    puzzle_add_bar(level, SOLID_LEDGE, cpv(x + 1.6, right), cpv(RIGHT, right));
    level->egg = cpv(x, ground + EGG_RADIUS);
    level->keep_out = 2;
    puzzle_draw_ring(solution, cpv(x, 10), 0.6);
}

/* Something round can roll in under the roof. */
static void lay_out_slope(struct level *level, struct stroke *solution, struct stream *stream)
{
    double ground = stream_between(stream, 1.5, 3);
    double x = stream_between(stream, 6.4, 7.4);
    double top = ground + stream_between(stream, 2.2, 3.6);
    add_platform(level, LEFT, RIGHT, ground);
    shelter_egg(level, x, ground, cpv(x - 1.7, ground + 2.5));
    puzzle_add_bar(level, SOLID_SLOPE, cpv(LEFT, top), cpv(x - 2.4, ground - 0.1));
    level->keep_out = 2.7;
    puzzle_draw_ring(solution, cpv(1.2, top + 2), 0.6);
}

/* Only something thin goes through the gap in the roof. */
static void lay_out_chimney(struct level *level, struct stroke *solution, struct stream *stream)
{
    double ground = stream_between(stream, 1.5, 3);
    double x = stream_between(stream, 2.8, 6.2);
    double ridge = ground + stream_between(stream, 2.6, 3.4);
    add_platform(level, x - 2.5, x + 2.5, ground);
    puzzle_add_bar(level, SOLID_ROOF, cpv(x - 2.3, ground + 1.7), cpv(x - 0.33, ridge));
    puzzle_add_bar(level, SOLID_ROOF, cpv(x + 0.33, ridge), cpv(x + 2.3, ground + 1.7));
    add_wall(level, x - 1.7, ground, ground + 2);
    add_wall(level, x + 1.7, ground, ground + 2);
    level->egg = cpv(x, ground + EGG_RADIUS);
    level->keep_out = ridge - ground;
    draw_stick(solution, cpv(x, ridge + 2), 2.5, 1);
}

/* What comes down the slope slowly falls into the gap in the platform. */
static void lay_out_jump(struct level *level, struct stroke *solution, struct stream *stream)
{
    double ground = stream_between(stream, 2, 3.2);
    double far_side = stream_between(stream, 5.2, 5.9);
    double top = ground + stream_between(stream, 3.6, 5);
    cpVect foot = cpv(2.6, ground + 1.2);
    add_platform(level, LEFT, 3.2, ground);
    add_platform(level, far_side, RIGHT, ground);
    shelter_egg(level, 7.4, ground, cpv(5.6, ground + 2.7));
    puzzle_add_bar(level, SOLID_SLOPE, cpv(LEFT, top), foot);
    puzzle_add_bar(level, SOLID_SLOPE, cpv(foot.x - 0.1, foot.y + 0.03), cpv(3.6, foot.y - 0.3));
    add_wall(level, foot.x, ground, foot.y);
    level->keep_out = 3.2;
    puzzle_draw_ring(solution, cpv(0.9, top + stream_between(stream, 1.5, 5)), 0.5);
}

/* A boulder stands in the mouth of a tunnel, and needs a nudge. */
static void lay_out_boulder(struct level *level, struct stroke *solution, struct stream *stream)
{
    double ground = stream_between(stream, 1.5, 3);
    cpVect mouth = cpv(stream_between(stream, 2.2, 2.8), ground + stream_between(stream, 2.2, 3));
    add_platform(level, LEFT, RIGHT, ground);
    shelter_egg(level, 7.2, ground, cpv(mouth.x - 0.2, mouth.y + 1.75));
    puzzle_add_bar(level, SOLID_LEDGE, cpv(LEFT, mouth.y), mouth);
    puzzle_add_bar(level, SOLID_SLOPE, cpv(mouth.x - 0.08, mouth.y), cpv(5.4, ground - 0.1));
    add_wall(level, LEFT + BAR_THICKNESS / 2, ground, mouth.y + 1.5);
    add_boulder(level, cpv(mouth.x - 0.4, mouth.y));
    level->keep_out = cpvdist(level->egg, mouth);
    puzzle_draw_ring(solution, cpv(mouth.x - 0.95, mouth.y + 4), 0.3);
}

/* One end of a seesaw reaches under the roof, and can be brought down on the egg. */
static void lay_out_lever(struct level *level, struct stroke *solution, struct stream *stream)
{
    double ground = stream_between(stream, 1.5, 3);
    double x = stream_between(stream, 6.6, 7.3);
    double arm = stream_between(stream, 3, 3.3);
    cpVect pivot = cpv(x + 0.3 - arm, ground + 2);
    add_platform(level, LEFT, RIGHT, ground);
    puzzle_add_bar(level, SOLID_ROOF, cpv(x - 1.2, pivot.y + 0.9), cpv(RIGHT, pivot.y + 0.5));
    add_wall(level, x - 1.3, pivot.y + 0.35, pivot.y + 1.6);
    add_wall(level, RIGHT - BAR_THICKNESS, ground, pivot.y + 0.5);
    add_wall(level, x - 1.3, ground, ground + 1);
    puzzle_add_bar(level, SOLID_SEESAW, cpv(pivot.x - arm, pivot.y), cpv(pivot.x + arm, pivot.y));
    level->egg = cpv(x, ground + EGG_RADIUS);
    level->keep_out = 3;
    draw_stick(solution, cpv(x - 1.8, ground + 7), 2, 2);
}

/* A boulder is balanced on a seesaw, which must be tipped away from the egg. */
static void lay_out_balance(struct level *level, struct stroke *solution, struct stream *stream)
{
    double ground = stream_between(stream, 1.2, 2.2);
    double top = ground + stream_between(stream, 2.8, 3.6);
    cpVect pivot = cpv(stream_between(stream, 3.7, 4.3), top + stream_between(stream, 2.4, 3.4));
    add_platform(level, LEFT, RIGHT, ground);
    shelter_egg(level, 7.3, ground, cpv(2.9, top + 0.4));
    puzzle_add_bar(level, SOLID_SLOPE, cpv(LEFT, top), cpv(5, ground - 0.1));
    add_wall(level, LEFT + BAR_THICKNESS / 2, top, pivot.y);
    puzzle_add_bar(level, SOLID_SEESAW, cpv(pivot.x - 1.8, pivot.y), cpv(pivot.x + 1.8, pivot.y));
    add_boulder(level, pivot);
    level->keep_out = 4.5;
    stroke_add(solution, cpv(pivot.x - 1.7, pivot.y + 0.5));
    stroke_add(solution, cpv(pivot.x - 1.1, pivot.y + 0.5));
}

/* The egg hangs under a hood, and a seesaw can throw a boulder up to it. */
static void lay_out_catapult(struct level *level, struct stroke *solution, struct stream *stream)
{
    double ground = stream_between(stream, 1.2, 2.4);
    cpVect pivot = cpv(stream_between(stream, 3.6, 4.8), ground + 1.1);
    cpVect egg = cpv(pivot.x + 2.1, pivot.y + stream_between(stream, 3, 4));
    double roof = egg.y + 1.1; /* its horns are stuck in it */
    add_platform(level, LEFT, RIGHT, ground);
    puzzle_add_bar(level, SOLID_SEESAW, cpv(pivot.x - 2.8, pivot.y), cpv(pivot.x + 2.8, pivot.y));
    add_wall(level, pivot.x + 2.4, ground, pivot.y - BAR_THICKNESS / 2);
    add_boulder(level, cpv(pivot.x + 2.2, pivot.y));
    puzzle_add_bar(level, SOLID_ROOF, cpv(egg.x - 1.5, roof), cpv(egg.x + 1.5, roof));
    add_wall(level, egg.x - 1.2, egg.y - 0.7, roof);
    add_wall(level, egg.x + 1.2, egg.y - 0.7, roof);
    level->egg = egg;
    level->keep_out = 2.2;
    draw_stick(solution, cpv(pivot.x - 2.2, 11), 2, 4);
}

/* The egg is on a pillar, and something that hangs from the peg can swing under its roof. */
static void lay_out_pendulum(struct level *level, struct stroke *solution, struct stream *stream)
{
    double ground = stream_between(stream, 1.2, 2);
    double pillar = ground + stream_between(stream, 2, 4);
    cpVect egg = cpv(stream_between(stream, 6.4, 7.4), pillar + EGG_RADIUS);
    cpVect peg =
        cpv(egg.x - stream_between(stream, 1.8, 2.2), egg.y + stream_between(stream, 2.6, 3.2));
    add_platform(level, LEFT, egg.x - 0.45, ground);
    add_platform(level, egg.x - 0.45, egg.x + 0.45, pillar);
    puzzle_add_bar(level, SOLID_ROOF, cpv(egg.x - 0.9, egg.y + 1.45), cpv(RIGHT, egg.y + 1.1));
    add_disc(level, SOLID_PEG, peg, 0.2);
    level->egg = egg;
    level->keep_out = 2.2;

    double arm = cpvdist(peg, egg) - 0.1;
    puzzle_draw_ring(solution, peg, 0.48);
    stroke_add(solution, cpv(peg.x - arm, peg.y));
    puzzle_draw_ring(solution, cpv(peg.x - arm + 0.3, peg.y), 0.3);
}

const struct puzzle puzzles[PUZZLE_COUNT] = {
    {1, lay_out_drop},    {2, lay_out_slope},    {3, lay_out_chimney},
    {3, lay_out_jump},    {4, lay_out_boulder},  {4, lay_out_lever},
    {5, lay_out_balance}, {5, lay_out_catapult}, {5, lay_out_pendulum},
};
