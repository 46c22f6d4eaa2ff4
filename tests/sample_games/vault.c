/*
 * Vault: two seats, each with a secret. In each level the first seat moves, then the second, and
 * then two steps pass by themselves. A move is up to 256 numbers. Points are always equal, and
 * whoever gave more numbers wins the tie-break. The option `leak` gives a secret away on purpose.
 */
#include "engine/base/memory.h"
#include "engine/game/game.h"
#include "engine/sandbox/library/helper.h"

#include <math.h>
#include <stdlib.h>

enum { SEATS = 2, LEVELS = 3, LEVEL_STEPS = 4, GROWTH = 64 };
enum field { STEP, OWN_SECRET, OTHER_SECRET, COUNT, SUM };
enum leak { NONE, BY_FIELD, BY_STAGE, BY_SCENE, BY_COPY, BY_FUEL, BY_HELPER, BY_PACE };

static const char *const leaks[] = {"none", "field",  "stage", "scene", "copy",
                                    "fuel", "helper", "pace",  NULL};
static const struct game_option options[] = {
    {"leak", "how a secret gets out", OPTION_CHOICE, "none", .choices = leaks},
    {"fatal", "a count of numbers that aborts the rules, if not 0", OPTION_INTEGER, "0", 0, 256},
};
static const char *const fields[] = {"step", "ownSecret", "otherSecret", "count", "sum"};

struct vault {
    enum leak leak;
    size_t fatal;
    int step;
    int secrets[SEATS], counts[SEATS], sums[SEATS];
};

/* An action is a count in two bytes, and then a byte for each number. */
static const char *encode(const struct orders *orders, struct action *action)
{
    action->bytes[0] = (uint8_t)orders->count;
    action->bytes[1] = (uint8_t)(orders->count >> 8);
    for (size_t i = 0; i < orders->count; i++)
        action->bytes[2 + i] = (uint8_t)fmax(0, fmin(orders->items[i].number, UINT8_MAX));
    return NULL;
}

static void decode(const struct action *action, struct orders *orders)
{
    int count = (action->bytes[0] | action->bytes[1] << 8) % (ORDERS_MAX_NUMBERS + 1);
    for (int i = 0; i < count; i++)
        orders_add_number(orders, action->bytes[2 + i], ORDERS_MAX_NUMBERS);
}

static void redraw_secrets(void *state, int seat, struct stream *stream)
{
    ((struct vault *)state)->secrets[!seat] = (int)(stream_draw(stream) * 1000);
}

static void *create(const struct rules *rules, struct stream *stream)
{
    struct vault *vault = memory_zeroed(1, sizeof *vault);
    vault->leak = (enum leak)rules->values[0].number;
    vault->fatal = (size_t)rules->values[1].number;
    for (int seat = 0; seat < SEATS; seat++)
        redraw_secrets(vault, seat, stream);
    return vault;
}

static struct turn turn(const void *state)
{
    int phase = ((const struct vault *)state)->step % LEVEL_STEPS;
    return phase < SEATS ? (struct turn){1U << phase, true} : (struct turn){0};
}

static void step(void *state, const struct action actions[], struct stream *stream)
{
    struct vault *vault = state;
    int seat = vault->step++ % LEVEL_STEPS;
    if (seat >= SEATS)
        return;
    struct orders orders = {0};
    decode(&actions[seat], &orders);
    REQUIRE(vault->fatal == 0 || orders.count != vault->fatal);
    vault->counts[seat] += (int)orders.count;
    for (size_t i = 0; i < orders.count; i++)
        vault->sums[seat] += (int)orders.items[i].number;
}

static int level(const void *state)
{
    return ((const struct vault *)state)->step / LEVEL_STEPS;
}

static bool is_over(const void *state)
{
    return level(state) == LEVELS;
}

static struct score score(const void *state, int seat)
{
    return (struct score){1, {((const struct vault *)state)->counts[seat]}};
}

/* The other seat's secret if it leaks this way, and otherwise 0. */
static int leaked(const struct vault *vault, int seat, enum leak way)
{
    return vault->leak == way ? vault->secrets[seat != 1] : 0;
}

static struct pace pace(const void *state)
{
    return (struct pace){0.01, 1 + leaked(state, 0, BY_PACE)};
}

static void show_other_secret(const struct vault *vault, int seat, enum leak way, struct view *view)
{
    if (seat == GAME_SPECTATOR || vault->leak == way)
        view_integer(view, vault->secrets[seat != 1]);
    else
        view_nothing(view);
}

/* A spectator sits with the first seat. */
static void observe(const void *state, int seat, size_t field, struct view *view)
{
    const struct vault *vault = state;
    const int own = seat == 1;
    const int values[] = {vault->step, vault->secrets[own], 0, vault->counts[own],
                          vault->sums[own]};
    if (field == OTHER_SECRET)
        show_other_secret(vault, seat, BY_FIELD, view);
    else
        view_integer(view, values[field]);
}

static void stage(const void *state, int seat, struct view *view)
{
    view_integer(view, level(state) + leaked(state, seat, BY_STAGE));
}

static void scene(const void *state, int seat, struct view *view)
{
    view_record(view, COUNT_OF(fields));
    for (size_t field = 0; field < COUNT_OF(fields); field++) {
        if (field == OTHER_SECRET)
            show_other_secret(state, seat, BY_SCENE, view_key(view, fields[field]));
        else
            observe(state, seat, field, view_key(view, fields[field]));
    }
    view_close(view);
}

/* A copy takes more room in each level. */
static struct copy_cost measure(const void *state, int seat)
{
    return (struct copy_cost){sizeof(struct vault) + (size_t)level(state) * GROWTH,
                              1000 + leaked(state, seat, BY_FUEL)};
}

static void copy_state(void *copy, const void *state, int seat, struct stream *stream)
{
    struct vault *known = copy;
    *known = *(const struct vault *)state;
    if (known->leak != BY_COPY)
        redraw_secrets(known, seat, stream);
}

static int step_fuel(const void *copy)
{
    return 10;
}

/* Its price is the leak. */
static int knock(lua_State *lua)
{
    helper_charge(lua, 1 + leaked(helper_game_state(lua), 0, BY_HELPER));
    return 0;
}

static void add_helpers(lua_State *lua)
{
    helper_register(lua, "knock", knock);
}

const struct game vault_game = {
    .name = "vault",
    .title = "Vault",
    .summary = "A game for tests.",
    .step_name = "step",
    .version = 1,
    .seats = SEATS,
    .seat_names = {"first", "second"},
    .options = options,
    .option_count = COUNT_OF(options),
    .games = 3,
    .limits = (const struct game_limit[]){{"fuel", 50000}, {"bank", 1000000}, {NULL}},
    .create = create,
    .destroy = free,
    .step = step,
    .is_over = is_over,
    .score = score,
    .pace = pace,
    .turn = turn,
    .max_numbers = ORDERS_MAX_NUMBERS,
    .action_size = 2 + ORDERS_MAX_NUMBERS,
    .encode = encode,
    .decode = decode,
    .fields = fields,
    .field_count = COUNT_OF(fields),
    .hashed_field_count = COUNT_OF(fields),
    .observe = observe,
    .stage = stage,
    .scene = scene,
    .level = level,
    .redraw_secrets = redraw_secrets,
    .forward_model = &(const struct forward_model){measure, copy_state, step_fuel},
    .add_helpers = add_helpers,
};
