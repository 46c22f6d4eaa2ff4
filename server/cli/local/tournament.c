/* koth tournament */
#include "engine/own/script.h"
#include "engine/similarity/similarity.h"
#include "server/cli/bots.h"
#include "server/cli/flags.h"
#include "server/cli/local/knockout.h"
#include "server/cli/local/problem_count.h"
#include "server/cli/show.h"
#include "server/cli/terminal.h"
#include "server/config/config.h"
#include "server/documents/board.h"
#include "server/documents/export.h"
#include "server/documents/repeat.h"
#include "server/util/json.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

static const struct flag flag_order = {
    "order", "contest|rating|points",
    "how to rank (default: the game's own, or contest; rating if dealt)"};
static const struct flag flag_matches_per_bot = {
    "matches-per-bot", "N", "play only a sample: so many matches for each bot"};
static const struct flag flag_knockout = {"knockout", "N", "then play a knock-out of the top N"};

struct tournament {
    struct setting setting;
    int64_t games, matches_per_bot, knockout_size;
    int order;
    const char *format;
    char *seed;
    bool is_seed_chosen;
    struct bots bots;
    struct runner runner;
    struct out_folder out;

    struct entrant *entrants;
    size_t entrant_count;
    json_t *excluded;
    struct round_robin robin;
    struct knockout knockout;
    struct problem_count problems;
    struct bot stand_in;
    uint64_t reused;
    struct progress progress;
};

static bool read_arguments(struct tournament *tournament, const struct arguments *arguments,
                           struct error *error)
{
    if (!flags_setting(arguments, &tournament->setting, error))
        return false;
    const struct game *game = tournament->setting.rules.game;
    tournament->bots.setting = &tournament->setting;
    tournament->games = game->games;
    tournament->order = game->script ? game->script->order : CONFIG_UNSET;
    if (!arguments_integer(arguments, &flag_games, 1, MOST_GAMES, &tournament->games, error) ||
        !arguments_integer(arguments, &flag_matches_per_bot, 1, MOST_MATCHES_PER_BOT,
                           &tournament->matches_per_bot, error) ||
        !arguments_integer(arguments, &flag_knockout, 2, BRACKET_MOST_BOTS,
                           &tournament->knockout_size, error) ||
        !arguments_choice(arguments, &flag_order, ranking_order_names, &tournament->order, error) ||
        !flags_board_format(arguments, &tournament->format, error) ||
        !runner_open(&tournament->runner, arguments, error))
        return false;
    if (tournament->format && arguments_value(arguments, &flag_json))
        return REFUSE(error, USAGE, "give --format or --json, but not both");
    if (tournament->matches_per_bot && tournament->order == ORDER_CONTEST &&
        arguments_value(arguments, &flag_order))
        return REFUSE(error, USAGE, "a sample is ordered by rating or by points");
    for (size_t i = 1; i < arguments->operand_count; i++)
        if (!bots_add_many(&tournament->bots, game, arguments->operands[i], error))
            return false;
    if (!out_folder_open(&tournament->out, arguments, game, error))
        return false;
    tournament->seed = flags_seed(arguments);
    tournament->is_seed_chosen = arguments_value(arguments, &flag_seed) != NULL;
    return true;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const struct entrant *)a)->name, ((const struct entrant *)b)->name);
}

/* The index of the first bot of its shape. `shapes` keeps those that have been met. */
static int64_t find_original(json_t *shapes, const struct bots *bots, const struct bot *bot)
{
    struct digest shape = similarity_shape(buffer_text(&bot->source.text));
    struct digest_hex key = digest_hex(&shape);
    if (!json_has(shapes, key.text))
        json_object_set_new(shapes, key.text, json_integer(bot - bots->items));
    return json_get_integer(shapes, key.text);
}

static bool admit_bots(struct tournament *tournament, struct error *error)
{
    const struct bots *bots = &tournament->bots;
    if (!bots_try_loading(&tournament->bots, &tournament->runner, &tournament->setting,
                          tournament->seed, error))
        return false;
    tournament->entrants = memory_zeroed(bots->count, sizeof(struct entrant));
    json_t *shapes = json_object();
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
        int64_t original = find_original(shapes, bots, bot);
        entrant->source = &bots->items[original].source;
        entrant->seniority = bot - bots->items;
        entrant->original = original == entrant->seniority ? 0 : 1 + original;
    }
    json_decref(shapes);
    qsort(tournament->entrants, tournament->entrant_count, sizeof(struct entrant), by_name);
    return tournament->entrant_count >= 2 ||
           FAIL(error, "a tournament needs two bots that load, and there are %zu",
                tournament->entrant_count);
}

