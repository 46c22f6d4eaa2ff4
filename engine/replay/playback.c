#include "engine/replay/playback.h"

#include <inttypes.h>

bool playback_init(struct playback *playback, const struct rules *rules, const char *seed,
                   const struct run *run, struct error *error)
{
    *playback = (struct playback){.run = run};
    if (!tape_open(&playback->tape, run, rules->game))
        return FAIL(error, "its recorded actions are damaged");
    play_init(&playback->play, rules, seed);
    return true;
}

void playback_finish(struct playback *playback)
{
    play_finish(&playback->play);
    tape_finish(&playback->tape);
}

const struct action *playback_next(struct playback *playback)
{
    const struct play *play = &playback->play;
    if (play->steps == playback->run->steps || play_is_over(play))
        return NULL;
    for (int seat = 0; seat < play->game->seats; seat++)
        tape_read(&playback->tape, seat, &play->next[seat]);
    return play->next;
}

bool playback_conclude(struct playback *playback, struct error *error)
{
    struct play *play = &playback->play;
    const struct run *run = playback->run;
    for (const struct action *actions; (actions = playback_next(playback));)
        play_step(play, actions);

    const struct game *game = play->game;
    const char *fault = game_health(game, play->state).fault;
    if (fault)
        return REFUSE(error, GAME_FAULT, "%s", fault);
    /* A forfeit is the only way to end early, and none can come after the end. */
    if (play->steps != run->steps || play_is_over(play) == run_is_cut_short(run, game))
        return FAIL(error, "the game does not end where the record does, at %s %" PRIu32,
                    game->step_name, run->steps);
    struct run again = *run;
    play_score(play, again.finishes);
    for (int seat = 0; seat < game->seats; seat++) {
        const struct score *score = &again.finishes[seat].score;
        const struct score *claimed = &run->finishes[seat].score;
        if (memcmp(score, claimed, sizeof *score) != 0)
            return FAIL(
                error,
                "its actions do not lead to the recorded score (%.15g for %s, recorded as %.15g)",
                game_number(game, score->points), game->seat_names[seat],
                game_number(game, claimed->points));
    }
    struct digest hash = play_hash(play);
    return digest_equal(&hash, &run->hash) ||
           FAIL(error, "its actions do not lead to the recorded final state");
}

bool playback_verify(const struct rules *rules, const char *seed, const struct run *run,
                     struct error *error)
{
    struct playback playback;
    bool sound =
        playback_init(&playback, rules, seed, run, error) && playback_conclude(&playback, error);
    playback_finish(&playback);
    return sound;
}
