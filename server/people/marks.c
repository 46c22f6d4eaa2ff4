#include "server/people/marks.h"

#include "engine/base/memory.h"
#include "server/league/events/publish.h"
#include "server/store/accounts.h"
#include "server/store/entries.h"
#include "server/store/members.h"
#include "server/util/json.h"

static bool is_disqualified(const json_t *standing)
{
    return strcmp(json_get_text(standing, "status"), "disqualified") == 0;
}

/* NULL if the account has no bot there. A disqualified one is taken only for want of another. */
static const json_t *find_best(const json_t *board, const char *account, json_int_t *count)
{
    const json_t *best = NULL;
    size_t index;
    const json_t *standing;
    *count = 0;
    json_array_foreach (json_object_get(board, "standings"), index, standing) {
        if (strcmp(json_get_text(standing, "owner"), account) != 0)
            continue;
        ++*count;
        if (!best || (is_disqualified(best) && !is_disqualified(standing)))
            best = standing;
    }
    return best;
}

static json_t *member_or_null(const json_t *object, const char *key)
{
    json_t *value = json_object_get(object, key);
    return value ? value : json_null();
}

static json_t *time_of_version(struct db *db, const struct game *game, const json_t *standing)
{
    struct name name;
    struct entry entry;
    name_from_text(&name, json_get_text(standing, "name"));
    bool found = standing && entries_find(db, game, &name, &entry);
    return json_time(
        found ? entries_version_time(db, entry.id, json_get_integer(standing, "version")) : 0);
}

/* What all of an account's rows have. */
static json_t *describe_result(struct db *db, const struct game *game, const json_t *board,
                               const char *account)
{
    static const char *const copied[] = {"version",   "status", "place",  "rank",   "rank_low",
                                         "rank_high", "mean",   "stddev", "wins",   "losses",
                                         "draws",     "share",  "rating", "points", "copy_of"};
    json_int_t count;
    const json_t *best = find_best(board, account, &count);
    json_t *result =
        json_pack("{s:s, s:I, s:O, s:o}", "account", account, "bots", count, "bot",
                  member_or_null(best, "name"), "submitted_at", time_of_version(db, game, best));
    for (size_t i = 0; i < COUNT_OF(copied); i++)
        json_object_set(result, copied[i], member_or_null(best, copied[i]));
    return result;
}

static void add_row(json_t *marks, const json_t *member, json_t *result)
{
    json_t *row =
        json_pack("{s:O, s:O, s:o}", "member", member_or_null(member, "member"), "name",
                  member_or_null(member, "name"), "details",
                  member ? json_incref(json_object_get(member, "details")) : json_object());
    json_object_update(row, result);
    json_array_append_new(marks, row);
}

json_t *marks_list(struct db *db, const struct event_record *record)
{
    json_t *board = publish_read_board(db, record->game, record);
    json_t *accounts = accounts_list(db);
    json_t *marks = json_array();
    size_t index;
    const json_t *account;
    json_array_foreach (accounts, index, account) {
        int64_t id = json_get_integer(account, "id");
        json_t *result = describe_result(db, record->game, board, json_get_text(account, "name"));
        json_t *members = members_list(db, id);
        for (size_t i = 0; i < json_array_size(members); i++)
            add_row(marks, json_array_get(members, i), result);
        if (json_array_size(members) == 0)
            add_row(marks, NULL, result);
        json_decref(members);
        json_decref(result);
    }
    json_decref(accounts);
    json_decref(board);
    return marks;
}
