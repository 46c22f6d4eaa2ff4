#include "engine/match/log.h"

#include "engine/base/text.h"
#include "engine/match/report.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { SEPARATOR = 0x1e };

void log_writer_init(struct log_writer *writer, struct buffer *log, size_t cap)
{
    *writer = (struct log_writer){.log = log, .cap = cap, .marked_step = -1};
    buffer_reserve(log, cap + LOG_SLACK);
}

void log_write(struct log_writer *writer, int64_t step, const char *text, size_t size)
{
    if (writer->is_cut)
        return;
    if (step != writer->marked_step)
        buffer_format(writer->log, "%c%" PRId64 " ", SEPARATOR, step);
    writer->marked_step = step;
    if (!text_append_clean(writer->log, text, size, writer->cap)) {
        buffer_append_text(writer->log, LOG_CUT_NOTE);
        writer->is_cut = true;
    }
}

bool log_next(const struct buffer *log, size_t *at, struct log_entry *entry)
{
    if (*at >= log->size || log->data[*at] != SEPARATOR)
        return false;
    char *space;
    entry->step = strtoll(log->data + *at + 1, &space, 10);
    if (*space != ' ')
        return false;
    entry->text = space + 1;
    entry->size = (size_t)(strchrnul(entry->text, SEPARATOR) - entry->text);
    *at = (size_t)(entry->text - log->data) + entry->size;
    return true;
}

bool log_is_sound(const struct buffer *log)
{
    size_t at = 0;
    for (struct log_entry entry; log_next(log, &at, &entry);)
        if (!text_is_clean(entry.text, entry.size))
            return false;
    return at == log->size;
}

void log_render(const struct buffer *log, const char *file, struct buffer *out)
{
    size_t at = 0;
    for (struct log_entry entry; log_next(log, &at, &entry);)
        report_name_file(out, entry.text, entry.size, file);
}
