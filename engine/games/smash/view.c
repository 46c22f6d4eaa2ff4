#include "engine/games/smash/view.h"

#include "engine/base/maths.h"
#include "engine/games/smash/rules.h"

enum field {
    LEVEL,
    LEVELS,
    ATTEMPT,
    SCORE,
    EGGS,
    WIDTH,
    HEIGHT,
    INK,
    EGG,
    SOLIDS,
    LAST_ATTEMPT,
    DRAWING,
};

const char *const smash_fields[SMASH_FIELD_COUNT] = {
    "level",  "levels", "attempt", "score",  "smashed",     "width",
    "height", "ink",    "egg",     "solids", "lastAttempt", "drawing",
};

static const char *const kind_names[SOLID_KINDS] = {
    "platform", "ledge", "slope", "roof", "wall", "peg", "boulder", "seesaw",
};

static const char *const phase_names[] = {"waiting", "falling", "bursting", "finished"};

static bool has_drawing(const struct smash *game)
{
    return game->attempt.space != NULL;
}

static struct pose pose_at_rest(const struct solid *solid)
{
    return (struct pose){solid->centre, solid_angle(solid)};
}

static struct pose pose_of_solid(const struct smash *game, int index)
{
    return has_drawing(game) ? attempt_solid_pose(&game->attempt, index)
                             : pose_at_rest(&game->level.solids[index]);
}

static void add_pose(struct pose pose, struct view *view)
{
    view_number(view_key(view, "x"), pose.centre.x);
    view_number(view_key(view, "y"), pose.centre.y);
    view_number(view_key(view, "angle"), pose.angle * 180 / MATHS_PI);
}

static void write_egg(const struct level *level, struct view *view)
{
    view_record(view, 4);
    view_number(view_key(view, "x"), level->egg.x);
    view_number(view_key(view, "y"), level->egg.y);
    view_number(view_key(view, "radius"), EGG_RADIUS);
    view_number(view_key(view, "keepOut"), level->keep_out);
    view_close(view);
}

static void write_solids(const struct smash *game, struct view *view)
{
    view_list(view, (size_t)game->level.solid_count);
    for (int i = 0; i < game->level.solid_count; i++) {
        const struct solid *solid = &game->level.solids[i];
        view_record(view, solid->radius > 0 ? 6 : 7);
        view_word(view_key(view, "kind"), kind_names[solid->kind]);
        view_boolean(view_key(view, "moves"), solid_moves(solid));
        add_pose(pose_of_solid(game, i), view);
        if (solid->radius > 0) {
            view_number(view_key(view, "radius"), solid->radius);
        } else {
            view_number(view_key(view, "width"), solid->width);
            view_number(view_key(view, "height"), solid->height);
        }
        view_close(view);
    }
    view_close(view);
}

static void write_pose(struct pose pose, struct view *view)
{
    view_record(view, 3);
    add_pose(pose, view);
    view_close(view);
}

static void write_field(const struct smash *game, enum field field, struct view *view)
{
    const int counts[] = {
        game->number,  game->level_count, game->failures + 1, game->score,
        game->smashed, (int)BOARD_WIDTH,  (int)BOARD_HEIGHT,
    };
    if (field < INK)
        view_integer(view, counts[field]);
    else if (field == INK)
        view_number(view, game->level.ink);
    else if (field == EGG)
        write_egg(&game->level, view);
    else if (field == SOLIDS)
        write_solids(game, view);
    else if (field == LAST_ATTEMPT && game->ending)
        view_word(view, game->ending);
    else if (field == DRAWING && has_drawing(game))
        write_pose(attempt_drawing_pose(&game->attempt), view);
    else
        view_nothing(view);
}

void smash_observe(const void *state, int seat, size_t field, struct view *view)
{
    write_field(state, (enum field)field, view);
}

static void add_field(const struct smash *game, enum field field, struct view *view)
{
    write_field(game, field, view_key(view, smash_fields[field]));
}

/* NULL gives an empty list. */
static void write_stroke(const struct stroke *stroke, struct view *view)
{
    int count = stroke ? stroke->count : 0;
    view_list(view, (size_t)count);
    for (int i = 0; i < count; i++) {
        view_list(view, 2);
        view_number(view, stroke->points[i].x);
        view_number(view, stroke->points[i].y);
        view_close(view);
    }
    view_close(view);
}

void smash_stage(const void *state, int seat, struct view *view)
{
    const struct smash *game = state;
    view_record(view, 6);
    add_field(game, LEVEL, view);
    add_field(game, INK, view);
    add_field(game, EGG, view);
    add_field(game, SOLIDS, view);
    write_stroke(has_drawing(game) ? &game->attempt.shape : NULL, view_key(view, "shape"));
    write_stroke(seat == GAME_SPECTATOR ? &game->solution : NULL, view_key(view, "solution"));
    view_close(view);
}

static void write_moving_solids(const struct smash *game, struct view *view)
{
    size_t count = 0;
    for (int i = 0; i < game->level.solid_count; i++)
        count += solid_moves(&game->level.solids[i]);
    view_list(view, count);
    for (int i = 0; i < game->level.solid_count; i++)
        if (solid_moves(&game->level.solids[i]))
            write_pose(pose_of_solid(game, i), view);
    view_close(view);
}

void smash_scene(const void *state, int seat, struct view *view)
{
    const struct smash *game = state;
    view_record(view, 8);
    view_word(view_key(view, "phase"), phase_names[game->phase]);
    add_field(game, ATTEMPT, view);
    add_field(game, SCORE, view);
    add_field(game, LAST_ATTEMPT, view);
    add_field(game, DRAWING, view);
    write_moving_solids(game, view_key(view, "moving"));
    view_number(view_key(view, "knock"), has_drawing(game) ? game->attempt.knock : 0);
    view_number(view_key(view, "blow"), has_drawing(game) ? game->attempt.blow : 0);
    view_close(view);
}
