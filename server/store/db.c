#include "server/store/db.h"

#include "engine/base/memory.h"
#include "engine/base/text.h"
#include "engine/similarity/similarity.h"
#include "server/util/files.h"
#include "server/util/json.h"

#include <limits.h>
#include <string.h>

enum {
    BUSY_TIMEOUT_MS = 10000,
    READERS_PATIENCE_MS = 500,
    CHECKPOINT_PAGES = 1000, /* as SQLite has it */
    LONG_LOG_PAGES = 4096,
};

static bool check(struct db *db, int status)
{
    if (db->has_failed || status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE)
        return !db->has_failed;
    db->has_failed = true;
    if (status == SQLITE_FULL || status == SQLITE_IOERR)
        return REFUSE(&db->error, "storage_full",
                      "the server cannot write to its disk, which may be full (%s), so nothing was "
                      "saved; try again later",
                      sqlite3_errmsg(db->handle));
    return REFUSE(&db->error, "internal", "the database failed: %s", sqlite3_errmsg(db->handle));
}

bool db_damaged(struct db *db, const char *what)
{
    if (!db->has_failed)
        error_set(&db->error, "internal", "the database holds a damaged %s", what);
    db->has_failed = true;
    return false;
}

static void sql_shape(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    const char *text = (const char *)sqlite3_value_text(arguments[0]);
    struct digest shape = similarity_shape(text ? text : "");
    sqlite3_result_blob(context, &shape, sizeof shape, SQLITE_TRANSIENT);
}

static bool open_with(struct db *db, const char *path, int access, const char *file_system,
                      struct error *error)
{
    *db = (struct db){0};
    if (!check(db, sqlite3_open_v2(path, &db->handle, access | SQLITE_OPEN_NOMUTEX, file_system)))
        return FAIL(error, "cannot open %s: %s", path, sqlite3_errmsg(db->handle));
    sqlite3_busy_timeout(db->handle, BUSY_TIMEOUT_MS);
    sqlite3_create_function(db->handle, "shape", 1, SQLITE_UTF8 | SQLITE_DETERMINISTIC, NULL,
                            sql_shape, NULL, NULL);
    return true;
}

static bool checkpoint(sqlite3 *handle, int mode, int patience_ms)
{
    sqlite3_busy_timeout(handle, patience_ms);
    int status = sqlite3_wal_checkpoint_v2(handle, "main", mode, NULL, NULL);
    sqlite3_busy_timeout(handle, BUSY_TIMEOUT_MS);
    return status == SQLITE_OK;
}

/*
 * The write-ahead log starts again only at a moment when nobody reads it, and on a busy server
 * there is none. So once it is long we wait for the readers. After one that outlasts our patience,
 * such as a backup, the next try is at twice the length.
 */
static int on_commit(void *context, sqlite3 *handle, const char *name, int pages)
{
    struct db *db = context;
    if (pages < LONG_LOG_PAGES)
        db->log_pages_allowed = LONG_LOG_PAGES;
    if (pages >= db->log_pages_allowed) {
        db->log_pages_allowed = pages < INT_MAX / 2 ? 2 * pages : INT_MAX;
        checkpoint(handle, SQLITE_CHECKPOINT_RESTART, READERS_PATIENCE_MS);
    } else if (pages >= CHECKPOINT_PAGES) {
        sqlite3_wal_checkpoint(handle, name);
    }
    return SQLITE_OK;
}

bool db_open(struct db *db, const char *path, bool writable, struct error *error)
{
    int access = writable ? SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE : SQLITE_OPEN_READONLY;
    if (!open_with(db, path, access, NULL, error))
        return false;
    sqlite3_wal_hook(db->handle, on_commit, db);
    db->purge_patience_ms = writable ? READERS_PATIENCE_MS : 0; /* a kill may have cut one short */
    return true;
}

/*
 * Even a read-only connection rewrites the log's index, and leaves a log where there was none. An
 * exclusive one keeps the index in memory, and with no locks it waits for no other program.
 */
bool db_open_to_peek(struct db *db, const char *path, struct error *error)
{
    if (!open_with(db, path, SQLITE_OPEN_READWRITE, "unix-none", error))
        return false;
    bool has_log = path_exists(sqlite3_filename_wal(sqlite3_db_filename(db->handle, "main")));
    sqlite3_db_config(db->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log, NULL);
    db_script(db, "PRAGMA locking_mode = EXCLUSIVE");
    return true;
}

void db_close(struct db *db)
{
    for (size_t i = 0; i < db->statement_count; i++)
        sqlite3_finalize(db->statements[i].prepared);
    sqlite3_close(db->handle);
    *db = (struct db){0};
}

void db_script(struct db *db, const char *sql)
{
    if (!db->has_failed)
        check(db, sqlite3_exec(db->handle, sql, NULL, NULL, NULL));
}

void db_begin(struct db *db, bool writing)
{
    db_script(db, writing ? "BEGIN IMMEDIATE" : "BEGIN");
}

static void end_queries(struct db *db)
{
    for (size_t i = 0; i < db->statement_count; i++)
        sqlite3_reset(db->statements[i].prepared);
}

/*
 * secure_delete zeroes a row where it is now, but not the copies that SQLite left when it moved the
 * row between pages. So the table is written anew. VACUUM would do that to gigabytes of replays.
 */
void db_purge(struct db *db, const char *table)
{
    char *sql = sqlite3_mprintf("CREATE TABLE spare AS SELECT * FROM %s; DELETE FROM %s;"
                                "INSERT INTO %s SELECT * FROM spare; DROP TABLE spare;",
                                table, table, table);
    end_queries(db);
    sqlite3_db_config(db->handle, SQLITE_DBCONFIG_ENABLE_FKEY, false, NULL);
    db_script(db, sql);
    sqlite3_db_config(db->handle, SQLITE_DBCONFIG_ENABLE_FKEY, true, NULL);
    sqlite3_free(sql);
    db->purge_patience_ms = BUSY_TIMEOUT_MS;
}

