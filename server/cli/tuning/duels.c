#include "server/cli/tuning/duels.h"

#include "engine/own/script.h"
#include "engine/ranking/standings.h"
#include "server/cli/flags.h"

#include <stdlib.h>

const struct flag flag_field = {"field", "BOT|FOLDER|house",
                                "judge by play against these bots; may be repeated"};

enum { SEEDS_AHEAD = 4096 };

static int seats_of(const struct duels *duels)
{
    return duels->setting.rules.game->seats;
}

static bool read_field(struct duels *duels, const struct arguments *arguments, struct error *error)
{
    const struct game *game = duels->setting.rules.game;
    for (const struct given_flag *given = arguments->given;
         given < arguments->given + arguments->given_count; given++) {
        if (given->flag != &flag_field)
            continue;
        if (game->seats == 1)
            return REFUSE(error, USAGE, "in %s a bot plays alone, so a field would change nothing",
                          game->name);
        if (!bots_add_many(&duels->bots, game, given->value, error))
            return false;
    }
    duels->field_size = duels->bots.count - SIDES;
    if (game->seats > 2)
        bots_add_house(&duels->bots, game);
    duels->field = duels->bots.items + SIDES;
    duels->fillers = duels->field + duels->field_size;
    return true;
}

static bool load_bots(struct duels *duels, struct error *error)
{
    const struct bots *bots = &duels->bots;
    if (!bots_try_loading(&duels->bots, &duels->runner, &duels->setting, duels->seed, error))
        return false;
    for (const struct bot *bot = bots->items; bot < bots->items + bots->count; bot++)
        if (bot->flaw)
            return REFUSE(error, bot->flaw_code, "%s", bot->flaw);
    return true;
}

bool duels_open(struct duels *duels, const char *const words[SIDES],
                const struct arguments *arguments, struct error *error)
{
    *duels = (struct duels){.bots.setting = &duels->setting, .seed = flags_seed(arguments)};
    return flags_setting(arguments, &duels->setting, error) &&
           runner_open(&duels->runner, arguments, error) &&
           bots_add(&duels->bots, duels->setting.rules.game, words[NEW], error) &&
           bots_add(&duels->bots, duels->setting.rules.game, words[OLD], error) &&
           read_field(duels, arguments, error) && load_bots(duels, error) &&
           runner_spread(&duels->runner, error);
}

void duels_finish(struct duels *duels)
{
    runner_finish(&duels->runner);
    free(duels->seed);
    bots_finish(&duels->bots);
    setting_finish(&duels->setting);
}

bool duels_go_by_points(const struct duels *duels)
{
    const struct script *script = duels->setting.rules.game->script;
    return script && script->order == ORDER_POINTS;
}

struct series {
    struct duels *duels;
    const char *seed;
    struct judge *judge;
    struct duel *pending; /* a ring of SEEDS_AHEAD */
    size_t counted;
};

static struct duel *duel_of(const struct series *series, size_t job)
{
    return &series->pending[job / SIDES % SEEDS_AHEAD];
}

/* The bots that a side is judged by, which sit after it. Any further seats are only filled. */
static size_t count_rivals(const struct duels *duels)
{
    return duels->field_size ? duels->field_size : 1;
}

/*
 * Job k of a seed is side k's, and the other side or the field sits after it. Its seat moves on
 * with the seeds, unless the two jobs already cover the seats between them.
 */
static struct occasion occasion_of(const struct series *series, size_t job)
{
    const struct duels *duels = series->duels;
    const struct bot *const *sides = duel_of(series, job)->sides;
    size_t seed = job / SIDES;
    size_t side = job % SIDES;
    size_t field = duels->field_size;
    int seats = seats_of(duels);
    size_t turn = field ? seed / field : seats > 2 ? seed : 0;
    size_t named = 1 + count_rivals(duels);
    size_t fillers = (size_t)(duels->bots.items + duels->bots.count - duels->fillers);
    struct occasion occasion = {job, seed_numbered(series->seed, seed),
                                .seat = (int)(turn % (size_t)seats)};
    for (int seat = 0; seat < seats; seat++) {
        size_t index = deal_fill(seats, occasion.seat, seat, named, fillers);
        occasion.bots[seat] = index == 0       ? sides[side]
                              : index >= named ? &duels->fillers[index - named]
                              : field          ? &duels->field[(seed + index - 1) % field]
                                               : sides[!side];
    }
    return occasion;
}

static bool next_job(void *context, struct ticket *ticket)
{
    struct series *series = context;
    size_t seed = ticket->number / SIDES;
    if (ticket->number % SIDES == 0 &&
        (seed == series->counted + SEEDS_AHEAD ||
         !series->judge->choose(series->judge, (int64_t)seed,
                                duel_of(series, ticket->number)->sides)))
        return false;
    struct occasion occasion = occasion_of(series, ticket->number);
    ticket->seed = occasion.seed;
    ticket->task.job = occasion_job(&occasion, &series->duels->setting, ticket->seed.text);
    return true;
}

static double points(const struct finish *own, const struct finish *other)
{
    return (finish_compare(own, other) + 1) / 2.0;
}

static double share_in(const struct duels *duels, int seat, const struct finish finishes[])
{
    int seats = seats_of(duels);
    double sum = 0;
    int rivals = 0;
    while (rivals + 1 < seats && (size_t)rivals < count_rivals(duels))
        sum += points(&finishes[seat], &finishes[(seat + ++rivals) % seats]);
    return rivals > 0 ? sum / rivals : 0;
}

static void settle_shares(const struct duels *duels, struct duel *duel)
{
    if (seats_of(duels) == 1 || (duels->field_size && duels_go_by_points(duels)))
        duel->shares[NEW] = points(&duel->finishes[NEW], &duel->finishes[OLD]);
    else if (!duels->field_size)
        duel->shares[NEW] = (duel->shares[NEW] + 1 - duel->shares[OLD]) / 2;
    else
        return;
    duel->shares[OLD] = 1 - duel->shares[NEW];
}

static void take_result(void *context, const struct ticket *ticket, struct result *result)
{
    struct series *series = context;
    struct duel *duel = duel_of(series, ticket->number);
    struct occasion occasion = occasion_of(series, ticket->number);
    duel->finishes[ticket->number % SIDES] = result->run.finishes[occasion.seat];
    duel->shares[ticket->number % SIDES] =
        share_in(series->duels, occasion.seat, result->run.finishes);
    for (occasion.seat = 0; occasion.seat < seats_of(series->duels); occasion.seat++)
        for (int side = NEW; side < SIDES; side++)
            if (occasion.bots[occasion.seat] == duel->sides[side])
                problems_add(&duel->problems[side], problems_of(&occasion, result));
    duel->runs_done++;
    while ((duel = duel_of(series, series->counted * SIDES))->runs_done == SIDES) {
        settle_shares(series->duels, duel);
        series->judge->count(series->judge, duel);
        series->counted++;
        *duel = (struct duel){0};
    }
}

bool duels_play(struct duels *duels, const char *seed, struct judge *judge, struct error *error)
{
    struct series series = {duels, seed, judge, memory_zeroed(SEEDS_AHEAD, sizeof(struct duel))};
    bool played =
        runner_run(&duels->runner, (struct supply){next_job, take_result, &series}, error);
    progress_clear(&duels->progress);
    free(series.pending);
    return played;
}
