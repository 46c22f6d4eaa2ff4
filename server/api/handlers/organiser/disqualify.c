/* The organiser takes a bot out of play, or puts it back. */
#include "engine/base/text.h"
#include "server/api/handlers/handlers.h"
#include "server/api/handlers/lookup.h"
#include "server/league/rounds.h"
#include "server/store/events/tournaments.h"
#include "server/util/journal.h"

#include <inttypes.h>
#include <time.h>

typedef bool amendment(struct call *call, struct db *db, struct entry *entry, struct error *error);

struct change {
    amendment *amend;
    struct entry entry;
    struct consequences consequences;
};

static bool apply(struct call *call, struct db *db, struct error *error)
{
    struct change *change = call->scratch;
    struct entry *entry = &change->entry;
    if (!lookup_bot(call, db, "name", entry, error))
        return false;
    if (entry->is_erased)
        return REFUSE(error, "gone", "%s has been erased", entry->name);
    struct entry before = *entry;
    if (!change->amend(call, db, entry, error))
        return false;
    if (entry->status != before.status || strcmp(entry->reason, before.reason) != 0)
        change->consequences = enter_change(db, call_config(call), call->game, entry);
    json_t *affected = json_array();
    struct event_record result = {0};
    while (entry->status != before.status && tournaments_next_result_with(db, entry->id, &result))
        affected_add(affected, db, &result, entry->account);
    call_reply(call, "affected", affected);
    return true;
}

static void on_applied(struct call *call)
{
    const struct change *change = call->scratch;
    const struct entry *entry = &change->entry;
    league_follow(call->api->league, &change->consequences);
    journal(call->operation->name, "game=%s bot=%s version=%" PRId64 " account=%s",
            call->game->name, entry->name, entry->version, call->caller.name);
    call_reply(call, "name", json_string(entry->name));
    call_reply(call, "version", json_integer(entry->version));
    call_reply(call, "status", json_string(entry_status_name(entry->status)));
    call_succeed(call);
}

static void start_change(struct call *call, amendment *amend)
{
    struct change *change = call_allocate(call, sizeof *change, NULL);
    change->amend = amend;
    call_write(call, apply, on_applied);
}

static bool disqualify(struct call *call, struct db *db, struct entry *entry, struct error *error)
{
    const char *reason = call_text(call, "reason");
    size_t size = strlen(reason);
    if (size == 0 || size >= sizeof entry->reason || !text_is_clean(reason, size))
        return FAIL(error, "\"reason\" must be 1 to %zu bytes of plain text",
                    sizeof entry->reason - 1);
    memcpy(entry->reason, reason, size + 1);
    entry->status = ENTRY_DISQUALIFIED;
    return true;
}

void start_disqualify(struct call *call)
{
    start_change(call, disqualify);
}

static bool reinstate(struct call *call, struct db *db, struct entry *entry, struct error *error)
{
    if (entry->status != ENTRY_DISQUALIFIED)
        return REFUSE(error, "conflict", "%s is not disqualified", entry->name);
    int64_t most = call_config(call)->quotas.bots_per_account;
    if (!accounts_is_built_in(entry->account) &&
        entries_count(db, call->game, entry->account) >= most)
        return REFUSE(error, "too_many_bots",
                      "%s has %" PRId64 " %s bots in play already, which is all that "
                      "bots_per_account allows: one must be withdrawn first",
                      entry->owner, most, call->game->name);
    entry->reason[0] = '\0';
    entry->status = ENTRY_ACTIVE;
    fields_note_reinstatement(db, entry, time(NULL));
    return true;
}

void start_reinstate(struct call *call)
{
    start_change(call, reinstate);
}
