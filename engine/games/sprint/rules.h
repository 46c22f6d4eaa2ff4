/* Cyber Sprint: the state of a run, and one step. docs/sprint.md has the rules in words. */
#pragma once

#include "engine/games/sprint/course.h"
#include "engine/games/sprint/runner.h"

enum sprint_word { JUMP, SLIDE, SPRINT_WORD_COUNT };
enum pose { RUNNING, JUMPING, SLIDING };

/* All of a run but its course. */
struct runner {
    double x; /* of its middle */
    double y; /* of its feet */
    double yv;
    int step;
    int last_step;
    int slide_steps; /* still to come */
    int jump_steps;  /* for which a jump that was asked for in the air is still kept */
    int passed;
    int stars_taken;
    bool has_crashed;
};

struct sprint {
    struct runner runner;
    struct course course;
    bool is_copy; /* its course ends where the screen did */
};

void sprint_init(struct sprint *game, int max_seconds, struct stream *stream);

/* `words` has a bit for each sprint_word that is asked for. With both, the runner slides. */
void sprint_step(struct sprint *game, unsigned words, struct stream *stream);

enum pose sprint_pose(const struct runner *runner);
int sprint_score(const struct runner *runner);

static inline bool sprint_is_over(const struct runner *runner)
{
    return runner->has_crashed || runner->step == runner->last_step;
}

static inline bool sprint_has_passed(const struct runner *runner, const struct obstacle *obstacle)
{
    return obstacle->x + obstacle->width <= runner->x - RUNNER_WIDTH / 2;
}