static bool choose_seats(struct tournament *tournament, const struct arguments *arguments,
                         struct error *error)
{
    const struct game **game = &tournament->setting.rules.game;
    if (!arguments_value(arguments, &flag_seats))
        *game = script_fit_seats(
            *game, deal_count_owners(tournament->entrants, tournament->entrant_count));
    return tournament->entrant_count >= (size_t)(*game)->seats ||
           FAIL(error, "%d seats need as many bots that load, and there are %zu", (*game)->seats,
                tournament->entrant_count);
}

/* An entrant's seniority is its place among the bots as they were given. */
static const struct bot *bot_of(const struct tournament *tournament, uint32_t player)
{
    return &tournament->bots.items[tournament->robin.players[player].entrant->seniority];
}

static void settle(struct tournament *tournament, const struct ticket *ticket,
                   const struct result *result)
{
    const struct fixture *fixture = &ticket->fixture;
    const uint32_t *seated = round_robin_seated(&tournament->robin, fixture);
    struct occasion occasion = {ticket->number, ticket->seed};
    for (int seat = 0; seat < tournament->robin.game->seats; seat++)
        occasion.bots[seat] = fixture->benched & seat_bit(seat) ? &tournament->stand_in
                                                                : bot_of(tournament, seated[seat]);
    problem_count_add(&tournament->problems, fixture, occasion, result);
    round_robin_settle(&tournament->robin, &ticket->fixture, &result->run);
}

static bool next_fixture(void *context, struct ticket *ticket)
{
    struct tournament *tournament = context;
    struct round_robin *robin = &tournament->robin;
    struct job *job = &ticket->task.job;
    while (round_robin_next(robin, &ticket->fixture)) {
        *job = round_robin_job(robin, &ticket->fixture, &tournament->setting);
        ticket->seed = seeding_seed(&tournament->out.seeding, &ticket->fixture, job);
        job->seed = ticket->seed.text;
        ticket->number = problem_count_expect(&tournament->problems, &ticket->fixture);
        struct result result;
        if (!out_folder_reuse(&tournament->out,
                              out_folder_place(&tournament->out, &ticket->fixture), job, &result))
            return true;
        uint64_t done = robin->done;
        settle(tournament, ticket, &result);
        tournament->reused += robin->done - done;
        result_finish(&result);
    }
    return false;
}

static void take_fixture(void *context, const struct ticket *ticket, struct result *result)
{
    struct tournament *tournament = context;
    const struct round_robin *robin = &tournament->robin;
    struct error error;
    if (!out_folder_keep(&tournament->out, out_folder_place(&tournament->out, &ticket->fixture),
                         &ticket->task.job, result, &error))
        runner_fail(&tournament->runner, error.message);
    settle(tournament, ticket, result);
    progress_show(&tournament->progress, robin->game->name, robin->done, robin->total);
}

static bool play(struct tournament *tournament, struct error *error)
{
    struct round_robin *robin = &tournament->robin;
    struct plan plan = {tournament->setting.rules.game, (uint32_t)tournament->games,
                        .shuffle = out_folder_shuffle(&tournament->out, tournament->seed,
                                                      tournament->is_seed_chosen)};
    plan_limit(&plan, tournament->entrant_count, tournament->matches_per_bot);
    round_robin_init(
        robin, &plan,
        (struct field_of_play){tournament->entrants, tournament->entrant_count, .focus = NO_FOCUS});
    tournament->order = (int)standings_choose_order(&plan, tournament->order);
    tournament->stand_in =
        (struct bot){.operand = (char *)REPEAT_STAND_IN, .source = robin->stand_in};
    if (tournament->order == ORDER_POINTS)
        round_robin_keep_points(robin);
    problem_count_init(&tournament->problems, robin);
    if (!out_folder_begin(&tournament->out, robin, &tournament->setting, tournament->seed,
                          tournament->is_seed_chosen, error) ||
        !runner_spread(&tournament->runner, error))
        return false;
    bool played = runner_run(&tournament->runner,
                             (struct supply){next_fixture, take_fixture, tournament}, error);
    progress_clear(&tournament->progress);
    return played && (!tournament->knockout_size ||
                      knockout_play(&tournament->knockout, &tournament->out, &tournament->runner,
                                    (enum ranking_order)tournament->order,
                                    (size_t)tournament->knockout_size, error));
}

