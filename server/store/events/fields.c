#include "server/store/events/fields.h"

#include "server/store/db.h"
#include "server/store/people/accounts.h"

/* Each query here starts with these five parameters. */
#define FIELD_VALUES(field)                                                                        \
    TEXT((field)->game->name), INTEGER((field)->cut_off), INTEGER((field)->round),                 \
        INTEGER((field)->earlier), INTEGER(ACCOUNT_HOUSE)

#define CUT_OFF_OF(account)                                                                        \
    " iif(?3, (SELECT max(?2, coalesce(max(x.ends_at), 0)) FROM extra_time x"                      \
    "  WHERE x.round = ?3 AND x.account = " account "), ?2) "

/* clang-format off */

/* The change to bot `b` that was the last before its account's cut-off. */
#define LAST_CHANGE                                                                                \
    " changes c ON c.id = (SELECT max(id) FROM changes"                                            \
    "  WHERE bot = b.id AND arrived_at <" CUT_OFF_OF("b.account") ")"

/* Whether the account of row `f` has only one bot in this field. */
#define HAS_ONE_BOT                                                                                \
    " ?3 AND NOT EXISTS (SELECT 1 FROM events WHERE id = ?4 AND is_lenient) AND ("                 \
    "  EXISTS (SELECT 1 FROM moves WHERE account = f.account AND at <" CUT_OFF_OF("f.account") ")" \
    "  OR EXISTS (SELECT 1 FROM participants"                                                      \
    "   WHERE event = ?4 AND account = f.account AND member)) "

/*
 * A bot that a recount took out of the earlier event stays out while it is withdrawn. One that has
 * been disqualified since it played does not leave its place to another of the team's.
 */
#define WITH_FIELD                                                                                 \
    "WITH field AS (SELECT * FROM (SELECT *, row_number() OVER ("                                  \
    "  PARTITION BY account ORDER BY arrived_at DESC, change DESC) AS recency FROM ("              \
    " SELECT b.id AS bot, b.name, b.account, c.arrived_at, c.id AS change, CASE"                   \
    "  WHEN e.removed AND b.status = 'withdrawn' THEN NULL"                                        \
    "  WHEN b.account != ?5 THEN c.version"                                                        \
    "  WHEN ?4 THEN e.version"                                                                     \
    "  WHEN b.status = 'active' THEN b.version END AS version"                                     \
    " FROM bots b LEFT JOIN entrants e ON e.event = ?4 AND e.bot = b.id LEFT JOIN" LAST_CHANGE     \
    " WHERE b.game = ?1 AND (b.status != 'disqualified' OR ?4 AND b.id IN (" \
 "  SELECT bot FROM events v JOIN entrants ON event = v.id WHERE v.round = ?3))) WHERE version IS NOT NULL) f"   \
    " WHERE (recency = 1 OR NOT (" HAS_ONE_BOT "))"                                                \
    " AND (SELECT status FROM bots WHERE id = bot) != 'disqualified') "

/* `at` is when an entry that the earlier event lacks came or may come. ?6 is the time now. */
#define WITH_DIFFERENCES                                                                           \
    WITH_FIELD ", differences AS ("                                                                \
    " SELECT account, arrived_at AS at, 1 AS is_cause FROM field f WHERE NOT EXISTS ("             \
    "  SELECT 1 FROM entrants WHERE event = ?4 AND bot = f.bot AND version = f.version)"           \
    " UNION ALL SELECT b.account, 0, b.status != 'disqualified' AND NOT a.is_erased"               \
    "  FROM entrants e JOIN bots b ON b.id = e.bot JOIN accounts a ON a.id = b.account"            \
    "  WHERE e.event = ?4 AND NOT e.removed AND e.bot NOT IN (SELECT bot FROM field)"              \
    " UNION ALL SELECT id, ?6, 1 FROM accounts a"                                                  \
    "  WHERE id > ?5 AND NOT is_erased AND ?6 <" CUT_OFF_OF("a.id") ") "

