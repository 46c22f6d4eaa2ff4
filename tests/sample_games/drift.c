/*
 * Drift: one seat, in real time at 20 steps a second. A scene repeats the last action, so a test
 * can see in which step an input counted. It has no Starter, and it aborts if the server plays it.
 */
#include "engine/base/memory.h"
#include "engine/game/game.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

enum { STEPS, TRAP, ABORT_AT, EFFORT, FORBIDDEN, FATAL };
enum { JUMP, DUCK, LEVEL_STEPS = 10 };

static const struct game_option options[] = {
    [STEPS] = {"steps", "in a run", OPTION_INTEGER, "40", 1, 200000},
    [TRAP] = {"trap", "the step that needs a jump, if not 0", OPTION_INTEGER, "0", 0, 1000},
    [ABORT_AT] = {"abort_at", "the step that aborts once a scene was made, if not 0",
                  OPTION_INTEGER, "0", 0, 1000},
    [EFFORT] = {"effort", "turns of a loop that it takes to work out gameInfo.position",
                OPTION_INTEGER, "0", 0, 1e9},
    [FORBIDDEN] = {"forbidden", "whether gameInfo.position makes a call that the filter forbids",
                   OPTION_FLAG, "false"},
    [FATAL] = {"fatal", "a number that aborts the rules, if not 0", OPTION_INTEGER, "0", 0, 255},
};

static const char *const words[] = {"jump", "duck"};
static const char *const fields[] = {"step", "position"};

struct drift {
    int steps, trap, abort_at, effort, fatal;
    bool is_forbidden;
    int step, position;
    bool is_trapped, was_shown;
    uint8_t last[2]; /* the action: a bit for each word, and a number from 1 to 255 or 0 */
};

static bool is_server;

/* glibc hands a constructor the program's arguments. */
__attribute__((constructor)) static void note_process(int count, char *arguments[])
{
    is_server = count > 1 && strcmp(arguments[1], "serve") == 0;
}

static const char *encode(const struct orders *orders, struct action *action)
{
    action->bytes[0] = (uint8_t)orders->words;
    for (size_t i = 0; i < orders->count; i++)
        if (orders->items[i].word == ORDER_NUMBER)
            action->bytes[1] = (uint8_t)fmax(0, fmin(orders->items[i].number, UINT8_MAX));
    return NULL;
}

static void decode(const struct action *action, struct orders *orders)
{
    for (int word = JUMP; word <= DUCK; word++)
        if (action->bytes[0] >> word & 1)
            orders_add_word(orders, word);
    if (action->bytes[1])
        orders_add_number(orders, action->bytes[1], 1);
}

static void *create(const struct rules *rules, struct stream *stream)
{
    REQUIRE(!is_server);
    struct drift *drift = memory_zeroed(1, sizeof *drift);
    drift->steps = (int)rules->values[STEPS].number;
    drift->trap = (int)rules->values[TRAP].number;
    drift->abort_at = (int)rules->values[ABORT_AT].number;
    drift->effort = (int)rules->values[EFFORT].number;
    drift->fatal = (int)rules->values[FATAL].number;
    drift->is_forbidden = rules->values[FORBIDDEN].number != 0;
    drift->position = (int)(stream_draw(stream) * 1e6);
    return drift;
}

static void step(void *state, const struct action actions[], struct stream *stream)
{
    struct drift *drift = state;
    if (drift->was_shown && drift->abort_at > 0 && drift->step == drift->abort_at)
        abort();
    memcpy(drift->last, actions[0].bytes, sizeof drift->last);
    REQUIRE(drift->fatal == 0 || drift->last[1] != drift->fatal);
    drift->is_trapped =
        drift->trap > 0 && drift->step == drift->trap && !(drift->last[0] >> JUMP & 1);
    drift->position += drift->last[1];
    drift->step++;
}

static bool is_over(const void *state)
{
    const struct drift *drift = state;
    return drift->is_trapped || drift->step == drift->steps;
}

static struct score score(const void *state, int seat)
{
    return (struct score){.points = ((const struct drift *)state)->step};
}

static struct pace pace(const void *state)
{
    return (struct pace){0.05, 1};
}

static void observe(const void *state, int seat, size_t field, struct view *view)
{
    const struct drift *drift = state;
    for (volatile int done = 0; field == 1 && done < drift->effort;)
        done++;
    if (field == 1 && drift->is_forbidden)
        getppid();
    view_integer(view, field == 0 ? drift->step : drift->position);
}

static int level(const void *state)
{
    return ((const struct drift *)state)->step / LEVEL_STEPS;
}

static void stage(const void *state, int seat, struct view *view)
{
    view_integer(view, level(state));
}

static void scene(const void *state, int seat, struct view *view)
{
    struct drift *drift = (struct drift *)state; /* only a test game may change it here */
    drift->was_shown = true;
    view_record(view, 3);
    view_integer(view_key(view, "step"), drift->step);
    view_integer(view_key(view, "words"), drift->last[0]);
    view_integer(view_key(view, "number"), drift->last[1]);
    view_close(view);
}

#define DRIFT(called)                                                                              \
    const struct game called##_game = {                                                            \
        .name = #called,                                                                           \
        .title = "Drift",                                                                          \
        .summary = "A game for tests.",                                                            \
        .step_name = "step",                                                                       \
        .version = 1,                                                                              \
        .seats = 1,                                                                                \
        .seat_names = {"drifter"},                                                                 \
        .options = options,                                                                        \
        .option_count = COUNT_OF(options),                                                         \
        .games = 1,                                                                                \
        .create = create,                                                                          \
        .destroy = free,                                                                           \
        .step = step,                                                                              \
        .is_over = is_over,                                                                        \
        .score = score,                                                                            \
        .pace = pace,                                                                              \
        .words = words,                                                                            \
        .word_count = COUNT_OF(words),                                                             \
        .max_numbers = 1,                                                                          \
        .action_size = 2,                                                                          \
        .encode = encode,                                                                          \
        .decode = decode,                                                                          \
        .fields = fields,                                                                          \
        .field_count = COUNT_OF(fields),                                                           \
        .hashed_field_count = COUNT_OF(fields),                                                    \
        .observe = observe,                                                                        \
        .stage = stage,                                                                            \
        .scene = scene,                                                                            \
        .level = level,                                                                            \
    }

DRIFT(drift);
DRIFT(copy_1);
DRIFT(copy_2);
DRIFT(copy_3);
DRIFT(copy_4);
DRIFT(copy_5);
DRIFT(copy_6);
