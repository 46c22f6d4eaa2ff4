#include "server/store/events/results.h"

#include "engine/base/compress.h"
#include "engine/base/memory.h"
#include "engine/match/log.h"
#include "server/store/db.h"
#include "server/store/metadata.h"
#include "server/util/json.h"

#include <inttypes.h>

enum {
    LARGEST_EXTRAS = 4 * LIMITS_MAX_LOG + 2 * GAME_MAX_SEATS * (LOG_SLACK + 16),
};

/* The actions, which come compressed, and then the logs and drawings, if there are any. */
static void encode_recording(const struct result *result, const struct game *game,
                             struct buffer *out)
{
    struct buffer extras = {0};
    bool has_extras = false;
    for (int seat = 0; seat < game->seats; seat++) {
        wire_put_buffer(&extras, &result->reports[seat].log);
        wire_put_buffer(&extras, &result->reports[seat].drawings);
        has_extras |= result->reports[seat].log.size + result->reports[seat].drawings.size > 0;
    }
    wire_put_buffer(out, &result->run.actions);
    if (has_extras)
        compress_bytes(extras.data, extras.size, out);
    buffer_finish(&extras);
}

static bool decode_recording(struct result *result, const struct game *game,
                             const struct buffer *data)
{
    struct wire in = wire_open(data->data, data->size);
    wire_get_buffer(&in, data->size, &result->run.actions);
    if (in.broken || in.left == 0)
        return !in.broken;

    struct buffer extras = {0};
    bool whole = decompress_bytes(in.next, in.left, LARGEST_EXTRAS, &extras);
    in = wire_open(extras.data, extras.size);
    for (int seat = 0; seat < game->seats; seat++) {
        wire_get_buffer(&in, LOG_LARGEST, &result->reports[seat].log);
        wire_get_buffer(&in, LOG_LARGEST, &result->reports[seat].drawings);
    }
    buffer_finish(&extras);
    return whole && wire_done(&in);
}

static void encode_outcome(const struct result *result, const struct game *game, struct buffer *out)
{
    struct result brief = *result;
    brief.run.actions = (struct buffer){0};
    for (int seat = 0; seat < game->seats; seat++)
        brief.reports[seat].log = brief.reports[seat].drawings = (struct buffer){0};
    result_encode(&brief, game, out);
}

/* The list is left empty for up to two seats, which have columns of their own. */
static int64_t list_sources(const struct pairing *pairing, struct buffer *list)
{
    int seats = pairing->event->game->seats;
    if (seats <= 2)
        return pairing->source_ids[1];
    for (int seat = 0; seat < seats; seat++)
        buffer_format(list, "%c%" PRId64, seat ? ',' : '[', pairing->source_ids[seat]);
    buffer_append_byte(list, ']');
    struct digest digest = digest_of(list->data, list->size);
    int64_t second = 0;
    for (int i = 0; i < 7; i++)
        second = second << 8 | digest.bytes[i];
    return -1 - second;
}

int64_t results_add(struct db *db, const struct pairing *pairing, uint32_t leg,
                    const struct result *result)
{
    const struct event_record *event = pairing->event;
    struct buffer outcome = {0};
    struct buffer recording = {0};
    struct buffer sources = {0};
    int64_t second = list_sources(pairing, &sources);
    encode_outcome(result, event->game, &outcome);
    int64_t id = RUN(
        db,
        "INSERT OR IGNORE INTO results (setting, series, first, second, round, only_for, outcome,"
        " sources) VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
        INTEGER(event->setting), INTEGER(event->series), INTEGER(pairing->source_ids[0]),
        INTEGER(second), INTEGER(leg), INTEGER(result_depends_on_machine(result) ? event->id : 0),
        BLOB(outcome.data, outcome.size), TEXT(sources.data));
    buffer_finish(&sources);
    if (id) {
        encode_recording(result, event->game, &recording);
        RUN(db, "INSERT INTO recordings VALUES (?, ?)", INTEGER(id),
            BLOB(recording.data, recording.size));
    }
    int64_t size = (int64_t)recording.size;
    buffer_finish(&outcome);
    buffer_finish(&recording);
    return size;
}

/* The caller finishes `result` either way. */
static bool read_outcome(struct db *db, sqlite3_stmt *row, int column, const struct game *game,
                         struct result *result)
{
    const void *outcome = sqlite3_column_blob(row, column);
    struct wire in = wire_open(outcome, (size_t)sqlite3_column_bytes(row, column));
    result_decode(result, game, &in);
    return wire_done(&in) || db_damaged(db, "result");
}