/* Somebody who was in no account at the cut-off may have joined one during its extension. */
static const char enter_people[] =
    "WITH placed AS MATERIALIZED (SELECT * FROM (SELECT m.id AS member, coalesce("
    " (SELECT account FROM moves WHERE member = m.id AND at < ?2 ORDER BY id DESC LIMIT 1),"
    " (SELECT account FROM moves o WHERE member = m.id AND at <" CUT_OFF_OF("o.account")
    "  ORDER BY id DESC LIMIT 1)) AS account FROM members m) WHERE account IS NOT NULL)"
    " INSERT INTO participants (event, account, member) SELECT ?6, account, member FROM placed"
    " UNION ALL SELECT ?6, id, 0 FROM accounts a"
    "  WHERE id != ?5 AND NOT is_erased AND id NOT IN (SELECT account FROM placed)"
    "  AND (id > ?5 AND created_at <" CUT_OFF_OF("a.id") "OR id IN ("
    "   SELECT account FROM entrants JOIN bots ON bots.id = bot WHERE event = ?6))";

static const char note_barred[] =
    "UPDATE participants SET is_barred = 1 WHERE event = ?6 AND account IN ("
    " SELECT account FROM bots b JOIN" LAST_CHANGE
    " WHERE b.game = ?1 AND b.status = 'disqualified' AND c.version)";

/* clang-format on */

void fields_note_change(struct db *db, const struct entry *entry, int64_t arrived_at)
{
    RUN(db, "INSERT INTO changes (bot, arrived_at, version) VALUES (?, ?, nullif(?, 0))",
        INTEGER(entry->id), INTEGER(arrived_at),
        INTEGER(entry->status == ENTRY_ACTIVE ? entry->version : 0));
}

void fields_note_reinstatement(struct db *db, const struct entry *entry, int64_t now)
{
    if (!RUN(db, "SELECT version FROM changes WHERE bot = ? ORDER BY id DESC LIMIT 1",
             INTEGER(entry->id)))
        fields_note_change(db, entry, now);
}

json_t *fields_list_chosen(struct db *db, int64_t account)
{
    json_t *chosen = json_object();
    sqlite3_stmt *row =
        QUERY(db,
              "SELECT game, name FROM bots b JOIN changes c"
              "  ON c.id = (SELECT max(id) FROM changes WHERE bot = b.id)"
              " WHERE account = ?1 AND status = 'active'"
              " AND EXISTS (SELECT 1 FROM moves WHERE account = ?1) ORDER BY arrived_at, c.id",
              INTEGER(account));
    while (db_next(db, row))
        json_object_set_new(chosen, row_text(row, 0), json_string(row_text(row, 1)));
    return chosen;
}

int64_t fields_count(struct db *db, const struct field *field)
{
    return RUN(db, WITH_FIELD "SELECT count(*) FROM field", FIELD_VALUES(field));
}

void fields_enter_bots(struct db *db, const struct field *field, int64_t event)
{
    RUN(db,
        WITH_FIELD "INSERT INTO entrants (event, bot, version, position, is_late)"
                   " SELECT ?6, bot, version, row_number() OVER (ORDER BY name),"
                   " ?4 AND account NOT IN (SELECT account FROM entrants JOIN bots ON id = bot"
                   "  WHERE event = ?4 AND NOT is_late) FROM field",
        FIELD_VALUES(field), INTEGER(event));
}

void fields_enter_people(struct db *db, const struct field *field, int64_t event)
{
    RUN(db, enter_people, FIELD_VALUES(field), INTEGER(event));
    RUN(db, note_barred, FIELD_VALUES(field), INTEGER(event));
}

json_t *fields_list_changes(struct db *db, const struct field *field, int64_t now)
{
    return db_rows(db, QUERY(db,
                             WITH_DIFFERENCES "SELECT DISTINCT account FROM differences WHERE"
                                              " EXISTS (SELECT 1 FROM differences WHERE is_cause)",
                             FIELD_VALUES(field), INTEGER(now)));
}

int64_t fields_last_change(struct db *db, const struct field *field, int64_t now)
{
    return RUN(db, WITH_DIFFERENCES "SELECT max(at) FROM differences", FIELD_VALUES(field),
               INTEGER(now));
}
