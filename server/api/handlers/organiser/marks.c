/* The organiser takes away a result for each person. */
#include "server/api/handlers/handlers.h"
#include "server/api/handlers/lookup.h"
#include "server/documents/spreadsheet.h"
#include "server/documents/workbook.h"
#include "server/store/events/standings.h"
#include "server/store/events/tournaments.h"

#include <inttypes.h>
#include <stdlib.h>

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

/* Takes over `marks`. */
static bool reply_with_marks(struct call *call, const char *const columns[], json_t *marks,
                             struct error *error)
{
    const char *format = call_text(call, "format");
    struct buffer file = {0};
    bool is_written = true;
    if (strcmp(format, "csv") == 0) {
        spreadsheet_write(columns, marks, &file);
        call_set_document(call, "text", DOCUMENT_TEXT, "text/csv; charset=utf-8", &file);
    } else if (strcmp(format, "xlsx") == 0) {
        is_written = workbook_write(columns, marks, &file, error);
        call_set_document(call, "xlsx", DOCUMENT_BINARY, WORKBOOK_MEDIA_TYPE, &file);
    } else {
        call_reply(call, "marks", json_incref(marks));
        is_written = !*format || strcmp(format, "json") == 0 ||
                     FAIL(error, "\"format\" must be json, csv or xlsx");
    }
    json_decref(marks);
    return is_written;
}

static json_t *describe_result(struct db *db, const struct event_record *record)
{
    json_t *result = events_describe(record);
    json_object_set_new(result, "hidden", json_boolean(record->is_hidden));
    json_object_set_new(result, "superseded", json_boolean(record->is_superseded));
    json_object_set_new(result, "pending", json_boolean(may_be_superseded(db, record)));
    return result;
}

/* `people` has a row for each member, and for each account with none. `blank` has every heading. */
static void add_round(json_t *people, const json_t *marks, const char *heading, json_t *blank)
{
    size_t index;
    json_t *mark;
    json_array_foreach (marks, index, mark) {
        char *key = string_format("%" PRId64 " %s", json_get_integer(mark, "member"),
                                  json_has(mark, "member") ? "" : json_get_text(mark, "account"));
        if (!json_has(people, key))
            json_object_set_new(
                people, key,
                json_pack("{s:O, s:O, s:O, s:o}", "member", json_object_get(mark, "member"), "name",
                          json_object_get(mark, "name"), "details",
                          json_object_get(mark, "details"), "rounds", json_copy(blank)));
        json_t *person = json_object_get(people, key);
        json_object_set(person, "account", json_object_get(mark, "account"));
        json_object_set(
            json_object_get(person, "rounds"), heading,
            json_object_get(mark, json_has(mark, "class_place") ? "class_place" : "status"));
        free(key);
    }
}

static const char *heading_of(const struct event_record *record, const json_t *headings)
{
    if (record->round_name[0])
        return record->round_name;
    return json_object_get(headings, "final") ? "final (the close)" : "final";
}

static bool read_all_marks(struct call *call, struct db *db, struct error *error)
{
    static const char *const columns[] = {"name", "account", "details", "rounds", NULL};
    if (json_has(call->request, "round") || json_has(call->request, "tournament"))
        return FAIL(error, "\"all\" takes every round, so give no round or tournament");
    json_t *results = json_array();
    json_t *blank = json_object();
    json_t *people = json_object();
    json_t *marks = json_array();
    for (struct event_record record = {0}; tournaments_next_result(db, call->game, &record);) {
        json_t *result = describe_result(db, &record);
        json_object_set_new(result, "heading", json_string(heading_of(&record, blank)));
        json_object_set_new(blank, json_get_text(result, "heading"), json_null());
        json_array_append_new(results, result);
    }
    struct event_record record = {0};
    for (size_t i = 0; tournaments_next_result(db, call->game, &record); i++) {
        json_t *own = standings_list_marks(db, &record);
        add_round(people, own, json_get_text(json_array_get(results, i), "heading"), blank);
        json_decref(own);
    }
    const char *key;
    json_t *person;
    json_object_foreach (people, key, person)
        json_array_append(marks, person);
    json_decref(people);
    json_decref(blank);
    call_reply(call, "rounds", results);
    return reply_with_marks(call, columns, marks, error) &&
           (json_array_size(results) > 0 ||
            REFUSE(error, "not_found", "no %s round or final has been played yet",
                   call->game->name));
}

bool read_marks(struct call *call, struct db *db, struct error *error)
{
    static const char *const columns[] = {
        "name",       "account", "details", "bots",        "bot",       "version", "submitted_at",
        "status",     "place",   "rank",    "rank_low",    "rank_high", "mean",    "stddev",
        "wins",       "losses",  "draws",   "share",       "rating",    "points",  "copy_of",
        "tournament", "kind",    "round",   "class_place", NULL};
    struct event_record record;
    if (json_get_flag(call->request, "all"))
        return read_all_marks(call, db, error);
    if (!find_tournament(call, db, &record, error) || !lookup_check_ranked(&record, error))
        return false;
    json_object_update_new(call->reply, describe_result(db, &record));
    return reply_with_marks(call, columns, standings_list_marks(db, &record), error);
}
