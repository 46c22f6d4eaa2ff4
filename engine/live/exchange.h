/*
 * What the server and a live game's worker say to each other. The worker opens with an update. From
 * then on the server, which has the clock, sends the player's inputs whenever a step is due, and
 * the worker answers with another update.
 */
#pragma once

#include "engine/base/wire.h"
#include "engine/game/game.h"

/* The step of an input that names none, and so counts from the next. */
#define INPUT_NOW UINT32_MAX

struct input {
    uint32_t step; /* the scene that the player was looking at */
    struct orders orders;
};

void input_encode(const struct input *input, struct buffer *out);
void input_decode(struct input *input, const struct game *game, struct wire *in);

/* How the game stands. Any number of frames follow it in the same message. */
struct update {
    uint32_t first_scene; /* the number of the first frame's; one already sent means a rewind */
    double step_seconds;
    bool takes_turns;   /* each input is one move, and does not hold */
    bool awaits_player; /* the next step needs a move from the player */
    int64_t points[GAME_MAX_SEATS];
};

void update_encode(const struct update *update, struct buffer *out);
void update_decode(struct update *update, struct wire *in);

/* JSON, each on one line. */
struct frame {
    struct buffer stage; /* empty unless it has changed */
    struct buffer scene;
};

void frame_finish(struct frame *frame);
void frame_encode(const struct frame *frame, struct buffer *out);

/* The caller finishes `frame`. */
void frame_decode(struct frame *frame, struct wire *in);
