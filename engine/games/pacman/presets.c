#include "engine/games/pacman/presets.h"

const char *const maze_names[] = {"generated", "small", NULL};

const char *presets_maze(size_t index)
{
    return "#############\n#o....1....o#\n#.####-####.#\n..###324###..\n#.#########.#\n#o....P...."
           "o#\n#############\n";
}
