#include "server/store/people/accounts.h"

#include "server/store/db.h"

void accounts_add_built_in(struct db *db, int64_t now)
{
    RUN(db,
        "INSERT OR IGNORE INTO accounts (id, name, key, created_at)"
        " VALUES (?1, 'organiser', 'organiser', ?3), (?2, 'house', 'house', ?3)",
        INTEGER(ACCOUNT_ORGANISER), INTEGER(ACCOUNT_HOUSE), INTEGER(now));
}

int64_t accounts_add(struct db *db, const struct name *name, int64_t now)
{
    return RUN(
        db, "INSERT OR IGNORE INTO accounts (name, key, created_at) VALUES (?, ?, ?) RETURNING id",
        TEXT(name->text), TEXT(name->key), INTEGER(now));
}

int64_t accounts_find(struct db *db, const struct name *name)
{
    return RUN(db, "SELECT id FROM accounts WHERE key = ?", TEXT(name->key));
}

int64_t accounts_count(struct db *db)
{
    return RUN(db, "SELECT count(*) FROM accounts");
}

bool accounts_read(struct db *db, int64_t id, struct account *account)
{
    *account = (struct account){0};
    sqlite3_stmt *row = QUERY(
        db,
        "SELECT name, token_hash IS NOT NULL, is_suspended, is_erased, created_at FROM accounts"
        " WHERE id = ?",
        INTEGER(id));
    if (!db_next(db, row))
        return false;
    account->id = id;
    row_copy_text(row, 0, account->name, sizeof account->name);
    account->has_token = row_integer(row, 1);
    account->is_suspended = row_integer(row, 2);
    account->is_erased = row_integer(row, 3);
    account->created_at = row_integer(row, 4);
    return true;
}

json_t *accounts_list(struct db *db)
{
    return db_rows(db, QUERY(db,
                             "SELECT id, name, is_suspended AS \"suspended?\","
                             " token_hash IS NOT NULL AS \"has_token?\", created_at,"
                             " (SELECT max(v.created_at) FROM bots b JOIN versions v"
                             "  ON v.bot = b.id WHERE b.account = a.id) AS submitted_at"
                             " FROM accounts a WHERE id != ? AND NOT is_erased"
                             " AND (id != ? OR submitted_at) ORDER BY key",
                             INTEGER(ACCOUNT_HOUSE), INTEGER(ACCOUNT_ORGANISER)));
}

void accounts_set_suspended(struct db *db, int64_t id, bool is_suspended)
{
    RUN(db, "UPDATE accounts SET is_suspended = ? WHERE id = ?", INTEGER(is_suspended),
        INTEGER(id));
}

/* Its id is never used again. Its name is free, and is kept only if some marks may show it. */
void accounts_drop_if_unused(struct db *db, int64_t id)
{
    RUN(db,
        "UPDATE accounts SET is_erased = 1, (name, key) = (SELECT"
        "  iif(kept, name, 'erased'), iif(kept, key, '') || ' ' || ?1"
        "  FROM (SELECT EXISTS (SELECT 1 FROM moves WHERE account = ?1) AS kept))"
        " WHERE id = ?1 AND token_hash IS NULL AND NOT EXISTS ("
        " SELECT 1 FROM members WHERE account = ?1 UNION ALL"
        " SELECT 1 FROM bots WHERE account = ?1 UNION ALL"
        " SELECT 1 FROM submissions WHERE account = ?1 AND outcome IS NULL UNION ALL"
        " SELECT 1 FROM extensions WHERE account = ?1)",
        INTEGER(id));
    RUN(db,
        "DELETE FROM submissions WHERE account = (SELECT id FROM accounts WHERE id = ? AND "
        "is_erased)",
        INTEGER(id));
}

struct token accounts_issue_token(struct db *db, int64_t account)
{
    struct token token = token_create(TOKEN_OF_ACCOUNT, account);
    struct digest hash = token_hash(token.text);
    RUN(db, "UPDATE accounts SET token_hash = ? WHERE id = ?", BLOB(&hash, sizeof hash),
        INTEGER(account));
    return token;
}

bool accounts_authenticate(struct db *db, const char *token, struct account *account)
{
    int64_t member = token_holder(token, TOKEN_OF_MEMBER);
    sqlite3_stmt *row =
        member ? QUERY(db, "SELECT account, token_hash FROM members WHERE id = ?", INTEGER(member))
               : QUERY(db, "SELECT id, token_hash FROM accounts WHERE id = ?",
                       INTEGER(token_holder(token, TOKEN_OF_ACCOUNT)));
    if (!db_next(db, row))
        return false;
    struct digest stored;
    struct digest given = token_hash(token);
    row_copy_bytes(row, 1, &stored, sizeof stored);
    if (!digest_equal(&stored, &given) || !accounts_read(db, row_integer(row, 0), account))
        return false;
    account->member = member;
    return true;
}

struct token accounts_invite(struct db *db)
{
    struct token code = token_create_code("invite_");
    struct digest hash = token_hash(code.text);
    RUN(db, "INSERT INTO invitations VALUES (?)", BLOB(&hash, sizeof hash));
    return code;
}

bool accounts_use_invitation(struct db *db, const char *code)
{
    struct digest hash = token_hash(code);
    return RUN(db, "DELETE FROM invitations WHERE code_hash = ? RETURNING 1",
               BLOB(&hash, sizeof hash));
}

void accounts_note_used_code(struct db *db, const char *code)
{
    struct digest hash = token_hash(code);
    RUN(db, "INSERT OR IGNORE INTO used_codes VALUES (?)", BLOB(&hash, sizeof hash));
}

bool accounts_is_used_code(struct db *db, const char *code)
{
    struct digest hash = token_hash(code);
    return RUN(db, "SELECT 1 FROM used_codes WHERE code_hash = ?", BLOB(&hash, sizeof hash));
}
