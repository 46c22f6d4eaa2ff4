#include "engine/games/pacman/scene.h"

#include "engine/games/pacman/ghosts.h"
#include "engine/games/pacman/view.h"

void pacman_stage(const void *state, int seat, struct view *view)
{
    const struct pacman *game = state;
    view_record(view, 5);
    view_integer(view_key(view, "width"), game->maze->width);
    view_integer(view_key(view, "height"), game->maze->height);
    pacman_observe_maze(game, view_key(view, "maze"));
    view_boolean(view_key(view, "pixel"), game->variant.pixel);
    view_integer(view_key(view, "steps"), game->max_steps);
    view_close(view);
}

static void show_figure(const struct pacman *game, const struct figure *figure, struct view *view)
{
    struct place place = pacman_place_of(game, figure);
    view_number(view, place.x);
    view_number(view, place.y);
    view_integer(view, figure->heading);
}

void pacman_scene(const void *state, int seat, struct view *view)
{
    const struct pacman *game = state;
    view_record(view, 7);
    view_integer(view_key(view, "score"), game->score);
    view_integer(view_key(view, "lives"), game->lives);
    view_integer(view_key(view, "dots"), game->dots_left);
    view_integer(view_key(view, "fright"), game->fright);
    view_integer(view_key(view, "meal"), game->meal);
    view_list(view_key(view, "pacman"), 3);
    show_figure(game, &game->hero, view);
    view_close(view);
    view_list(view_key(view, "ghosts"), GHOST_COUNT);
    for (int name = 0; name < GHOST_COUNT; name++) {
        struct spot target = ghost_target(game, name);
        view_list(view, 6);
        show_figure(game, &game->ghosts[name].figure, view);
        view_integer(view, game->ghosts[name].mode);
        view_integer(view, target.x);
        view_integer(view, target.y);
        view_close(view);
    }
    view_close(view);
    view_close(view);
}
