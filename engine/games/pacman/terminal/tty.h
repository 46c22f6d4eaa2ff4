/* The terminal: taking it over, reading its keys, and giving it back as it was. */
#pragma once

#include "engine/games/pacman/maze.h"

#include <signal.h>
#include <termios.h>

/* An arrow key is its enum direction. */
enum event {
    EVENT_PAUSE = DIRECTION_COUNT,
    EVENT_ENTER,
    EVENT_QUIT, /* also the end of input */
    EVENT_DEADLINE,
    EVENT_RESIZED,
    EVENT_RESUMED, /* after Ctrl-Z */
    EVENT_NONE,
};

struct tty {
    struct termios old_settings;
    sigset_t old_mask, watched;
    int signals;    /* a descriptor that delivers the watched ones */
    bool is_escape; /* within the sequence that an arrow key sends */
};

struct size {
    int width, height;
};

/* Fails unless standard input and output are a terminal. Output then waits for fflush. */
bool tty_init(struct tty *tty, struct error *error);
void tty_finish(struct tty *tty);

/* In characters. */
struct size tty_size(void);

/* Milliseconds, on the clock that deadlines use. */
int64_t tty_now(void);

/* A signal that ends or stops the process does so in here, with the terminal given back first. */
enum event tty_wait(struct tty *tty, int64_t deadline);
