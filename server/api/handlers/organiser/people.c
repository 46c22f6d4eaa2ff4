/* The organiser adds people, lists them and suspends them. No real name goes into the log. */
#include "engine/base/text.h"
#include "server/api/handlers/handlers.h"
#include "server/api/handlers/lookup.h"
#include "server/documents/spreadsheet.h"
#include "server/people/enrol.h"
#include "server/people/roster.h"
#include "server/store/events/rounds.h"
#include "server/store/people/members.h"
#include "server/util/journal.h"

#include <stdlib.h>
#include <time.h>

static const char *const link_columns[] = {"name", "account", "details", "code", "link", NULL};

/* The code is in the fragment, which a browser sends to nobody. */
static void add_link(const struct call *call, json_t *person)
{
    const char *site = call_text(call, "site");
    if (!*site)
        site = call_config(call)->url ? call_config(call)->url : call->api->site;
    json_object_set_new(person, "link",
                        json_has(person, "code")
                            ? json_sprintf("%s%s#/join/%s", site,
                                           text_ends_with(site, "/") ? "" : "/",
                                           json_get_text(person, "code"))
                            : json_null());
}

/* The accounts that have a token of their own too. */
static json_t *list_shared(struct db *db, const json_t *people)
{
    json_t *seen = json_object();
    json_t *shared = json_array();
    for (size_t i = 0; i < json_array_size(people); i++) {
        struct name name;
        struct account account;
        name_from_text(&name, json_get_text(json_array_get(people, i), "account"));
        accounts_read(db, accounts_find(db, &name), &account);
        if (account.has_token && !json_object_get(seen, name.text))
            json_array_append_new(shared, json_string(name.text));
        json_object_set_new(seen, name.text, json_true());
    }
    json_decref(seen);
    return shared;
}

/* The reply holds the roster. The codes that a dry run draws are taken back with it. */
static bool enrol_people(struct call *call, struct db *db, struct error *error)
{
    const char *answer = call_text(call, "namesakes");
    struct enrolment enrolment = {strcmp(answer, "same") == 0  ? NAMESAKES_SAME
                                  : strcmp(answer, "new") == 0 ? NAMESAKES_NEW
                                                               : NAMESAKES_ASK,
                                  json_get_flag(call->request, "join"), time(NULL)};
    if (*answer && enrolment.namesakes == NAMESAKES_ASK)
        return FAIL(error, "\"namesakes\" must be same or new");
    if (!enrol(db, call->reply, enrolment, error))
        return false;
    json_object_del(call->reply, "is_form");
    json_t *people = json_object_get(call->reply, "people");
    size_t index;
    json_t *person;
    json_array_foreach (people, index, person) {
        if (call->is_dry_run)
            json_object_set_new(person, "code", json_null());
        add_link(call, person);
    }
    struct buffer text = {0};
    spreadsheet_write(link_columns, people, &text);
    call_reply(call, "shared", list_shared(db, people));
    call_reply(call, "text", json_string(text.data));
    buffer_finish(&text);
    return true;
}

static void on_enrolled(struct call *call)
{
    journal("imported", "people=%zu", json_array_size(json_object_get(call->reply, "people")));
    call_succeed(call);
}

static void start_enrolling(struct call *call)
{
    call_write(call, enrol_people, on_enrolled);
}

static bool check_columns(json_t *chosen, struct error *error)
{
    const char *key;
    const json_t *value;
    json_object_foreach (chosen, key, value) {
        bool is_text =
            json_is_string(value) && (strcmp(key, "team") == 0 || strcmp(key, "id") == 0);
        bool is_list = strcmp(key, "name") == 0 && json_array_size(value) <= 2 &&
                       json_is_string(json_array_get(value, 0));
        if (!is_text && !is_list)
            return FAIL(error, "\"columns\" may have one or two headings as a list for the name, "
                               "and one each for the team and the id");
    }
    return true;
}

static bool parse_roster(struct call *call, struct db *unused, struct error *error)
{
    struct buffer file = {0};
    json_t *chosen = json_object_get(call->request, "columns");
    bool is_ready = check_columns(chosen, error) &&
                    (buffer_append_from_base64(&file, call_text(call, "roster")) ||
                     FAIL(error, "\"roster\" must be a file in base64"));
    const char *encoding = json_string_value(json_object_get(call->request, "encoding"));
    json_t *roster =
        is_ready ? roster_parse(buffer_text(&file), file.size, encoding, chosen, error) : NULL;
    buffer_finish(&file);
    return roster && json_object_update_new(call->reply, roster) == 0;
}

void start_import(struct call *call)
{
    call_read(call, parse_roster, start_enrolling);
}

void start_add(struct call *call)
{
    char *name = roster_tidy_name(call_text(call, "name"), &call->error);
    char *team = name ? roster_tidy_name(call_text(call, "team"), &call->error) : NULL;
    if (team && (*name || FAIL(&call->error, "\"name\" is empty"))) {
        call_reply(
            call, "people",
            json_pack("[{s:s, s:s*, s:{}}]", "name", name, "team", *team ? team : NULL, "details"));
        start_enrolling(call);
    } else {
        call_fail(call);
    }
    free(name);
    free(team);
}

static json_t *list_members(const struct call *call, struct db *db, int64_t account)
{
    json_t *members = members_list(db, account);
    size_t index;
    json_t *member;
    json_array_foreach (members, index, member) {
        json_object_del(member, "account");
        json_object_del(member, "team");
        add_link(call, member);
    }
    return members;
}

static void reply_with_links(struct call *call, const json_t *accounts)
{
    json_t *people = json_array();
    for (size_t i = 0; i < json_array_size(accounts); i++) {
        const json_t *account = json_array_get(accounts, i);
        size_t index;
        json_t *member;
        json_array_foreach (json_object_get(account, "members"), index, member) {
            json_object_set(member, "account", json_object_get(account, "name"));
            json_array_append(people, member);
        }
    }
    struct buffer text = {0};
    spreadsheet_write(link_columns, people, &text);
    call_set_document(call, "text", DOCUMENT_TEXT, "text/csv; charset=utf-8", &text);
    json_decref(people);
}

bool read_accounts(struct call *call, struct db *db, struct error *error)
{
    bool is_csv;
    if (!lookup_format(call, "csv", &is_csv, error))
        return false;
    json_t *accounts = accounts_list(db);
    size_t index;
    json_t *account;
    json_array_foreach (accounts, index, account) {
        int64_t id = json_get_integer(account, "id");
        json_object_del(account, "id");
        json_object_set_new(account, "bots", entries_list(db, NULL, id));
        json_object_set_new(account, "extensions", rounds_list_extensions(db, id));
        json_object_set_new(account, "members", list_members(call, db, id));
    }
    if (is_csv)
        reply_with_links(call, accounts);
    else
        call_reply(call, "accounts", json_incref(accounts));
    json_decref(accounts);
    return true;
}

static bool suspend(struct call *call, struct db *db, struct error *error)
{
    struct account account;
    bool is_suspended = !json_get_flag(call->request, "lift");
    if (!lookup_account(call, db, &account, error))
        return false;
    accounts_set_suspended(db, account.id, is_suspended);
    call_reply(call, "name", json_string(account.name));
    call_reply(call, "suspended", json_boolean(is_suspended));
    return true;
}

static void on_suspended(struct call *call)
{
    journal(json_get_flag(call->reply, "suspended") ? "suspended" : "suspension-lifted",
            "account=%s", json_get_text(call->reply, "name"));
    call_succeed(call);
}

void start_suspend(struct call *call)
{
    call_write(call, suspend, on_suspended);
}
