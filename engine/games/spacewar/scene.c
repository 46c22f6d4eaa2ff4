#include "engine/games/spacewar/scene.h"

#include "engine/games/spacewar/rules.h"

static void show_vector(struct view *view, struct vector vector)
{
    view_number(view, vector.x);
    view_number(view, vector.y);
}

static void show_hull(struct view *view, const struct hull *hull)
{
    view_list(view, (size_t)hull->corner_count);
    for (int i = 0; i < hull->corner_count; i++) {
        view_list(view, 2);
        show_vector(view, hull->corners[i]);
        view_close(view);
    }
    view_close(view);
}

void spacewar_stage(const void *state, int seat, struct view *view)
{
    view_record(view, 6);
    view_integer(view_key(view, "width"), FIELD_WIDTH);
    view_integer(view_key(view, "height"), FIELD_HEIGHT);
    view_integer(view_key(view, "frames"), MATCH_FRAMES);
    view_integer(view_key(view, "stock"), MISSILE_STOCK);
    view_list(view_key(view, "sun"), 3);
    show_vector(view, (struct vector){SUN_X, SUN_Y});
    view_integer(view, SUN_RADIUS);
    view_close(view);
    view_list(view_key(view, "hulls"), SHAPE_COUNT);
    for (int shape = 0; shape < SHAPE_COUNT; shape++)
        show_hull(view, &hulls[shape]);
    view_close(view);
    view_close(view);
}

static void show_ship(struct view *view, const struct ship *ship)
{
    view_list(view, 7);
    show_vector(view, ship->position);
    view_number(view, ship->rotation * NOTCH_DEGREES);
    view_integer(view, ship->shape);
    view_integer(view, ship->status);
    view_integer(view, ship->missile_stock);
    view_integer(view, ship->is_burning);
    view_close(view);
}

void spacewar_scene(const void *state, int seat, struct view *view)
{
    const struct spacewar *war = state;
    view_record(view, 3);
    view_list(view_key(view, "scores"), SHIP_COUNT);
    for (int side = RED; side <= BLUE; side++)
        view_integer(view, war->scores[side]);
    view_close(view);
    view_list(view_key(view, "ships"), SHIP_COUNT);
    for (int side = RED; side <= BLUE; side++)
        show_ship(view, &war->ships[side]);
    view_close(view);
    view_list(view_key(view, "missiles"), (size_t)war->missiles.count);
    for (int i = 0; i < war->missiles.count; i++) {
        struct missile missile = missiles_get(&war->missiles, i);
        view_list(view, 3);
        view_integer(view, missile.fired_frame * SHIP_COUNT + missile.owner);
        show_vector(view, missile.position);
        view_close(view);
    }
    view_close(view);
    view_close(view);
}
