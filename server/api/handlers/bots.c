/* Operations that look at bots. */
#include "engine/source/modules.h"
#include "server/api/handlers/handlers.h"
#include "server/api/handlers/lookup.h"
#include "server/league/events/problems.h"
#include "server/league/events/publish.h"
#include "server/league/forecast.h"
#include "server/league/intake/admission.h"
#include "server/store/events/tournaments.h"
#include "server/store/people/naming.h"

#include <inttypes.h>

bool read_bots(struct call *call, struct db *db, struct error *error)
{
    call_reply(call, "bots", entries_list(db, call->game, 0));
    return true;
}

/* Adds "problems", if the caller may read them and the bot took part in the event. */
static void add_problems(struct call *call, struct db *db, const struct entry *entry,
                         const struct event_record *record)
{
    struct entrants entrants = {0};
    if (lookup_may_read(call, entry->account) && record->id &&
        entrants_read(&entrants, db, record)) {
        const struct entrant *entrant = entrants_find(&entrants, entry->id);
        if (entrant)
            call_reply(call, "problems", problems_read(db, &entrants, entrant));
    }
    entrants_finish(&entrants);
}

static bool may_read_source(struct call *call, const struct entry *entry)
{
    return !entry->is_erased &&
           (call_config(call)->open_source || call->caller.id == ACCOUNT_ORGANISER ||
            lookup_may_read(call, entry->account));
}

bool read_bot(struct call *call, struct db *db, struct error *error)
{
    struct entry entry;
    struct event_record last, provisional;
    if (!lookup_bot(call, db, "name", &entry, error))
        return false;
    call_reply(call, "game", json_string(call->game->name));
    call_reply(call, "name", json_string(entry.name));
    call_reply(call, "owner", json_string(entry.owner));
    call_reply(call, "version", json_integer(entry.version));
    call_reply(call, "status", json_string(entry_status_name(entry.status)));
    call_reply(call, "reason", json_clean(entry.reason[0] ? entry.reason : NULL));
    call_reply(call, "versions",
               entries_list_versions(db, entry.id, may_read_source(call, &entry)));
    call_reply(call, "history", standings_list_history(db, entry.id));
    call_reply(call, "may_read_source", json_boolean(may_read_source(call, &entry)));
    call_reply(call, "provisional",
               events_find_provisional(db, entry.id, &provisional)
                   ? json_string(event_state_name(provisional.state))
                   : json_null());
    call_reply(call, "is_ranked",
               json_boolean(standings_ranked_since(db, provisional.id, entry.id)));
    tournaments_find_front(db, call->game, &last);
    call_reply(call, "benched", json_boolean(standings_was_benched(db, last.id, entry.id)));
    add_problems(call, db, &entry, &last);
    return true;
}

bool read_bot_name(struct call *call, struct db *db, struct error *error)
{
    struct submission submission = {
        .account = call->caller, .game = call->game, .action = SUBMISSION_SUBMIT};
    const char *text = call_text(call, "name");
    bool is_file = json_get_flag(call->request, "from_file");
    struct entry entry;
    struct error refusal;
    if (is_file)
        name_from_path(&submission.name, text);
    if (is_file && call->caller.id)
        naming_follow_file(db, &submission);
    bool is_name = is_file || name_parse(&submission.name, text, &refusal);
    bool is_allowed = is_name && admission_check_owner(db, &submission, &entry, &refusal);
    call_reply(call, "name", is_name ? json_string(submission.name.text) : json_null());
    call_reply(call, "refusal", is_allowed ? json_null() : json_from_error(&refusal));
    return true;
}

