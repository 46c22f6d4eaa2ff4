#include "server/people/enrol.h"

#include "engine/base/memory.h"
#include "server/people/words.h"
#include "server/store/people/accounts.h"
#include "server/store/people/members.h"
#include "server/store/people/naming.h"
#include "server/util/json.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool failed_at(const json_t *row, struct error *error)
{
    return json_has(row, "row") && FAILED_AT(error, "row %" PRId64, json_get_integer(row, "row"));
}

/* "Comets." is Comets. A dash or "TBD" stands for no team, and must not put strangers in one. */
static void tidy_team(json_t *row)
{
    const char *text = json_get_text(row, "team");
    size_t size = words_mean_none(text) ? 0 : strlen(text);
    while (size > 0 && strchr(".,; ", text[size - 1]))
        size--;
    json_string_setn(json_object_get(row, "team"), text, size);
    char *key = name_fold(json_get_text(row, "team"));
    json_object_set_new(row, "team_key", json_string(key));
    free(key);
}

/* Its name is public, so it says nothing of the person. */
static int64_t add_own_account(struct db *db, int64_t now)
{
    for (int64_t number = accounts_count(db) - 1;; number++) {
        char text[32];
        struct name name;
        snprintf(text, sizeof text, "entrant-%" PRId64, number);
        name_from_text(&name, text);
        if (!accounts_find(db, &name))
            return accounts_add(db, &name, now);
    }
}

/*
 * For a team that is new to the rosters, and has the name of an account. Whoever holds that would
 * get the team's source, so the row is marked. Two teams that differ only in what a name cannot
 * hold must not become one.
 */
static bool check_free(struct db *db, int64_t id, json_t *row, struct error *error)
{
    struct account account;
    struct name name;
    const char *team = json_get_text(row, "team");
    json_t *members = members_list(db, id);
    bool has_team = false;
    for (size_t i = 0; i < json_array_size(members); i++)
        has_team |= *json_get_text(json_array_get(members, i), "team") != '\0';
    accounts_read(db, id, &account);
    if (!has_team && (account.has_token || json_array_size(members) > 0))
        json_object_set_new(row, "joins", json_true());
    json_decref(members);
    name_from_text(&name, team);
    return (!accounts_is_built_in(id) && (!has_team || strcmp(team, name.text) == 0)) ||
           REFUSE(error, "name_taken", "the team \"%s\" would have the account %s, which is taken",
                  team, name.text);
}

/* Fails with 0. */
static int64_t find_team(struct db *db, json_t *row, int64_t now, struct error *error)
{
    int64_t account = members_find_team(db, json_get_text(row, "team_key"));
    if (account)
        return account;
    struct name name;
    name_from_text(&name, json_get_text(row, "team"));
    account = accounts_find(db, &name);
    if (account)
        return check_free(db, account, row, error) ? account : 0;
    return naming_check(db, NULL, &name, error) ? accounts_add(db, &name, now) : 0;
}

static json_t *name_of_account(struct db *db, int64_t id)
{
    struct account account;
    return accounts_read(db, id, &account) ? json_string(account.name) : json_null();
}

static void describe_change(struct db *db, json_t *row, const json_t *before, int64_t id)
{
    json_t *after = members_read(db, id);
    int64_t left = json_get_integer(before, "account");
    int64_t account = json_get_integer(after, "account");
    const char *change = !before ? "added" : json_equal(before, after) ? NULL : "changed";
    json_object_set_new(row, "member", json_integer(id));
    json_object_set_new(row, "account", name_of_account(db, account));
    json_object_set_new(row, "change", json_clean(change));
    json_object_set_new(row, "moved_from", name_of_account(db, left == account ? 0 : left));
    bool is_renamed =
        before && strcmp(json_get_text(before, "name"), json_get_text(row, "name")) != 0;
    json_object_set_new(row, "renamed_from",
                        json_clean(is_renamed ? json_get_text(before, "name") : NULL));
    json_object_set(row, "code", json_object_get(after, "code"));
    if (left != account)
        accounts_drop_if_unused(db, left);
    json_decref(after);
}

/* With no "team" at all, somebody who is known stays where they are. */
static bool enrol_row(struct db *db, json_t *row, int64_t now, struct error *error)
{
    json_t *before = members_read(db, json_get_integer(row, "member"));
    json_t *details = before ? json_copy(json_object_get(before, "details")) : json_object();
    json_object_update(details, json_object_get(row, "details"));
    const char *team =
        json_has(row, "team") ? json_get_text(row, "team_key") : json_get_text(before, "team");
    struct member member = {json_get_integer(before, "member"), json_get_integer(before, "account"),
                            json_get_text(row, "name"), team, details};
    if (!before || strcmp(team, json_get_text(before, "team")) != 0)
        member.account = *team ? find_team(db, row, now, error) : add_own_account(db, now);
    if (member.account)
        describe_change(db, row, before, members_write(db, &member, now));
    json_object_del(row, "team_key");
    json_decref(details);
    json_decref(before);
    return member.account || failed_at(row, error);
}

static bool check_joins_none(const json_t *rows, struct error *error)
{
    struct buffer list = {0};
    size_t index;
    const json_t *row;
    json_array_foreach (rows, index, row) {
        if (json_has(row, "joins"))
            buffer_append_item(&list, json_get_text(row, "account"));
        if (json_has(row, "joins") && json_has(row, "row"))
            buffer_format(&list, " (row %" PRId64 ")", json_get_integer(row, "row"));
    }
    bool is_clear = list.size == 0 ||
                    REFUSE(error, "team_taken",
                           "somebody has the account of a team's name already, and would get the "
                           "team's source: %.700s. Rename the account or the team, unless they "
                           "belong together",
                           list.data);
    buffer_finish(&list);
    return is_clear;
}

bool enrol(struct db *db, json_t *roster, struct enrolment enrolment, struct error *error)
{
    size_t index;
    json_t *row;
    json_array_foreach (json_object_get(roster, "people"), index, row)
        if (json_has(row, "team"))
            tidy_team(row);
    json_t *members = members_list_all(db);
    bool is_sound = identify(roster, members, enrolment.namesakes, error);
    json_decref(members);
    json_t *rows = json_object_get(roster, "people");
    json_array_foreach (rows, index, row)
        is_sound = is_sound && enrol_row(db, row, enrolment.now, error);
    return is_sound && (enrolment.may_join || check_joins_none(rows, error));
}
