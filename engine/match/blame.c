#include "engine/match/blame.h"

#include "engine/base/memory.h"

#include <stdio.h>
#include <stdlib.h>

/* The run as it would have gone, had `seats` acted otherwise from step `first` on. */
struct supposal {
    const struct job *job;
    const struct run *run;
    uint64_t seats;
    uint32_t first;
};

enum instead { NOTHING, ITS_LAST_ACTION, A_RIVALS_ACTION, INSTEAD_COUNT };

/* `last` keeps each seat's latest action that was not replaced. */
static void suppose(const struct game *game, uint64_t seats, enum instead instead,
                    struct action last[], struct action actions[])
{
    for (int seat = 0; seat < game->seats; seat++)
        if (!(seats >> seat & 1) && action_value_size(&actions[seat]) > 0)
            memcpy(&last[seat], &actions[seat], game_action_size(game, &actions[seat]));
    for (int seat = 0; seat < game->seats; seat++) {
        if (!(seats >> seat & 1) || action_value_size(&actions[seat]) == 0)
            continue;
        if (instead == NOTHING)
            game_clear_action(game, &actions[seat]);
        else
            actions[seat] = last[instead == ITS_LAST_ACTION ? seat : (seat + 1) % game->seats];
    }
}

static bool gets_through(const struct supposal *supposal, enum instead instead)
{
    const struct job *job = supposal->job;
    const struct game *game = job_game(job);
    struct action *last = memory_zeroed(2 * (size_t)game->seats, sizeof *last);
    struct action *actions = last + game->seats;
    struct tape tape;
    struct play play;
    bool is_whole = tape_open(&tape, supposal->run, game);
    play_init(&play, &job->setting->rules, job->seed);
    while (is_whole && play.steps < supposal->run->steps && !play_is_over(&play)) {
        for (int seat = 0; seat < game->seats; seat++)
            tape_read(&tape, seat, &actions[seat]);
        suppose(game, play.steps >= supposal->first ? supposal->seats : 0, instead, last, actions);
        play_step(&play, actions);
    }
    bool is_sound = play.steps == supposal->run->steps && !game_health(game, play.state).fault;
    play_finish(&play);
    tape_finish(&tape);
    free(last);
    return is_sound;
}

/*
 * A game that compares a bad action with a good one gets through without either. But other actions
 * in its place mend only the bad one, so each that does counts against the seat.
 */
static int weigh_guilt(const struct supposal *supposal)
{
    if (!gets_through(supposal, NOTHING))
        return 0;
    return 1 + gets_through(supposal, ITS_LAST_ACTION) + gets_through(supposal, A_RIVALS_ACTION);
}

/* A game may keep an action and trip on it later, so this looks back twice as far each time. */
static struct supposal find_culprits(const struct job *job, const struct run *run,
                                     uint32_t furthest)
{
    int seats = job_game(job)->seats;
    struct supposal found = {0};
    int most_guilt = 0;
    for (uint32_t back = 0; back < furthest && most_guilt < INSTEAD_COUNT;) {
        back = back == 0 ? 1 : 2 * back < furthest ? 2 * back : furthest;
        for (int seat = 0; seat < seats; seat++) {
            struct supposal one = {job, run, seat_bit(seat), run->steps - back};
            int guilt = weigh_guilt(&one);
            if (guilt > most_guilt) {
                most_guilt = guilt;
                found = one;
            } else if (guilt > 0 && guilt == most_guilt && one.first == found.first) {
                found.seats |= one.seats;
            }
        }
        struct supposal all = {job, run, game_all_seats(job_game(job)), run->steps - back};
        if (most_guilt == 0 && seats > 1 && gets_through(&all, NOTHING))
            return all;
    }
    return found;
}

bool blame_find(struct blame *blame, const struct job *job, const struct result *result,
                uint32_t suspect_steps)
{
    const struct run *run = &result->run;
    struct supposal culprits =
        find_culprits(job, run, suspect_steps < run->steps ? suspect_steps : run->steps);
    bool is_new = false;
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++) {
        if (!(culprits.seats >> seat & 1) || blame->moments[seat] != MOMENT_NEVER)
            continue;
        blame->moments[seat] = MOMENT_FIRST_STEP + culprits.first;
        snprintf(blame->faults[seat], sizeof blame->faults[seat], "%s", result->flaw.data);
        is_new = true;
    }
    return is_new;
}
