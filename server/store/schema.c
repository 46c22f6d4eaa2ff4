#include "server/store/schema.h"

#include "engine/base/memory.h"

#include <inttypes.h>
#include <stdio.h>

#define APPLICATION_ID 0x6b6f7468 /* "koth" */

extern const char migration_to_ids[]; /* in schema_ids.c */

/* Entry k takes a database from version k to k + 1. A released entry never changes. */
static const char *const migrations[] = {
    "CREATE TABLE facts (key TEXT PRIMARY KEY, value ANY) STRICT, WITHOUT ROWID;"

    "CREATE TABLE accounts ("
    "  id INTEGER PRIMARY KEY, name TEXT NOT NULL, key TEXT NOT NULL UNIQUE,"
    "  token_hash BLOB, created_at INTEGER NOT NULL) STRICT;"
    "CREATE TABLE invitations (code_hash BLOB PRIMARY KEY) STRICT, WITHOUT ROWID;"

    "CREATE TABLE sources (id INTEGER PRIMARY KEY, hash BLOB NOT NULL UNIQUE, text TEXT NOT NULL) "
    "STRICT;"
    "CREATE TABLE bots ("
    "  id INTEGER PRIMARY KEY, game TEXT NOT NULL, name TEXT NOT NULL, key TEXT NOT NULL,"
    "  account INTEGER NOT NULL REFERENCES accounts, version INTEGER NOT NULL,"
    "  status TEXT NOT NULL, reason TEXT, UNIQUE (game, key)) STRICT;"
    "CREATE TABLE versions ("
    "  bot INTEGER REFERENCES bots, number INTEGER, source INTEGER NOT NULL REFERENCES sources,"
    "  created_at INTEGER NOT NULL, PRIMARY KEY (bot, number)) STRICT, WITHOUT ROWID;"

    /* Rules and limits, with the engine that plays them. */
    "CREATE TABLE settings ("
    "  id INTEGER PRIMARY KEY, engine TEXT NOT NULL, encoded BLOB NOT NULL,"
    "  UNIQUE (engine, encoded)) STRICT;"

    /* A tournament, which has a number, or the provisional matches of its focus, which is a bot. */
    "CREATE TABLE events ("
    "  id INTEGER PRIMARY KEY, game TEXT NOT NULL, kind TEXT NOT NULL, number INTEGER UNIQUE,"
    "  focus INTEGER REFERENCES bots, setting INTEGER NOT NULL REFERENCES settings,"
    "  series INTEGER NOT NULL, games INTEGER NOT NULL, state TEXT NOT NULL,"
    "  started_at INTEGER NOT NULL, finished_at INTEGER, finish_order INTEGER UNIQUE) STRICT;"
    "CREATE INDEX events_by_focus ON events (focus);"
    "CREATE TABLE boards ("
    "  event INTEGER PRIMARY KEY REFERENCES events, json TEXT NOT NULL, tally BLOB NOT NULL) "
    "STRICT;"
    "CREATE TABLE entrants ("
    "  event INTEGER REFERENCES events, bot INTEGER, version INTEGER NOT NULL,"
    "  rank INTEGER, mean REAL, rating REAL, benched INTEGER, PRIMARY KEY (event, bot),"
    "  FOREIGN KEY (bot, version) REFERENCES versions) STRICT, WITHOUT ROWID;"

    /*
     * Series, round and sources fix the seed. `second` is 0 in a game with one seat. `only_for` is
     * 0, or the one event that may count a result that depended on the machine.
     */
    "CREATE TABLE results ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, setting INTEGER NOT NULL, series INTEGER NOT NULL,"
    "  first INTEGER NOT NULL, second INTEGER NOT NULL, round INTEGER NOT NULL,"
    "  only_for INTEGER NOT NULL, outcome BLOB NOT NULL,"
    "  UNIQUE (setting, series, first, second, round, only_for)) STRICT;"

    /* The bulky rest of a result, which retention may drop. */
    "CREATE TABLE recordings (result INTEGER PRIMARY KEY, data BLOB NOT NULL) STRICT;",

    /* A submit, revert or withdraw, from its arrival. It waits until it has an `outcome`. */
    "CREATE TABLE submissions ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, account INTEGER NOT NULL REFERENCES accounts,"
    "  game TEXT NOT NULL, name TEXT NOT NULL, key TEXT NOT NULL, action TEXT NOT NULL,"
    "  version INTEGER, arrived_at INTEGER NOT NULL, outcome TEXT, source TEXT) STRICT;"
    "CREATE INDEX submissions_by_account ON submissions (account);"
    "CREATE INDEX submissions_waiting ON submissions (id) WHERE outcome IS NULL;"

    /* CPU time: of a source's seat in one run, and of a bot's provisional matches so far. */
    "CREATE TABLE costs ("
    "  game TEXT, source INTEGER REFERENCES sources, seconds REAL NOT NULL,"
    "  runs INTEGER NOT NULL, PRIMARY KEY (game, source)) STRICT, WITHOUT ROWID;"
    "ALTER TABLE events ADD COLUMN seconds REAL;",

    /*
     * Events that had finished counted each copy as an opponent. `last_result` is the newest result
     * that a finished event may count. A recount sets `removed`.
     */
    "ALTER TABLE events ADD COLUMN merges_copies INTEGER NOT NULL DEFAULT 1;"
    "ALTER TABLE events ADD COLUMN last_result INTEGER;"
    "UPDATE events SET merges_copies = 0 WHERE state != 'running';"
    "ALTER TABLE entrants ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE entrants ADD COLUMN place INTEGER;"
    "ALTER TABLE entrants ADD COLUMN rank_low INTEGER;"
    "ALTER TABLE entrants ADD COLUMN rank_high INTEGER;",

    /* `team` is the key of the team that a roster last gave, which outlasts a new account name. */
    "CREATE TABLE members ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, account INTEGER NOT NULL REFERENCES accounts,"
    "  name TEXT NOT NULL, key TEXT NOT NULL, team TEXT NOT NULL, details TEXT NOT NULL,"
    "  code TEXT UNIQUE, token_hash BLOB, joined_at INTEGER, submitted_at INTEGER) STRICT;"
    "CREATE INDEX members_by_account ON members (account);"
    "CREATE INDEX members_by_key ON members (key);"
    "CREATE INDEX members_by_team ON members (team);"
    "CREATE INDEX bots_by_account ON bots (account);"
    "ALTER TABLE accounts ADD COLUMN is_suspended INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE accounts ADD COLUMN is_erased INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE bots ADD COLUMN is_left_out INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE submissions ADD COLUMN is_organisers INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE submissions ADD COLUMN is_strict INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE submissions ADD COLUMN note TEXT;"
    "ALTER TABLE versions ADD COLUMN note TEXT;"

    /* Erased accounts whose source and logs are still there, and since when. */
    "CREATE TABLE erasures (account INTEGER PRIMARY KEY REFERENCES accounts, at INTEGER NOT NULL) "
    "STRICT;"

    /* Which version was in play from when. A withdrawal has none. */
    "CREATE TABLE changes ("
    "  id INTEGER PRIMARY KEY, bot INTEGER NOT NULL REFERENCES bots, arrived_at INTEGER NOT NULL,"
    "  version INTEGER) STRICT;"
    "CREATE INDEX changes_by_bot ON changes (bot);"
    "INSERT INTO changes (bot, arrived_at, version)"
    "  SELECT bot, created_at, number FROM versions ORDER BY bot, number;"
    "INSERT INTO changes (bot, arrived_at, version)"
    "  SELECT id, max(created_at), iif(status = 'withdrawn', NULL, version)"
    "  FROM bots JOIN versions ON bot = id GROUP BY id;"

    /* The `round` of an extension is empty for the close. */
    "CREATE TABLE extensions ("
    "  account INTEGER REFERENCES accounts, round TEXT, ends_at INTEGER NOT NULL,"
    "  PRIMARY KEY (account, round)) STRICT, WITHOUT ROWID;"
    "CREATE TABLE rounds_played (name TEXT PRIMARY KEY, deadline INTEGER NOT NULL) STRICT;"
    "ALTER TABLE events ADD COLUMN round TEXT;"
    "ALTER TABLE events ADD COLUMN is_hidden INTEGER NOT NULL DEFAULT 0;"

    /* A tally is in the order of its entrants' names. After a rename, this keeps that order. */
    "ALTER TABLE entrants ADD COLUMN position INTEGER;",

    "CREATE TABLE used_codes (code_hash BLOB PRIMARY KEY) STRICT, WITHOUT ROWID;",

    migration_to_ids,

    "DROP INDEX members_by_key;"
    "ALTER TABLE members DROP COLUMN key;"

    /* The key of the file's name, if another account had that and so the bot's is longer. */
    "ALTER TABLE bots ADD COLUMN file_key TEXT;"
    "ALTER TABLE submissions ADD COLUMN file_key TEXT;"

    /* Copies have one `shape`. In an event they all play the `source` of the first of them. */
    "ALTER TABLE sources ADD COLUMN shape BLOB;"
    "UPDATE sources SET shape = iif(text = '', hash, shape(text));"
    "ALTER TABLE entrants ADD COLUMN source INTEGER;"
    "UPDATE entrants SET source ="
    "  (SELECT source FROM versions WHERE bot = entrants.bot AND number = entrants.version);"

    /* When a version's bot first had a source of that shape. */
    "ALTER TABLE versions ADD COLUMN shaped_at INTEGER;"
    "UPDATE versions SET shaped_at = first FROM ("
    "  SELECT bot AS its_bot, number AS its_number,"
    "  min(created_at) OVER (PARTITION BY bot, shape) AS first"
    "  FROM versions JOIN sources ON id = source) WHERE bot = its_bot AND number = its_number;"

    /* A lenient event takes all of a team's bots, and only identical sources for copies. */
    "ALTER TABLE events ADD COLUMN is_lenient INTEGER NOT NULL DEFAULT 0;"
    "UPDATE events SET is_lenient = 1;"

    /* Whether a disqualification kept one of the account's bots out. */
    "ALTER TABLE participants ADD COLUMN is_barred INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE entrants ADD COLUMN points_low REAL;"
    "ALTER TABLE entrants ADD COLUMN points_high REAL;"

    /* A sample's matches for each bot, and what a deal has to say of itself. */
    "ALTER TABLE events ADD COLUMN sample INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE entrants ADD COLUMN is_late INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE totals ADD COLUMN owners TEXT;"

    /* Of more than two seats: a JSON list of the sources, whose hash stands in `second`. */
    "ALTER TABLE results ADD COLUMN sources TEXT;",

    "CREATE TABLE seasons (name TEXT PRIMARY KEY, game TEXT NOT NULL) STRICT;"

    /* `games` is a JSON list of those that a round plays. Each `game` has a close of its own. */
    "ALTER TABLE rounds ADD COLUMN games TEXT NOT NULL DEFAULT '[]';"
    "ALTER TABLE rounds ADD COLUMN game TEXT;"
    "INSERT INTO rounds (game, games, deadline, cut_off, is_hidden, is_settled)"
    "  SELECT its, json_array(its), deadline, cut_off, is_hidden, is_settled FROM rounds, ("
    "   SELECT game AS its FROM bots UNION SELECT value FROM json_each(json_array("
    "    'spacewar', 'pacman', 'echo', 'guess', 'smash', 'sprint', 'stickman'))) WHERE id = 1;"
    /* The deadline and the cut-off with which a round was last settled. */
    "ALTER TABLE rounds ADD COLUMN settled_deadline INTEGER;"
    "ALTER TABLE rounds ADD COLUMN settled_cut_off INTEGER;"
    "UPDATE rounds SET (settled_deadline, settled_cut_off) = (deadline, cut_off) WHERE is_settled;"
    "UPDATE events SET round = (SELECT id FROM rounds WHERE game = events.game) WHERE round = 1;"
    "INSERT INTO extensions SELECT account, id, ends_at FROM extensions, rounds"
    "  WHERE round = 1 AND game NOTNULL;"
    "DELETE FROM extensions WHERE round = 1;"
    "DELETE FROM rounds WHERE id = 1;"
    "DROP VIEW extra_time;"
    "CREATE VIEW extra_time AS SELECT account, round, ends_at FROM extensions UNION ALL"
    "  SELECT account, c.id, ends_at FROM extensions JOIN rounds r ON r.id = round JOIN rounds c"
    "  WHERE r.is_listed AND r.game ISNULL AND c.game NOTNULL"
    "  AND instr(r.games, json_quote(c.game));"

    /*
     * A knock-out is `seeded_by` a tournament, and its entrants' positions are their seeds.
     * `ties_shown` is NULL once they all are.
     */
    "ALTER TABLE rounds ADD COLUMN knockout INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE events ADD COLUMN seeded_by INTEGER REFERENCES events;"
    "ALTER TABLE events ADD COLUMN ties_shown INTEGER;"
    "ALTER TABLE events ADD COLUMN bracket BLOB;"
    "ALTER TABLE events ADD COLUMN champion INTEGER REFERENCES bots;"
    "CREATE INDEX events_by_seeding ON events (seeded_by) WHERE seeded_by NOTNULL;"
    "CREATE INDEX events_spared ON events (series) WHERE kind IN ('final', 'knockout');",
};

