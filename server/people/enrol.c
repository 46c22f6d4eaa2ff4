#include "server/people/enrol.h"

#include "engine/base/memory.h"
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

/* "Comets." is Comets. A dash or "n/a" stands for no team, and must not put strangers in one. */
static void tidy_team(json_t *row)
{
    json_t *team = json_object_get(row, "team");
    const char *text = json_get_text(row, "team");
    size_t size = strlen(text);
    while (size > 0 && strchr(".,; ", text[size - 1]))
        size--;
    static const char *const blanks[] = {"-", "--", "\u2013", "\u2014", "?", "n/a"};
    for (size_t i = 0; i < COUNT_OF(blanks); i++)
        if (strcasecmp(text, blanks[i]) == 0)
            size = 0;
    if (team)
        json_string_setn(team, text, size);
}

/* `groups` has a list of rows for each name, in any letter case. */
static void add_to_group(json_t *groups, json_t *row)
{
    char *key = name_fold(json_get_text(row, "name"));
    if (!json_object_get(groups, key))
        json_object_set_new(groups, key, json_array());
    json_array_append(json_object_get(groups, key), row);
    free(key);
}

static bool is_in_team(const json_t *row, const char *team)
{
    char *key = name_fold(json_get_text(row, "team"));
    char *other = name_fold(team);
    bool is_same = strcmp(key, other) == 0;
    free(key);
    free(other);
    return is_same;
}

/* By the columns that both have, or if there are none, by the team. */
static bool agree(const json_t *row, const json_t *other)
{
    size_t shared = 0;
    const char *heading;
    json_t *cell;
    json_object_foreach (json_object_get(row, "details"), heading, cell) {
        const json_t *its = json_object_get(json_object_get(other, "details"), heading);
        if (json_string_length(cell) == 0 || json_string_length(its) == 0)
            continue;
        if (!json_equal(cell, its))
            return false;
        shared++;
    }
    return shared > 0 || is_in_team(row, json_get_text(other, "team"));
}

static bool check_distinct(const json_t *namesakes, struct error *error)
{
    for (size_t later = 1; later < json_array_size(namesakes); later++) {
        const json_t *row = json_array_get(namesakes, later);
        for (size_t i = 0; i < later; i++) {
            if (!agree(row, json_array_get(namesakes, i)))
                continue;
            error_set(error, NULL,
                      "%s is in row %" PRId64 " too; if they are two people, add a column that "
                      "tells them apart",
                      json_get_text(row, "name"),
                      json_get_integer(json_array_get(namesakes, i), "row"));
            return failed_at(row, error);
        }
    }
    return true;
}

/* Takes the member out of `known`. */
static void claim(json_t *row, json_t *known, size_t index)
{
    json_object_set(row, "member", json_object_get(json_array_get(known, index), "member"));
    json_array_remove(known, index);
}

/* Gives a "member" to each of these rows that is somebody known. */
static bool identify(struct db *db, json_t *namesakes, struct error *error)
{
    json_t *known = members_list_named(db, json_get_text(json_array_get(namesakes, 0), "name"));
    json_t *unsure = NULL;
    size_t unsure_count = 0;
    size_t index;
    json_t *row;
    json_array_foreach (namesakes, index, row) {
        for (size_t i = 0; i < json_array_size(known) && !json_has(row, "member"); i++)
            if (agree(row, json_array_get(known, i)))
                claim(row, known, i);
        if (!json_has(row, "member") && unsure_count++ == 0)
            unsure = row;
    }
    size_t left = json_array_size(known);
    if (unsure_count == 1 && left == 1)
        claim(unsure, known, 0);
    json_decref(known);
    if (unsure_count == 0 || left == 0 || (unsure_count == 1 && left == 1))
        return true;
    error_set(error, "conflict",
              "several people are called %s, and the other columns do not say which this is; "
              "change one of them at a time",
              json_get_text(unsure, "name"));
    return failed_at(unsure, error);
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

/* Two teams that differ only in what a name cannot hold would otherwise become one. */
static bool check_free(struct db *db, int64_t account, const char *team, const struct name *name,
                       struct error *error)
{
    json_t *members = members_list(db, account);
    const char *other = "";
    for (size_t i = 0; i < json_array_size(members) && !*other; i++)
        other = json_get_text(json_array_get(members, i), "team");
    bool is_free = !accounts_is_built_in(account) && (!*other || strcmp(team, name->text) == 0);
    json_decref(members);
    return is_free ||
           REFUSE(error, "name_taken", "the team \"%s\" would have the account %s, which is taken",
                  team, name->text);
}

/* Fails with 0. A team that is new to the rosters takes the account of its name, if there is one.
 */
static int64_t find_team(struct db *db, const char *team, const char *key, int64_t now,
                         struct error *error)
{
    int64_t account = members_find_team(db, key);
    if (account)
        return account;
    struct name name;
    name_from_text(&name, team);
    account = accounts_find(db, &name);
    if (account)
        return check_free(db, account, team, &name, error) ? account : 0;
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
    char *team = name_fold(json_get_text(json_has(row, "team") ? row : before, "team"));
    struct member member = {json_get_integer(before, "member"), json_get_integer(before, "account"),
                            json_get_text(row, "name"), team, details};
    if (!before || strcmp(team, json_get_text(before, "team")) != 0)
        member.account = *team ? find_team(db, json_get_text(row, "team"), team, now, error)
                               : add_own_account(db, now);
    if (member.account)
        describe_change(db, row, before, members_write(db, &member, now));
    free(team);
    json_decref(details);
    json_decref(before);
    return member.account || failed_at(row, error);
}

bool enrol(struct db *db, json_t *rows, int64_t now, struct error *error)
{
    json_t *groups = json_object();
    size_t index;
    const char *key;
    json_t *item;
    json_array_foreach (rows, index, item) {
        tidy_team(item);
        add_to_group(groups, item);
    }
    bool is_sound = true;
    json_object_foreach (groups, key, item)
        is_sound = is_sound && check_distinct(item, error) && identify(db, item, error);
    json_array_foreach (rows, index, item)
        is_sound = is_sound && enrol_row(db, item, now, error);
    json_decref(groups);
    return is_sound;
}
