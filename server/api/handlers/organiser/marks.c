/* What the organiser takes away: a result for each person, and every submission. */
#include "server/api/handlers/handlers.h"
#include "server/api/handlers/lookup.h"
#include "server/documents/bundle.h"
#include "server/documents/spreadsheet.h"
#include "server/store/events/standings.h"
#include "server/store/events/tournaments.h"

#include <inttypes.h>

enum { PAGE_BYTES = 512 << 10, ZIP_BYTES = 64 << 20, BYTES_A_FILE = 512 };

static bool find_tournament(struct call *call, struct db *db, struct event_record *record,
                            struct error *error)
{
    const char *game = call->game->name;
    const char *round = call_text(call, "round");
    if (*round && json_has(call->request, "tournament"))
        return FAIL(error, "give a round or a tournament, and not both");
    if (json_has(call->request, "tournament"))
        return lookup_tournament(call, db, record, error);
    if (!*round)
        return tournaments_find_result(db, call->game, 0, record) ||
               REFUSE(error, "not_found", "no %s tournament has finished yet", game);
    struct round_record stored;
    return (rounds_find(db, round, &stored) &&
            (tournaments_find_result(db, call->game, stored.id, record) ||
             tournaments_find_latest(db, call->game, stored.id, record))) ||
           (config_check_round(call_config(call), round, error) &&
            REFUSE(error, "not_found",
                   "%s has no %s tournament: it needs two bots, and waits for every extension",
                   round, game));
}

/* Whether the round of this result is being played again, or is due to be. */
static bool may_be_superseded(struct db *db, const struct event_record *record)
{
    struct round_record round;
    struct event_record latest;
    return rounds_read(db, record->round, &round) &&
           tournaments_find_latest(db, record->game, round.id, &latest) &&
           (latest.state == EVENT_RUNNING || (round.deadline && !round.is_settled));
}

bool read_marks(struct call *call, struct db *db, struct error *error)
{
    static const char *const columns[] = {"name",     "account",      "details", "bots",   "bot",
                                          "version",  "submitted_at", "status",  "place",  "rank",
                                          "rank_low", "rank_high",    "mean",    "stddev", "wins",
                                          "losses",   "draws",        "share",   "rating", "points",
                                          "copy_of",  "tournament",   "kind",    "round",  NULL};
    bool is_csv;
    struct event_record record;
    if (!lookup_format(call, "csv", &is_csv, error) || !find_tournament(call, db, &record, error) ||
        !lookup_check_finished(&record, error))
        return false;
    json_object_update_new(call->reply, events_describe(&record));
    call_reply(call, "hidden", json_boolean(record.is_hidden));
    call_reply(call, "superseded", json_boolean(record.is_superseded));
    call_reply(call, "pending", json_boolean(may_be_superseded(db, &record)));
    json_t *marks = standings_list_marks(db, &record);
    if (is_csv) {
        struct buffer text = {0};
        spreadsheet_write(columns, marks, &text);
        call_set_document(call, "text", DOCUMENT_TEXT, "text/csv; charset=utf-8", &text);
    } else {
        call_reply(call, "marks", json_incref(marks));
    }
    json_decref(marks);
    return true;
}

/* About `most` bytes of those that follow the cursor, which becomes 0 after the last. */
static json_t *list_files(struct db *db, int64_t *cursor, size_t most)
{
    json_t *files = json_array();
    for (size_t size = 0; size < most;) {
        json_t *file = entries_next_version(db, cursor);
        if (!file) {
            *cursor = 0;
            break;
        }
        size += BYTES_A_FILE + json_string_length(json_object_get(file, "source"));
        json_object_set_new(file, "path",
                            json_sprintf("%s/%s/%s/v%" PRId64 ".lua",
                                         json_get_text(file, "account"),
                                         json_get_text(file, "game"), json_get_text(file, "bot"),
                                         json_get_integer(file, "version")));
        json_array_append_new(files, file);
    }
    return files;
}

bool read_export(struct call *call, struct db *db, struct error *error)
{
    static const char *const columns[] = {"account", "game", "bot",  "version", "created_at",
                                          "hash",    "note", "path", NULL};
    bool is_zip;
    if (!lookup_format(call, "zip", &is_zip, error))
        return false;
    int64_t first = is_zip ? 0 : json_get_integer(call->request, "cursor");
    int64_t cursor = first;
    json_t *files = list_files(db, &cursor, is_zip ? ZIP_BYTES : PAGE_BYTES);
    struct buffer index = {0};
    (first == 0 ? spreadsheet_write : spreadsheet_continue)(columns, files, &index);
    if (!is_zip) {
        call_reply(call, "files", json_incref(files));
        call_reply(call, "index", json_string(buffer_text(&index)));
        call_reply(call, "cursor", json_id(cursor));
    } else if (cursor == 0) {
        struct buffer zip = {0};
        bundle_write(files, index.data, &zip);
        call_set_document(call, "zip", DOCUMENT_BINARY, "application/zip", &zip);
    }
    json_decref(files);
    buffer_finish(&index);
    return !is_zip || cursor == 0 ||
           REFUSE(error, "too_large",
                  "a ZIP file takes up to %d MiB of source; use koth admin export",
                  ZIP_BYTES >> 20);
}
