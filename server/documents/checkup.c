#include "server/documents/checkup.h"

#include "server/documents/describe.h"

#include <inttypes.h>

enum { NEAR_LIMIT_PERCENT = 80 };

void checkup_init(struct checkup *checkup, const char *file)
{
    *checkup = (struct checkup){file, .errors = json_array(), .warnings = json_array()};
}

void checkup_finish(struct checkup *checkup)
{
    json_decref(checkup->errors);
    json_decref(checkup->warnings);
}

static void add_finding(const struct checkup *checkup, json_t *list, const char *text, size_t size)
{
    struct buffer raw = {(char *)text, size};
    json_t *finding = describe_message(&raw, checkup->file);
    bool is_new = true;
    for (size_t i = 0; i < json_array_size(list); i++)
        is_new &= !json_equal(json_array_get(list, i), finding);
    if (is_new)
        json_array_append(list, finding);
    json_decref(finding);
}

/* In the log, the message is followed by its traceback, whose lines start with a tab. */
static void add_error(const struct checkup *checkup, const struct report *report,
                      const struct buffer *message)
{
    if (message->size == 0)
        return;
    const char *found = strstr(buffer_text(&report->log), message->data);
    const char *end = found ? found + message->size : NULL;
    while (end && end[0] == '\n' && end[1] == '\t')
        end = strchrnul(end + 1, '\n');
    add_finding(checkup, checkup->errors, found ? found : message->data,
                found ? (size_t)(end - found) : message->size);
}

static int64_t larger(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

bool checkup_next_slip(const struct report *report, struct buffer *slip)
{
    const char *line = slip->data ? slip->data + slip->size + 1 : buffer_text(&report->slips);
    const char *end = strchr(line, '\n');
    if (end)
        *slip = (struct buffer){(char *)line, (size_t)(end - line)};
    return end != NULL;
}

void checkup_add(struct checkup *checkup, const struct report *report)
{
    struct report *total = &checkup->total;
    total->decisions += report->decisions;
    total->errors += report->errors;
    total->skipped += report->skipped;
    total->fuel_spent += report->fuel_spent;
    total->fuel_peak = larger(total->fuel_peak, report->fuel_peak);
    total->load_fuel = larger(total->load_fuel, report->load_fuel);
    total->memory_peak = larger(total->memory_peak, report->memory_peak);
    total->actions += report->actions;
    total->allowance = larger(total->allowance, report->allowance);
    add_error(checkup, report, &report->forfeit_message);
    add_error(checkup, report, &report->first_error);
    for (struct buffer slip = {0}; checkup_next_slip(report, &slip);)
        add_finding(checkup, checkup->warnings, slip.data, slip.size);
}

void checkup_conclude(struct checkup *checkup)
{
    const struct report *total = &checkup->total;
    if (total->skipped > 0)
        json_array_append_new(checkup->warnings,
                              json_sprintf("%" PRId64
                                           " decisions were skipped for using too much fuel: koth "
                                           "match --profile shows where it goes",
                                           total->skipped));
    else if (report_mean_fuel(total) * 100 > total->allowance * NEAR_LIMIT_PERCENT)
        json_array_append_new(
            checkup->warnings,
            json_string("it uses most of its fuel: fuel() says how much is left"));
    if (total->actions == 0 && json_array_size(checkup->errors) == 0 &&
        total->decisions > total->skipped)
        json_array_append_new(
            checkup->warnings,
            json_string("it never acted: getActions must return actions that the game allows"));
}

json_t *checkup_describe(const struct checkup *checkup, const char *name,
                         const struct limits *limits)
{
    const struct report *total = &checkup->total;
    return json_pack("{s:b, s:s, s:O, s:O, s:I, s:I, s:I, s:I, s:I, s:I, s:I, s:o}", "ok",
                     json_array_size(checkup->errors) == 0, "name", name, "errors", checkup->errors,
                     "warnings", checkup->warnings, "decisions", (json_int_t)total->decisions,
                     "skipped", (json_int_t)total->skipped, "fuel_mean",
                     (json_int_t)report_mean_fuel(total), "fuel_peak", (json_int_t)total->fuel_peak,
                     "fuel_load", (json_int_t)total->load_fuel, "fuel_allowance",
                     (json_int_t)total->allowance, "memory_peak", (json_int_t)total->memory_peak,
                     "limits", describe_limits(limits));
}
