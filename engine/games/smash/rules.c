#include "engine/games/smash/rules.h"

#include "engine/games/smash/generator.h"

enum { EGG_POINTS = 1000, FAILURE_COST = 200, INK_COST = 100, BURST_STEPS = 80 };

static const char *const endings[] = {
    [SMASHED] = "smashed",
    [CAME_TO_REST] = "rest",
    [LEFT_THE_BOARD] = "lost",
    [RAN_OUT_OF_TIME] = "time",
};

static void enter_phase(struct smash *game, enum phase phase)
{
    game->phase = phase;
    game->phase_steps = 0;
}

static void reset_level(struct smash *game)
{
    attempt_finish(&game->attempt);
    game->stage++;
    enter_phase(game, WAITING);
}

static void begin_level(struct smash *game, int number)
{
    reset_level(game);
    game->number = number;
    game->failures = 0;
    generator_make_level(game->key, number, &game->level, &game->solution);
}

void smash_init(struct smash *game, uint64_t key, int first_level, int level_count)
{
    *game = (struct smash){
        .key = key,
        .level_count = level_count,
        .last_level = first_level + level_count - 1,
        .score = (first_level - 1) * EGG_POINTS,
    };
    begin_level(game, first_level);
}

void smash_finish(struct smash *game)
{
    attempt_finish(&game->attempt);
}

static void end_level(struct smash *game)
{
    if (game->number == game->last_level)
        enter_phase(game, FINISHED);
    else
        begin_level(game, game->number + 1);
}

static void fail_attempt(struct smash *game, const char *ending)
{
    game->ending = ending;
    if (game->failures + 1 == ATTEMPTS_A_LEVEL) {
        end_level(game);
        return;
    }
    game->failures++;
    reset_level(game);
}

const char *smash_draw(const struct smash *game, const struct action *action, struct stroke *drawn)
{
    struct stroke asked = stroke_of_action(action);
    return stroke_fit(&asked, &game->level, drawn);
}

static void drop(struct smash *game, const struct action *action)
{
    struct stroke drawn;
    if (smash_draw(game, action, &drawn)) {
        fail_attempt(game, "unusable");
        return;
    }
    attempt_init(&game->attempt, &game->level, &drawn);
    game->ink_used = stroke_length(&drawn);
    game->stage++;
    enter_phase(game, FALLING);
}

static void smash_egg(struct smash *game)
{
    game->ending = endings[SMASHED];
    game->smashed++;
    game->score += EGG_POINTS - FAILURE_COST * game->failures -
                   (int)round(INK_COST * game->ink_used / game->level.ink);
    enter_phase(game, BURSTING);
}

void smash_step(struct smash *game, const struct action *action)
{
    game->phase_steps++;
    if (game->phase == WAITING) {
        drop(game, action);
        return;
    }
    attempt_step(&game->attempt);
    enum outcome outcome = game->attempt.report.outcome;
    if (game->phase == BURSTING) {
        if (game->phase_steps == BURST_STEPS)
            end_level(game);
    } else if (outcome == SMASHED) {
        smash_egg(game);
    } else if (outcome != STILL_FALLING) {
        fail_attempt(game, endings[outcome]);
    }
}
