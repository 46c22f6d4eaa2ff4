#include "engine/games/smash/level.h"

#include "engine/base/maths.h"

double solid_angle(const struct solid *solid)
{
    return maths_atan2(solid->axis.y, solid->axis.x);
}

static double solid_distance(const struct solid *solid, cpVect point)
{
    cpVect local = cpvunrotate(cpvsub(point, solid->centre), solid->axis);
    cpVect outside = cpv(cpfmax(0, cpfabs(local.x) - solid->width / 2),
                         cpfmax(0, cpfabs(local.y) - solid->height / 2));
    return cpfmax(0, cpvlength(outside) - solid->radius);
}

double level_distance(const struct level *level, cpVect point)
{
    double distance = INFINITY;
    for (int i = 0; i < level->solid_count; i++)
        distance = cpfmin(distance, solid_distance(&level->solids[i], point));
    return distance;
}

void level_mirror(struct level *level)
{
    level->egg.x = BOARD_WIDTH - level->egg.x;
    for (struct solid *solid = level->solids; solid < level->solids + level->solid_count; solid++) {
        solid->centre.x = BOARD_WIDTH - solid->centre.x;
        solid->axis.y = 0 - solid->axis.y; /* so that a level one does not get -0 */
    }
}
