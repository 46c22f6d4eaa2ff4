/* What a bot and a person see of Écho Labyrinthe. */
#pragma once

#include "engine/game/game.h"

enum { ECHO_FIELD_COUNT = 13 };

extern const char *const echo_fields[ECHO_FIELD_COUNT];

void echo_observe(const void *state, int seat, size_t field, struct view *view);

/* {level, size, pingRadius, pingCost, revealSteps, maze}. Only a spectator's `maze` is not null. */
void echo_stage(const void *state, int seat, struct view *view);

/*
 * {x, y, energy, pings, score, ending, ping, exitShows, enemies, unseen}. `ping` is null, except
 * just after one, when it is {x, y, cells}, with the rows of the cells that it revealed. Enemies
 * are as in gameInfo. Those that do not show are in `unseen`, which is empty but for a spectator.
 */
void echo_scene(const void *state, int seat, struct view *view);
