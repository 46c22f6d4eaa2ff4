#include "server/cli/game/examine.h"

#include "engine/base/text.h"
#include "engine/own/describe.h"
#include "engine/own/script.h"
#include "server/cli/bots.h"
#include "server/cli/terminal.h"
#include "server/documents/describe.h"
#include "server/embedded/house.h"
#include "server/util/json.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>

enum {
    MOST_MATCHES = 400, /* between ordinary bots, for the shares and the cost */
    MATCHES_FILMED = 3,
    MATCHES_OF_A_KIND = 4,
    SEATS_SHOWN = 8, /* of a larger table, the first two and the last two */
};

/* Of CPU, after which no more ordinary matches are begun. */
static const double ENOUGH_SECONDS = 2;

/* The first of the bots. The house's follow. */
enum { ORDINARY, SILENT, JUNK, IMAGINER, FIRST_OF_HOUSE };

struct exam {
    struct setting setting;
    const struct script *script;
    const char *seed;
    struct runner runner;
    struct bots bots;
    size_t played;
    json_t *errors, *warnings, *tables;
    struct error *error;
};

/* One for each line, since a fault comes again in match after match. */
__attribute__((format(printf, 4, 5))) static void
add_finding(struct exam *exam, json_t *list, const struct job *job, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_t *message = json_vsprintf(format, arguments);
    va_end(arguments);
    const char *text = message ? json_string_value(message) : "it failed";
    size_t index;
    const json_t *known;
    bool is_new = true;
    json_array_foreach (list, index, known)
        is_new &= strncmp(json_get_text(known, "message"), text, strcspn(text, " ") + 1) != 0;
    json_t *match = runner_describe_repeat(&exam->runner, job);
    if (is_new)
        json_array_append_new(
            list,
            json_pack("{s:s, s:o, s:o}", "message", text, "seed", json_clean(job->seed), "repeat",
                      json_sprintf("%s%s", json_string_value(match),
                                   job->kind == JOB_FILM ? " --html match.html" : "")));
    json_decref(match);
    json_decref(message);
}

/* Plays the record again, with every picture that a spectator or a player would be shown. */
static bool film(struct exam *exam, const struct job *played, const struct result *result)
{
    struct job job = *played;
    job.kind = JOB_FILM;
    job.script = &result->run;
    job.inspects = true;
    struct result again = {0};
    bool is_done = runner_play(&exam->runner, &job, &again, 1, exam->error);
    if (again.has_game_failed)
        add_finding(exam, exam->errors, &job, "%s", again.flaw.data);
    else if (again.flaw.size > 0)
        add_finding(exam, exam->errors, &job, "%s: a match does not repeat: %s", exam->script->file,
                    again.flaw.data);
    else if (is_done && again.film.plain.size == 0)
        add_finding(exam, exam->warnings, &job,
                    "Pictures: a match's come to over 64 MiB, so nobody can watch it");
    result_finish(&again);
    return is_done;
}

static void judge_bot(struct exam *exam, const struct job *job, const struct result *result,
                      int seat)
{
    const struct bot *bot = CONTAINER_OF(job->sources[seat], struct bot, source);
    const struct report *report = &result->reports[seat];
    enum forfeit forfeit = result->run.finishes[seat].forfeit;
    json_t *message =
        describe_message(forfeit ? &report->forfeit_message : &report->first_error, bot->file);
    const char *text = json_string_value(message);
    if (text && forfeit == FORFEIT_ACTION)
        add_finding(exam, exam->warnings, job,
                    "%s. %s forfeits for that; check each action in step, and call reject", text,
                    bot->name.text);
    else if (text && bot == &exam->bots.items[IMAGINER])
        add_finding(exam, exam->errors, job, "%s:%d: imagine is wrong: %s", exam->script->file,
                    describe_find_line(exam->script, "imagine"),
                    text_starts_with(text, bot->file) ? strchrnul(text, ' ') + 1 : text);
    else if (text)
        add_finding(exam, exam->errors, job, "%s", text);
    json_decref(message);
}

/* `bot` has a set of seats, and the ordinary bot has the rest. The caller finishes `result`. */
static bool play(struct exam *exam, size_t bot, uint64_t seats, bool films, struct result *result)
{
    struct seed seed = seed_numbered(exam->seed, exam->played++);
    struct job job = {&exam->setting, seed.text, .step_limit = JOB_TO_THE_END};
    for (int seat = 0; seat < job_game(&job)->seats; seat++)
        job.sources[seat] = &exam->bots.items[seats & seat_bit(seat) ? bot : ORDINARY].source;
    *result = (struct result){0};
    if (!runner_play(&exam->runner, &job, result, 1, exam->error))
        return false;
    if (result->flaw.size > 0) {
        add_finding(exam, exam->errors, &job, "%s", result->flaw.data);
        return true;
    }
    for (int seat = 0; seat < job_game(&job)->seats; seat++)
        judge_bot(exam, &job, result, seat);
    return !films || film(exam, &job, result);
}

