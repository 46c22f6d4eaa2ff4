/* Makes mazes in the arcade's manner. It needs only libc. */
#pragma once

enum {
    GENERATED_WIDTH = 28,
    GENERATED_HEIGHT = 31,
    GENERATED_TEXT_SIZE = (GENERATED_WIDTH + 1) * GENERATED_HEIGHT + 1,
};

/*
 * Writes the text of a maze file, with rows that end in LF. `draw` gives numbers in [0, 1), and any
 * run of them makes a valid maze. Replays depend on the same draws always making the same maze.
 */
void generator_make_maze(char text[GENERATED_TEXT_SIZE], double (*draw)(void *context),
                         void *context);
