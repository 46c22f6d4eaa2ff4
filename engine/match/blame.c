#include "engine/match/blame.h"

#include <stdio.h>

/* Whether the game gets through the run's steps if `seats` do nothing from step `first` on. */
static bool gets_through(const struct job *job, const struct run *run, unsigned seats,
                         uint32_t first)
{
    const struct game *game = job_game(job);
    struct tape tape;
    struct play play;
    bool is_whole = tape_open(&tape, run, game);
    play_init(&play, &job->setting->rules, job->seed);
    while (is_whole && play.steps < run->steps && !play_is_over(&play)) {
        struct action actions[GAME_MAX_SEATS];
        for (int seat = 0; seat < game->seats; seat++) {
            tape_read(&tape, seat, &actions[seat]);
            if (seats >> seat & 1 && play.steps >= first)
                game_clear_action(game, &actions[seat]);
        }
        play_step(&play, actions);
    }
    bool is_sound = play.steps == run->steps && !game_health(game, play.state).fault;
    play_finish(&play);
    tape_finish(&tape);
    return is_sound;
}

static bool blame_seats(struct blame *blame, const struct result *result, unsigned seats,
                        uint32_t step)
{
    bool is_new = false;
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++) {
        if (!(seats >> seat & 1) || blame->moments[seat] != MOMENT_NEVER)
            continue;
        blame->moments[seat] = MOMENT_FIRST_STEP + step;
        snprintf(blame->faults[seat], sizeof blame->faults[seat], "%s", result->flaw.data);
        is_new = true;
    }
    return is_new;
}

/* A game may keep an action and trip on it later, so this looks back twice as far each time. */
bool blame_find(struct blame *blame, const struct job *job, const struct result *result,
                uint32_t suspect_steps)
{
    uint32_t steps = result->run.steps;
    uint32_t furthest = suspect_steps < steps ? suspect_steps : steps;
    for (uint32_t back = 0; back < furthest;) {
        back = back == 0 ? 1 : 2 * back < furthest ? 2 * back : furthest;
        for (unsigned seats = 1; seats < 1U << job_game(job)->seats; seats++)
            if (gets_through(job, &result->run, seats, steps - back))
                return blame_seats(blame, result, seats, steps - back);
    }
    return false;
}
