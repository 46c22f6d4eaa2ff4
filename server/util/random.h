/* Seeds and ids from the system's random numbers. */
#pragma once

#include "engine/ranking/seeds.h"

/* Fills `text` with size - 1 hexadecimal digits and a NUL. `size` is odd, and at most 65. */
void random_hex(char *text, size_t size);

/* Short enough to type again. Its 32 bits could be searched, so it hides nothing from a person. */
struct seed random_short_seed(void);
