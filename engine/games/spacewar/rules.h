/* Spacewar: the state of a match, and one frame of it. docs/spacewar.md has the rules in words. */
#pragma once

#include "engine/base/stream.h"
#include "engine/games/spacewar/hull.h"
#include "engine/games/spacewar/missiles.h"

enum {
    RED,
    BLUE,
    SHIP_COUNT,
};

enum {
    MATCH_FRAMES = 3000,
    FRAME_MILLISECONDS = 30,
    ENGINE_SPEED_LIMIT = 15,
    SHIP_SPEED_LIMIT = 40,
    MISSILE_STOCK = 20,
    MAX_COMMANDS = 3,
};

_Static_assert(MAX_MISSILES == SHIP_COUNT * MISSILE_STOCK, "room for every missile");

enum command { TURN_LEFT, TURN_RIGHT, FIRE_ENGINE, FIRE_MISSILE, HYPERSPACE, COMMAND_COUNT };

/* What one ship does in a frame, in order. */
struct commands {
    int count;
    enum command items[MAX_COMMANDS];
};

enum ship_status {
    SHIP_FLYING,
    SHIP_JUMPING, /* began a jump in this frame, and is still on the field */
    SHIP_AWAY,    /* in hyperspace */
    SHIP_DYING,   /* died in this frame */
    SHIP_WRECKED,
    SHIP_EXPLODED,
};

struct ship {
    struct vector position, velocity;
    int rotation; /* in notches */
    enum shape shape;
    enum ship_status status;
    int status_frame; /* when it left the field, or died */
    bool is_burning;  /* its engine fired in the last frame */
    int missile_stock;
    int reloaded_frame; /* the first in which it may fire */
};

struct spacewar {
    int reload_frames;
    double damaged_jump_risk;

    int frame;
    int new_round_frame; /* negative while both ships live */
    int scores[SHIP_COUNT];
    struct ship ships[SHIP_COUNT];
    struct missiles missiles;
};

void spacewar_init(struct spacewar *war, int reload_frames, double damaged_jump_risk,
                   struct stream *stream);

void spacewar_step(struct spacewar *war, const struct commands commands[SHIP_COUNT],
                   struct stream *stream);

static inline bool ship_is_alive(const struct ship *ship)
{
    return ship->status <= SHIP_AWAY;
}

static inline bool ship_is_on_field(const struct ship *ship)
{
    return ship->status != SHIP_AWAY && ship->status != SHIP_EXPLODED;
}