void results_each(struct db *db, const struct pairing *pairing, uint32_t first_leg,
                  result_visitor *visit, void *context)
{
    const struct event_record *event = pairing->event;
    struct buffer sources = {0};
    int64_t second = list_sources(pairing, &sources);
    buffer_finish(&sources);
    /* SQLite takes a group's other columns from the row with the max(): the event's own result. */
    sqlite3_stmt *row =
        QUERY(db,
              "SELECT round, id, outcome, max(only_for) FROM results"
              " WHERE setting = ? AND series = ? AND first = ? AND second = ?"
              " AND round >= ? AND +only_for IN (0, ?) AND +id <= ?"
              " GROUP BY round ORDER BY round",
              INTEGER(event->setting), INTEGER(event->series), INTEGER(pairing->source_ids[0]),
              INTEGER(second), INTEGER(first_leg), INTEGER(event->id),
              INTEGER(event->last_result ? event->last_result : INT64_MAX));
    for (bool goes_on = true; goes_on && db_next(db, row);) {
        struct result result;
        goes_on = read_outcome(db, row, 2, event->game, &result) &&
                  visit(context, (uint32_t)row_integer(row, 0), row_integer(row, 1), &result);
        result_finish(&result);
    }
}

struct finding {
    uint32_t leg;
    int64_t id;
    struct result *result;
};

static bool take_leg(void *context, uint32_t leg, int64_t id, struct result *result)
{
    struct finding *finding = context;
    if (leg == finding->leg) {
        finding->id = id;
        *finding->result = *result;
        *result = (struct result){0};
    }
    return false;
}

int64_t results_find(struct db *db, const struct pairing *pairing, uint32_t leg,
                     struct result *result)
{
    struct finding finding = {leg, 0, result};
    *result = (struct result){0};
    results_each(db, pairing, leg, take_leg, &finding);
    return finding.id;
}

bool results_read_recording(struct db *db, int64_t id, const struct game *game,
                            struct result *result)
{
    sqlite3_stmt *row = QUERY(db, "SELECT data FROM recordings WHERE result = ?", INTEGER(id));
    if (!db_next(db, row))
        return false;
    struct buffer data = {0};
    row_append_bytes(row, 0, &data);
    bool sound = decode_recording(result, game, &data) || db_damaged(db, "recording");
    buffer_finish(&data);
    return sound;
}

static size_t remove_words(struct report *report)
{
    struct buffer *words[] = {&report->log, &report->drawings, &report->first_error,
                              &report->forfeit_message};
    size_t size = 0;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        size += words[i]->size;
        buffer_finish(words[i]);
    }
    return size;
}

static void rewrite(struct db *db, int64_t id, const struct game *game, const struct result *result)
{
    struct buffer outcome = {0};
    struct buffer recording = {0};
    encode_outcome(result, game, &outcome);
    encode_recording(result, game, &recording);
    RUN(db, "UPDATE results SET outcome = ? WHERE id = ?", BLOB(outcome.data, outcome.size),
        INTEGER(id));
    int64_t total = metadata_get(db, METADATA_RECORDING_BYTES);
    total -= RUN(db, "SELECT length(data) FROM recordings WHERE result = ?", INTEGER(id));
    total += RUN(db, "UPDATE recordings SET data = ? WHERE result = ? RETURNING length(data)",
                 BLOB(recording.data, recording.size), INTEGER(id));
    metadata_set(db, METADATA_RECORDING_BYTES, total);
    buffer_finish(&outcome);
    buffer_finish(&recording);
}

/* NULL if it is damaged. */
static const struct game *game_of_setting(struct db *db, int64_t id)
{
    struct setting setting;
    const struct game *game =
        events_read_setting(db, id, &setting, NULL) ? setting.rules.game : NULL;
    setting_finish(&setting);
    return game;
}

void results_remove_logs(struct db *db, const json_t *sources)
{
    struct buffer list = {0};
    json_write(sources, &list);
    sqlite3_stmt *row = QUERY(db,
                              "WITH gone AS (SELECT value FROM json_each(?))"
                              " SELECT (SELECT sum(1 << key) FROM json_each("
                              "  coalesce(sources, json_array(first, second))) WHERE value IN gone)"
                              " AS seats, id, setting, outcome FROM results"
                              " WHERE iif(sources ISNULL, first IN gone OR second IN gone, seats)",
                              TEXT(list.data));
    for (const struct game *game;
         db_next(db, row) && (game = game_of_setting(db, row_integer(row, 2)));) {
        struct result result;
        uint64_t seats = (uint64_t)row_integer(row, 0);
        int64_t id = row_integer(row, 1);
        size_t removed = 0;
        read_outcome(db, row, 3, game, &result);
        results_read_recording(db, id, game, &result);
        for (int seat = 0; seat < game->seats; seat++)
            removed += seats & seat_bit(seat) ? remove_words(&result.reports[seat]) : 0;
        if (removed > 0)
            rewrite(db, id, game, &result);
        result_finish(&result);
    }
    buffer_finish(&list);
}
