#include "server/store/metadata.h"

#include "server/store/db.h"
#include "server/util/json.h"

#include <sodium.h>

int64_t metadata_get(struct db *db, const char *key)
{
    return RUN(db, "SELECT value FROM facts WHERE key = ?", TEXT(key));
}

void metadata_set(struct db *db, const char *key, int64_t value)
{
    RUN(db, "INSERT OR REPLACE INTO facts VALUES (?, ?)", TEXT(key), INTEGER(value));
}

json_t *metadata_notice(struct db *db)
{
    sqlite3_stmt *row = QUERY(db, "SELECT value FROM facts WHERE key = 'notice' AND value != ''");
    return json_clean(db_next(db, row) ? row_text(row, 0) : NULL);
}

void metadata_set_notice(struct db *db, const char *text)
{
    RUN(db, "INSERT OR REPLACE INTO facts VALUES ('notice', ?)", TEXT(text));
}

struct digest metadata_secret(struct db *db)
{
    struct digest secret;
    randombytes_buf(&secret, sizeof secret);
    RUN(db, "INSERT OR IGNORE INTO facts VALUES ('secret', ?)", BLOB(&secret, sizeof secret));
    sqlite3_stmt *row = QUERY(db, "SELECT value FROM facts WHERE key = 'secret'");
    if (db_next(db, row))
        row_copy_bytes(row, 0, &secret, sizeof secret);
    return secret;
}
