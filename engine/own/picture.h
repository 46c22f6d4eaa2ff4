/* What people see of a host's game. These are callbacks of `struct game`, and write JSON. */
#pragma once

#include "engine/game/game.h"

void picture_observe(const void *state, int seat, size_t field, struct view *view);

/* {game: {size, keys}, colours, seat} */
void picture_stage(const void *state, int seat, struct view *view);

/* {turn, shapes or view}, and for a person who plays, {moves, rejected}. docs/replays.md has more.
 */
void picture_scene(const void *state, int seat, struct view *view);

/* Of each seat, as "#rrggbb". */
extern const char *const picture_colours[GAME_MAX_SEATS];
