#include "server/store/entries.h"

#include "engine/base/memory.h"
#include "server/store/db.h"
#include "server/store/people/accounts.h"
#include "server/util/json.h"

/* More than there can be, so that one number holds a bot and its version. */
enum { VERSIONS_A_BOT = 1000000000 };

static const char *const status_names[] = {"active", "withdrawn", "disqualified"};

const char *entry_status_name(enum entry_status status)
{
    return status_names[status];
}

bool entries_find(struct db *db, const struct game *game, const struct name *name,
                  struct entry *entry)
{
    *entry = (struct entry){0};
    sqlite3_stmt *row =
        QUERY(db,
              "SELECT b.id, b.account, b.version, b.status, b.name, a.name, b.reason,"
              " b.is_left_out, a.is_erased FROM bots b JOIN accounts a ON a.id = b.account"
              " WHERE b.game = ? AND b.key = ?",
              TEXT(game->name), TEXT(name->key));
    if (!db_next(db, row))
        return false;
    entry->id = row_integer(row, 0);
    entry->account = row_integer(row, 1);
    entry->version = row_integer(row, 2);
    entry->status = row_choice(row, 3, status_names, COUNT_OF(status_names));
    row_copy_text(row, 4, entry->name, sizeof entry->name);
    row_copy_text(row, 5, entry->owner, sizeof entry->owner);
    row_copy_text(row, 6, entry->reason, sizeof entry->reason);
    entry->is_left_out = row_integer(row, 7);
    entry->is_erased = row_integer(row, 8);
    return true;
}

void entries_add(struct db *db, const struct game *game, const struct name *name, int64_t account)
{
    RUN(db,
        "INSERT INTO bots (account, game, key, name, version, status, file_key)"
        " SELECT ?1, ?2, ?3, ?4, 0, 'withdrawn', max(file_key) FROM submissions"
        " WHERE account = ?1 AND game = ?2 AND key = ?3 AND bot IS NULL",
        INTEGER(account), TEXT(game->name), TEXT(name->key), TEXT(name->text));
    RUN(db,
        "UPDATE submissions SET bot = last_insert_rowid()"
        " WHERE account = ? AND game = ? AND key = ? AND bot IS NULL",
        INTEGER(account), TEXT(game->name), TEXT(name->key));
}

void entries_update(struct db *db, const struct entry *entry)
{
    RUN(db,
        "UPDATE bots SET version = ?, status = ?, reason = nullif(?, ''), is_left_out = ?"
        " WHERE id = ?",
        INTEGER(entry->version), TEXT(entry_status_name(entry->status)), TEXT(entry->reason),
        INTEGER(entry->is_left_out), INTEGER(entry->id));
}

int64_t entries_count(struct db *db, const struct game *game, int64_t account)
{
    return RUN(
        db, "SELECT count(*) FROM bots WHERE game = ? AND status = 'active' AND ? IN (0, account)",
        TEXT(game->name), INTEGER(account));
}

json_t *entries_list(struct db *db, const struct game *game, int64_t account)
{
    return db_rows(db,
                   QUERY(db,
                         "SELECT b.id, b.game, b.name, a.name AS owner, b.version, b.status,"
                         " b.reason, (SELECT version FROM changes WHERE bot = b.id"
                         "  AND version < b.version ORDER BY id DESC LIMIT 1) AS previous_version"
                         " FROM bots b JOIN accounts a ON a.id = b.account"
                         " WHERE ? IN ('', b.game) AND ? IN (0, b.account) ORDER BY b.game, b.key",
                         TEXT(game ? game->name : ""), INTEGER(account)));
}

bool entries_find_barred(struct db *db, const struct game *game, const struct digest *shape,
                         int64_t bot, char name[NAME_SIZE])
{
    sqlite3_stmt *row =
        QUERY(db,
              "SELECT b.name FROM bots b JOIN versions v ON v.bot = b.id AND v.number = b.version"
              " WHERE b.game = ?1 AND b.status = 'disqualified'"
              " AND ?2 = (SELECT shape FROM sources WHERE id = v.source)"
              " AND NOT EXISTS (SELECT 1 FROM versions own JOIN sources ON id = own.source"
              "  WHERE own.bot = ?3 AND shape = ?2"
              "  AND (own.created_at, own.source, own.bot) < (v.shaped_at, v.source, v.bot))",
              TEXT(game->name), BLOB(shape, DIGEST_SIZE), INTEGER(bot));
    bool found = db_next(db, row);
    if (found)
        row_copy_text(row, 0, name, NAME_SIZE);
    return found;
}

