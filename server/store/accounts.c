#include "server/store/accounts.h"

#include "engine/base/digest.h"
#include "engine/base/text.h"
#include "server/store/db.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#define TOKEN_PREFIX "koth_"

enum { TOKEN_SECRET_SIZE = 20, INVITATION_SIZE = 10 };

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

/* Ends the token with random digits, and gives its hash. */
static struct digest complete(struct token *token, size_t secret_size)
{
    uint8_t secret[TOKEN_SECRET_SIZE];
    size_t used = strlen(token->text);
    randombytes_buf(secret, secret_size);
    sodium_bin2hex(token->text + used, sizeof token->text - used, secret, secret_size);
    return digest_of(token->text, strlen(token->text));
}

/* A token names its account, so that the hashes can be compared here, in constant time. */
struct token accounts_issue_token(struct db *db, int64_t account)
{
    struct token token;
    snprintf(token.text, sizeof token.text, TOKEN_PREFIX "%" PRId64 "_", account);
    struct digest hash = complete(&token, TOKEN_SECRET_SIZE);
    RUN(db, "UPDATE accounts SET token_hash = ? WHERE id = ?", BLOB(&hash, sizeof hash),
        INTEGER(account));
    return token;
}

bool accounts_authenticate(struct db *db, const char *token, struct account *account)
{
    int64_t id =
        text_starts_with(token, TOKEN_PREFIX) ? strtoll(token + strlen(TOKEN_PREFIX), NULL, 10) : 0;
    sqlite3_stmt *row =
        QUERY(db, "SELECT name, token_hash FROM accounts WHERE id = ?", INTEGER(id));
    if (!db_next(db, row))
        return false;
    struct digest stored;
    struct digest given = digest_of(token, strlen(token));
    row_copy_bytes(row, 1, &stored, sizeof stored);
    if (!digest_equal(&stored, &given))
        return false;
    account->id = id;
    row_copy_text(row, 0, account->name, sizeof account->name);
    return true;
}

struct token accounts_invite(struct db *db)
{
    struct token code = {"invite_"};
    struct digest hash = complete(&code, INVITATION_SIZE);
    RUN(db, "INSERT INTO invitations VALUES (?)", BLOB(&hash, sizeof hash));
    return code;
}

bool accounts_use_invitation(struct db *db, const char *code)
{
    struct digest hash = digest_of(code, strlen(code));
    return RUN(db, "DELETE FROM invitations WHERE code_hash = ? RETURNING 1",
               BLOB(&hash, sizeof hash));
}
