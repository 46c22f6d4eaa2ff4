#include "server/store/people/members.h"

#include "server/store/db.h"
#include "server/util/json.h"

#define SELECT_MEMBERS                                                                             \
    "SELECT id AS member, account, name, team, details AS \"details{}\", code, joined_at,"         \
    " submitted_at FROM members"

int64_t members_write(struct db *db, const struct member *member, int64_t now)
{
    struct buffer details = {0};
    json_write(member->details, &details);
    struct token code = token_create_code("join_");
    int64_t id = RUN(db,
                     "INSERT INTO members (id, account, name, team, details, code)"
                     " VALUES (nullif(?1, 0), ?2, ?3, ?4, ?5, ?6) ON CONFLICT (id) DO UPDATE"
                     " SET account = ?2, name = ?3, team = ?4, details = ?5 RETURNING id",
                     INTEGER(member->id), INTEGER(member->account), TEXT(member->name),
                     TEXT(member->team), TEXT(details.data), TEXT(code.text));
    if (member->account !=
        RUN(db, "SELECT account FROM moves WHERE member = ? ORDER BY id DESC LIMIT 1", INTEGER(id)))
        RUN(db, "INSERT INTO moves (member, account, at) VALUES (?, ?, ?)", INTEGER(id),
            INTEGER(member->account), INTEGER(now));
    buffer_finish(&details);
    return id;
}

void members_rename(struct db *db, int64_t id, const char *name)
{
    RUN(db, "UPDATE members SET name = ? WHERE id = ?", TEXT(name), INTEGER(id));
}

void members_note_submission(struct db *db, int64_t id, int64_t arrived_at)
{
    RUN(db, "UPDATE members SET submitted_at = ? WHERE id = ?", INTEGER(arrived_at), INTEGER(id));
}

json_t *members_read(struct db *db, int64_t id)
{
    return db_row(db, QUERY(db, SELECT_MEMBERS " WHERE id = ?", INTEGER(id)));
}

json_t *members_list(struct db *db, int64_t account)
{
    return db_rows(db,
                   QUERY(db, SELECT_MEMBERS " WHERE account = ? ORDER BY id", INTEGER(account)));
}

json_t *members_list_all(struct db *db)
{
    return db_rows(db,
                   QUERY(db, "SELECT m.id AS member, m.name, a.name AS account, team AS team_key,"
                             " details AS \"details{}\""
                             " FROM members m JOIN accounts a ON a.id = account ORDER BY m.id"));
}

int64_t members_find_team(struct db *db, const char *team)
{
    return RUN(db, "SELECT account FROM members WHERE team = ? LIMIT 1", TEXT(team));
}

int64_t members_find_code(struct db *db, const char *code)
{
    return RUN(db, "SELECT id FROM members WHERE code = ?", TEXT(code));
}

struct token members_issue_token(struct db *db, int64_t id, int64_t now)
{
    struct token token = token_create(TOKEN_OF_MEMBER, id);
    struct digest hash = token_hash(token.text);
    RUN(db,
        "UPDATE members SET token_hash = ?, code = NULL, joined_at = coalesce(joined_at, ?)"
        " WHERE id = ?",
        BLOB(&hash, sizeof hash), INTEGER(now), INTEGER(id));
    return token;
}