bool read_source(struct call *call, struct db *db, struct error *error)
{
    struct entry entry;
    struct source source;
    if (!lookup_bot(call, db, "name", &entry, error))
        return false;
    if (entry.is_erased)
        return REFUSE(error, "gone", "%s has been erased", entry.name);
    if (!may_read_source(call, &entry))
        return REFUSE(error, call->caller.id ? "forbidden" : "bad_token",
                      "only %s and the organiser may read the source of %s", entry.owner,
                      entry.name);
    int64_t version = json_has(call->request, "version")
                          ? json_get_integer(call->request, "version")
                          : entry.version;
    if (!entries_read_source(db, entry.id, version, &source))
        return REFUSE(error, "not_found", "%s has no version %" PRId64, entry.name, version);
    call_reply(call, "name", json_string(entry.name));
    call_reply(call, "version", json_integer(version));
    call_reply(call, "hash", json_string(digest_hex(&source.hash).text));
    call_set_document(call, "source", DOCUMENT_TEXT, "text/plain; charset=utf-8", &source.text);
    return true;
}

/* It has no files, and lists those that it is asked for. */
struct empty_shelf {
    struct shelf shelf;
    json_t *asked;
};

static bool note_module(struct shelf *shelf, const char *path, struct buffer *bytes,
                        struct error *error)
{
    json_t *asked = CONTAINER_OF(shelf, struct empty_shelf, shelf)->asked;
    if (json_object_size(asked) < MODULES_MOST)
        json_object_set_new(asked, path, json_true());
    return REFUSE(error, MODULE_MISSING, "there is no file %s", path);
}

static json_t *list_lacking(struct source *source)
{
    struct empty_shelf shelf = {{note_module}, json_object()};
    json_t *paths = json_array();
    const char *path;
    json_t *unused;
    modules_gather(source, "", &shelf.shelf, SOURCE_MAX_SIZE, &(struct error){0});
    json_object_foreach (shelf.asked, path, unused)
        json_array_append_new(paths, json_string(path));
    json_decref(shelf.asked);
    return paths;
}

bool read_decoded(struct call *call, struct db *unused, struct error *error)
{
    struct buffer file = {0};
    struct source source = {0};
    bool is_text = (buffer_append_from_base64(&file, call_text(call, "file")) ||
                    FAIL(error, "\"file\" must be a file in base64")) &&
                   source_decode(&source, buffer_text(&file), file.size,
                                 config_largest_source(call_config(call)), error);
    if (is_text) {
        call_reply(call, "lacks", list_lacking(&source));
        call_set_document(call, "source", DOCUMENT_TEXT, "text/plain; charset=utf-8", &source.text);
    }
    source_finish(&source);
    buffer_finish(&file);
    return is_text;
}

static bool read_provisional(struct call *call, struct db *db, struct error *error)
{
    struct event_record *record = call->scratch;
    struct entry entry;
    if (!lookup_bot(call, db, "name", &entry, error))
        return false;
    if (!events_find_provisional(db, entry.id, record))
        return REFUSE(error, "not_found", "%s has played no provisional matches", entry.name);
    call_reply(call, "name", json_string(entry.name));
    call_reply(call, "version", json_integer(entry.version));
    call_reply(call, "state", json_string(event_state_name(record->state)));
    call_reply(call, "estimate", json_null());
    if (record->state == EVENT_FINISHED) {
        json_t *standing = publish_read_newcomer(db, record);
        json_object_set(call->reply, "estimate", json_object_get(standing, "estimate"));
        json_object_del(standing, "estimate");
        call_reply(call, "standing", standing);
        add_problems(call, db, &entry, record);
    }
    return true;
}

/* Once the matches are over, `done` is `total`, even if the budget cut them short. */
static void add_progress(struct call *call)
{
    const struct event_record *record = call->scratch;
    const struct league *league = call->api->league;
    const struct event *event =
        record->state == EVENT_RUNNING ? league_find(league, record->id) : NULL;
    uint64_t total = event ? event_total(event) : event_runs(record);
    if (event && event->so_far)
        json_object_set(call->reply, "estimate", event->so_far);
    call_reply(call, "done", json_integer((json_int_t)(event ? event_done(event) : total)));
    call_reply(call, "total", json_integer((json_int_t)total));
    call_reply(call, "seconds_left", event ? forecast_seconds_left(league, event) : json_null());
    call_succeed(call);
}

void start_provisional(struct call *call)
{
    call_allocate(call, sizeof(struct event_record), NULL);
    call_read(call, read_provisional, add_progress);
}
