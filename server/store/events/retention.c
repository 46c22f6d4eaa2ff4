#include "server/store/events/retention.h"

#include "server/store/db.h"
#include "server/store/metadata.h"

enum {
    RECENT_RESULTS = 100000,
    SWEPT_AT_ONCE = 100000,
    DROPPED_AT_ONCE = 8 << 20, /* bytes, which pass through the write-ahead log as zeroes */
};

struct shelf {
    int64_t total, spared; /* bytes */
    int64_t up_to;         /* see METADATA_RETAINED_UP_TO */
};

static int64_t first_after(struct db *db, int64_t result)
{
    return RUN(db, "SELECT min(result) FROM recordings WHERE result > ?", INTEGER(result));
}

/*
 * Provisional results are many and soon of no use, so they follow their recordings. Recent ones
 * stay, however little is retained: their authors have yet to read the errors in them. None goes
 * while provisional matches are well under way, since those may yield and then resume from them.
 */
static void sweep_provisional(struct db *db, const struct shelf *shelf)
{
    int64_t swept = metadata_get(db, METADATA_SWEPT_RESULT);
    int64_t last = RUN(db, "SELECT max(id) FROM results") - RECENT_RESULTS;
    int64_t first_recorded = first_after(db, shelf->up_to);
    if (first_recorded && first_recorded <= last)
        last = first_recorded - 1;
    if (last > swept + SWEPT_AT_ONCE)
        last = swept + SWEPT_AT_ONCE;
    if (last > swept &&
        !RUN(db, "SELECT 1 FROM events WHERE state = 'running' AND focus > 0 AND seconds > 0")) {
        RUN(db, "DELETE FROM results WHERE id > ? AND id <= ? AND series < 0", INTEGER(swept),
            INTEGER(last));
        metadata_set(db, METADATA_SWEPT_RESULT, last);
    }
}

static int64_t drop(struct db *db, struct shelf *shelf, int64_t result)
{
    int64_t size =
        RUN(db, "DELETE FROM recordings WHERE result = ? RETURNING length(data)", INTEGER(result));
    shelf->total -= size;
    return size;
}

/* Drops or spares one recording, and returns its size; or 0 if there is none. */
static int64_t take_one(struct db *db, struct shelf *shelf, int64_t most)
{
    int64_t oldest = RUN(db, "SELECT min(result) FROM recordings");
    int64_t next = first_after(db, shelf->up_to);
    if (oldest == next)
        shelf->spared = 0; /* an erasure may have made them smaller than they were counted */
    if (!next || shelf->spared > most / 2) {
        int64_t size = drop(db, shelf, oldest);
        shelf->spared -= size;
        return size;
    }
    shelf->up_to = next;
    int64_t spared = RUN(db,
                         "SELECT length(data) FROM recordings JOIN results r ON r.id = result"
                         " WHERE result = ? AND series != 0 AND EXISTS (SELECT 1 FROM events"
                         "  WHERE series = r.series AND kind IN ('final', 'knockout'))",
                         INTEGER(next));
    shelf->spared += spared;
    return spared ? spared : drop(db, shelf, next);
}

static void note(struct db *db, const char *key, int64_t before, int64_t value)
{
    if (value != before)
        metadata_set(db, key, value);
}

bool retention_fit(struct db *db, int64_t added, int64_t most)
{
    const struct shelf before = {metadata_get(db, METADATA_RECORDING_BYTES),
                                 metadata_get(db, METADATA_SPARED_BYTES),
                                 metadata_get(db, METADATA_RETAINED_UP_TO)};
    struct shelf shelf = before;
    shelf.total += added;
    int64_t size = 1;
    for (int64_t left = added + DROPPED_AT_ONCE; shelf.total > most && left > 0 && size;
         left -= size)
        size = take_one(db, &shelf, most);
    note(db, METADATA_RECORDING_BYTES, before.total, shelf.total);
    note(db, METADATA_SPARED_BYTES, before.spared, shelf.spared);
    note(db, METADATA_RETAINED_UP_TO, before.up_to, shelf.up_to);
    sweep_provisional(db, &shelf);
    return shelf.total <= most || !size;
}
