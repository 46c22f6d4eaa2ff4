#include "engine/games/spacewar/collisions.h"

enum {
    TEST_RANGE = 40, /* the rules skip a ship's test when the centres are further apart */
    SUN_EDGES = 8,
    SUN_ZONE = SHIP_COUNT, /* after the ships' */
};

#define DIAGONAL (SUN_RADIUS * M_SQRT1_2)

static const struct vector SUN = {SUN_X, SUN_Y};
static const struct vector SUN_CORNERS[SUN_EDGES + 1] = {
    {SUN_X + SUN_RADIUS, SUN_Y}, {SUN_X + DIAGONAL, SUN_Y + DIAGONAL},
    {SUN_X, SUN_Y + SUN_RADIUS}, {SUN_X - DIAGONAL, SUN_Y + DIAGONAL},
    {SUN_X - SUN_RADIUS, SUN_Y}, {SUN_X - DIAGONAL, SUN_Y - DIAGONAL},
    {SUN_X, SUN_Y - SUN_RADIUS}, {SUN_X + DIAGONAL, SUN_Y - DIAGONAL},
    {SUN_X + SUN_RADIUS, SUN_Y},
};

/* A speed that was just limited to 40 must give 40, whichever way its last bit fell. */
static int round_up(double value)
{
    return (int)ceil(value - 1e-9);
}

static bool within(struct vector a, struct vector b, double distance)
{
    return vector_square(vector_subtract(a, b)) <= distance * distance;
}

static bool crosses_sun(struct segment segment)
{
    /* Most lines pass wide of the circle around it. */
    struct vector along = vector_subtract(segment.to, segment.from);
    double miss = vector_cross(along, vector_subtract(SUN, segment.from));
    if (miss * miss > (SUN_RADIUS * SUN_RADIUS + 1) * vector_square(along))
        return false;
    struct crossing crossing;
    for (int edge = 0; edge < SUN_EDGES; edge++)
        if (segments_cross(segment, (struct segment){SUN_CORNERS[edge], SUN_CORNERS[edge + 1]},
                           &crossing))
            return true;
    return false;
}

/* `fraction` is how much of this frame's move the ship made before the hit. */
static void take_hit(struct ship *ship, enum shape outcome, double fraction)
{
    if (outcome != SHAPE_FATAL) {
        ship->shape = outcome;
    } else if (ship_is_alive(ship)) {
        ship->status = SHIP_DYING;
        ship->velocity = vector_scale(ship->velocity, fraction);
    }
}

void collide_ship_with_sun(struct ship *ship)
{
    if (!within(ship->position, SUN, TEST_RANGE))
        return;
    double speed = vector_length(ship->velocity);
    double miss = vector_cross(ship->velocity, vector_subtract(SUN, ship->position));
    if (fabs(miss) > (HULL_RADIUS + SUN_RADIUS + 1) * speed)
        return;
    int steps = round_up(speed);
    struct vector heading = hull_heading(ship->rotation);
    for (int i = 0; i <= steps && steps > 0; i++) {
        double fraction = (double)i / steps;
        struct vector position = vector_advance(ship->position, ship->velocity, fraction);
        if (!within(position, SUN, HULL_RADIUS + SUN_RADIUS))
            continue;
        struct outline outline = hull_outline(ship->shape, heading, position);
        for (int edge = 0; edge < outline.edge_count; edge++) {
            if (crosses_sun(outline_edge(&outline, edge))) {
                take_hit(ship, SHAPE_FATAL, fraction);
                return;
            }
        }
    }
}

/* Applies the outcome if the hulls touch at these positions. */
static bool touch(struct ship *red, struct vector red_at, struct ship *blue, struct vector blue_at)
{
    struct outline reds = hull_outline(red->shape, hull_heading(red->rotation), red_at);
    struct outline blues = hull_outline(blue->shape, hull_heading(blue->rotation), blue_at);
    enum shape for_red = red->shape;
    enum shape for_blue = blue->shape;
    bool touched = false;
    for (int r = 0; r < reds.edge_count; r++) {
        for (int b = 0; b < blues.edge_count; b++) {
            struct crossing crossing;
            if (!segments_cross(outline_edge(&reds, r), outline_edge(&blues, b), &crossing))
                continue;
            touched = true;
            if (for_red != SHAPE_FATAL)
                for_red = hull_after_hit(red->shape, r, crossing.first);
            if (for_blue != SHAPE_FATAL)
                for_blue = hull_after_hit(blue->shape, b, crossing.second);
        }
    }
    /* A nose that strikes a wing is unharmed. */
    if (for_red != SHAPE_FATAL || for_blue == SHAPE_FATAL)
        take_hit(red, for_red, 1);
    if (for_blue != SHAPE_FATAL || for_red == SHAPE_FATAL)
        take_hit(blue, for_blue, 1);
    return touched;
}

