/* Draws a game on standard output: the score, the camera's window on the maze, and a hint. */
#pragma once

#include "engine/games/pacman/terminal/player.h"

struct style {
    bool colour;
    bool unicode;
};

/* It writes over the last picture without clearing it, so nothing flickers. */
void picture_draw(const struct player *player, struct style style, struct size screen);
