#include "engine/games/spacewar/view.h"

#include "engine/games/spacewar/rules.h"

enum ship_field { X, Y, ROT, XV, YV, SHAPE, STOCK, IN_HYPERSPACE, EXPLODED, ALIVE, SHIP_FIELDS };

enum field {
    RED_SCORE = SHIP_COUNT * SHIP_FIELDS,
    BLUE_SCORE,
    FRAME,
    TIME_LEFT,
    MISSILE_COUNT,
    MISSILES,
    ENGINE_THRUST,
    FIRST_CONSTANT,
};

/* clang-format off */
const char *const spacewar_fields[SPACEWAR_FIELD_COUNT] = {
    "red_x", "red_y", "red_rot", "red_xv", "red_yv", "red_shape", "red_missileStock",
    "red_inHyperspace", "red_exploded", "red_alive",
    "blue_x", "blue_y", "blue_rot", "blue_xv", "blue_yv", "blue_shape", "blue_missileStock",
    "blue_inHyperspace", "blue_exploded", "blue_alive",
    "redScore", "blueScore", "frame", "timeLeft", "numMissiles", "missiles", "engineThrust",
    "fieldWidth", "fieldHeight", "sun_x", "sun_y", "sun_r", "gravityStrength", "speedLimit",
    "maxSpeed",
};

static const int constants[SPACEWAR_FIELD_COUNT - FIRST_CONSTANT] = {
    FIELD_WIDTH, FIELD_HEIGHT, SUN_X, SUN_Y, SUN_RADIUS, GRAVITY, ENGINE_SPEED_LIMIT,
    SHIP_SPEED_LIMIT,
};
/* clang-format on */

static void observe_ship(const struct ship *ship, enum ship_field field, struct view *view)
{
    switch (field) {
    case X:
        view_number(view, ship->position.x);
        break;
    case Y:
        view_number(view, ship->position.y);
        break;
    case ROT:
        view_number(view, ship->rotation * NOTCH_DEGREES);
        break;
    case XV:
        view_number(view, ship->velocity.x);
        break;
    case YV:
        view_number(view, ship->velocity.y);
        break;
    case SHAPE:
        view_word(view, hulls[ship->shape].name);
        break;
    case STOCK:
        view_integer(view, ship->missile_stock);
        break;
    case IN_HYPERSPACE:
        view_boolean(view, ship->status == SHIP_AWAY);
        break;
    case EXPLODED:
        view_boolean(view, ship->status == SHIP_EXPLODED);
        break;
    default:
        view_boolean(view, ship_is_alive(ship));
    }
}

static void observe_missiles(const struct spacewar *war, struct view *view)
{
    view_list(view, (size_t)war->missiles.count);
    for (int i = 0; i < war->missiles.count; i++) {
        struct missile missile = missiles_get(&war->missiles, i);
        view_record(view, 4);
        view_number(view_key(view, "x"), missile.position.x);
        view_number(view_key(view, "y"), missile.position.y);
        view_number(view_key(view, "xv"), missile.velocity.x);
        view_number(view_key(view, "yv"), missile.velocity.y);
        view_close(view);
    }
    view_close(view);
}

void spacewar_observe(const void *state, int seat, size_t field, struct view *view)
{
    const struct spacewar *war = state;
    if (field < RED_SCORE)
        observe_ship(&war->ships[field / SHIP_FIELDS], field % SHIP_FIELDS, view);
    else if (field <= BLUE_SCORE)
        view_integer(view, war->scores[field - RED_SCORE]);
    else if (field == FRAME)
        view_integer(view, war->frame);
    else if (field == TIME_LEFT)
        view_integer(view, (MATCH_FRAMES - war->frame) * FRAME_MILLISECONDS / 1000);
    else if (field == MISSILE_COUNT)
        view_integer(view, war->missiles.count);
    else if (field == MISSILES)
        observe_missiles(war, view);
    else if (field == ENGINE_THRUST)
        view_number(view, hulls[SHAPE_FULL].thrust);
    else
        view_integer(view, constants[field - FIRST_CONSTANT]);
}
