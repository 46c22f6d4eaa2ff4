#include "engine/replay/playback.h"

#include <inttypes.h>

bool playback_init(struct playback *playback, const struct rules *rules, const char *seed,
                   const struct run *run, struct error *error)
{
    *playback = (struct playback){.run = run};
    if (!run_unpack_actions(run, rules->game, &playback->recorded))
        return FAIL(error, "its recorded actions are damaged");
    play_init(&playback->play, rules, seed);
    return true;
}

void playback_finish(struct playback *playback)
{
    play_finish(&playback->play);
    buffer_finish(&playback->recorded);
}

bool playback_peek(const struct playback *playback, struct action actions[])
{
    const struct play *play = &playback->play;
    if (play->steps == playback->run->steps || play_is_over(play))
        return false;
    for (int seat = 0; seat < play->game->seats; seat++)
        run_read_action(playback->run, play->game, &playback->recorded, seat, play->steps,
                        &actions[seat]);
    return true;
}

bool playback_conclude(struct playback *playback, struct error *error)
{
    struct play *play = &playback->play;
    const struct run *run = playback->run;
    for (struct action actions[GAME_MAX_SEATS]; playback_peek(playback, actions);)
        play_step(play, actions);

    /* A forfeit is the only way to end early, and none can come after the end. */
    if (play->steps != run->steps || play_is_over(play) == run_has_forfeit(run))
        return FAIL(error, "the game does not end where the record does, at %s %" PRIu32,
                    play->game->step_name, run->steps);
    for (int seat = 0; seat < play->game->seats; seat++) {
        struct score score = play->game->score(play->state, seat);
        const struct score *claimed = &run->finishes[seat].score;
        if (memcmp(&score, claimed, sizeof score) != 0)
            return FAIL(error,
                        "its actions do not lead to the recorded score (%" PRId64
                        " for %s, recorded as %" PRId64 ")",
                        score.points, play->game->seat_names[seat], claimed->points);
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
