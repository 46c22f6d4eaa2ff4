/* A Spacewar match whose pieces a test can place, and fly frame by frame. */
#pragma once

#include "engine/games/spacewar/rules.h"
#include "tests/unit/unit.h"

#define DO(...) ((struct commands){COUNT_OF(((enum command[]){__VA_ARGS__})), {__VA_ARGS__}})
#define NOTHING ((struct commands){0})

struct scene {
    struct spacewar war;
    struct stream stream;
    struct ship *red, *blue;
};

static inline void scene_init(struct scene *scene, const char *seed)
{
    stream_init(&scene->stream, seed, STREAM_GAME);
    spacewar_init(&scene->war, 4, 0.25, &scene->stream);
    scene->red = &scene->war.ships[RED];
    scene->blue = &scene->war.ships[BLUE];
}

static inline void place(struct ship *ship, double x, double y, double degrees)
{
    ship->position = (struct vector){x, y};
    ship->velocity = (struct vector){0, 0};
    ship->rotation = (int)(degrees / NOTCH_DEGREES);
}

/* Plays one frame, in which blue does nothing. */
static inline void fly(struct scene *scene, struct commands red)
{
    spacewar_step(&scene->war, (struct commands[]){red, NOTHING}, &scene->stream);
}

static inline void launch(struct scene *scene, double x, double y, double xv, double yv)
{
    missiles_add(&scene->war.missiles,
                 (struct missile){{x, y}, {xv, yv}, (int16_t)scene->war.frame});
}

static inline struct missile first_missile(const struct scene *scene)
{
    assert_true(scene->war.missiles.count > 0);
    return missiles_get(&scene->war.missiles, 0);
}

#define assert_vector(vector, expected_x, expected_y)                                              \
    (assert_close((vector).x, expected_x), assert_close((vector).y, expected_y))
