#include "server/store/events/rounds.h"

#include "engine/base/memory.h"
#include "server/store/db.h"

#include <inttypes.h>

/* Writes a round's settings, if they differ. */
static void update(struct db *db, int64_t id, const struct round *round, int64_t cut_off)
{
    RUN(db,
        "UPDATE rounds SET name = nullif(?2, ''), is_hidden = ?3, is_listed = 1 WHERE id = ?1"
        " AND (name, is_hidden, is_listed) IS NOT (nullif(?2, ''), ?3, 1)",
        INTEGER(id), TEXT(round->name), INTEGER(round->is_hidden));
    RUN(db,
        "UPDATE rounds SET deadline = ?2, cut_off = ?3, is_settled = 0"
        " WHERE id = ?1 AND deadline != ?2",
        INTEGER(id), INTEGER(round->deadline), INTEGER(cut_off));
}

/* What was accepted while the contest was open counts, even if the close is then set before it. */
static void adopt_close(struct db *db, const struct round *close, int64_t now)
{
    struct round_record old;
    rounds_read(db, ROUND_FINAL, &old);
    int64_t cut_off = close->deadline;
    if (cut_off && cut_off != old.deadline)
        cut_off = RUN(db,
                      "SELECT max(?, min(coalesce(max(at), 0) + 1, ?)) FROM ("
                      " SELECT arrived_at AS at, account FROM changes JOIN bots b ON b.id = bot"
                      " UNION ALL SELECT arrived_at, account FROM submissions"
                      " UNION ALL SELECT at, account FROM moves"
                      " UNION ALL SELECT created_at, id FROM accounts) o WHERE NOT EXISTS ("
                      " SELECT 1 FROM extra_time WHERE account = o.account AND ends_at > o.at)",
                      INTEGER(cut_off), INTEGER(old.cut_off ? old.cut_off : now + 1));
    update(db, ROUND_FINAL, close, cut_off);
    /* A migration knows that the final was played, but not when the contest closed. */
    if (old.is_settled && !old.deadline)
        RUN(db, "UPDATE rounds SET is_settled = ? WHERE id = ?",
            INTEGER(close->deadline && close->deadline <= now), INTEGER(ROUND_FINAL));
}

static int64_t find_named(struct db *db, const char *name)
{
    return RUN(db,
               "SELECT id FROM rounds WHERE name = ? COLLATE NOCASE"
               " ORDER BY is_listed DESC, id DESC LIMIT 1",
               TEXT(name));
}

/* `taken` is a JSON list of ids, or the start of one. */
static int64_t find_or_add(struct db *db, const struct round *round, const char *taken)
{
    int64_t id = RUN(db,
                     "SELECT id FROM rounds WHERE deadline = ?"
                     " AND id NOT IN (SELECT value FROM json_each(? || ']'))"
                     " ORDER BY is_listed DESC, id LIMIT 1",
                     INTEGER(round->deadline), TEXT(taken));
    return id ? id : RUN(db, "INSERT INTO rounds DEFAULT VALUES RETURNING id");
}

void rounds_adopt(struct db *db, const struct schedule_config *plan, int64_t closes_at, int64_t now)
{
    int64_t ids[MOST_ROUNDS] = {0};
    struct buffer taken = {0};
    buffer_format(&taken, "[%d", ROUND_FINAL);
    for (size_t i = 0; i < plan->round_count; i++) {
        ids[i] = find_named(db, plan->rounds[i].name);
        buffer_format(&taken, ",%" PRId64, ids[i]);
    }
    adopt_close(db, &(struct round){"", closes_at, plan->hide_final}, now);
    for (size_t i = 0; i < plan->round_count; i++) {
        const struct round *round = &plan->rounds[i];
        if (!ids[i]) {
            ids[i] = find_or_add(db, round, taken.data);
            buffer_format(&taken, ",%" PRId64, ids[i]);
        }
        update(db, ids[i], round, round->deadline);
    }
    RUN(db,
        "UPDATE rounds SET is_listed = 0"
        " WHERE is_listed AND id NOT IN (SELECT value FROM json_each(? || ']'))",
        TEXT(taken.data));
    buffer_finish(&taken);
}

bool rounds_read(struct db *db, int64_t id, struct round_record *round)
{
    *round = (struct round_record){0};
    sqlite3_stmt *row = QUERY(
        db, "SELECT name, deadline, cut_off, is_settled FROM rounds WHERE id = ?", INTEGER(id));
    if (!db_next(db, row))
        return false;
    *round = (struct round_record){id, "", row_integer(row, 1), row_integer(row, 2),
                                   row_integer(row, 3)};
    row_copy_text(row, 0, round->name, sizeof round->name);
    return true;
}

bool rounds_find(struct db *db, const char *name, struct round_record *round)
{
    return rounds_read(db, find_named(db, name), round);
}

void rounds_list(struct db *db, struct round_list *rounds)
{
    sqlite3_stmt *row =
        QUERY(db, "SELECT id FROM rounds WHERE is_listed ORDER BY id = ?, deadline, id LIMIT ?",
              INTEGER(ROUND_FINAL), INTEGER(COUNT_OF(rounds->items)));
    for (rounds->count = 0; db_next(db, row);)
        rounds_read(db, row_integer(row, 0), &rounds->items[rounds->count++]);
}

void rounds_settle(struct db *db, int64_t id)
{
    RUN(db, "UPDATE rounds SET is_settled = 1 WHERE id = ?", INTEGER(id));
}

void rounds_extend(struct db *db, int64_t account, int64_t round, int64_t ends_at)
{
    int64_t old =
        RUN(db, "DELETE FROM extensions WHERE account = ? AND round = ? RETURNING ends_at",
            INTEGER(account), INTEGER(round));
    if (ends_at)
        RUN(db, "INSERT INTO extensions VALUES (?, ?, ?)", INTEGER(account), INTEGER(round),
            INTEGER(ends_at));
    if (ends_at != old)
        RUN(db, "UPDATE rounds SET is_settled = 0 WHERE id IN (?, ?) AND deadline < max(?, ?)",
            INTEGER(round), INTEGER(ROUND_FINAL), INTEGER(old), INTEGER(ends_at));
}

int64_t rounds_last_extension(struct db *db, int64_t account, int64_t round)
{
    return RUN(db, "SELECT max(ends_at) FROM extra_time WHERE ? IN (0, account) AND round = ?",
               INTEGER(account), INTEGER(round));
}

json_t *rounds_list_extensions(struct db *db, int64_t account)
{
    return db_rows(db,
                   QUERY(db,
                         "SELECT name AS round, ends_at FROM extensions JOIN rounds ON id = round"
                         " WHERE account = ? AND is_listed ORDER BY ends_at",
                         INTEGER(account)));
}
