/* Makes levels, and proves each one by playing it. */
#pragma once

#include "engine/games/smash/stroke.h"

/* The level of this number, from 1, among those of `key`; and a stroke that smashes its egg. */
void generator_make_level(uint64_t key, int number, struct level *level, struct stroke *solution);