/* From the first seat, from the last, and against itself. */
static bool try_bot(struct exam *exam, size_t bot, int matches)
{
    const struct game *game = exam->setting.rules.game;
    const uint64_t ways[] = {seat_bit(0), seat_bit(game->seats - 1), game_all_seats(game)};
    bool goes_on = true;
    bool has_failed = false;
    for (int match = 0; match < matches && goes_on && !has_failed; match++) {
        struct result result;
        goes_on = play(exam, bot, ways[match % 3], match < 3, &result);
        has_failed = result.flaw.size > 0;
        result_finish(&result);
    }
    return goes_on;
}

/* What the ordinary matches come to. */
struct totals {
    double matches, steps, seconds, draws;
    double wins[GAME_MAX_SEATS], mean_points[GAME_MAX_SEATS];
    int64_t actions;
    struct digest last_hash;
    bool do_matches_differ, do_scores_differ;
};

static void count_match(struct totals *totals, const struct game *game, const struct result *result)
{
    const struct run *run = &result->run;
    int winner = finish_winner(run->finishes, game->seats);
    bool is_first = totals->matches++ == 0;
    totals->steps += run->steps;
    totals->seconds += result->seconds;
    ++*(winner < 0 ? &totals->draws : &totals->wins[winner]);
    totals->do_matches_differ |= !is_first && !digest_equal(&run->hash, &totals->last_hash);
    totals->last_hash = run->hash;
    for (int seat = 0; seat < game->seats; seat++) {
        double points = game_number(game, run->finishes[seat].score.points);
        totals->do_scores_differ |= !is_first && points != totals->mean_points[seat];
        totals->mean_points[seat] += (points - totals->mean_points[seat]) / totals->matches;
        totals->actions += result->reports[seat].actions;
    }
}

static json_t *describe_totals(const struct totals *totals, int seats)
{
    json_t *shares = json_array();
    json_t *means = json_array();
    for (int seat = 0; seat < seats; seat++) {
        json_array_append_new(shares, json_rounded(totals->wins[seat] / totals->matches, 3));
        json_array_append_new(means, json_rounded(totals->mean_points[seat], 3));
    }
    return json_pack("{s:i, s:i, s:o, s:o, s:o, s:o, s:o}", "seats", seats, "matches",
                     (int)totals->matches, "shares", shares, "draws",
                     json_rounded(totals->draws / totals->matches, 3), "points", means, "steps",
                     json_rounded(totals->steps / totals->matches, 1), "seconds",
                     json_rounded(totals->seconds / totals->matches, 6));
}

/* Slips that raise no error, and leave a game in which play decides nothing. */
static void look_for_slips(struct exam *exam, const struct totals *totals)
{
    const struct bot *bot = &exam->bots.items[ORDINARY];
    struct seed seed = seed_numbered(exam->seed, exam->played - 1);
    const struct job last = job_against_itself(&exam->setting, seed.text, &bot->source, 0);
    if (totals->steps == 0)
        add_finding(exam, exam->warnings, &last,
                    "Turns: every match ends before its first step. turn gives nil for the end, "
                    "and {} while the game moves by itself");
    else if (totals->actions == 0)
        add_finding(exam, exam->warnings, &last,
                    "Actions: %s never acts, so little was tried. Give the game moves, or a "
                    "Starter among its bots",
                    bot->name.text);
    else if (exam->script->has_moves && totals->do_matches_differ && !totals->do_scores_differ)
        add_finding(exam, exam->warnings, &last,
                    "Scores: random play always gives the same ones. See that step changes the "
                    "state, and does not return a new one");
}

static bool measure(struct exam *exam)
{
    const struct game *game = exam->setting.rules.game;
    struct totals totals = {0};
    bool is_done = true;
    bool has_failed = false;
    while (!has_failed && totals.matches < MOST_MATCHES && totals.seconds < ENOUGH_SECONDS) {
        struct result result;
        is_done = play(exam, ORDINARY, 0, totals.matches < MATCHES_FILMED, &result);
        has_failed = !is_done || result.flaw.size > 0;
        if (!has_failed)
            count_match(&totals, game, &result);
        result_finish(&result);
    }
    if (totals.matches > 0)
        json_array_append_new(exam->tables, describe_totals(&totals, game->seats));
    if (!has_failed)
        look_for_slips(exam, &totals);
    return is_done;
}

static bool try_seats(struct exam *exam, int seats)
{
    exam->setting.rules.game = script_fit_seats(exam->setting.rules.game, (size_t)seats);
    bool goes_on = measure(exam);
    if (json_array_size(exam->errors) > 0)
        return goes_on;
    goes_on = goes_on && try_bot(exam, SILENT, MATCHES_OF_A_KIND) &&
              try_bot(exam, JUNK, 6 * MATCHES_OF_A_KIND) &&
              (!exam->script->has_imagine || try_bot(exam, IMAGINER, MATCHES_OF_A_KIND));
    for (size_t bot = FIRST_OF_HOUSE; bot < exam->bots.count && goes_on; bot++)
        goes_on = try_bot(exam, bot, 2);
    return goes_on;
}

