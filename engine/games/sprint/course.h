/* The stretch of the course that is round the runner, and the laying out of what comes next. */
#pragma once

#include "engine/base/stream.h"

enum obstacle_kind { CRATE, LOW_LASER, PIT, HIGH_LASER, GATE, OBSTACLE_KINDS };

enum {
    SCREEN_BEHIND = 4, /* units on each side of the runner */
    SCREEN_AHEAD = 16,
    MAX_OBSTACLES = 8,
    MAX_STARS = 48,
};

#define STAR_RADIUS 0.3

/* A box, from its left edge and its bottom. A pit's lies below the ground. */
struct obstacle {
    enum obstacle_kind kind;
    double x, y, width, height;
};

struct star {
    double x, y;
};

/* Both lists are in the order of x, and run on a little beyond the screen. */
struct course {
    double laid_to; /* the middle of the latest obstacle */
    int obstacle_count;
    int star_count;
    struct obstacle obstacles[MAX_OBSTACLES];
    struct star stars[MAX_STARS];
};

/* Lays out more, until the screen of a runner at `distance` is full. A course starts zeroed. */
void course_extend(struct course *course, double distance, struct stream *stream);

/* Forgets what has left the screen. */
void course_trim(struct course *course, double distance);

void course_remove_star(struct course *course, int index);

/* Fills a zeroed course with what is on the screen. An obstacle is cut off at the screen's edge. */
void course_copy_screen(struct course *screen, const struct course *course, double distance);

/* Changes what lies beyond the screen. The course may be harder than it should be afterwards. */
void course_redraw_secrets(struct course *course, double distance, struct stream *stream);
