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

/*
 * A number that has settled, and still decides who wins, drowns out the others, and its nudge may
 * straddle a cliff. So its zoom falls when the side nearer to its best wins, and otherwise rises,
 * until that accounts for only this part of the usual gain. In plain noise it stays near 1.
 */
static const double FAIR_SWAY = 0.15, LEAST_ZOOM = 0.03;
static const double ZOOM_PACE = 1.2; /* over the root of the steps */

static double clamp(double value, double least, double most)
{
    return fmin(fmax(value, least), most);
}

static double on_grain(const struct spsa_axis *axis, double position)
{
    return clamp(axis->grain > 0 ? round(position / axis->grain) * axis->grain : position, 0, 1);
}

/* A nudge cannot be narrower than the grain, so it is made seldom instead. */
static void plan_axis(struct spsa_axis *axis, struct spsa_step *step, double widest,
                      struct stream *stream)
{
    double half = axis->grain / 2;
    double room = fmin(axis->position, 1 - axis->position);
    double wanted = axis->zoom * fmax(widest, half);
    double nudge = fmax(clamp(room, NARROWEST * wanted, wanted), half);
    double middle = clamp(axis->position, half, 1 - half);
    double draw = stream_between(stream, -1, 1);
    step->sign = fabs(draw) * half > wanted ? 0 : copysign(1, draw);
    for (int side = 0; side < 2; side++)
        step->tried[side] = on_grain(
            axis, step->sign != 0 ? middle + (side ? -nudge : nudge) * step->sign : axis->best);
    double lead = fabs(step->tried[1] - axis->best) - fabs(step->tried[0] - axis->best);
    step->homeward = (lead > 0) - (lead < 0);
}

static void plan_step(struct spsa *spsa, int64_t step)
{
    double widest = FIRST_NUDGE + (LAST_NUDGE - FIRST_NUDGE) * (double)step / (double)spsa->steps;
    for (struct spsa_axis *axis = spsa->axes; axis < spsa->axes + spsa->count; axis++)
        plan_axis(axis, &axis->steps[step % SPSA_LAG], widest, &spsa->stream);
}

void spsa_init(struct spsa *spsa, struct spsa_axis *axes, size_t count, int64_t steps,
               const char *seed)
{
    *spsa = (struct spsa){axes, count, steps};
    stream_init(&spsa->stream, seed, STREAM_GAME);
    for (size_t i = 0; i < count; i++) {
        axes[i].best = axes[i].position;
        axes[i].zoom = 1;
    }
    for (int64_t step = 0; step < SPSA_LAG && step < steps; step++)
        plan_step(spsa, step);
}

void spsa_add(struct spsa *spsa, double gain)
{
    int64_t step = spsa->done++;
    spsa->squares += gain * gain;
    double usual = sqrt(spsa->squares / (double)spsa->done);
    double root = sqrt((double)spsa->steps);
    double pace = PACE / root * (1 - (double)step / (double)spsa->steps);
    gain = gain == 0 ? 0 : clamp(gain / usual, -LARGEST_GAIN, LARGEST_GAIN);
    for (struct spsa_axis *axis = spsa->axes; axis < spsa->axes + spsa->count; axis++) {
        const struct spsa_step *played = &axis->steps[step % SPSA_LAG];
        axis->position = clamp(axis->position + pace * axis->zoom * gain * played->sign, 0, 1);
        double excess = played->sign != 0 ? gain * played->homeward - FAIR_SWAY : 0;
        axis->zoom = clamp(axis->zoom * (1 - ZOOM_PACE / root * excess), LEAST_ZOOM, 1);
        axis->best += (axis->position - axis->best) * RECENCY / ((double)step + RECENCY);
    }
    if (step + SPSA_LAG < spsa->steps)
        plan_step(spsa, step + SPSA_LAG);
}
