#include "server/cli/local/problems.h"

#include "server/cli/flags.h"
#include "server/documents/describe.h"
#include "server/documents/repeat.h"
#include "server/util/json.h"

struct job occasion_job(const struct occasion *occasion, const struct setting *setting,
                        const char *seed)
{
    struct job job = {setting, seed, .step_limit = JOB_TO_THE_END};
    for (int seat = 0; seat < job_game(&job)->seats; seat++)
        job.sources[seat] = &occasion->bots[seat]->source;
    return job;
}

struct problems problems_of(const struct occasion *occasion, const struct result *result)
{
    const struct report *report = &result->reports[occasion->seat];
    enum forfeit forfeit = result->run.finishes[occasion->seat].forfeit;
    return (struct problems){report->errors, report->skipped, forfeit != FORFEIT_NONE, *occasion,
                             forfeit};
}

static bool has_first(const struct problems *problems)
{
    return problems->errors > 0 || problems->forfeits > 0;
}

void problems_add(struct problems *total, struct problems more)
{
    if (has_first(&more) && (!has_first(total) || more.first.order < total->first.order)) {
        total->first = more.first;
        total->first_forfeit = more.first_forfeit;
    }
    total->errors += more.errors;
    total->skipped += more.skipped;
    total->forfeits += more.forfeits;
}

static json_t *describe_command(const struct occasion *occasion, const struct game *game,
                                const struct arguments *arguments)
{
    struct buffer command = {0};
    const char *bots[GAME_MAX_SEATS];
    for (int seat = 0; seat < game->seats; seat++)
        bots[seat] = occasion->bots[seat]->operand;
    repeat_begin(&command, arguments->operands[0], bots, game->seats, occasion->seed.text);
    for (const struct given_flag *given = arguments->given;
         given < arguments->given + arguments->given_count; given++) {
        if (given->flag == &flag_rule || given->flag == &flag_limit) {
            buffer_format(&command, " --%s", given->flag->name);
            repeat_append_word(&command, given->value);
        }
    }
    json_t *text = json_clean(command.data);
    buffer_finish(&command);
    return text;
}

/* A forfeit that depends on the machine may not have come again. */
static json_t *describe_first(const struct problems *problems, const struct result *again)
{
    const struct report *report = &again->reports[problems->first.seat];
    const struct buffer *message =
        report->first_error.size > 0 ? &report->first_error : &report->forfeit_message;
    return message->size > 0
               ? describe_message(message, problems->first.bots[problems->first.seat]->file)
               : json_string(forfeit_summary(problems->first_forfeit));
}

struct inquiry {
    const struct problems *problems;
    size_t count, next;
    const struct setting *setting;
    json_t *list;
};

static bool next_first(void *context, struct ticket *ticket)
{
    struct inquiry *inquiry = context;
    while (inquiry->next < inquiry->count && !has_first(&inquiry->problems[inquiry->next]))
        inquiry->next++;
    if (inquiry->next == inquiry->count)
        return false;
    ticket->number = inquiry->next++;
    const struct occasion *first = &inquiry->problems[ticket->number].first;
    ticket->task.job = occasion_job(first, inquiry->setting, first->seed.text);
    return true;
}

static void take_first(void *context, const struct ticket *ticket, struct result *result)
{
    const struct inquiry *inquiry = context;
    json_object_set_new(json_array_get(inquiry->list, ticket->number), "first_error",
                        describe_first(&inquiry->problems[ticket->number], result));
}

json_t *problems_describe(const struct problems problems[], size_t count, struct runner *runner,
                          const struct setting *setting, const struct arguments *arguments,
                          struct error *error)
{
    struct inquiry inquiry = {problems, count, 0, setting, json_array()};
    for (const struct problems *each = problems; each < problems + count; each++) {
        json_t *command =
            has_first(each) ? describe_command(&each->first, setting->rules.game, arguments) : NULL;
        json_array_append_new(inquiry.list, json_pack("{s:I, s:I, s:I, s:n, s:o?}", "errors",
                                                      (json_int_t)each->errors, "skipped",
                                                      (json_int_t)each->skipped, "forfeits",
                                                      (json_int_t)each->forfeits, "first_error",
                                                      "repeat", command));
    }
    if (runner_run(runner, (struct supply){next_first, take_first, &inquiry}, error))
        return inquiry.list;
    json_decref(inquiry.list);
    return NULL;
}
