#include "server/league/film.h"

#include "engine/film.h"
#include "engine/sandbox/log.h"
#include "server/support/json.h"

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

bool film_write(const struct match *match, json_t *description, const char *const files[],
                struct buffer *out, struct error *error)
{
    const struct game *game = replay_game(&match->replay);
    for (int bot = 0; bot < match->replay.bot_count; bot++) {
        json_t *described = json_array_get(json_object_get(description, "bots"), (size_t)bot);
        if (files[bot])
            json_object_set_new(described, "log",
                                describe_log(&match->reports[bot].log, files[bot]));
    }
    json_object_set_new(description, "title", json_string(game->title));
    json_object_set_new(description, "step_name", json_string(game->step_name));
    json_write(description, out);
    json_decref(description);
    json_reopen(out, "runs");
    bool written = film_write_runs(&match->replay, out, error);
    buffer_append_byte(out, '}');
    return written;
}
