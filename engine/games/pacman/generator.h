/* Makes a maze from a stream of random draws. */
#pragma once

enum {
    GENERATED_WIDTH = 28,
    GENERATED_HEIGHT = 31,
    GENERATED_TEXT_SIZE = (GENERATED_WIDTH + 1) * GENERATED_HEIGHT + 1
};

void generator_make_maze(char text[GENERATED_TEXT_SIZE], double (*draw)(void *context),
                         void *context);
