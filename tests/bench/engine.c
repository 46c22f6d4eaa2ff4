/*
 * The benchmarks that need no process or socket: the rules alone, and where a match's time goes.
 * It prints one JSON object, which scripts/bench reads.
 *
 * usage: bench_engine GAME BOT...
 */
#include "engine/base/memory.h"
#include "engine/games/registry.h"
#include "engine/match/referee.h"
#include "engine/replay/playback.h"
#include "server/util/files.h"

#include <lua.h>
#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SAMPLE_NANOSECONDS = 97000, FEWEST_RUNS = 100 };
enum phase { PHASE_REST, PHASE_RULES, PHASE_HAND_OVER, PHASE_BOT, PHASE_COUNT };

static const double RULES_SECONDS = 0.5;

/* A timer's handler reads these. Inside a decision, whatever is not the bot's is hand-over. */
static volatile sig_atomic_t phase;
static struct crash_marker crash_marker;
static volatile long samples[PHASE_COUNT];
static const struct game *real_game;

static void take_sample(int signal)
{
    if (crash_marker.moment == MOMENT_LOADING)
        samples[PHASE_REST]++;
    else if (crash_marker.moment == MOMENT_NEVER)
        samples[phase == PHASE_RULES ? PHASE_RULES : PHASE_REST]++;
    else
        samples[phase == PHASE_BOT ? PHASE_BOT : PHASE_HAND_OVER]++;
}

/* The linker sends every call of lua_pcallk here, and the labels give the names that it uses. */
int real_pcall(lua_State *lua, int given, int wanted, int handler, lua_KContext context,
               lua_KFunction resume) __asm__("__real_lua_pcallk");
int marked_pcall(lua_State *lua, int given, int wanted, int handler, lua_KContext context,
                 lua_KFunction resume) __asm__("__wrap_lua_pcallk");

__attribute__((used)) int marked_pcall(lua_State *lua, int given, int wanted, int handler,
                                       lua_KContext context, lua_KFunction resume)
{
    sig_atomic_t before = phase;
    phase = PHASE_BOT;
    int status = real_pcall(lua, given, wanted, handler, context, resume);
    phase = before;
    return status;
}

static void marked_observe(const void *state, int seat, size_t field, struct view *view)
{
    sig_atomic_t before = phase;
    phase = PHASE_HAND_OVER;
    real_game->observe(state, seat, field, view);
    phase = before;
}

static void marked_step(void *state, const struct action actions[], struct stream *stream)
{
    phase = PHASE_RULES;
    real_game->step(state, actions, stream);
    phase = PHASE_REST;
}

struct recording {
    char seed[24];
    struct result result;
    struct tape tape;
};

static void play_all(const struct source sources[], size_t source_count,
                     struct recording recordings[], size_t count)
{
    struct game marked = *real_game;
    struct setting setting;
    struct referee referee;
    struct error error;
    marked.observe = marked_observe;
    marked.step = marked_step;
    setting_init(&setting, &marked);
    bool ready = referee_init(&referee, &crash_marker, &error);
    REQUIRE(ready);

    timer_t timer;
    struct timespec period = {.tv_nsec = SAMPLE_NANOSECONDS};
    signal(SIGALRM, take_sample);
    timer_create(CLOCK_MONOTONIC, NULL, &timer);
    timer_settime(timer, 0, &(struct itimerspec){period, period}, NULL);
    for (size_t i = 0; i < count; i++) {
        snprintf(recordings[i].seed, sizeof recordings[i].seed, "%zu", i);
        struct job job = {&setting,
                          recordings[i].seed,
                          {&sources[i % source_count], &sources[i / source_count % source_count]},
                          JOB_TO_THE_END};
        referee_play(&referee, &job, &recordings[i].result);
    }
    timer_delete(timer);
    referee_finish(&referee);
    setting_finish(&setting);
}

static double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* Making the game, and its maze if it has one, counts too. */
static void play_back(const struct rules *rules, const struct recording *recording)
{
    const struct run *run = &recording->result.run;
    struct tape tape = recording->tape;
    struct stream stream;
    stream_init(&stream, recording->seed, STREAM_GAME);
    void *state = real_game->create(rules, &stream);
    for (uint32_t step = 0; step < run->steps; step++) {
        struct action actions[GAME_MAX_SEATS];
        for (int seat = 0; seat < real_game->seats; seat++)
            tape_read(&tape, seat, &actions[seat]);
        real_game->step(state, actions, &stream);
    }
    REQUIRE(real_game->score(state, 0).points == run->finishes[0].score.points);
    real_game->destroy(state);
}

static void time_rules(struct recording recordings[], size_t count)
{
    struct rules rules;
    rules_init(&rules, real_game);
    for (size_t i = 0; i < count; i++)
        tape_open(&recordings[i].tape, &recordings[i].result.run, real_game);
    double runs = 0;
    double steps = 0;
    double start = cpu_seconds();
    while (cpu_seconds() - start < RULES_SECONDS) {
        for (size_t i = 0; i < count; i++) {
            play_back(&rules, &recordings[i]);
            steps += recordings[i].result.run.steps;
        }
        runs += (double)count;
    }
    double seconds = cpu_seconds() - start;
    printf("\"runs_a_second\": %.0f, \"steps_a_second\": %.0f", runs / seconds, steps / seconds);
    rules_finish(&rules);
}

int main(int word_count, char *words[])
{
    struct error error;
    if (word_count < 3 || sodium_init() < 0 || !(real_game = registry_find(words[1], &error))) {
        fputs("usage: bench_engine GAME BOT...\n", stderr);
        return EXIT_FAILURE;
    }
    size_t source_count = (size_t)word_count - 2;
    size_t count =
        source_count * source_count > FEWEST_RUNS ? source_count * source_count : FEWEST_RUNS;
    struct source *sources = memory_zeroed(source_count, sizeof *sources);
    struct recording *recordings = memory_zeroed(count, sizeof *recordings);
    for (size_t i = 0; i < source_count; i++) {
        bool read = file_read_text(words[2 + i], SOURCE_MAX_SIZE, &sources[i].text, &error);
        REQUIRE(read);
    }
    play_all(sources, source_count, recordings, count);
    printf("{\"bot\": %ld, \"hand-over\": %ld, \"rules\": %ld, \"rest\": %ld, ", samples[PHASE_BOT],
           samples[PHASE_HAND_OVER], samples[PHASE_RULES], samples[PHASE_REST]);
    time_rules(recordings, count);
    puts("}");

    for (size_t i = 0; i < count; i++) {
        result_finish(&recordings[i].result);
        tape_finish(&recordings[i].tape);
    }
    for (size_t i = 0; i < source_count; i++)
        source_finish(&sources[i]);
    free(recordings);
    free(sources);
    return EXIT_SUCCESS;
}
