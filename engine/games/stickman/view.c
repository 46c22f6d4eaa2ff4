#include "engine/games/stickman/view.h"

#include "engine/games/stickman/rules.h"

enum field { STEP, STEPS_LEFT, WIDTH, HEIGHT, WEAPON_NAME, FIRST_FIGHTER };

const char *const stickman_fields[STICKMAN_FIELD_COUNT] = {
    "step", "stepsLeft", "width", "height", "weapon", "orange", "blue",
};

const char *const stickman_weapon_names[] = {"sword", "pistol", "random", NULL};

static const char *const joint_names[JOINT_COUNT] = {
    "head",      "torso",    "hip",       "elbow",     "hand",     "tip",
    "freeElbow", "freeHand", "frontKnee", "frontFoot", "backKnee", "backFoot",
};

static const char *const impact_names[] = {
    [BUMP] = "bump",
    [CLASH] = "clash",
    [HIT] = "hit",
    [HEAD_HIT] = "head hit",
};

static double from_left_wall(struct vector point)
{
    return point.x + ARENA_WIDTH / 2.0;
}

static void observe_fighter(const struct fighter *fighter, const struct ragdoll *doll,
                            struct view *view)
{
    view_record(view, 2 + JOINT_COUNT);
    view_integer(view_key(view, "health"), fighter->health);
    view_integer(view_key(view, "coins"), fighter->coins);
    for (enum joint joint = 0; joint < JOINT_COUNT; joint++) {
        struct vector velocity = ragdoll_velocity(doll, joint);
        view_record(view_key(view, joint_names[joint]), 4);
        view_number(view_key(view, "x"), from_left_wall(doll->at[joint]));
        view_number(view_key(view, "y"), doll->at[joint].y);
        view_number(view_key(view, "xv"), velocity.x);
        view_number(view_key(view, "yv"), velocity.y);
        view_close(view);
    }
    view_close(view);
}

void stickman_observe(const void *state, int seat, size_t field, struct view *view)
{
    const struct stickman *game = state;
    const int counts[] = {game->step, game->last_step - game->step, ARENA_WIDTH, ARENA_HEIGHT};
    if (field < WEAPON_NAME)
        view_integer(view, counts[field]);
    else if (field == WEAPON_NAME)
        view_word(view, stickman_weapon_names[game->dolls[0].weapon]);
    else
        observe_fighter(&game->fighters[field - FIRST_FIGHTER], &game->dolls[field - FIRST_FIGHTER],
                        view);
}

void stickman_stage(const void *state, int seat, struct view *view)
{
    view_record(view, 1);
    stickman_observe(state, seat, WEAPON_NAME, view_key(view, "weapon"));
    view_close(view);
}

static void show_fighter(const struct fighter *fighter, const struct ragdoll *doll,
                         struct view *view)
{
    view_record(view, 3);
    view_integer(view_key(view, "health"), fighter->health);
    view_integer(view_key(view, "coins"), fighter->coins);
    view_list(view_key(view, "joints"), (size_t)2 * JOINT_COUNT);
    for (enum joint joint = 0; joint < JOINT_COUNT; joint++) {
        view_number(view, from_left_wall(doll->at[joint]));
        view_number(view, doll->at[joint].y);
    }
    view_close(view);
    view_close(view);
}

static void show_impacts(const struct fighter fighters[], struct view *view)
{
    size_t count = 0;
    for (int seat = 0; seat < FIGHTER_COUNT; seat++)
        count += fighters[seat].impact.kind != NO_IMPACT;
    view_list(view, count);
    for (int seat = 0; seat < FIGHTER_COUNT; seat++) {
        const struct impact *impact = &fighters[seat].impact;
        if (impact->kind == NO_IMPACT)
            continue;
        view_record(view, 6);
        view_word(view_key(view, "kind"), impact_names[impact->kind]);
        view_integer(view_key(view, "seat"), seat);
        view_number(view_key(view, "x"), from_left_wall(impact->at));
        view_number(view_key(view, "y"), impact->at.y);
        view_number(view_key(view, "speed"), impact->speed);
        view_integer(view_key(view, "damage"), impact->damage);
        view_close(view);
    }
    view_close(view);
}

void stickman_scene(const void *state, int seat, struct view *view)
{
    const struct stickman *game = state;
    view_record(view, 3);
    view_integer(view_key(view, "step"), game->step);
    view_list(view_key(view, "fighters"), FIGHTER_COUNT);
    for (int shown = 0; shown < FIGHTER_COUNT; shown++)
        show_fighter(&game->fighters[shown], &game->dolls[shown], view);
    view_close(view);
    show_impacts(game->fighters, view_key(view, "impacts"));
    view_close(view);
}
