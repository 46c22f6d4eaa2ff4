#include "server/league/intake/admission.h"

#include "engine/similarity/similarity.h"
#include "server/embedded/house.h"
#include "server/league/closing.h"
#include "server/store/metadata.h"
#include "server/store/people/members.h"
#include "server/store/people/naming.h"
#include "server/util/json.h"

#include <inttypes.h>

bool admission_check_owner(struct db *db, const struct submission *submission, struct entry *entry,
                           struct error *error)
{
    const char *game = submission->game->name;
    bool is_submit = submission->action == SUBMISSION_SUBMIT;
    struct account account;
    if (accounts_read(db, submission->account.id, &account) && account.is_erased)
        return REFUSE(error, "forbidden", "this account has been erased");
    if (!entries_find(db, submission->game, &submission->name, entry))
        return !is_submit || naming_check(db, submission->game, &submission->name, error);
    if (entry->account != submission->account.id)
        return is_submit
                   ? REFUSE(error, "name_taken", "the %s bot %s belongs to %s; choose another name",
                            game, entry->name, entry->owner)
                   : REFUSE(error, "forbidden", "%s belongs to %s", entry->name, entry->owner);
    return entry->status != ENTRY_DISQUALIFIED ||
           REFUSE(error, "disqualified", "%s was disqualified: %s", entry->name, entry->reason);
}

static bool is_a_house_bot(const struct game *game, const struct digest *shape)
{
    for (const struct asset *file = NULL; (file = house_next(game, file));) {
        struct digest its = similarity_shape(file->data);
        if (digest_equal(&its, shape))
            return true;
    }
    return false;
}

/* The house bots are everybody's to start from, whatever one entrant has done with one. */
static bool check_source(struct db *db, const struct game *game, const struct entry *entry,
                         const struct source *source, struct error *error)
{
    char barred[NAME_SIZE];
    struct digest shape = similarity_shape(buffer_text(&source->text));
    return !entries_find_barred(db, game, &shape, entry->id, barred) ||
           is_a_house_bot(game, &shape) ||
           REFUSE(error, "disqualified", "this is the source of %s, which was disqualified",
                  barred);
}

/* These checks depend on what the account's earlier submissions have done. */
static bool check_change(struct db *db, const struct config *config,
                         const struct submission *submission, const struct source *submitted,
                         const struct entry *entry, struct error *error)
{
    const struct game *game = submission->game;
    int64_t most = config->quotas.bots_per_account;
    struct source source;
    if (!entry->id && submission->action != SUBMISSION_SUBMIT)
        return REFUSE(error, "not_found", "there is no %s bot called %s", game->name,
                      submission->name.text);
    if (submission->action == SUBMISSION_WITHDRAW)
        return true;
    if (!config_check_opened(config, game, error))
        return false;
    if (!submission->is_organisers && !(entry->id && entry->status == ENTRY_ACTIVE) &&
        entries_count(db, game, submission->account.id) >= most)
        return REFUSE(error, "too_many_bots",
                      "an account may have %" PRId64
                      " %s bots in play; withdraw one, then try again",
                      most, game->name);
    if (submission->action == SUBMISSION_SUBMIT)
        return check_source(db, game, entry, submitted, error);
    if (!entries_read_source(db, entry->id, submission->version, &source))
        return REFUSE(error, "not_found", "%s has no version %" PRId64, entry->name,
                      submission->version);
    bool is_allowed = check_source(db, game, entry, &source, error);
    source_finish(&source);
    return is_allowed;
}

bool admission_receive(struct db *db, const struct config *config, struct submission *submission,
                       const struct source *source, struct error *error)
{
    struct entry entry;
    if (!admission_check_owner(db, submission, &entry, error))
        return false;
    if (closing_has_passed(closing_time_of(db, config, submission->game, submission->account.id),
                           submission->arrived_at))
        return REFUSE(error, "closed", "the contest has closed for %s", submission->game->name);
    if (!entry.id && submission->action == SUBMISSION_SUBMIT &&
        submissions_claim_name(db, submission->game, &submission->name, submission->account.id))
        return REFUSE(error, "name_taken",
                      "another account has just submitted a %s bot called %s; choose another name",
                      submission->game->name, submission->name.text);
    bool is_next = submissions_count_waiting(db, submission->account.id, INT64_MAX) == 0;
    if (is_next && !check_change(db, config, submission, source, &entry, error))
        return false;
    submissions_add(db, submission, source);
    if (submission->action == SUBMISSION_SUBMIT)
        members_note_submission(db, submission->account.member, submission->arrived_at);
    return true;
}

/* Returns the version that has this source, which is made if need be, and its bot too. */
static int64_t store_version(struct db *db, const struct submission *submission,
                             const struct source *source, struct entry *entry, json_t *outcome)
{
    if (!entry->id) {
        entries_add(db, submission->game, &submission->name, submission->account.id);
        entries_find(db, submission->game, &submission->name, entry);
    }
    int64_t version = entries_find_version(db, entry->id, source);
    json_object_set_new(outcome, "new", json_boolean(version == 0));
    json_object_set_new(outcome, "hash", json_string(digest_hex(&source->hash).text));
    return version ? version : entries_add_version(db, entry->id, source, submission->arrived_at);
}

/* A version that came in an extension must not reopen the contest for everybody. */
static void end_idleness(struct db *db, const struct config *config, int64_t arrived_at)
{
    if (arrived_at > metadata_get(db, METADATA_LAST_SUBMISSION) &&
        !closing_has_passed(closing_of_schedule(db, config), arrived_at))
        metadata_set(db, METADATA_LAST_SUBMISSION, arrived_at);
}

bool admission_apply(struct db *db, const struct config *config,
                     const struct submission *submission, const struct source *source,
                     json_t *outcome, struct consequences *consequences, struct error *error)
{
    struct entry entry;
    if (!admission_check_owner(db, submission, &entry, error) ||
        !check_change(db, config, submission, source, &entry, error))
        return false;
    int64_t version = submission->action == SUBMISSION_REVERT ? submission->version : entry.version;
    if (submission->action == SUBMISSION_SUBMIT)
        version = store_version(db, submission, source, &entry, outcome);
    if (submission->note[0])
        entries_set_note(db, entry.id, version, submission->note);
    if (json_get_flag(outcome, "new"))
        end_idleness(db, config, submission->arrived_at);
    enum entry_status status =
        submission->action == SUBMISSION_WITHDRAW ? ENTRY_WITHDRAWN : ENTRY_ACTIVE;
    bool is_change = entry.version != version || entry.status != status;
    entry.version = version;
    entry.status = status;
    fields_note_change(db, &entry, submission->arrived_at); /* even if not, it is the last choice */
    if (is_change)
        *consequences = enter_change(db, config, submission->game, &entry);
    json_t *chosen = fields_list_chosen(db, entry.account);
    json_object_set(outcome, "in_rounds", json_object_get(chosen, submission->game->name));
    json_decref(chosen);
    json_object_set_new(outcome, "name", json_string(entry.name));
    json_object_set_new(outcome, "version", json_integer(version));
    json_object_set_new(outcome, "status", json_string(entry_status_name(status)));
    return true;
}