/* If a reader outlasts our patience, each later write tries again. */
static void purge_log(struct db *db)
{
    bool is_empty = checkpoint(db->handle, SQLITE_CHECKPOINT_TRUNCATE, db->purge_patience_ms);
    db->purge_patience_ms = is_empty ? 0 : 1;
}

bool db_end(struct db *db, bool keep, struct error *error)
{
    end_queries(db);
    if (keep && !sqlite3_get_autocommit(db->handle))
        db_script(db, "COMMIT");
    if (!sqlite3_get_autocommit(db->handle))
        sqlite3_exec(db->handle, "ROLLBACK", NULL, NULL, NULL);
    if (db->purge_patience_ms > 0)
        purge_log(db);
    if (!db->has_failed)
        return keep;
    *error = db->error;
    db->has_failed = false;
    return false;
}

static sqlite3_stmt *prepare(struct db *db, const char *sql)
{
    for (size_t i = 0; i < db->statement_count; i++) {
        if (db->statements[i].sql == sql) {
            sqlite3_reset(db->statements[i].prepared);
            return db->statements[i].prepared;
        }
    }
    sqlite3_stmt *prepared;
    if (!check(db,
               sqlite3_prepare_v3(db->handle, sql, -1, SQLITE_PREPARE_PERSISTENT, &prepared, NULL)))
        return NULL;
    REQUIRE(db->statement_count < DB_MAX_STATEMENTS);
    db->statements[db->statement_count++] = (struct db_statement){sql, prepared};
    return prepared;
}

static int bind(sqlite3_stmt *query, int index, const struct db_value *value)
{
    switch (value->type) {
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(query, index, value->integer);
    case SQLITE_FLOAT:
        return sqlite3_bind_double(query, index, value->real);
    case SQLITE_TEXT:
        return sqlite3_bind_text(query, index, value->data, -1, SQLITE_STATIC);
    default:
        return sqlite3_bind_blob64(query, index, value->size ? value->data : "", value->size,
                                   SQLITE_STATIC);
    }
}

sqlite3_stmt *db_query(struct db *db, const char *sql, const struct db_value from_second[])
{
    sqlite3_stmt *query = db->has_failed ? NULL : prepare(db, sql);
    for (int index = 1; index <= sqlite3_bind_parameter_count(query); index++)
        check(db, bind(query, index, &from_second[index]));
    return query;
}

bool db_next(struct db *db, sqlite3_stmt *query)
{
    if (db->has_failed)
        return false;
    int status = sqlite3_step(query);
    return check(db, status) && status == SQLITE_ROW;
}

int64_t db_run(struct db *db, sqlite3_stmt *query)
{
    if (!db_next(db, query))
        return 0;
    int64_t first = row_integer(query, 0);
    while (db_next(db, query))
        continue;
    return first;
}

static json_t *column_as_json(sqlite3_stmt *row, int column, const char *name)
{
    if (text_ends_with(name, "_at"))
        return json_time(row_integer(row, column));
    if (text_ends_with(name, "?"))
        return json_boolean(row_integer(row, column));
    if (text_ends_with(name, "{}"))
        return json_loads(row_text(row, column), 0, NULL);
    switch (sqlite3_column_type(row, column)) {
    case SQLITE_INTEGER:
        return json_integer(row_integer(row, column));
    case SQLITE_FLOAT:
        return json_real(row_real(row, column));
    case SQLITE_NULL:
        return json_null();
    default:
        return json_clean(row_text(row, column));
    }
}

json_t *db_row(struct db *db, sqlite3_stmt *query)
{
    json_t *row = db_next(db, query) ? json_object() : NULL;
    for (int column = 0; row && column < sqlite3_column_count(query); column++) {
        const char *name = sqlite3_column_name(query, column);
        json_object_setn_new_nocheck(row, name, strcspn(name, "?{"),
                                     column_as_json(query, column, name));
    }
    return row;
}

json_t *db_rows(struct db *db, sqlite3_stmt *query)
{
    json_t *rows = json_array();
    for (json_t *row; (row = db_row(db, query));)
        json_array_append_new(rows, row);
    return rows;
}

int64_t row_integer(sqlite3_stmt *row, int column)
{
    return sqlite3_column_int64(row, column);
}

double row_real(sqlite3_stmt *row, int column)
{
    return sqlite3_column_double(row, column);
}

const char *row_text(sqlite3_stmt *row, int column)
{
    const char *text = (const char *)sqlite3_column_text(row, column);
    return text ? text : "";
}

int row_choice(sqlite3_stmt *row, int column, const char *const names[], size_t count)
{
    size_t index = 0;
    while (index + 1 < count && strcmp(names[index], row_text(row, column)) != 0)
        index++;
    return (int)index;
}

void row_copy_text(sqlite3_stmt *row, int column, char *out, size_t size)
{
    const char *text = row_text(row, column);
    size_t length = strnlen(text, size - 1);
    memcpy(out, text, length);
    out[length] = '\0';
}

void row_append_bytes(sqlite3_stmt *row, int column, struct buffer *out)
{
    const void *data = sqlite3_column_blob(row, column);
    buffer_append(out, data, (size_t)sqlite3_column_bytes(row, column));
}

void row_copy_bytes(sqlite3_stmt *row, int column, void *out, size_t size)
{
    const void *data = sqlite3_column_blob(row, column);
    if ((size_t)sqlite3_column_bytes(row, column) == size)
        memcpy(out, data, size);
    else
        memset(out, 0, size);
}
