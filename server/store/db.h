/*
 * One SQLite connection. The first failure sticks: later calls do nothing and find no rows, and
 * the transaction ends in that error. So a query needs no check of its own.
 *
 * SQL may call shape(text), which is similarity_shape.
 */
#pragma once

#include "engine/base/buffer.h"
#include "engine/base/error.h"

#include <jansson.h>
#include <sqlite3.h>
#include <stdint.h>

enum { DB_MAX_STATEMENTS = 256 };

struct db {
    sqlite3 *handle;
    bool has_failed;
    struct error error;
    int log_pages_allowed;
    int purge_patience_ms; /* 0 unless the write-ahead log may hold what was erased */
    size_t statement_count;
    struct db_statement {
        const char *sql; /* a literal, known by its address */
        sqlite3_stmt *prepared;
    } statements[DB_MAX_STATEMENTS];
};

/* The caller closes `db`, whether or not this succeeds. */
bool db_open(struct db *db, const char *path, bool writable, struct error *error);

/* The same, to read a database that may not be ours, and leave each of its files as it was. */
bool db_open_to_peek(struct db *db, const char *path, struct error *error);

void db_close(struct db *db);

void db_begin(struct db *db, bool writing);

/* Commits if `keep` and nothing failed. False if it rolled back; a failure is put in `error`. */
bool db_end(struct db *db, bool keep, struct error *error);

/*
 * After rows have been erased: leaves no trace of them in the table's pages, or once the
 * transaction has committed, in the write-ahead log. It ends every query that is under way.
 */
void db_purge(struct db *db, const char *table);

/* For stored bytes that make no sense. Always false. */
bool db_damaged(struct db *db, const char *what);

struct db_value {
    int type;
    int64_t integer;
    double real;
    const void *data;
    size_t size;
};

#define INTEGER(value) ((struct db_value){SQLITE_INTEGER, .integer = (int64_t)(value)})
#define REAL(value) ((struct db_value){SQLITE_FLOAT, .real = (value)})
#define TEXT(value) ((struct db_value){SQLITE_TEXT, .data = (value)})
#define BLOB(bytes, count) ((struct db_value){SQLITE_BLOB, .data = (bytes), .size = (count)})

/* A statement with its parameters bound. It is good until the same SQL is used again. */
#define QUERY(db, sql, ...) db_query(db, sql, (const struct db_value[]){{0}, __VA_ARGS__})
sqlite3_stmt *db_query(struct db *db, const char *sql, const struct db_value from_second[]);

/* Moves to the next row, if there is one. */
bool db_next(struct db *db, sqlite3_stmt *query);

/* Runs it to the end, and gives the first column of its first row, or 0. */
int64_t db_run(struct db *db, sqlite3_stmt *query);
#define RUN(db, ...) db_run(db, QUERY(db, __VA_ARGS__))

/* Several statements, with no parameters. */
void db_script(struct db *db, const char *sql);

/*
 * Every row as an object, with the columns' names as keys. A name ending in _at holds a time. One
 * ending in ? holds a flag, and one ending in {} holds JSON: their keys are the rest.
 */
json_t *db_rows(struct db *db, sqlite3_stmt *query);

/* The same for the next row alone, or NULL. */
json_t *db_row(struct db *db, sqlite3_stmt *query);

int64_t row_integer(sqlite3_stmt *row, int column);
double row_real(sqlite3_stmt *row, int column);
const char *row_text(sqlite3_stmt *row, int column); /* "" for NULL */
void row_copy_text(sqlite3_stmt *row, int column, char *out, size_t size);
void row_append_bytes(sqlite3_stmt *row, int column, struct buffer *out);

/* The index of the column's text among `names`. An unknown one is taken for the last. */
int row_choice(sqlite3_stmt *row, int column, const char *const names[], size_t count);

/* Zeroes `out` unless the column has exactly this size. */
void row_copy_bytes(sqlite3_stmt *row, int column, void *out, size_t size);
