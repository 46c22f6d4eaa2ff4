#include "server/cli/local/decision.h"

#include "engine/match/log.h"
#include "server/cli/local/choices.h"
#include "server/cli/show.h"
#include "server/cli/terminal.h"
#include "server/documents/checkup.h"
#include "server/documents/describe.h"
#include "server/documents/profile.h"
#include "server/util/json.h"

#include <inttypes.h>

static json_t *parse(const struct buffer *text)
{
    return json_loads(buffer_text(text), JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
}

static json_t *list_slips(const struct report *report, const char *file)
{
    json_t *slips = json_array();
    for (struct buffer slip = {0}; checkup_next_slip(report, &slip);)
        json_array_append_new(slips, describe_message(&slip, file));
    return slips;
}

static json_t *describe(const struct job *job, const struct result *result, int seat,
                        const struct bot *bot)
{
    const struct report *report = &result->reports[seat];
    uint32_t step = job->step_limit - 1;
    struct buffer log = {0};
    log_render(&report->log, bot->file, &log);
    json_t *decision =
        json_pack("{s:s, s:I, s:o?, s:o, s:o?, s:o, s:o, s:o, s:o, s:o, s:b, s:I, s:I, s:o}",
                  "name", bot->name.text, "step", (json_int_t)step, "saw", parse(&report->saw),
                  "log", json_clean(buffer_text(&log)), "returned", parse(&report->returned),
                  "recorded", choices_at(job->script, job_game(job), seat, step), "now",
                  choices_at(&result->run, job_game(job), seat, step), "error",
                  describe_message(&report->first_error, bot->file), "forfeit",
                  describe_message(&report->forfeit_message, bot->file), "warnings",
                  list_slips(report, bot->file), "skipped", report->skipped > 0, "fuel",
                  (json_int_t)report->fuel_spent, "allowance", (json_int_t)report->allowance,
                  "profile", profile_describe(report, &bot->source, bot->file));
    buffer_finish(&log);
    return decision;
}

/* Why the bot was not asked in that step. */
static bool refuse(const struct job *job, const struct result *result, int seat,
                   const struct bot *bot, struct error *error)
{
    const char *step_name = job_game(job)->step_name;
    uint32_t step = job->step_limit - 1;
    json_t *forfeit = describe_message(&result->reports[seat].forfeit_message, bot->file);
    if (json_is_string(forfeit))
        error_set(error, NULL, "%s forfeits before %s %" PRIu32 ": %s", bot->name.text, step_name,
                  step, json_string_value(forfeit));
    else if (step >= job->script->steps)
        error_set(error, NULL, "there is no %s %" PRIu32 ": the match has %" PRIu32 ", from 0",
                  step_name, step, job->script->steps);
    else if (result->reports[seat].decisions == 0 && result->reports[seat].skipped > 0)
        error_set(error, NULL, "%s sits out %s %" PRIu32 ", as it still owes fuel", bot->name.text,
                  step_name, step);
    else
        error_set(error, NULL, "%s has no turn in %s %" PRIu32, bot->name.text, step_name, step);
    json_decref(forfeit);
    return false;
}

json_t *decision_describe(const struct replay *recorded, int index, const struct bot *bot,
                          uint32_t step, struct runner *runner, struct error *error)
{
    int seat = index % replay_game(recorded)->seats;
    struct setting setting = recorded->setting;
    setting.limits.log = LIMITS_MAX_LOG;
    struct job job = {&setting,         recorded->seed,   .step_limit = step + 1,
                      .inspects = true, .dissects = true, .script = replay_run_of(recorded, index)};
    job.sources[seat] = &bot->source;
    struct result result = {0};
    bool has_decided =
        runner_play(runner, &job, &result, 1, error) &&
        (result.reports[seat].saw.size > 0 || refuse(&job, &result, seat, bot, error));
    json_t *decision = has_decided ? describe(&job, &result, seat, bot) : NULL;
    result_finish(&result);
    return decision;
}

/* A text of several lines, such as a maze, is shown as them. */
static void show_value(const char *label, const json_t *value)
{
    struct buffer text = {0};
    if (json_is_string(value) && strchr(json_string_value(value), '\n'))
        buffer_format(&text, "\n%s", json_string_value(value));
    else
        json_write(value, &text);
    say("  %s%s%s\n", label, *label ? " = " : "", json_is_null(value) ? "nil" : text.data);
    buffer_finish(&text);
}

static void show_heading(const char *heading)
{
    terminal_print(stdout, STYLE_BOLD, "\n%s\n", heading);
}

void decision_show(const struct game *game, const json_t *decision)
{
    json_t *saw = json_object_get(decision, "saw");
    const char *key;
    json_t *value;
    size_t index;
    terminal_print(stdout, STYLE_BOLD, "At %s %" PRId64 ", %s saw:\n", game->step_name,
                   json_get_integer(decision, "step"), json_get_text(decision, "name"));
    json_object_foreach (saw, key, value)
        show_value(key, value);
    if (!json_is_object(saw))
        show_value("", saw);
    show_heading(*json_get_text(decision, "log") ? "It printed:" : "It printed nothing.");
    say("%s", json_get_text(decision, "log"));

    const char *failure =
        json_get_text(decision, json_has(decision, "forfeit") ? "forfeit" : "error");
    show_heading(*failure ? "It returned nothing:" : "It returned:");
    if (*failure)
        terminal_print(stdout, STYLE_BAD, "  %s\n", failure);
    else
        show_value("", json_object_get(decision, "returned"));
    json_array_foreach (json_object_get(decision, "warnings"), index, value)
        say("  warning: %s\n", json_string_value(value));
    if (json_get_flag(decision, "skipped"))
        terminal_print(stdout, STYLE_BAD, "  That was dropped, as it overdrew its fuel.\n");
    show_heading("Its action:");
    choices_show(decision);
    terminal_print(stdout, STYLE_BOLD,
                   "\nIt spent %" PRId64 " fuel. A decision gets %" PRId64
                   ", and what is in the bank.\n",
                   json_get_integer(decision, "fuel"), json_get_integer(decision, "allowance"));
    if (json_array_size(json_object_get(decision, "profile")) > 0)
        show_profile(decision);
}
