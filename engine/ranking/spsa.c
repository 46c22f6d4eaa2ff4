#include "engine/ranking/spsa.h"

#include <math.h>

/* A wide nudge is heard above the noise, and a narrow one is true to a lopsided peak. */
static const double FIRST_NUDGE = 0.3, LAST_NUDGE = 0.1;

/* Beside a bound, a nudge narrows to this part of itself, so that it can stay even. */
static const double NARROWEST = 1.0 / 3;

/* Moves start at this over the root of the steps, for a gain of the usual size, and fall to 0. */
static const double PACE = 0.4;
static const double LARGEST_GAIN = 3; /* in those of the usual size */

/* `best` is a mean over about the last fifth of the steps. */
static const double RECENCY = 5;

static double clamp(double value, double least, double most)
{
    return fmin(fmax(value, least), most);
}

static void plan_step(struct spsa *spsa, int64_t step)
{
    double widest = FIRST_NUDGE + (LAST_NUDGE - FIRST_NUDGE) * (double)step / (double)spsa->steps;
    for (struct spsa_axis *axis = spsa->axes; axis < spsa->axes + spsa->count; axis++) {
        double room = fmin(axis->position, 1 - axis->position);
        double nudge = fmax(clamp(room, NARROWEST * widest, widest), axis->grain / 2);
        double middle = clamp(axis->position, axis->grain / 2, 1 - axis->grain / 2);
        double sign = stream_below(&spsa->stream, 2) ? 1 : -1;
        axis->steps[step % SPSA_LAG].sign = sign;
        axis->steps[step % SPSA_LAG].tried[0] = clamp(middle + sign * nudge, 0, 1);
        axis->steps[step % SPSA_LAG].tried[1] = clamp(middle - sign * nudge, 0, 1);
    }
}

void spsa_init(struct spsa *spsa, struct spsa_axis *axes, size_t count, int64_t steps,
               const char *seed)
{
    *spsa = (struct spsa){axes, count, steps};
    stream_init(&spsa->stream, seed, STREAM_GAME);
    for (size_t i = 0; i < count; i++)
        axes[i].best = axes[i].position;
    for (int64_t step = 0; step < SPSA_LAG && step < steps; step++)
        plan_step(spsa, step);
}

void spsa_add(struct spsa *spsa, double gain)
{
    int64_t step = spsa->done++;
    spsa->squares += gain * gain;
    double usual = sqrt(spsa->squares / (double)spsa->done);
    double pace = PACE / sqrt((double)spsa->steps) * (1 - (double)step / (double)spsa->steps);
    double move = gain == 0 ? 0 : pace * clamp(gain / usual, -LARGEST_GAIN, LARGEST_GAIN);
    for (struct spsa_axis *axis = spsa->axes; axis < spsa->axes + spsa->count; axis++) {
        axis->position = clamp(axis->position + move * axis->steps[step % SPSA_LAG].sign, 0, 1);
        axis->best += (axis->position - axis->best) * RECENCY / ((double)step + RECENCY);
    }
    if (step + SPSA_LAG < spsa->steps)
        plan_step(spsa, step + SPSA_LAG);
}
