#include "engine/match/report.h"

#include "engine/base/memory.h"
#include "engine/base/text.h"
#include "engine/match/log.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *code, *summary;
} forfeits[FORFEIT_COUNT] = {
    [FORFEIT_NONE] = {"none", "it played to the end"},
    [FORFEIT_SYNTAX] = {"syntax", "it does not compile"},
    [FORFEIT_LOAD] = {"load", "it failed while loading"},
    [FORFEIT_SETUP] = {"setup", "it failed in setup"},
    [FORFEIT_FUEL] = {"fuel", "it ran out of fuel"},
    [FORFEIT_MEMORY] = {"memory", "it ran out of memory"},
    [FORFEIT_WATCHDOG] = {"watchdog", "it took too much CPU time (this depends on the machine)"},
    [FORFEIT_CRASH] = {"crash", "it crashed its worker"},
    [FORFEIT_ACTION] = {"action", "its action broke the game"},
};

const char *forfeit_code(enum forfeit forfeit)
{
    return forfeits[forfeit].code;
}

const char *forfeit_summary(enum forfeit forfeit)
{
    return forfeits[forfeit].summary;
}

bool forfeit_depends_on_machine(enum forfeit forfeit)
{
    return forfeit == FORFEIT_WATCHDOG || forfeit == FORFEIT_CRASH;
}

void report_finish(struct report *report)
{
    buffer_finish(&report->forfeit_message);
    buffer_finish(&report->first_error);
    buffer_finish(&report->log);
    buffer_finish(&report->drawings);
    buffer_finish(&report->slips);
    buffer_finish(&report->saw);
    buffer_finish(&report->returned);
    free(report->functions);
    *report = (struct report){0};
}

void report_encode(const struct report *report, struct buffer *out)
{
    wire_put_unsigned(out, (uint64_t)report->decisions);
    wire_put_unsigned(out, (uint64_t)report->errors);
    wire_put_unsigned(out, (uint64_t)report->skipped);
    wire_put_unsigned(out, (uint64_t)report->fuel_spent);
    wire_put_unsigned(out, (uint64_t)report->fuel_peak);
    wire_put_unsigned(out, (uint64_t)report->load_fuel);
    wire_put_unsigned(out, (uint64_t)report->memory_peak);
    wire_put_buffer(out, &report->forfeit_message);
    wire_put_buffer(out, &report->first_error);
    wire_put_buffer(out, &report->log);
    wire_put_buffer(out, &report->drawings);
    wire_put_unsigned(out, (uint64_t)report->actions);
    wire_put_buffer(out, &report->slips);
    wire_put_unsigned(out, report->function_count);
    for (size_t i = 0; i < report->function_count; i++) {
        wire_put_text(out, report->functions[i].path);
        wire_put_unsigned(out, (uint64_t)report->functions[i].line);
        wire_put_text(out, report->functions[i].name);
        wire_put_signed(out, report->functions[i].fuel);
    }
}

static void get_text(struct wire *in, size_t most, struct buffer *text)
{
    wire_get_buffer(in, most, text);
    wire_check(in, text_is_clean(text->data, text->size));
}

static void get_log(struct wire *in, struct buffer *log)
{
    wire_get_buffer(in, LOG_LARGEST, log);
    wire_check(in, log_is_sound(log));
}

static void get_name(struct wire *in, char *name, size_t room)
{
    struct buffer text = {0};
    get_text(in, room - 1, &text);
    snprintf(name, room, "%s", buffer_text(&text));
    buffer_finish(&text);
}

static void get_functions(struct wire *in, struct report *report)
{
    report->function_count = wire_get_unsigned(in, REPORT_MAX_FUNCTIONS);
    if (report->function_count > 0)
        report->functions = memory_zeroed(report->function_count, sizeof *report->functions);
    for (size_t i = 0; i < report->function_count; i++) {
        struct function_fuel *function = &report->functions[i];
        get_name(in, function->path, sizeof function->path);
        function->line = (int)wire_get_unsigned(in, INT32_MAX);
        get_name(in, function->name, sizeof function->name);
        function->fuel = wire_get_signed(in);
    }
}

void report_decode(struct report *report, struct wire *in)
{
    *report = (struct report){0};
    report->decisions = (int64_t)wire_get_unsigned(in, INT32_MAX);
    report->errors = (int64_t)wire_get_unsigned(in, INT32_MAX);
    report->skipped = (int64_t)wire_get_unsigned(in, INT32_MAX);
    report->fuel_spent = (int64_t)wire_get_unsigned(in, INT64_MAX);
    report->fuel_peak = (int64_t)wire_get_unsigned(in, INT64_MAX);
    report->load_fuel = (int64_t)wire_get_unsigned(in, INT64_MAX);
    report->memory_peak = (int64_t)wire_get_unsigned(in, INT64_MAX);
    get_text(in, REPORT_MESSAGE_SIZE, &report->forfeit_message);
    get_text(in, REPORT_MESSAGE_SIZE, &report->first_error);
    get_log(in, &report->log);
    get_log(in, &report->drawings);
    report->actions = (int64_t)wire_get_unsigned(in, INT32_MAX);
    get_text(in, REPORT_SLIPS_SIZE, &report->slips);
    get_functions(in, report);
}

void report_encode_inspection(const struct report *report, struct buffer *out)
{
    wire_put_unsigned(out, (uint64_t)report->allowance);
    wire_put_buffer(out, &report->saw);
    wire_put_buffer(out, &report->returned);
}

void report_decode_inspection(struct report *report, struct wire *in)
{
    report->allowance = (int64_t)wire_get_unsigned(in, INT64_MAX);
    get_text(in, in->left, &report->saw);
    get_text(in, in->left, &report->returned);
}

size_t report_bulk(const struct report *report)
{
    return report->forfeit_message.size + report->first_error.size + report->log.size +
           report->drawings.size;
}

int64_t report_mean_fuel(const struct report *report)
{
    return report->decisions ? report->fuel_spent / report->decisions : 0;
}

void report_name_file(struct buffer *out, const char *text, size_t size, const char *file)
{
    const size_t mark_size = strlen(REPORT_FILE_MARK);
    for (const char *mark; size > 0 && (mark = memmem(text, size, REPORT_FILE_MARK, mark_size));) {
        size_t before = (size_t)(mark - text);
        buffer_append(out, text, before);
        bool is_folder = before + mark_size < size && mark[mark_size] == '/';
        buffer_append(out, file, is_folder ? (size_t)(path_file_name(file) - file) : strlen(file));
        text += before + mark_size + is_folder;
        size -= before + mark_size + is_folder;
    }
    buffer_append(out, text, size);
}
