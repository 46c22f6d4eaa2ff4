/* Spacewar's collision tests. Each applies what it finds: damage, death, a spent missile. */
#pragma once

#include "engine/games/spacewar/rules.h"

void collide_ship_with_sun(struct ship *ship);
void collide_ships(struct ship *red, struct ship *blue);

/* Around the sun and each ship: a missile that enters none of them in this frame hits nothing. */
void collision_zones(const struct ship ships[SHIP_COUNT], struct zone zones[ZONE_COUNT]);

/* Each in turn against the sun, then red, then blue, where it enters their zones. Gives the spent.
 */
missile_set collide_missiles(const struct missiles *missiles,
                             const missile_set entering[ZONE_COUNT], struct ship ships[SHIP_COUNT]);