void collide_ships(struct ship *red, struct ship *blue)
{
    if (!within(red->position, blue->position, TEST_RANGE) || !ship_is_on_field(red) ||
        !ship_is_on_field(blue))
        return;
    int steps = round_up(fmax(vector_length(red->velocity), vector_length(blue->velocity)));
    for (int i = 0; i <= steps && steps > 0; i++) {
        double fraction = (double)i / steps;
        struct vector red_at = vector_advance(red->position, red->velocity, fraction);
        struct vector blue_at = vector_advance(blue->position, blue->velocity, fraction);
        if (within(red_at, blue_at, 2 * HULL_RADIUS) && touch(red, red_at, blue, blue_at))
            return;
    }
}

/* The edge that `piece` crosses first, or -1. `along` is then the place on that edge. */
static int first_edge_crossed(struct segment piece, const struct outline *outline, double *along)
{
    int first = -1;
    double nearest = INFINITY;
    for (int edge = 0; edge < outline->edge_count; edge++) {
        struct crossing crossing;
        if (segments_cross(piece, outline_edge(outline, edge), &crossing) &&
            crossing.first < nearest) {
            first = edge;
            nearest = crossing.first;
            *along = crossing.second;
        }
    }
    return first;
}

static bool lie_beyond(double a, double b, double least, double most)
{
    return (a < least && b < least) || (a > most && b > most);
}

/*
 * True if, seen from the ship, the missile's path keeps to one side of the box around every hull.
 * This spares the full test for each missile that has just been fired. The hull stands still for
 * a piece of the path, in which the ship would move by a pixel at most: hence the slack.
 */
static bool passes_clear(const struct missile *missile, const struct ship *ship)
{
    const double slack = 1.01;
    struct vector ahead = hull_heading(ship->rotation);
    struct vector from = vector_subtract(missile->position, ship->position);
    struct vector to = vector_add(from, vector_subtract(missile->velocity, ship->velocity));
    return lie_beyond(vector_dot(from, ahead), vector_dot(to, ahead), -HULL_TAIL - slack,
                      HULL_NOSE + slack) ||
           lie_beyond(vector_cross(from, ahead), vector_cross(to, ahead), -HULL_SPAN - slack,
                      HULL_SPAN + slack);
}

static bool collide_missile_with_ship(const struct missile *missile, struct ship *ship)
{
    if (!ship_is_on_field(ship) || passes_clear(missile, ship))
        return false;
    int pieces = round_up(1 + vector_length(ship->velocity));
    double reach = HULL_RADIUS + vector_length(missile->velocity) / pieces;
    for (int i = 0; i < pieces; i++) {
        double fraction = (double)i / pieces;
        struct vector from = vector_advance(missile->position, missile->velocity, fraction);
        struct vector position = vector_advance(ship->position, ship->velocity, fraction);
        if (!within(from, position, reach))
            continue;
        struct vector to = vector_advance(missile->position, missile->velocity, (i + 1.0) / pieces);
        struct outline outline = hull_outline(ship->shape, hull_heading(ship->rotation), position);
        double along = 0;
        int edge = first_edge_crossed((struct segment){from, to}, &outline, &along);
        if (edge >= 0) {
            if (ship_is_alive(ship))
                take_hit(ship, hull_after_hit(ship->shape, edge, along), fraction);
            return true;
        }
    }
    return false;
}

/* Each is all that its body covers in this frame. A hit can only slow a ship, and shrink it. */
void collision_zones(const struct ship ships[SHIP_COUNT], struct zone zones[ZONE_COUNT])
{
    for (int side = RED; side <= BLUE; side++) {
        struct vector velocity = ships[side].velocity;
        zones[side] = (struct zone){
            ships[side].position, {HULL_RADIUS + fabs(velocity.x), HULL_RADIUS + fabs(velocity.y)}};
    }
    zones[SUN_ZONE] = (struct zone){SUN, {SUN_RADIUS + 1, SUN_RADIUS + 1}};
}

missile_set collide_missiles(const struct missiles *missiles,
                             const missile_set entering[ZONE_COUNT], struct ship ships[SHIP_COUNT])
{
    missile_set spent = 0;
    for (missile_set left = entering[RED] | entering[BLUE] | entering[SUN_ZONE]; left;
         left &= left - 1) {
        missile_set first = left & -left;
        struct missile missile = missiles_get(missiles, __builtin_ctzll(first));
        struct segment path = {missile.position, vector_add(missile.position, missile.velocity)};
        if (entering[SUN_ZONE] & first && crosses_sun(path))
            spent |= first;
        for (int side = RED; side <= BLUE; side++)
            if (entering[side] & first && collide_missile_with_ship(&missile, &ships[side]))
                spent |= first;
    }
    return spent;
}