int64_t entries_find_version(struct db *db, int64_t bot, const struct source *source)
{
    return RUN(db,
               "SELECT number FROM versions WHERE bot = ? AND source = (SELECT id FROM sources "
               "WHERE hash = ?)",
               INTEGER(bot), BLOB(&source->hash, DIGEST_SIZE));
}

int64_t entries_add_version(struct db *db, int64_t bot, const struct source *source, int64_t now)
{
    /* The text of one that was erased comes back. */
    RUN(db,
        "INSERT INTO sources (hash, text, shape) VALUES (?1, ?2, shape(?2))"
        " ON CONFLICT (hash) DO UPDATE SET text = ?2, shape = excluded.shape WHERE text = ''",
        BLOB(&source->hash, DIGEST_SIZE), TEXT(buffer_text(&source->text)));
    return RUN(db,
               "INSERT INTO versions (bot, number, source, created_at, shaped_at) SELECT ?1,"
               " (SELECT coalesce(max(number), 0) + 1 FROM versions WHERE bot = ?1), id, ?3,"
               " (SELECT coalesce(min(shaped_at), ?3) FROM versions JOIN sources o ON o.id = source"
               "  WHERE bot = ?1 AND o.shape = s.shape)"
               " FROM sources s WHERE hash = ?2 RETURNING number",
               INTEGER(bot), BLOB(&source->hash, DIGEST_SIZE), INTEGER(now));
}

void entries_set_note(struct db *db, int64_t bot, int64_t version, const char *note)
{
    RUN(db, "UPDATE versions SET note = ? WHERE bot = ? AND number = ?", TEXT(note), INTEGER(bot),
        INTEGER(version));
}

json_t *entries_list_versions(struct db *db, int64_t bot, bool with_notes)
{
    return db_rows(db, QUERY(db,
                             "SELECT v.number AS version, lower(hex(s.hash)) AS hash,"
                             " length(CAST(s.text AS BLOB)) AS size, v.created_at,"
                             " iif(?, v.note, NULL) AS note"
                             " FROM versions v JOIN sources s ON s.id = v.source"
                             " WHERE v.bot = ? ORDER BY v.number DESC",
                             INTEGER(with_notes), INTEGER(bot)));
}

json_t *entries_next_version(struct db *db, int64_t *cursor)
{
    sqlite3_stmt *row =
        QUERY(db,
              "SELECT v.bot, v.number, a.name, b.game, b.name, v.created_at, lower(hex(s.hash)),"
              " s.text, v.note FROM versions v JOIN bots b ON b.id = v.bot"
              " JOIN accounts a ON a.id = b.account JOIN sources s ON s.id = v.source"
              " WHERE (v.bot, v.number) > (?, ?) AND a.id != ? AND NOT a.is_erased"
              " ORDER BY v.bot, v.number LIMIT 1",
              INTEGER(*cursor / VERSIONS_A_BOT), INTEGER(*cursor % VERSIONS_A_BOT),
              INTEGER(ACCOUNT_HOUSE));
    if (!db_next(db, row))
        return NULL;
    *cursor = row_integer(row, 0) * VERSIONS_A_BOT + row_integer(row, 1);
    return json_pack("{s:s, s:s, s:s, s:I, s:o, s:s, s:s, s:s}", "account", row_text(row, 2),
                     "game", row_text(row, 3), "bot", row_text(row, 4), "version",
                     (json_int_t)row_integer(row, 1), "created_at", json_time(row_integer(row, 5)),
                     "hash", row_text(row, 6), "source", row_text(row, 7), "note",
                     row_text(row, 8));
}

static bool read_source(struct db *db, int64_t id, bool with_text, struct source *source)
{
    *source = (struct source){0};
    sqlite3_stmt *row = QUERY(db, "SELECT hash, iif(?, text, NULL) FROM sources WHERE id = ?",
                              INTEGER(with_text), INTEGER(id));
    if (!db_next(db, row))
        return false;
    row_copy_bytes(row, 0, &source->hash, DIGEST_SIZE);
    row_append_bytes(row, 1, &source->text);
    return true;
}

bool entries_read_source(struct db *db, int64_t bot, int64_t version, struct source *source)
{
    int64_t id = RUN(db, "SELECT source FROM versions WHERE bot = ? AND number = ?", INTEGER(bot),
                     INTEGER(version));
    return read_source(db, id, true, source);
}

void entries_read_played(struct db *db, int64_t source_id, struct source *source)
{
    read_source(db, source_id, true, source);
}

void entries_read_hash(struct db *db, int64_t source_id, struct source *source)
{
    read_source(db, source_id, false, source);
}
