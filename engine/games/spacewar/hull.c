#include "engine/games/spacewar/hull.h"

#include "engine/base/maths.h"
#include "engine/base/memory.h"

#define FATAL SHAPE_FATAL
#define LEFT SHAPE_LEFT_WING
#define RIGHT SHAPE_RIGHT_WING
#define NOSE SHAPE_NOSE

const struct hull hulls[SHAPE_COUNT] =
    {
        [SHAPE_FULL] =
            {
                .name = "full ship",
                .turn_notches = 2,
                .thrust = 0.30,
                .corner_count = 3,
                .corners = {{-8, 16}, {0, -8}, {8, 16}},
                .outcomes = {{RIGHT, RIGHT, FATAL}, {FATAL, LEFT, LEFT}, {LEFT, RIGHT, RIGHT}},
            },
        [SHAPE_LEFT_WING] =
            {
                .name = "left wing",
                .turn_notches = 1,
                .thrust = 0.15,
                .corner_count = 5,
                .corners = {{-8, 16}, {0, -8}, {4, 4}, {0, 8}, {0, 16}},
                .outcomes = {{NOSE, NOSE, FATAL},
                             {FATAL, FATAL, FATAL},
                             {FATAL, FATAL, FATAL},
                             {NOSE, NOSE, NOSE},
                             {NOSE, NOSE, NOSE}},
            },
        [SHAPE_RIGHT_WING] =
            {
                .name = "right wing",
                .turn_notches = 1,
                .thrust = 0.15,
                .corner_count = 5,
                .corners = {{-4, 4}, {0, -8}, {8, 16}, {0, 16}, {0, 8}},
                .outcomes = {{FATAL, FATAL, FATAL},
                             {FATAL, NOSE, NOSE},
                             {NOSE, NOSE, NOSE},
                             {NOSE, NOSE, NOSE},
                             {FATAL, FATAL, FATAL}},
            },
        [SHAPE_NOSE] =
            {
                .name = "nose only",
                .corner_count = 4,
                .corners = {{-4, 4}, {0, -8}, {4, 4}, {0, 8}},
                .outcomes = {{FATAL, FATAL, FATAL},
                             {FATAL, FATAL, FATAL},
                             {FATAL, FATAL, FATAL},
                             {FATAL, FATAL, FATAL}},
            },
};

/* A ship can be one turn past a half turn before its rotation is brought back. */
enum { WIDEST_ROTATION = HALF_TURN + 2 };

static struct vector headings[2 * WIDEST_ROTATION + 1];

__attribute__((constructor)) static void tabulate_headings(void)
{
    for (int notches = -WIDEST_ROTATION; notches <= WIDEST_ROTATION; notches++) {
        double radians = notches * NOTCH_DEGREES * MATHS_PI / 180;
        headings[notches + WIDEST_ROTATION] =
            (struct vector){maths_sin(radians), -maths_cos(radians)};
    }
}

struct vector hull_heading(int notches)
{
    REQUIRE(notches >= -WIDEST_ROTATION && notches <= WIDEST_ROTATION);
    return headings[notches + WIDEST_ROTATION];
}

struct outline hull_outline(enum shape shape, struct vector heading, struct vector position)
{
    const struct hull *hull = &hulls[shape];
    double sine = heading.x;
    double cosine = -heading.y;
    struct outline outline = {.edge_count = hull->corner_count};
    for (int i = 0; i < hull->corner_count; i++) {
        struct vector corner = hull->corners[i];
        outline.corners[i].x = corner.x * cosine - corner.y * sine + position.x;
        outline.corners[i].y = corner.x * sine + corner.y * cosine + position.y;
    }
    outline.corners[hull->corner_count] = outline.corners[0];
    return outline;
}

enum shape hull_after_hit(enum shape shape, int edge, double along)
{
    return hulls[shape].outcomes[edge][(along >= 0.5) + (along > 0.5)];
}
