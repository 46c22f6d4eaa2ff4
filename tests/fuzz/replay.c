/*
 * A replay's file: decoding, verifying, filming and tracing it. No mutation keeps a checksum, a
 * zlib stream or a hash whole, so each is mended in turn to reach what lies behind it.
 */
#include "engine/match/play.h"
#include "engine/replay/film.h"
#include "server/documents/film.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

enum { CHECKSUM_SIZE = 8, MOST_STEPS_PLAYED = 400, MOST_STEPS_SHOWN = 12, LONGEST_VALUE = 16 };

static uint32_t longest_run(const struct replay *replay)
{
    return replay->runs[0].steps > replay->runs[1].steps ? replay->runs[0].steps
                                                         : replay->runs[1].steps;
}

static void show(const struct replay *replay)
{
    const struct match match = {.replay = *replay};
    const char *const files[MATCH_MAX_BOTS] = {0};
    struct buffer film = {0};
    struct error error = {0};
    REQUIRE(film_write(&match, files, &film_doer_here, &film, &error) ||
            replay_game(replay)->script);
    if (!error.code)
        fuzz_require_json(&film);
    buffer_finish(&film);

    struct deflated trace;
    REQUIRE(film_shoot(replay, 0, JOB_TRACE, &film_doer_here, &trace, &error) ||
            replay_game(replay)->script);
    deflated_finish(&trace);
}

/* Any bytes make one, round and round. A value is short, so that a run has many. */
static void take_action(const struct game *game, const struct buffer *bytes, size_t *at,
                        struct action *action)
{
    size_t size = game->action_size;
    size_t first = 0;
    if (game->takes_values) {
        action->bytes[0] = (uint8_t)bytes->data[(*at)++ % bytes->size] % LONGEST_VALUE;
        action->bytes[1] = 0;
        first = ACTION_VALUE_AT;
        size += action_value_size(action);
    }
    for (size_t i = first; i < size; i++)
        action->bytes[i] = (uint8_t)bytes->data[(*at)++ % bytes->size];
}

/* Takes the run's compressed bytes as its plain actions. False if that gives no whole record. */
static bool record_afresh(const struct replay *replay, struct run *run)
{
    const struct game *game = replay_game(replay);
    struct run moves = *run;
    struct play play;
    size_t at = 0;
    play_init(&play, &replay->setting.rules, replay->seed);
    while (moves.actions.size > 0 && play.steps < run->steps && play.steps < MOST_STEPS_PLAYED &&
           !play_is_over(&play)) {
        struct action actions[GAME_MAX_SEATS];
        for (int seat = 0; seat < game->seats; seat++)
            take_action(game, &moves.actions, &at, &actions[seat]);
        play_step(&play, actions);
    }
    *run = (struct run){.finishes[0].forfeit = play_is_over(&play) ? FORFEIT_NONE : FORFEIT_FUEL};
    play_record(&play, run);
    bool is_whole =
        !game_health(game, play.state).fault && (play_is_over(&play) || !game->outlasts_forfeits);
    play_finish(&play);
    run_finish(&moves);
    return is_whole;
}

static void examine(struct replay *replay)
{
    struct error error = {0};
    fuzz_referee(); /* a host's game needs its sandbox */
    if (!fuzz_explained(replay_verify(replay, &film_doer_here, &error), &error)) {
        for (int run = 0; run < replay_run_count(replay); run++)
            if (!record_afresh(replay, &replay->runs[run]))
                return;
        REQUIRE(replay_verify(replay, &film_doer_here, &error));
    }
    if (longest_run(replay) <= MOST_STEPS_SHOWN)
        show(replay);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct replay replay;
    struct error error = {0};
    bool is_read = fuzz_explained(replay_decode(&replay, (const char *)data, size, &error), &error);
    if (!is_read && size > CHECKSUM_SIZE) {
        char *mended = memcpy(memory_zeroed(size, 1), data, size);
        struct digest checksum = digest_of(data, size - CHECKSUM_SIZE);
        memcpy(mended + size - CHECKSUM_SIZE, &checksum, CHECKSUM_SIZE);
        replay_finish(&replay);
        is_read = replay_decode(&replay, mended, size, &error);
        free(mended);
    }
    if (is_read)
        examine(&replay);
    replay_finish(&replay);
    return 0;
}
