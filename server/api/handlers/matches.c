/* Operations on recorded matches. */
#include "server/api/handlers/filming.h"
#include "server/api/handlers/handlers.h"
#include "server/api/handlers/lookup.h"
#include "server/documents/describe.h"
#include "server/league/events/history.h"
#include "server/store/db.h"

static bool find_event(struct call *call, struct db *db, struct event_record *record,
                       struct error *error)
{
    struct entry entry;
    if (!json_get_flag(call->request, "provisional"))
        return lookup_tournament(call, db, record, error) && lookup_check_revealed(record, error);
    if (!json_has(call->request, "bot"))
        return FAIL(error, "\"provisional\" needs \"bot\"");
    if (!lookup_bot(call, db, "bot", &entry, error))
        return false;
    events_find_provisional(db, entry.id, record);
    return true;
}

static bool find_entrant(struct call *call, struct db *db, const struct entrants *entrants,
                         const char *key, const struct entrant **entrant, struct error *error)
{
    struct entry entry;
    if (!json_has(call->request, key))
        return true;
    if (!lookup_bot(call, db, key, &entry, error))
        return false;
    *entrant = entrants_find(entrants, entry.id);
    return *entrant || REFUSE(error, "not_found", "%s took no part in these matches", entry.name);
}

static bool check_tie(const struct call *call, const struct event_record *record, int64_t tie,
                      struct error *error)
{
    if (!json_has(call->request, "tie"))
        return true;
    if (record->kind != EVENT_KNOCKOUT || tie == 0)
        return FAIL(error, "\"tie\" counts from 1, and needs the \"tournament\" of a knock-out");
    return !record->is_veiled || (size_t)tie <= record->ties_shown ||
           REFUSE(error, "hidden", "that tie is hidden until the organiser reveals it");
}

bool read_matches(struct call *call, struct db *db, struct error *error)
{
    struct match_filter filter = {.tie = json_get_integer(call->request, "tie"),
                                  .cursor = json_get_integer(call->request, "cursor"),
                                  .most = lookup_page_size(call)};
    struct event_record record;
    struct entrants entrants = {0};
    bool found =
        listing_read_filter(&filter.outcomes, call->request, error) &&
        find_event(call, db, &record, error) && check_tie(call, &record, filter.tie, error) &&
        (!record.id || (entrants_read(&entrants, db, &record) &&
                        find_entrant(call, db, &entrants, "bot", &filter.bot, error) &&
                        find_entrant(call, db, &entrants, "opponent", &filter.opponent, error)));
    if (found && filter.bot && filter.bot == filter.opponent)
        found = FAIL(error, "%s does not play itself: name another opponent", filter.bot->name);
    if (found) {
        call_reply(call, "tournament", json_id(record.number));
        call_reply(call, "matches",
                   record.id ? history_list(db, &entrants, &filter) : json_array());
        call_reply(call, "cursor", json_id(record.id ? filter.cursor : 0));
    }
    entrants_finish(&entrants);
    return found;
}

/* What messages call each bot whose report the caller may see. The rest are NULL. */
struct files {
    const char *of[MATCH_MAX_BOTS];
    char names[MATCH_MAX_BOTS][NAME_SIZE + sizeof ".lua"];
};

static json_t *describe_stored(const struct call *call, const struct stored_match *stored,
                               struct files *files)
{
    for (int bot = 0; bot < stored->match.replay.bot_count; bot++) {
        snprintf(files->names[bot], sizeof files->names[bot], "%s.lua",
                 stored->meeting.lineup.bots[bot]->name);
        files->of[bot] = lookup_may_read(call, stored->meeting.lineup.bots[bot]->account)
                             ? files->names[bot]
                             : NULL;
    }
    json_t *match = describe_with_reports(&stored->match, files->of);
    for (int bot = 0; bot < stored->match.replay.bot_count; bot++) {
        json_t *described = json_array_get(json_object_get(match, "bots"), (size_t)bot);
        json_object_set_new(described, "owner",
                            json_string(stored->meeting.lineup.bots[bot]->owner));
        json_object_set_new(described, "version",
                            json_integer(stored->meeting.lineup.bots[bot]->version));
    }
    json_object_set_new(match, "match", json_string(call_text(call, "match")));
    json_object_set_new(match, "game", json_string(stored->entrants.record.game->name));
    json_object_set_new(match, "tournament", json_id(stored->entrants.record.number));
    json_object_set_new(match, "counted", listing_describe_judgement(&stored->meeting.lineup));
    json_object_set_new(match, "has_replay", json_boolean(stored->has_recording));
    return match;
}

static bool find_match(struct call *call, struct db *db, struct stored_match *stored,
                       struct error *error)
{
    bool found =
        history_read(stored, db, &call->api->league->secret, call_text(call, "match"), error);
    /* This refusal comes first, since a match that was not played tells of a benching. */
    return lookup_check_revealed(&stored->entrants.record, error) &&
           (found || (stored->entrants.record.is_veiled &&
                      REFUSE(error, "hidden", "no tie that has been revealed has such a match")));
}

static bool check_recording(const struct stored_match *stored, struct error *error)
{
    return stored->has_recording ||
           REFUSE(error, "gone",
                  "this replay has been dropped to keep within the server's retention");
}

bool read_match(struct call *call, struct db *db, struct error *error)
{
    struct stored_match stored = {0};
    bool found = find_match(call, db, &stored, error);
    if (found)
        call_reply(call, "match", describe_stored(call, &stored, &(struct files){0}));
    history_finish(&stored);
    return found;
}

bool read_replay(struct call *call, struct db *db, struct error *error)
{
    struct stored_match stored = {0};
    bool found = find_match(call, db, &stored, error) && check_recording(&stored, error);
    if (found) {
        struct buffer file = {0};
        replay_encode(&stored.match.replay, &file);
        call_set_document(call, "replay", DOCUMENT_BINARY, "application/octet-stream", &file);
    }
    history_finish(&stored);
    return found;
}

static bool prepare_stored_match(struct call *call, struct db *db, struct error *error)
{
    struct stored_match stored = {0};
    struct files files;
    bool found = find_match(call, db, &stored, error) && check_recording(&stored, error) &&
                 db_end(db, true, error); /* the rest is slow, and must not hold a snapshot */
    if (found)
        filming_prepare(call, &stored.match, describe_stored(call, &stored, &files), files.of,
                        "internal");
    history_finish(&stored);
    return found;
}

static bool prepare_replay(struct call *call, struct db *unused, struct error *error)
{
    struct match match = {0};
    struct buffer file = {0};
    bool decoded = (buffer_append_from_base64(&file, call_text(call, "replay")) ||
                    FAIL(error, "\"replay\" must be a replay file in base64")) &&
                   replay_decode(&match.replay, buffer_text(&file), file.size, error);
    if (decoded)
        filming_prepare(call, &match, describe_match(&match.replay),
                        (const char *[MATCH_MAX_BOTS]){NULL}, "bad_request");
    match_finish(&match);
    buffer_finish(&file);
    return decoded;
}

void start_film(struct call *call)
{
    if (json_has(call->request, "match"))
        call_read_in(call, READ_SLOW, prepare_stored_match, filming_start);
    else if (json_has(call->request, "replay"))
        call_read_in(call, READ_SLOW, prepare_replay, filming_start);
    else
        call_refuse(call, "bad_request", "film needs \"match\", or \"replay\": a file in base64");
}