static int64_t version_of(struct db *db)
{
    return RUN(db, "PRAGMA user_version");
}

bool schema_check(struct db *db, struct error *error)
{
    int64_t version = version_of(db);
    bool is_ours = RUN(db, "PRAGMA application_id") == APPLICATION_ID ||
                   RUN(db, "SELECT count(*) FROM sqlite_schema") == 0;
    if (!db_end(db, true, error))
        return false;
    if (!is_ours)
        return FAIL(error, "this is not a koth database");
    return version <= (int64_t)COUNT_OF(migrations) ||
           FAIL(error,
                "a newer koth wrote this (its format is %" PRId64 ", and this koth reads up "
                "to %zu): upgrade koth",
                version, COUNT_OF(migrations));
}

bool schema_migrate(struct db *db, struct error *error)
{
    /* FULL, so that what has been acknowledged survives a power cut. What is erased is zeroed. */
    db_script(db, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                  "PRAGMA journal_size_limit = 16777216; PRAGMA secure_delete = ON;");
    db_begin(db, true);
    for (size_t version = (size_t)version_of(db); version < COUNT_OF(migrations); version++) {
        char stamp[96];
        snprintf(stamp, sizeof stamp, "PRAGMA user_version = %zu; PRAGMA application_id = %d;",
                 version + 1, APPLICATION_ID);
        db_script(db, migrations[version]);
        db_script(db, stamp);
    }
    return db_end(db, true, error);
}
