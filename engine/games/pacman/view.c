#include "engine/games/pacman/view.h"

enum field {
    TICK,
    TICKS_LEFT,
    SCORE,
    LIVES,
    DOTS_LEFT,
    FRIGHTENED_TICKS,
    WIDTH,
    HEIGHT,
    HERO,
    GHOSTS,
    MAZE,
    ARCADE,
    MOTION,
};

const char *const pacman_fields[PACMAN_FIELD_COUNT] = {
    "tick",   "ticksLeft", "score",  "lives", "dotsLeft", "frightenedTicks", "width",
    "height", "pacman",    "ghosts", "maze",  "arcade",   "motion",
};

const char *const direction_names[DIRECTION_COUNT] = {"up", "left", "down", "right"};

static const char *const ghost_names[GHOST_COUNT] = {"blinky", "pinky", "inky", "clyde"};
static const char *const mode_names[] = {"home", "scatter", "chase", "frightened", "eaten"};

struct place pacman_place_of(const struct pacman *game, const struct figure *figure)
{
    const struct tile *tile = &game->maze->tiles[figure->tile];
    struct spot along = direction_offset(figure->heading);
    double past = (double)figure->past_centre / TILE_UNITS;
    return (struct place){tile->x + along.x * past, tile->y + along.y * past};
}

static void observe_figure(const struct pacman *game, const struct figure *figure,
                           struct view *view)
{
    const struct tile *tile = &game->maze->tiles[figure->tile];
    view_integer(view_key(view, "x"), tile->x);
    view_integer(view_key(view, "y"), tile->y);
    view_word(view_key(view, "dir"), direction_names[figure->heading]);
    if (game->variant.pixel) {
        struct place place = pacman_place_of(game, figure);
        view_number(view_key(view, "px"), (place.x + 0.5) * TILE_PIXELS);
        view_number(view_key(view, "py"), (place.y + 0.5) * TILE_PIXELS);
    }
}

static void observe_ghosts(const struct pacman *game, struct view *view)
{
    view_list(view, GHOST_COUNT);
    for (int name = 0; name < GHOST_COUNT; name++) {
        const struct ghost *ghost = &game->ghosts[name];
        view_record(view, 6);
        view_word(view_key(view, "name"), ghost_names[name]);
        observe_figure(game, &ghost->figure, view);
        view_word(view_key(view, "mode"), mode_names[ghost->mode]);
        view_integer(view_key(view, "modeTicks"), ghost->mode == MODE_EATEN ? 0 : ghost->clock);
        view_close(view);
    }
    view_close(view);
}

void pacman_observe_maze(const struct pacman *game, struct view *view)
{
    const struct maze *maze = game->maze;
    char row[MAZE_MAX_SIDE];
    view_list(view, (size_t)maze->height);
    for (int y = 0; y < maze->height; y++) {
        pacman_write_row(game, y, row);
        view_text(view, row, (size_t)maze->width);
    }
    view_close(view);
}

void pacman_observe(const void *state, int seat, size_t field, struct view *view)
{
    const struct pacman *game = state;
    const int counts[HERO] = {
        game->step,        game->max_steps - game->step,
        game->score,       game->lives,
        game->dots_left,   game->fright,
        game->maze->width, game->maze->height,
    };
    if (field < HERO) {
        view_integer(view, counts[field]);
    } else if (field == HERO) {
        view_record(view, 3);
        observe_figure(game, &game->hero, view);
        view_close(view);
    } else if (field == GHOSTS) {
        observe_ghosts(game, view);
    } else if (field == MAZE) {
        pacman_observe_maze(game, view);
    } else if (field == ARCADE) {
        view_boolean(view, game->variant.arcade);
    } else {
        view_word(view, game->variant.pixel ? "pixel" : "tile");
    }
}
