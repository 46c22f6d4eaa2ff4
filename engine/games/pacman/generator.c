#include "engine/games/pacman/generator.h"

#include "engine/games/pacman/presets.h"

#include <stdio.h>

/* Not yet a generator: it gives the first built-in maze. */
void generator_make_maze(char text[GENERATED_TEXT_SIZE], double (*draw)(void *context),
                         void *context)
{
    snprintf(text, GENERATED_TEXT_SIZE, "%s", presets_maze(1));
}
