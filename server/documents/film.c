#include "server/documents/film.h"

#include "engine/match/log.h"
#include "engine/sandbox/library/drawing.h"
#include "server/util/json.h"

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

static json_t *describe_drawings(const struct buffer *drawings)
{
    json_t *entries = json_array();
    size_t at = 0;
    for (struct log_entry entry; log_next(drawings, &at, &entry);) {
        json_t *shapes = json_array();
        for (struct drawn_shape shape; drawing_next_shape(&entry.text, &entry.size, &shape);)
            json_array_append_new(shapes, describe_shape(&shape));
        json_array_append_new(entries, json_pack("[I, o]", (json_int_t)entry.step, shapes));
    }
    return entries;
}

void film_write(const struct match *match, json_t *description, const char *const files[],
                const struct buffer *runs, struct buffer *out)
{
    const struct game *game = replay_game(&match->replay);
    for (int bot = 0; bot < match->replay.bot_count; bot++) {
        json_t *described = json_array_get(json_object_get(description, "bots"), (size_t)bot);
        if (!files[bot])
            continue;
        const struct report *report = &match->reports[bot];
        json_object_set_new(described, "log", describe_log(&report->log, files[bot]));
        json_object_set_new(described, "drawings", describe_drawings(&report->drawings));
    }
    json_object_set_new(description, "title", json_string(game->title));
    json_object_set_new(description, "step_name", json_string(game->step_name));
    json_write(description, out);
    json_decref(description);
    json_reopen(out, "runs");
    buffer_append(out, runs->data, runs->size);
    buffer_append_byte(out, '}');
}
