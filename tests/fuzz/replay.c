/*
 * A replay's file: decoding, verifying, filming and tracing it. No mutation keeps a checksum, a
 * zlib stream or a hash whole, so each is mended in turn to reach what lies behind it.
 */
#include "engine/match/play.h"
#include "engine/replay/film.h"
#include "engine/replay/trace.h"
#include "server/documents/film.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

enum { CHECKSUM_SIZE = 8, MOST_STEPS_PLAYED = 400, MOST_STEPS_SHOWN = 12 };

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
    struct error error;
    REQUIRE(film_write(&match, files, &film, &error));
    fuzz_require_json(&film);
    buffer_finish(&film);

    char *trace;
    FILE *out = open_memstream(&trace, &(size_t){0});
    REQUIRE(trace_write(replay, out, &error));
    fclose(out);
    free(trace);
}

/* Takes the run's compressed bytes as its plain actions, and records what comes of them. */
static void record_afresh(const struct replay *replay, struct run *run)
{
    const struct game *game = replay_game(replay);
    struct run moves = *run;
    moves.steps = (uint32_t)(moves.actions.size / game->action_size / (size_t)game->seats);
    struct play play;
    play_init(&play, &replay->setting.rules, replay->seed);
    while (moves.steps > 0 && play.steps < run->steps && play.steps < MOST_STEPS_PLAYED &&
           !play_is_over(&play)) {
        struct action actions[GAME_MAX_SEATS] = {0};
        for (int seat = 0; seat < game->seats; seat++)
            run_read_action(&moves, game, &moves.actions, seat, play.steps % moves.steps,
                            &actions[seat]);
        play_step(&play, actions);
    }
    *run = (struct run){.finishes[0].forfeit = play_is_over(&play) ? FORFEIT_NONE : FORFEIT_FUEL};
    play_record(&play, run);
    play_finish(&play);
    run_finish(&moves);
}

static void examine(struct replay *replay)
{
    struct error error = {0};
    if (!fuzz_explained(replay_verify(replay, &error), &error)) {
        for (int run = 0; run < replay_run_count(replay); run++)
            record_afresh(replay, &replay->runs[run]);
        REQUIRE(replay_verify(replay, &error));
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
