#include "engine/games/echo/view.h"

#include "engine/games/echo/rules.h"

enum field {
    STEP,
    LEVEL,
    SIZE,
    CELL_SIZE,
    X,
    Y,
    ENERGY,
    PING_COST,
    PING_RADIUS,
    PINGS,
    SCORE,
    CELLS,
    ENEMIES,
};

const char *const echo_fields[ECHO_FIELD_COUNT] = {
    "step",     "level",      "size",  "cellSize", "x",     "y",       "energy",
    "pingCost", "pingRadius", "pings", "score",    "cells", "enemies",
};

static const char *const kind_names[ENEMY_KINDS] = {"wander", "patrol", "chaser"};
static const char *const ending_names[] = {"playing", "victory", "trap", "enemy", "time"};

static double energy_of(const struct echo *game)
{
    return (double)game->charge / STEPS_A_SECOND;
}

static bool exit_shows(const struct echo *game)
{
    return echo_shows(game, grid_centre(&game->grid, grid_exit(&game->grid)));
}

typedef bool cell_filter(const struct echo *game, int cell);

static bool any_cell(const struct echo *game, int cell)
{
    return true;
}

static bool shows_now(const struct echo *game, int cell)
{
    return cell == grid_exit(&game->grid) ? exit_shows(game) : echo_is_revealed(game, cell);
}

static bool is_just_revealed(const struct echo *game, int cell)
{
    return game->revealed_step[cell] == game->step;
}

static void write_cells(const struct echo *game, cell_filter *is_shown, struct view *view)
{
    int side = game->grid.side;
    view_list(view, (size_t)side);
    for (int cell = 0; cell < side * side;) {
        char row[MAX_SIDE];
        for (int column = 0; column < side; column++, cell++)
            row[column] = (char)(is_shown(game, cell) ? game->grid.cells[cell] : CELL_UNSEEN);
        view_text(view, row, (size_t)side);
    }
    view_close(view);
}

enum selection { NONE = 0, SHOWN = 1, UNSEEN = 2, ALL = SHOWN | UNSEEN };

static void write_enemies(const struct echo *game, enum selection selection, struct view *view)
{
    const struct enemy *selected[MAX_ENEMIES];
    size_t count = 0;
    for (int i = 0; i < echo_level(game)->enemies; i++)
        if (selection & (echo_shows(game, game->enemies[i].place) ? SHOWN : UNSEEN))
            selected[count++] = &game->enemies[i];

    view_list(view, count);
    for (size_t i = 0; i < count; i++) {
        view_record(view, 3);
        view_word(view_key(view, "kind"), kind_names[selected[i]->kind]);
        view_number(view_key(view, "x"), selected[i]->place.along[ACROSS]);
        view_number(view_key(view, "y"), selected[i]->place.along[DOWN]);
        view_close(view);
    }
    view_close(view);
}

void echo_observe(const void *state, int seat, size_t field, struct view *view)
{
    const struct echo *game = state;
    const struct level *level = echo_level(game);
    const int counts[ECHO_FIELD_COUNT] = {
        [STEP] = game->step,
        [LEVEL] = game->level + 1,
        [SIZE] = level->side,
        [PING_COST] = level->ping_cost,
        [PING_RADIUS] = level->ping_radius,
        [PINGS] = game->pings,
        [SCORE] = echo_score(game),
    };
    if (field == CELLS)
        write_cells(game, seat == GAME_SPECTATOR ? any_cell : shows_now, view);
    else if (field == ENEMIES)
        write_enemies(game, seat == GAME_SPECTATOR ? ALL : SHOWN, view);
    else if (field == X || field == Y)
        view_number(view, game->player.along[field == X ? ACROSS : DOWN]);
    else if (field == CELL_SIZE)
        view_number(view, game->grid.cell_size);
    else if (field == ENERGY)
        view_number(view, energy_of(game));
    else
        view_integer(view, counts[field]);
}

void echo_stage(const void *state, int seat, struct view *view)
{
    const struct echo *game = state;
    view_record(view, 6);
    view_integer(view_key(view, "level"), game->level + 1);
    view_integer(view_key(view, "size"), game->grid.side);
    view_integer(view_key(view, "pingRadius"), echo_level(game)->ping_radius);
    view_integer(view_key(view, "pingCost"), echo_level(game)->ping_cost);
    view_integer(view_key(view, "revealSteps"), REVEAL_STEPS);
    if (seat == GAME_SPECTATOR)
        write_cells(game, any_cell, view_key(view, "maze"));
    else
        view_nothing(view_key(view, "maze"));
    view_close(view);
}

static void write_ping(const struct echo *game, struct view *view)
{
    view_record(view, 3);
    view_number(view_key(view, "x"), game->ping_place.along[ACROSS]);
    view_number(view_key(view, "y"), game->ping_place.along[DOWN]);
    write_cells(game, is_just_revealed, view_key(view, "cells"));
    view_close(view);
}

void echo_scene(const void *state, int seat, struct view *view)
{
    const struct echo *game = state;
    view_record(view, 10);
    view_number(view_key(view, "x"), game->player.along[ACROSS]);
    view_number(view_key(view, "y"), game->player.along[DOWN]);
    view_number(view_key(view, "energy"), energy_of(game));
    view_integer(view_key(view, "pings"), game->pings);
    view_integer(view_key(view, "score"), echo_score(game));
    view_word(view_key(view, "ending"), ending_names[game->ending]);
    if (game->ping_step == game->step)
        write_ping(game, view_key(view, "ping"));
    else
        view_nothing(view_key(view, "ping"));
    view_boolean(view_key(view, "exitShows"), exit_shows(game));
    write_enemies(game, SHOWN, view_key(view, "enemies"));
    write_enemies(game, seat == GAME_SPECTATOR ? UNSEEN : NONE, view_key(view, "unseen"));
    view_close(view);
}
