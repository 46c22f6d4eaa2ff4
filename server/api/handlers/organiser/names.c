/* The organiser renames or erases. Erasing an account renames it and its bots too. */
#include "server/api/handlers/handlers.h"
#include "server/api/handlers/lookup.h"
#include "server/people/roster.h"
#include "server/store/people/erasure.h"
#include "server/store/people/members.h"
#include "server/store/people/naming.h"
#include "server/util/journal.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

/* What the running events must hear of. */
struct change {
    struct account account;
    struct buffer renamings;
    struct buffer cancelled; /* the ids of provisional matches */
};

static void finish_change(void *scratch)
{
    struct change *change = scratch;
    buffer_finish(&change->renamings);
    buffer_finish(&change->cancelled);
}

static void note_renaming(struct change *change, int64_t bot, const struct name *name)
{
    struct renaming renaming = {bot, change->account.id};
    memcpy(renaming.name, name->text, NAME_SIZE);
    buffer_append(&change->renamings, &renaming, sizeof renaming);
}

static void tell_league(struct league *league, const struct change *change)
{
    const int64_t *cancelled = (const int64_t *)change->cancelled.data;
    for (size_t i = 0; i < change->cancelled.size / sizeof *cancelled; i++)
        league_cancel(league, cancelled[i]);
    league_rename(league, &change->renamings);
}

static bool rename_member(struct call *call, struct db *db, int64_t member, struct error *error)
{
    char *name = roster_tidy_name(call_text(call, "to"), error);
    bool is_valid = name && (*name || FAIL(error, "\"to\" is empty"));
    if (is_valid) {
        members_rename(db, member, name);
        call_reply(call, "name", json_string(name));
    }
    free(name);
    return is_valid;
}

static bool rename_one(struct call *call, struct db *db, struct error *error)
{
    struct change *change = call->scratch;
    struct entry entry = {0};
    struct name name;
    if (call->game && json_has(call->request, "member"))
        return FAIL(error, "give \"game\" for a bot or \"member\" for a person, and not both");
    if (call->game ? !lookup_bot(call, db, "name", &entry, error)
                   : !lookup_account(call, db, &change->account, error))
        return false;
    if (change->account.member)
        return rename_member(call, db, change->account.member, error);
    if (entry.account == ACCOUNT_HOUSE)
        return REFUSE(error, "forbidden", "%s is a house bot, and keeps its name", entry.name);
    if (!name_parse(&name, call_text(call, "to"), error) ||
        !(entry.id ? naming_rename_bot(db, call->game, entry.id, &name, error)
                   : naming_rename_account(db, change->account.id, &name, error)))
        return false;
    note_renaming(change, entry.id, &name);
    call_reply(call, "name", json_string(name.text));
    return true;
}

static void on_renamed(struct call *call)
{
    const struct change *change = call->scratch;
    tell_league(call->api->league, change);
    if (!change->account.member)
        journal("renamed", "%s=%s to=%s", call->game ? "bot" : "account", call_text(call, "name"),
                json_get_text(call->reply, "name"));
    call_succeed(call);
}

void start_rename(struct call *call)
{
    call_allocate(call, sizeof(struct change), finish_change);
    call_write(call, rename_one, on_renamed);
}

/* If somebody has taken it, the caller tries the next number. */
static struct name name_erased(int64_t number)
{
    char text[32];
    struct name name;
    snprintf(text, sizeof text, "erased-%" PRId64, number);
    name_from_text(&name, text);
    return name;
}

static void erase_bot(struct call *call, struct db *db, const json_t *listed)
{
    struct change *change = call->scratch;
    struct error taken;
    struct name name;
    struct entry entry;
    const struct game *game = registry_find(json_get_text(listed, "game"), &taken);
    name_from_text(&name, json_get_text(listed, "name"));
    if (!game || !entries_find(db, game, &name, &entry))
        return;
    entry.status = ENTRY_WITHDRAWN;
    entry.reason[0] = '\0';
    int64_t cancelled = enter_change(db, call_config(call), game, &entry).cancelled;
    buffer_append(&change->cancelled, &cancelled, sizeof cancelled);
    int64_t number = entry.id;
    do
        name = name_erased(number++);
    while (!naming_rename_bot(db, game, entry.id, &name, &taken));
    note_renaming(change, entry.id, &name);
}

static void erase_account(struct call *call, struct db *db)
{
    struct change *change = call->scratch;
    int64_t account = change->account.id;
    bool must_wait = erasure_must_wait(db, account);
    json_t *bots = entries_list(db, NULL, account);
    for (size_t i = 0; i < json_array_size(bots); i++)
        erase_bot(call, db, json_array_get(bots, i));
    json_decref(bots);

    struct name name;
    int64_t number = account;
    do
        name = name_erased(number++);
    while (!naming_rename_account(db, account, &name, &(struct error){0}));
    note_renaming(change, 0, &name);
    erasure_begin(db, account, time(NULL));
    if (!must_wait)
        erasure_complete(db, account);
    call_reply(call, "name", json_string(name.text));
    call_reply(call, "pending", json_boolean(must_wait));
}

static bool erase(struct call *call, struct db *db, struct error *error)
{
    struct account *account = &((struct change *)call->scratch)->account;
    if (!lookup_account(call, db, account, error))
        return false;
    call_reply(call, "name", json_string(account->name));
    call_reply(call, "pending", json_false());
    if (account->member)
        erasure_remove_member(db, account->id, account->member);
    else
        erase_account(call, db);
    return true;
}

static void on_erased(struct call *call)
{
    const struct change *change = call->scratch;
    tell_league(call->api->league, change);
    schedule_wake(&call->api->league->schedule);
    if (!store_is_purged(call->api->league->store))
        call_reply(call, "pending", json_true());
    if (change->account.member)
        journal("erased", "member=%" PRId64, change->account.member);
    else
        journal("erased", "account=%s", json_get_text(call->reply, "name"));
    call_succeed(call);
}

void start_erase(struct call *call)
{
    call_allocate(call, sizeof(struct change), finish_change);
    call_write(call, erase, on_erased);
}
