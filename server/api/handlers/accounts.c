/* Operations on accounts. */
#include "server/api/handlers/handlers.h"
#include "server/api/handlers/lookup.h"
#include "server/store/events/fields.h"
#include "server/store/events/rounds.h"
#include "server/store/people/members.h"
#include "server/store/people/naming.h"
#include "server/util/calendar.h"
#include "server/util/journal.h"

#include <inttypes.h>
#include <time.h>

enum { MOST_INVITATIONS = 1000, SUBMISSIONS_LISTED_SECONDS = 7 * SECONDS_A_DAY };

/* `what` is "invitation" or "join code". */
static bool refuse_unknown(const char *what, struct error *error)
{
    return REFUSE(error, "forbidden",
                  "there is no such %s: check that it is typed in full, or ask the organiser",
                  what);
}

static bool refuse_code(struct db *db, const char *what, const char *code, struct error *error)
{
    if (accounts_is_used_code(db, code))
        return REFUSE(error, "forbidden",
                      "this %s has been used. If you used it, sign in with your token; the "
                      "organiser can reset a lost one",
                      what);
    return refuse_unknown(what, error);
}

static bool use_invitation(struct db *db, const char *code, struct error *error)
{
    if (!*code)
        return REFUSE(error, "forbidden", "registration needs an invitation from the organiser");
    if (!accounts_use_invitation(db, code))
        return refuse_code(db, "invitation", code, error);
    accounts_note_used_code(db, code);
    return true;
}

/* With the time, so that no account of another contest at this address has the same. */
static void tell_account(struct call *call)
{
    call_reply(call, "name", json_string(call->caller.name));
    call_reply(call, "uid",
               json_sprintf("%" PRId64 ".%" PRId64, call->caller.id, call->caller.created_at));
}

static bool add_account(struct call *call, struct db *db, struct error *error)
{
    const struct name *name = call->scratch;
    if (call_config(call)->registration == REGISTRATION_INVITATION &&
        !use_invitation(db, call_text(call, "invitation"), error))
        return false;
    if (!accounts_find(db, name) && !naming_check(db, NULL, name, error))
        return false;
    int64_t id = accounts_add(db, name, time(NULL));
    if (!id)
        return REFUSE(error, "name_taken",
                      "the name %s is taken; if it is yours, the organiser can reset its token",
                      name->text);
    accounts_read(db, id, &call->caller);
    tell_account(call);
    call_reply(call, "token", json_string(accounts_issue_token(db, id).text));
    return true;
}

static void on_registered(struct call *call)
{
    journal("registered", "account=%s from=%s", json_get_text(call->reply, "name"),
            call->peer.text);
    call_succeed(call);
}

void start_register(struct call *call)
{
    const struct config *config = call_config(call);
    struct name *name = call_allocate(call, sizeof *name, NULL);
    if (config->registration == REGISTRATION_CLOSED)
        call_refuse(call, "closed", "registration is closed");
    else if (name_parse(name, call_text(call, "name"), &call->error) &&
             call_spend(call, "registrations", call->peer.text,
                        config->quotas.registrations_per_hour))
        call_write(call, add_account, on_registered);
    else
        call_fail(call);
}

static void tell_caller(struct call *call, struct db *db)
{
    json_t *member = members_read(db, call->caller.member);
    tell_account(call);
    call_reply(call, "member", json_clean(member ? json_get_text(member, "name") : NULL));
    json_decref(member);
}

static bool join(struct call *call, struct db *db, struct error *error)
{
    const char *code = call_text(call, "code");
    int64_t member = members_find_code(db, code);
    if (!member)
        return refuse_code(db, "join code", code, error);
    accounts_note_used_code(db, code);
    struct token token = members_issue_token(db, member, time(NULL));
    accounts_authenticate(db, token.text, &call->caller);
    tell_caller(call, db);
    call_reply(call, "token", json_string(token.text));
    return true;
}

static void on_joined(struct call *call)
{
    journal("joined", "account=%s member=%" PRId64 " from=%s", call->caller.name,
            call->caller.member, call->peer.text);
    call_succeed(call);
}

