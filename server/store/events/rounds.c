#include "server/store/events/rounds.h"

#include "engine/base/memory.h"
#include "server/store/db.h"

#include <inttypes.h>

/* Writes a round's settings, if they differ. A deadline that is put back has its cut-off again. */
static void update(struct db *db, int64_t id, const struct round *round, int64_t cut_off)
{
    RUN(db,
        "UPDATE rounds SET (name, is_hidden, knockout, is_listed) = (nullif(?2, ''), ?3, ?4, 1)"
        " WHERE id = ?1 AND (name, is_hidden, knockout, is_listed) IS NOT (nullif(?2, ''), ?3, ?4, "
        "1)",
        INTEGER(id), TEXT(round->name), INTEGER(round->is_hidden), INTEGER(round->knockout));
    RUN(db,
        "UPDATE rounds SET deadline = ?2, is_settled = 0,"
        " cut_off = iif(settled_deadline = ?2, settled_cut_off, ?3)"
        " WHERE id = ?1 AND deadline != ?2",
        INTEGER(id), INTEGER(round->deadline), INTEGER(cut_off));
}

/* A game that is added after a deadline has no part in that round, unless the round names it. */
static void update_games(struct db *db, int64_t id, const struct config *config,
                         const struct round *round, int64_t now)
{
    struct buffer games = {0};
    for (size_t i = 0; i < registry_count(); i++)
        if (config_round_plays(config, round, i))
            buffer_format(&games, "%s\"%s\"", games.size ? "," : "", registry_game(i)->name);
    RUN(db,
        "UPDATE rounds SET games = '[' || ?2 || ']'"
        " WHERE id = ?1 AND games != '[' || ?2 || ']' AND (?3 OR games = '[]')",
        INTEGER(id), TEXT(buffer_text(&games)),
        INTEGER(round->names_games || now < round->deadline));
    buffer_finish(&games);
}

/* What was accepted while the game was open counts, even if its close is then set before it. */
static int64_t adopt_close(struct db *db, const struct game *game, const struct round *close,
                           int64_t now)
{
    struct round_record old;
    if (!rounds_find_close(db, game, &old))
        old.id =
            RUN(db, "INSERT INTO rounds (game, games) VALUES (?1, json_array(?1)) RETURNING id",
                TEXT(game->name));
    int64_t cut_off = close->deadline;
    if (cut_off && cut_off != old.deadline)
        cut_off = RUN(db,
                      "SELECT max(?1, min(coalesce(max(at), 0) + 1, ?2)) FROM ("
                      " SELECT arrived_at AS at, account FROM changes JOIN bots b ON b.id = bot"
                      "  WHERE game = ?3"
                      " UNION ALL SELECT arrived_at, account FROM submissions WHERE game = ?3"
                      " UNION ALL SELECT at, account FROM moves"
                      " UNION ALL SELECT created_at, id FROM accounts) o WHERE NOT EXISTS ("
                      " SELECT 1 FROM extra_time"
                      " WHERE account = o.account AND round = ?4 AND ends_at > o.at)",
                      INTEGER(cut_off), INTEGER(old.cut_off ? old.cut_off : now + 1),
                      TEXT(game->name), INTEGER(old.id));
    update(db, old.id, close, cut_off);
    /* A migration knows that the final was played, but not when the contest closed. */
    if (old.is_settled && !old.deadline) {
        if (close->deadline && close->deadline <= now)
            rounds_settle(db, old.id);
        else
            RUN(db, "UPDATE rounds SET is_settled = 0 WHERE id = ?", INTEGER(old.id));
    }
    return old.id;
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
                     "SELECT id FROM rounds WHERE deadline = ? AND game ISNULL"
                     " AND id NOT IN (SELECT value FROM json_each(? || ']'))"
                     " ORDER BY is_listed DESC, id LIMIT 1",
                     INTEGER(round->deadline), TEXT(taken));
    return id ? id : RUN(db, "INSERT INTO rounds DEFAULT VALUES RETURNING id");
}

void rounds_adopt(struct db *db, const struct config *config, int64_t closes_at, int64_t now)
{
    const struct schedule_config *plan = &config->schedule;
    int64_t ids[MOST_ROUNDS] = {0};
    struct buffer taken = {0};
    buffer_append_text(&taken, "[0");
    for (size_t i = 0; i < plan->round_count; i++) {
        ids[i] = find_named(db, plan->rounds[i].name);
        buffer_format(&taken, ",%" PRId64, ids[i]);
    }
    for (size_t i = 0; i < plan->round_count; i++) {
        const struct round *round = &plan->rounds[i];
        if (!ids[i]) {
            ids[i] = find_or_add(db, round, taken.data);
            buffer_format(&taken, ",%" PRId64, ids[i]);
        }
        update(db, ids[i], round, round->deadline);
        update_games(db, ids[i], config, round, now);
    }
    for (size_t i = 0; i < registry_count(); i++) {
        int64_t own = config->games[i].closes_at;
        struct round close = {"", own ? own : closes_at, plan->hide_final};
        if (config->games[i].enabled)
            buffer_format(&taken, ",%" PRId64, adopt_close(db, registry_game(i), &close, now));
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
        db,
        "SELECT name, deadline, cut_off, is_settled, is_hidden, knockout FROM rounds WHERE id = ?",
        INTEGER(id));
    if (!db_next(db, row))
        return false;
    *round = (struct round_record){id,
                                   "",
                                   row_integer(row, 1),
                                   row_integer(row, 2),
                                   row_integer(row, 3),
                                   row_integer(row, 4),
                                   row_integer(row, 5)};
    row_copy_text(row, 0, round->name, sizeof round->name);
    return true;
}

bool rounds_find(struct db *db, const char *name, struct round_record *round)
{
    return rounds_read(db, find_named(db, name), round);
}

bool rounds_find_close(struct db *db, const struct game *game, struct round_record *round)
{
    return rounds_read(db, RUN(db, "SELECT id FROM rounds WHERE game = ?", TEXT(game->name)),
                       round);
}

bool rounds_plays(struct db *db, int64_t id, const struct game *game)
{
    return RUN(db, "SELECT instr(games, json_quote(?)) FROM rounds WHERE id = ?", TEXT(game->name),
               INTEGER(id));
}

void rounds_list(struct db *db, struct round_list *rounds)
{
    sqlite3_stmt *row = QUERY(
        db, "SELECT id FROM rounds WHERE is_listed ORDER BY game NOTNULL, deadline, id LIMIT ?",
        INTEGER(COUNT_OF(rounds->items)));
    for (rounds->count = 0; db_next(db, row);)
        rounds_read(db, row_integer(row, 0), &rounds->items[rounds->count++]);
}

void rounds_settle(struct db *db, int64_t id)
{
    RUN(db,
        "UPDATE rounds SET is_settled = 1, settled_deadline = deadline, settled_cut_off = cut_off"
        " WHERE id = ?",
        INTEGER(id));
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
        RUN(db,
            "UPDATE rounds SET is_settled = 0 WHERE deadline < max(?2, ?3) AND (id = ?1 OR"
            " game IN (SELECT value FROM rounds r, json_each(r.games) WHERE r.id = ?1))",
            INTEGER(round), INTEGER(old), INTEGER(ends_at));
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
                         "SELECT name AS round, ends_at, json_group_array(value) AS \"games{}\""
                         " FROM extensions JOIN rounds r ON r.id = round, json_each(r.games)"
                         " WHERE account = ? AND is_listed GROUP BY ends_at, name ORDER BY ends_at",
                         INTEGER(account)));
}
