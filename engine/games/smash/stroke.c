#include "engine/games/smash/stroke.h"

#include "engine/base/memory.h"

/* An action is the count of points, and then each x and y in thousandths, as two bytes. */
enum { PARTS_A_UNIT = 1000, LARGEST_PARTS = 32000 };

/* A stroke stops within this much of what is in its way. */
static const double PRECISION = 0.01;

static const char TOO_FEW[] =
    "an attempt was wasted: a stroke needs two points, as {x1, y1, x2, y2}";

void stroke_add(struct stroke *stroke, cpVect point)
{
    REQUIRE(stroke->count < STROKE_MAX_POINTS);
    stroke->points[stroke->count++] = point;
}

double stroke_length(const struct stroke *stroke)
{
    double length = 0;
    for (int i = 1; i < stroke->count; i++)
        length += cpvdist(stroke->points[i - 1], stroke->points[i]);
    return length;
}

const char *stroke_encode(const struct orders *orders, struct action *action)
{
    if (orders->count < 4)
        return TOO_FEW;
    if (orders->count % 2 != 0)
        return "an attempt was wasted: the stroke's last x has no y";
    action->bytes[0] = (uint8_t)(orders->count / 2);
    for (size_t i = 0; i < orders->count; i++) {
        double parts =
            cpfclamp(orders->items[i].number * PARTS_A_UNIT, -LARGEST_PARTS, LARGEST_PARTS);
        uint16_t bits = (uint16_t)(int16_t)round(parts);
        action->bytes[1 + 2 * i] = (uint8_t)bits;
        action->bytes[2 + 2 * i] = (uint8_t)(bits >> 8);
    }
    return NULL;
}

static double read_coordinate(const uint8_t bytes[2])
{
    return (int16_t)(bytes[0] | bytes[1] << 8) / (double)PARTS_A_UNIT;
}

struct stroke stroke_of_action(const struct action *action)
{
    struct stroke stroke = {0};
    for (const uint8_t *at = action->bytes + 1;
         stroke.count < action->bytes[0] && stroke.count < STROKE_MAX_POINTS; at += 4)
        stroke_add(&stroke, cpv(read_coordinate(at), read_coordinate(at + 2)));
    return stroke;
}

void stroke_decode(const struct action *action, struct orders *orders)
{
    struct stroke stroke = stroke_of_action(action);
    for (int i = 0; i < stroke.count; i++) {
        orders_add_number(orders, stroke.points[i].x, ORDERS_MAX_NUMBERS);
        orders_add_number(orders, stroke.points[i].y, ORDERS_MAX_NUMBERS);
    }
}

/* How far the pen can go from a point in any direction. It is negative where the pen may not be. */
struct room {
    double distance;
    const char *fault; /* of a stroke that starts there, if it is negative */
};

static struct room room_at(const struct level *level, cpVect point)
{
    const struct room rooms[] = {
        {cpfmin(cpfmin(point.x, BOARD_WIDTH - point.x), cpfmin(point.y, BOARD_HEIGHT - point.y)),
         "an attempt was wasted: the stroke starts off the board, which is 9 wide and 16 high"},
        {cpvdist(point, level->egg) - level->keep_out,
         "an attempt was wasted: the stroke starts within egg.keepOut of the egg"},
        {level_distance(level, point) - STROKE_RADIUS,
         "an attempt was wasted: the stroke starts in a solid, or within 0.12 of one"},
    };
    struct room least = rooms[0];
    for (size_t i = 1; i < COUNT_OF(rooms); i++)
        if (rooms[i].distance < least.distance)
            least = rooms[i];
    return least;
}

/* How far the pen gets from a point where it may be, up to `most`. */
static double measure_reach(const struct level *level, cpVect from, cpVect direction, double most)
{
    double reach = 0;
    double room = room_at(level, from).distance;
    while (reach < most) {
        /* A stride of all the room could be rounded to a little too much. */
        double next = cpfmin(most, reach + cpfmax(room - PRECISION, PRECISION));
        room = room_at(level, cpvadd(from, cpvmult(direction, next))).distance;
        if (room < 0)
            break;
        reach = next;
    }
    return reach;
}

const char *stroke_fit(const struct stroke *asked, const struct level *level, struct stroke *drawn)
{
    /* Without this, rounding would drop some points that are exactly far enough apart. */
    const double shortest = STROKE_SPACING - 1e-9;
    drawn->count = 0;
    if (asked->count < 2)
        return TOO_FEW;
    struct room room = room_at(level, asked->points[0]);
    if (room.distance < 0)
        return room.fault;

    stroke_add(drawn, asked->points[0]);
    double ink = level->ink;
    for (int i = 1; i < asked->count; i++) {
        cpVect last = drawn->points[drawn->count - 1];
        double length = cpvdist(last, asked->points[i]);
        if (length < shortest)
            continue;
        cpVect direction = cpvmult(cpvsub(asked->points[i], last), 1 / length);
        double reach = measure_reach(level, last, direction, cpfmin(length, ink));
        if (reach < length) {
            if (reach >= shortest)
                stroke_add(drawn, cpvadd(last, cpvmult(direction, reach)));
            break;
        }
        stroke_add(drawn, asked->points[i]);
        ink -= length;
    }
    return drawn->count < 2 ? "an attempt was wasted: less than 0.1 of the stroke could be drawn"
                            : NULL;
}
