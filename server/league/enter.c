#include "server/league/enter.h"

#include "server/league/closing.h"
#include "server/store/accounts.h"
#include "server/store/rounds.h"
#include "server/util/house.h"

#include <sodium.h>
#include <time.h>

enum { SERIES_BITS = 47 };

static struct event_record draft(struct db *db, const struct config *config,
                                 const struct game *game, enum event_kind kind)
{
    const struct game_config *settings = config_of_game(config, game);
    return (struct event_record){
        .game = game,
        .kind = kind,
        .setting = events_intern_setting(db, &settings->setting),
        .games = (uint32_t)settings->games,
    };
}

/*
 * It is drawn, and not counted, since a server that is restored from a backup would count the same
 * again. With 47 bits, the database keeps it in six bytes.
 */
static int64_t fresh_series(void)
{
    uint64_t bits;
    randombytes_buf(&bits, sizeof bits);
    return (int64_t)(bits >> (64 - SERIES_BITS)) | 1;
}

/*
 * Bots that play alone all meet the same seeds, which are public afterwards, so each tournament
 * needs fresh ones. A duel's seeds change with either source, and may stand.
 */
bool enter_tournament(struct db *db, const struct config *config, const struct game *game,
                      enum event_kind kind, int64_t now, struct event_record *record,
                      struct error *error)
{
    if (entries_count(db, game, 0) < 2)
        return REFUSE(error, "too_few_bots", "a %s tournament needs at least two bots", game->name);
    *record = draft(db, config, game, kind);
    record->number = events_next_number(db);
    bool is_fresh = game->seats == 1 || kind == EVENT_FORCED || kind == EVENT_FINAL;
    record->series = is_fresh ? fresh_series() : SERIES_STANDING;
    record->is_hidden = kind == EVENT_FINAL && config->schedule.hide_final;
    events_add(db, record, NULL, now);
    return true;
}

/*
 * A round that is played again for one account's extension keeps its seeds, so that nobody else's
 * luck changes. But it cannot once they are known, if the late bot would meet those very seeds.
 */
bool enter_round(struct db *db, const struct config *config, const struct game *game,
                 const struct round *round, int64_t now, struct event_record *record)
{
    struct event_record earlier;
    if (rounds_count_entrants(db, game, round) < 2)
        return false;
    bool keeps_seeds = events_find_round(db, game, round->name, &earlier) &&
                       (game->seats == 2 || earlier.is_hidden);
    *record = draft(db, config, game, EVENT_ROUND);
    record->number = events_next_number(db);
    record->series = keeps_seeds ? earlier.series : fresh_series();
    record->is_hidden = round->is_hidden;
    events_add(db, record, round, now);
    return true;
}

/*
 * Provisional series are negative, so that their results never count in a tournament. Bots that
 * play alone share one until the next tournament, so the others play those seeds only once. But
 * played seeds are public, so with secrets a later bot could carry the answers: there, each
 * submission has a series of its own.
 */
static int64_t provisional_series(struct db *db, const struct game *game)
{
    if (game_has_secrets(game))
        return -fresh_series();
    struct event_record last = {0};
    if (game->seats == 1)
        events_find_last_tournament(db, game, &last);
    return -1 - last.series;
}

struct consequences enter_change(struct db *db, const struct config *config,
                                 const struct game *game, const struct entry *entry,
                                 int64_t arrived_at)
{
    int64_t now = time(NULL);
    struct consequences consequences = {.game = game, .status = entry->status};
    memcpy(consequences.name, entry->name, sizeof consequences.name);
    struct event_record earlier;
    entries_update(db, entry);
    rounds_note_change(db, entry, arrived_at);
    if (events_find_provisional(db, entry->id, &earlier) && earlier.state == EVENT_RUNNING) {
        events_cancel(db, earlier.id);
        consequences.cancelled = earlier.id;
    }
    if (entry->status == ENTRY_ACTIVE) {
        consequences.launched = draft(db, config, game, EVENT_PROVISIONAL);
        consequences.launched.focus = entry->id;
        consequences.launched.series = provisional_series(db, game);
        events_add(db, &consequences.launched, NULL, now);
    }
    if (consequences.launched.id && closing_has_passed(closing_time_of(db, config, 0), now)) {
        events_cancel(db, consequences.launched.id);
        consequences.launched = (struct event_record){0};
    }
    return consequences;
}

static void update_house_bot(struct db *db, struct entry *entry, const struct asset *file,
                             bool wanted, int64_t now)
{
    struct entry before = *entry;
    struct source source;
    source_init(&source, file->data, file->size);
    entry->status = wanted && !entry->is_left_out ? ENTRY_ACTIVE : ENTRY_WITHDRAWN;
    entry->version = entries_find_version(db, entry->id, &source);
    if (entry->version == 0)
        entry->version = entries_add_version(db, entry->id, &source, now);
    if (entry->version != before.version || entry->status != before.status)
        entries_update(db, entry);
    source_finish(&source);
}

bool enter_house_bots(struct db *db, const struct game *game, bool wanted, int64_t now)
{
    bool has_new = false;
    for (const struct asset *file = NULL; (file = house_next(game, file));) {
        struct name name;
        struct entry entry;
        name_from_path(&name, file->path);
        if (!entries_find(db, game, &name, &entry) && wanted) {
            entries_add(db, game, &name, ACCOUNT_HOUSE);
            has_new = entries_find(db, game, &name, &entry);
        }
        if (entry.account == ACCOUNT_HOUSE && entry.status != ENTRY_DISQUALIFIED)
            update_house_bot(db, &entry, file, wanted, now);
    }
    return has_new;
}
