/* koth tournament */
#include "server/cli/bots.h"
#include "server/cli/flags.h"
#include "server/cli/local/runner.h"
#include "server/cli/show.h"
#include "server/cli/terminal.h"
#include "server/config/config.h"
#include "server/documents/board.h"
#include "server/util/json.h"

#include <stdlib.h>
#include <time.h>

static const struct flag flag_order = {"order", "contest|rating", "how to rank (default: contest)"};

struct tournament {
    struct setting setting;
    int64_t games;
    int order;
    char *seed;
    struct digest key;
    struct bots bots;
    struct local_options workers;
    struct nats_config nats;
    struct runner runner;

    struct entrant *entrants;
    size_t entrant_count;
    json_t *excluded;
    struct round_robin robin;
    struct progress progress;
};

static bool read_arguments(struct tournament *tournament, const struct arguments *arguments,
                           struct error *error)
{
    if (!flags_setting(arguments, &tournament->setting, error))
        return false;
    tournament->games = tournament->setting.rules.game->games;
    if (!arguments_integer(arguments, &flag_games, 1, MOST_GAMES, &tournament->games, error) ||
        !arguments_choice(arguments, &flag_order, ranking_order_names, &tournament->order, error) ||
        !flags_nats(arguments, &tournament->nats, error) ||
        !flags_workers(arguments, tournament->nats.url ? 0 : 1, &tournament->workers, error))
        return false;
    for (size_t i = 1; i < arguments->operand_count; i++)
        if (!bots_add_many(&tournament->bots, tournament->setting.rules.game,
                           arguments->operands[i], error))
            return false;
    tournament->seed = flags_seed(arguments);
    tournament->key = digest_of(tournament->seed, strlen(tournament->seed));
    struct local_options loaders = tournament->workers; /* bots are always tried here */
    loaders.size += loaders.size == 0;
    runner_init(&tournament->runner, loaders);
    return true;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const struct entrant *)a)->name, ((const struct entrant *)b)->name);
}

static bool admit_bots(struct tournament *tournament, struct error *error)
{
    const struct bots *bots = &tournament->bots;
    if (!bots_try_loading(&tournament->bots, &tournament->runner, &tournament->setting,
                          tournament->seed, error))
        return false;
    tournament->entrants = memory_zeroed(bots->count, sizeof(struct entrant));
    for (const struct bot *bot = bots->items; bot < bots->items + bots->count; bot++) {
        if (bot->flaw) {
            remark("%s is left out: %s\n", bot->name.text, bot->flaw);
            json_array_append_new(tournament->excluded,
                                  json_pack("{s:s, s:{s:s, s:o}}", "name", bot->name.text, "error",
                                            "code", bot->flaw_code, "message",
                                            json_clean(bot->flaw)));
            continue;
        }
        struct entrant *entrant = &tournament->entrants[tournament->entrant_count++];
        memcpy(entrant->name, bot->name.text, sizeof entrant->name);
        memcpy(entrant->owner, bot->owner.text, sizeof entrant->owner);
        entrant->source = &bot->source;
        entrant->seniority = bot - bots->items;
    }
    qsort(tournament->entrants, tournament->entrant_count, sizeof(struct entrant), by_name);
    return tournament->entrant_count >= 2 ||
           FAIL(error, "a tournament needs two bots that load, and there are %zu",
                tournament->entrant_count);
}

static bool next_fixture(void *context, struct ticket *ticket)
{
    struct tournament *tournament = context;
    if (!round_robin_next(&tournament->robin, &ticket->fixture))
        return false;
    struct job *job = &ticket->task.job;
    *job = round_robin_job(&tournament->robin, &ticket->fixture, &tournament->setting);
    ticket->seed = seed_derive(&tournament->key, 0, ticket->fixture.round, job);
    job->seed = ticket->seed.text;
    return true;
}

static void take_fixture(void *context, const struct ticket *ticket, struct result *result)
{
    struct tournament *tournament = context;
    struct round_robin *robin = &tournament->robin;
    round_robin_settle(robin, &ticket->fixture, &result->run);
    progress_show(&tournament->progress, robin->game->name, robin->done, robin->total);
}

static bool play(struct tournament *tournament, struct error *error)
{
    round_robin_init(&tournament->robin, tournament->setting.rules.game,
                     (uint32_t)tournament->games, tournament->entrants, tournament->entrant_count,
                     NO_FOCUS);
    if (tournament->nats.url &&
        !runner_spread(&tournament->runner, &tournament->nats, tournament->workers, error))
        return false;
    bool played = runner_run(&tournament->runner,
                             (struct supply){next_fixture, take_fixture, tournament}, error);
    progress_clear(&tournament->progress);
    return played;
}

static void report(const struct tournament *tournament, bool as_json)
{
    struct tally tally;
    round_robin_tally(&tournament->robin, &tally);
    json_t *board = board_create(&tournament->robin, &tournament->setting,
                                 (enum ranking_order)tournament->order, true);
    json_object_set_new(board, "finished_at", json_time(time(NULL)));
    json_object_set_new(board, "seed", json_clean(tournament->seed));
    json_object_set(board, "excluded", tournament->excluded);
    if (as_json) {
        struct buffer text = {0};
        json_write(board, &text);
        json_reopen(&text, "pairs");
        board_write_pairs(tournament->entrants, &tally, &text);
        printf("%s}\n", text.data);
        buffer_finish(&text);
    } else {
        show_leaderboard(board);
    }
    json_decref(board);
    tally_finish(&tally);
}

static bool run(const struct arguments *arguments, struct error *error)
{
    struct tournament tournament = {.nats.audit_one_in = DEFAULT_AUDIT_ONE_IN,
                                    .excluded = json_array()};
    bool done = read_arguments(&tournament, arguments, error) && admit_bots(&tournament, error) &&
                play(&tournament, error);
    runner_finish(&tournament.runner);
    if (done)
        report(&tournament, arguments_value(arguments, &flag_json));
    round_robin_finish(&tournament.robin);
    json_decref(tournament.excluded);
    free(tournament.entrants);
    free(tournament.seed);
    nats_config_finish(&tournament.nats);
    bots_finish(&tournament.bots);
    setting_finish(&tournament.setting);
    return done;
}

const struct command command_tournament = {
    .name = "tournament",
    .operands = "GAME (BOT | FOLDER | house)...",
    .least = 2,
    .most = MANY,
    .summary = "play a round robin and rank the bots",
    .example = "koth tournament GAME my-bots/ Starter --games 15 --seed 7",
    .flags = FLAGS(&flag_games, &flag_seed, &flag_rule, &flag_limit, &flag_order, &flag_jobs,
                   &flag_no_confinement, NATS_FLAGS, &flag_audit, &flag_json),
    .run = run,
};