static bool look_for_code(struct call *call, struct db *db, struct error *error)
{
    *(bool *)call->scratch = members_find_code(db, call_text(call, "code"));
    return true;
}

static bool spend_guess(struct call *call)
{
    return call_spend(call, "registrations", call->peer.text,
                      call_config(call)->quotas.registrations_per_hour);
}

/* A good code always works, so that nobody at the same address can lock its holder out. */
static void join_if_allowed(struct call *call)
{
    if (*(bool *)call->scratch || spend_guess(call))
        call_write(call, join, on_joined);
    else
        call_fail(call);
}

void start_join(struct call *call)
{
    call_allocate(call, sizeof(bool), NULL);
    call_read_in(call, READ_BRIEF, look_for_code, join_if_allowed);
}

static bool read_code(struct call *call, struct db *db, struct error *error)
{
    const char *code = call_text(call, "code");
    json_t *member = members_read(db, members_find_code(db, code));
    struct account account;
    if (member && accounts_read(db, json_get_integer(member, "account"), &account)) {
        call_reply(call, "name", json_string(account.name));
        call_reply(call, "member", json_clean(json_get_text(member, "name")));
    }
    if (member || accounts_is_used_code(db, code))
        call_reply(call, "used", json_boolean(!member));
    json_decref(member);
    return true;
}

/* A guess costs as much here as in a join. */
static void tell_of_code(struct call *call)
{
    if (json_has(call->reply, "used")) {
        call_succeed(call);
        return;
    }
    if (spend_guess(call))
        refuse_unknown("join code", &call->error);
    call_fail(call);
}

void start_join_code(struct call *call)
{
    call_read_in(call, READ_BRIEF, read_code, tell_of_code);
}

bool read_account(struct call *call, struct db *db, struct error *error)
{
    tell_caller(call, db);
    call_reply(call, "organiser", json_boolean(call->caller.id == ACCOUNT_ORGANISER));
    call_reply(call, "bots", entries_list(db, NULL, call->caller.id));
    call_reply(call, "in_rounds", fields_list_chosen(db, call->caller.id));
    call_reply(call, "extensions", rounds_list_extensions(db, call->caller.id));
    call_reply(call, "submissions",
               submissions_list(db, call->caller.id, time(NULL) - SUBMISSIONS_LISTED_SECONDS));
    return true;
}

static bool invite(struct call *call, struct db *db, struct error *error)
{
    int64_t count = json_has(call->request, "count") ? json_get_integer(call->request, "count") : 1;
    if (count < 1 || count > MOST_INVITATIONS)
        return FAIL(error, "\"count\" must be from 1 to %d", MOST_INVITATIONS);
    json_t *codes = json_array();
    while (count-- > 0)
        json_array_append_new(codes, json_string(accounts_invite(db).text));
    call_reply(call, "invitations", codes);
    return true;
}

static void on_invited(struct call *call)
{
    journal("invited", "count=%zu", json_array_size(json_object_get(call->reply, "invitations")));
    call_succeed(call);
}

void start_invite(struct call *call)
{
    call_write(call, invite, on_invited);
}

static bool reset_token(struct call *call, struct db *db, struct error *error)
{
    struct account account;
    if (!lookup_account(call, db, &account, error))
        return false;
    json_t *members = members_list(db, account.id);
    bool needs_member = !account.member && !account.has_token && json_array_size(members) > 0;
    json_decref(members);
    if (needs_member)
        return REFUSE(error, "conflict",
                      "each member of %s has a token of their own: say which member", account.name);
    struct token token = account.member ? members_issue_token(db, account.member, time(NULL))
                                        : accounts_issue_token(db, account.id);
    call_reply(call, "name", json_string(account.name));
    call_reply(call, "token", json_string(token.text));
    return true;
}

static void on_reset(struct call *call)
{
    journal("token-reset", "account=%s", json_get_text(call->reply, "name"));
    call_succeed(call);
}

void start_reset_token(struct call *call)
{
    call_write(call, reset_token, on_reset);
}
