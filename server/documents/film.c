#include "server/documents/film.h"

#include "engine/base/text.h"
#include "engine/match/log.h"
#include "engine/replay/film.h"
#include "engine/sandbox/library/drawing.h"
#include "server/util/json.h"

#include <inttypes.h>

static json_t *describe_log(const struct buffer *log, const char *file)
{
    json_t *entries = json_array();
    struct buffer text = {0};
    size_t at = 0;
    for (struct log_entry entry; log_next(log, &at, &entry); buffer_truncate(&text, 0)) {
        report_name_file(&text, entry.text, entry.size, file);
        json_array_append_new(
            entries, json_pack("[I, o]", (json_int_t)entry.step, json_clean(buffer_text(&text))));
    }
    buffer_finish(&text);
    return entries;
}

static json_t *describe_shape(const struct drawn_shape *shape)
{
    json_t *parts = json_pack("[s]", shape->kind);
    for (int i = 0; i < shape->number_count; i++)
        json_array_append_new(parts, json_real(shape->numbers[i]));
    if (strcmp(shape->kind, "text") == 0)
        json_array_append_new(parts, json_clean(shape->text));
    json_array_append_new(parts, json_string(shape->colour));
    return parts;
}

/* An entry at a time, since as one value a megabyte of shapes would take over ten. */
static void write_drawings(const struct buffer *drawings, struct buffer *out)
{
    size_t at = 0;
    const char *separator = "";
    buffer_append_byte(out, '[');
    for (struct log_entry entry; log_next(drawings, &at, &entry); separator = ",") {
        const char *between = "";
        buffer_format(out, "%s[%" PRId64 ",[", separator, (int64_t)entry.step);
        for (struct drawn_shape shape; drawing_next_shape(&entry.text, &entry.size, &shape);
             between = ",") {
            json_t *described = describe_shape(&shape);
            buffer_append_text(out, between);
            json_write(described, out);
            json_decref(described);
        }
        buffer_append_text(out, "]]");
    }
    buffer_append_byte(out, ']');
}

/* The step in which the room for them ran out, or null. */
static json_t *describe_cut(const struct buffer *drawings)
{
    if (!text_ends_with(buffer_text(drawings), LOG_CUT_NOTE))
        return json_null();
    struct log_entry last = {0};
    for (size_t at = 0; log_next(drawings, &at, &last);)
        continue;
    return json_integer(last.step);
}

static void write_bot(json_t *described, const struct report *report, const char *file,
                      struct buffer *out)
{
    if (file) {
        json_object_set_new(described, "log", describe_log(&report->log, file));
        json_object_set_new(described, "drawings_cut_at", describe_cut(&report->drawings));
    }
    json_write(described, out);
    if (file) {
        json_reopen(out, "drawings");
        write_drawings(&report->drawings, out);
        buffer_append_byte(out, '}');
    }
}

void film_write_head(const struct match *match, json_t *description, const char *const files[],
                     struct buffer *out)
{
    const struct game *game = replay_game(&match->replay);
    json_t *bots = json_incref(json_object_get(description, "bots"));
    json_object_del(description, "bots");
    json_object_set_new(description, "title", json_string(game->title));
    json_object_set_new(description, "step_name", json_string(game->step_name));
    json_write(description, out);
    json_reopen(out, "bots");
    for (int bot = 0; bot < match->replay.bot_count; bot++) {
        buffer_append_byte(out, bot == 0 ? '[' : ',');
        write_bot(json_array_get(bots, (size_t)bot), &match->reports[bot], files[bot], out);
    }
    buffer_append_text(out, "],\"runs\":");
    json_decref(bots);
    json_decref(description);
}

bool film_write(const struct match *match, const char *const files[], struct doer *doer,
                struct buffer *out, struct error *error)
{
    film_write_head(match, describe_with_reports(match, files), files, out);
    bool written = film_write_runs(&match->replay, doer, out, error);
    buffer_append_byte(out, '}');
    return written;
}
