/* Spacewar's collision tests. Each applies what it finds: damage, death, a spent missile. */
#pragma once

#include "engine/games/spacewar/rules.h"

void collide_ship_with_sun(struct ship *ship);
void collide_ships(struct ship *red, struct ship *blue);

/* Each in turn against the sun, then red, then blue. */
void collide_missiles(struct missile missiles[], int count, struct ship ships[SHIP_COUNT]);