/* `problems` has an item for each player. */
static json_t *create_board(const struct tournament *tournament, const json_t *problems)
{
    const struct round_robin *robin = &tournament->robin;
    json_t *board =
        board_create(robin, &tournament->setting, (enum ranking_order)tournament->order, true);
    json_object_set_new(board, "finished_at", json_time(time(NULL)));
    json_object_set_new(board, "seed", json_clean(tournament->out.seeding.latest));
    json_object_set(board, "excluded", tournament->excluded);
    json_object_set_new(board, "reused", json_integer((json_int_t)tournament->reused));
    if (tournament->knockout_size)
        json_object_set_new(board, "bracket",
                            ties_describe(&tournament->knockout.bracket,
                                          tournament->knockout.bracket.count, knockout_name_bout,
                                          NULL));
    size_t index;
    json_t *row;
    json_array_foreach (json_object_get(board, "standings"), index, row) {
        size_t entrant = round_robin_named(robin, json_get_text(row, "name"));
        json_object_update(row, json_array_get(problems, robin->player_of[entrant]));
    }
    return board;
}

static void write_with_pairs(const struct tournament *tournament, const json_t *board,
                             struct buffer *out)
{
    struct tally tally;
    round_robin_tally(&tournament->robin, &tally);
    json_write(board, out);
    json_reopen(out, "pairs");
    board_write_pairs(tournament->entrants, &tally, out);
    buffer_append_byte(out, '}');
    tally_finish(&tally);
}

static void print_export(const json_t *board, const char *format)
{
    struct buffer text = {0};
    (strcmp(format, "csv") == 0 ? export_csv : export_markdown)(board, &text);
    terminal_print_file(text.data);
    buffer_finish(&text);
}

/* Beside an export, the rest goes to standard error. */
static void show(const struct tournament *tournament, const json_t *board)
{
    FILE *out = tournament->format ? stderr : stdout;
    if (tournament->format)
        print_export(board, tournament->format);
    else
        show_leaderboard(board);
    show_board_problems(out, board);
    if (tournament->out.folder.path)
        terminal_print(out, STYLE_PLAIN,
                       "\n%" PRIu64 " of the %" PRIu64 " runs were reused. The site is in %s.\n",
                       tournament->reused, tournament->robin.total, tournament->out.folder.path);
}

static bool report(struct tournament *tournament, const struct arguments *arguments,
                   struct error *error)
{
    json_t *problems =
        problems_describe(tournament->problems.totals, tournament->robin.player_count,
                          &tournament->runner, &tournament->setting, arguments, error);
    if (!problems)
        return false;
    runner_finish(&tournament->runner);
    runner_init(&tournament->runner, flags_one_worker(arguments), NULL);
    tournament->out.publication.doer = &tournament->runner.doer;
    json_t *board = create_board(tournament, problems);
    struct buffer whole = {0};
    bool as_json = arguments_value(arguments, &flag_json);
    if (as_json || tournament->out.folder.path)
        write_with_pairs(tournament, board, &whole);
    bool published = out_folder_publish(&tournament->out, whole.data, error);
    if (published && as_json)
        puts(whole.data);
    else if (published)
        show(tournament, board);
    buffer_finish(&whole);
    json_decref(board);
    json_decref(problems);
    return published;
}

static bool run(const struct arguments *arguments, struct error *error)
{
    struct tournament tournament = {.excluded = json_array()};
    bool done = read_arguments(&tournament, arguments, error) && admit_bots(&tournament, error) &&
                choose_seats(&tournament, arguments, error) && play(&tournament, error) &&
                report(&tournament, arguments, error);
    runner_finish(&tournament.runner);
    out_folder_close(&tournament.out);
    knockout_finish(&tournament.knockout);
    round_robin_finish(&tournament.robin);
    json_decref(tournament.excluded);
    problem_count_finish(&tournament.problems);
    free(tournament.entrants);
    free(tournament.seed);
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
    .example = "koth tournament GAME my-bots/ Starter --games 15 --seed 7 --out site",
    .flags =
        FLAGS(&flag_games, &flag_matches_per_bot, &flag_knockout, &flag_seats, &flag_seed,
              &flag_rule, &flag_limit, &flag_order, &flag_out, PUBLISHING_FLAGS, &flag_board_format,
              &flag_jobs, &flag_no_confinement, NATS_FLAGS, &flag_audit, &flag_json),
    .run = run,
};