static void show_table(const json_t *table, const char *bot)
{
    const json_t *shares = json_object_get(table, "shares");
    say("With %zu seat%s, in %" PRId64 " matches of %s:\n", json_array_size(shares),
        json_array_size(shares) > 1 ? "s" : "", json_get_integer(table, "matches"), bot);
    for (size_t seat = 0; seat < json_array_size(shares); seat++) {
        if (json_array_size(shares) > SEATS_SHOWN && seat > 1 && seat + 2 < json_array_size(shares))
            continue;
        say("  seat %zu ", seat + 1);
        if (json_array_size(shares) > 1)
            say("wins %.0f%%, and ", 100 * json_number_value(json_array_get(shares, seat)));
        say("scores %g on average\n",
            json_number_value(json_array_get(json_object_get(table, "points"), seat)));
    }
    if (json_get_number(table, "draws") > 0)
        say("  %.0f%% are drawn\n", 100 * json_get_number(table, "draws"));
    say("  a match takes %g steps, and %.2f ms of CPU\n", json_get_number(table, "steps"),
        1000 * json_get_number(table, "seconds"));
}

static void show_findings(const json_t *list, const char *label, enum style style)
{
    size_t index;
    const json_t *finding;
    json_array_foreach (list, index, finding) {
        terminal_print(stdout, style, "%s: ", label);
        say("%s\n  Repeat it with: %s\n", json_get_text(finding, "message"),
            json_get_text(finding, "repeat"));
    }
}

static void show(const struct exam *exam, bool as_json)
{
    const struct game *game = exam->setting.rules.game;
    if (as_json) {
        json_t *document = json_pack(
            "{s:b, s:s, s:O, s:O, s:O}", "ok", json_array_size(exam->errors) == 0, "game",
            game->name, "errors", exam->errors, "warnings", exam->warnings, "tables", exam->tables);
        terminal_print_json(document);
        json_decref(document);
        return;
    }
    terminal_print(stdout, STYLE_BOLD, "%s\n", game->title);
    for (size_t i = 0; i < json_array_size(exam->tables); i++)
        show_table(json_array_get(exam->tables, i), exam->bots.items[ORDINARY].operand);
    show_findings(exam->errors, "error", STYLE_BAD);
    show_findings(exam->warnings, "warning", STYLE_BOLD);
    if (json_array_size(exam->errors) + json_array_size(exam->warnings) == 0)
        terminal_print(stdout, STYLE_GOOD, "Nothing is wrong.\n");
}

static const struct asset *find_ordinary_bot(const struct game *game)
{
    const struct asset *random = house_find(game, "Random", &(struct error){0});
    return random ? random : house_starter(game);
}

static void gather_bots(struct exam *exam)
{
    const struct game *game = exam->setting.rules.game;
    bots_add_asset(&exam->bots, find_ordinary_bot(game));
    bots_add_asset(&exam->bots, asset_find(EXAMINERS "Silent.lua"));
    bots_add_asset(&exam->bots, asset_find(EXAMINERS "Junk.lua"));
    bots_add_asset(&exam->bots, asset_find(EXAMINERS "Imaginer.lua"));
    bots_add_house(&exam->bots, game);
}

bool examine_game(const struct setting *setting, const char *path, const struct examining *how,
                  struct error *error)
{
    const struct script *script = setting->rules.game->script;
    struct exam exam = {.script = script,
                        .seed = how->seed ? how->seed : "check",
                        .errors = json_array(),
                        .warnings = json_array(),
                        .tables = json_array(),
                        .error = error};
    int most = script->most_seats;
    setting_copy(&exam.setting, setting);
    runner_init(&exam.runner, (struct local_options){1, {.unconfined = !how->is_confined}}, path);
    exam.runner.takes_flaws = true;
    gather_bots(&exam);
    bool is_done = try_seats(&exam, script->least_seats) &&
                   (most == script->least_seats || try_seats(&exam, most));
    if (is_done)
        show(&exam, how->as_json);
    bool passed = is_done && (json_array_size(exam.errors) == 0 ||
                              REFUSE(error, GAME_FAULT, "%s has errors", path));
    runner_finish(&exam.runner);
    bots_finish(&exam.bots);
    setting_finish(&exam.setting);
    json_decref(exam.errors);
    json_decref(exam.warnings);
    json_decref(exam.tables);
    return passed;
}

bool examine_briefly(const struct setting *setting, const char *path, bool is_confined,
                     struct error *error)
{
    struct bots bots = {0};
    struct runner runner;
    struct result result = {0};
    bots_add_asset(&bots, find_ordinary_bot(setting->rules.game));
    const struct source *source = &bots.items[ORDINARY].source;
    runner_init(&runner, (struct local_options){1, {.unconfined = !is_confined}}, path);
    struct job job = job_against_itself(setting, "reload", source, JOB_TO_THE_END);
    bool is_played = runner_play(&runner, &job, &result, 1, error);
    runner_finish(&runner);
    result_finish(&result);
    bots_finish(&bots);
    return is_played;
}
