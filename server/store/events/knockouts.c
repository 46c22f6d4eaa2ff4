#include "server/store/events/knockouts.h"

#include "server/store/db.h"

#define SEEDS                                                                                      \
    " FROM entrants e JOIN bots b ON b.id = e.bot WHERE event = ?1 AND NOT removed"                \
    " AND benched IS NOT 1 AND status = 'active' "

bool knockouts_find_seeding(struct db *db, const struct game *game, struct event_record *record)
{
    int64_t id = RUN(db,
                     "SELECT id FROM events WHERE game = ? AND number > 0 AND seeded_by ISNULL"
                     " AND state = 'finished' AND NOT is_superseded"
                     " ORDER BY front_at DESC, turn DESC LIMIT 1",
                     TEXT(game->name));
    return events_find(db, id, record);
}

size_t knockouts_count_seeds(struct db *db, int64_t seeding)
{
    return (size_t)RUN(db, "SELECT count(*)" SEEDS, INTEGER(seeding));
}

bool knockouts_was_drawn(struct db *db, int64_t seeding, int64_t series)
{
    return RUN(db, "SELECT count(*) FROM events WHERE seeded_by = ? AND series = ?",
               INTEGER(seeding), INTEGER(series));
}

void knockouts_add(struct db *db, struct event_record *record, int64_t now)
{
    int64_t id = events_insert(db, record, 0, now);
    RUN(db,
        "INSERT INTO entrants (event, bot, version, source, position)"
        " SELECT ?2, bot, e.version, source, row_number() OVER (ORDER BY rank)" SEEDS
        "ORDER BY rank LIMIT ?3",
        INTEGER(record->seeded_by), INTEGER(id), INTEGER(record->entrant_count));
    events_find(db, id, record);
}

bool knockouts_finish(struct db *db, const struct event_record *record,
                      const struct bracket *bracket, int64_t now)
{
    if (!events_finish(db, record, CONFIG_UNSET, now))
        return false;
    struct buffer encoded = {0};
    bracket_encode(bracket, &encoded);
    int champion = tie_placed(&bracket->ties[bracket->count - 1], 0)->seed;
    RUN(db, "UPDATE events SET bracket = ?, champion = ? WHERE id = ?",
        BLOB(encoded.data, encoded.size), INTEGER(bracket->seeds[champion].bot),
        INTEGER(record->id));
    buffer_finish(&encoded);
    RUN(db,
        "UPDATE events SET is_superseded = 1 WHERE seeded_by IN (SELECT earlier.id"
        " FROM events own JOIN events earlier USING (round, game)"
        " WHERE own.id = ? AND earlier.id < own.id)",
        INTEGER(record->seeded_by));
    return true;
}

size_t knockouts_read(struct db *db, const struct event_record *record, struct bracket *bracket)
{
    knockouts_draw(record, bracket);
    if (record->state != EVENT_FINISHED)
        return 0;
    struct buffer encoded = {0};
    sqlite3_stmt *row = QUERY(db, "SELECT bracket FROM events WHERE id = ?", INTEGER(record->id));
    if (db_next(db, row))
        row_append_bytes(row, 0, &encoded);
    bool is_sound =
        bracket_decode(bracket, encoded.data, encoded.size) || db_damaged(db, "bracket");
    buffer_finish(&encoded);
    return !is_sound ? 0 : record->is_veiled ? record->ties_shown : bracket->count;
}

void knockouts_show(struct db *db, struct event_record *record, size_t shown, size_t ties)
{
    RUN(db, "UPDATE events SET ties_shown = iif(?1 < ?2, max(ties_shown, ?1), NULL) WHERE id = ?3",
        INTEGER(shown), INTEGER(ties), INTEGER(record->id));
    events_find(db, record->id, record);
}

bool knockouts_next_veiled(struct db *db, struct event_record *record)
{
    int64_t id = RUN(db,
                     "SELECT min(id) FROM events WHERE id > ? AND seeded_by NOTNULL AND shown_at"
                     " AND ties_shown NOTNULL AND state != 'cancelled' AND NOT is_superseded",
                     INTEGER(record->id));
    return events_find(db, id, record);
}
