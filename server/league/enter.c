#include "server/league/enter.h"

#include "engine/own/script.h"
#include "engine/ranking/deal.h"
#include "server/embedded/house.h"
#include "server/league/closing.h"
#include "server/store/events/knockouts.h"
#include "server/store/events/rounds.h"
#include "server/store/events/tournaments.h"
#include "server/store/people/accounts.h"
#include "server/util/json.h"

#include <sodium.h>
#include <stdlib.h>
#include <time.h>

enum { SERIES_BITS = 47 };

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

struct event_record enter_draft(struct db *db, const struct config *config, const struct game *game,
                                enum event_kind kind)
{
    const struct game_config *settings = config_of_game(config, game);
    return (struct event_record){
        .game = settings->setting.rules.game,
        .kind = kind,
        .setting = events_intern_setting(db, &settings->setting),
        .series = fresh_series(),
        .games = (uint32_t)settings->games,
        .order = CONFIG_UNSET,
    };
}

/*
 * What an event plays follows from its field, unless it repeats an earlier one. Bots that play
 * alone all meet the same seeds, which are public afterwards, so each tournament needs fresh ones.
 * Any other match's seed changes with each of its sources, and may stand.
 */
static void add_event(struct db *db, const struct config *config, struct event_record *record,
                      const struct field *field, int64_t now)
{
    const struct game_config *settings = config_of_game(config, record->game);
    events_add(db, record, field, now);
    if (field->earlier)
        return;
    if (record->game->script && !settings->seats) {
        struct entrant *entrants = events_read_entrants(db, record);
        struct setting borrowed = settings->setting;
        record->game = borrowed.rules.game =
            script_fit_seats(record->game, deal_count_owners(entrants, record->entrant_count));
        record->setting = events_intern_setting(db, &borrowed);
        free(entrants);
    }
    struct plan plan = event_plan(record);
    plan_limit(&plan, record->entrant_count, record->focus ? 0 : settings->matches_per_bot);
    record->sample = plan.sample;
    if (record->game->seats == 1 && record->series == SERIES_STANDING)
        record->series = fresh_series();
    events_change_plan(db, record);
}

bool enter_field(struct db *db, const struct config *config, struct event_record *record,
                 const struct field *field, int64_t now, struct error *error)
{
    if (fields_count(db, field) < 2)
        return REFUSE(error, "too_few_bots", "a %s tournament needs at least two bots",
                      field->game->name);
    record->number = tournaments_next_number(db);
    record->is_hidden = tournaments_must_hide(db, record);
    add_event(db, config, record, field, now);
    return true;
}

bool enter_tournament(struct db *db, const struct config *config, const struct game *game,
                      enum event_kind kind, int64_t cut_off, int64_t now,
                      struct event_record *record, struct error *error)
{
    *record = enter_draft(db, config, game, kind);
    if (kind != EVENT_FORCED)
        record->series = SERIES_STANDING;
    record->cut_off = record->front_at = cut_off < now ? cut_off : now;
    int64_t closes_at = closing_time(db, config, game);
    if (closing_has_passed(closes_at, record->cut_off))
        record->front_at = closes_at - 1; /* behind the final */
    return enter_field(db, config, record, &(struct field){game, cut_off}, now, error);
}

/* It has the rules and the versions that earned the seeds. */
static bool add_knockout(struct db *db, const struct event_record *seeding, size_t size,
                         int64_t now, struct event_record *record, struct error *error)
{
    size_t seeds = knockouts_count_seeds(db, seeding->id);
    struct setting setting;
    if (seeds < 2)
        return REFUSE(error, "too_few_bots",
                      "a knock-out needs a %s leaderboard with two bots in play",
                      record->game->name);
    if (!events_read_setting(db, seeding->setting, &setting, NULL)) {
        setting_finish(&setting);
        return false;
    }
    record->entrant_count = size < seeds ? size : seeds;
    if (record->entrant_count < (size_t)seeding->game->seats)
        setting.rules.game = script_fit_seats(setting.rules.game, record->entrant_count);
    record->setting = events_intern_setting(db, &setting);
    setting_finish(&setting);
    record->kind = EVENT_KNOCKOUT;
    record->number = tournaments_next_number(db);
    record->games = seeding->games;
    record->order = CONFIG_UNSET;
    record->seeded_by = seeding->id;
    record->is_hidden = seeding->is_hidden;
    record->is_veiled |= seeding->is_hidden;
    knockouts_add(db, record, now);
    return true;
}

bool enter_knockout(struct db *db, const struct game *game, size_t size, bool is_veiled,
                    int64_t now, struct event_record *record, struct error *error)
{
    struct event_record seeding;
    knockouts_find_seeding(db, game, &seeding);
    *record = (struct event_record){.game = game, .series = fresh_series(), .is_veiled = is_veiled};
    return add_knockout(db, &seeding, size, now, record, error);
}

/* Its seeds are not the round's, which give results away, but are kept whenever those are. */
bool enter_sequel(struct db *db, int64_t finished, int64_t now, struct event_record *record)
{
    struct event_record seeding;
    struct round_record round;
    struct error too_few;
    events_find(db, finished, &seeding);
    rounds_read(db, seeding.round, &round);
    *record = (struct event_record){
        .game = seeding.game, .series = seeding.series ^ 2, .is_veiled = round.is_hidden};
    return round.knockout && !knockouts_was_drawn(db, seeding.id, record->series) &&
           add_knockout(db, &seeding, (size_t)round.knockout, now, record, &too_few);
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
        tournaments_find_for_ladder(db, game, &last);
    return -1 - last.series;
}

struct consequences enter_change(struct db *db, const struct config *config,
                                 const struct game *game, const struct entry *entry)
{
    int64_t now = time(NULL);
    struct consequences consequences = {0};
    struct event_record earlier;
    entries_update(db, entry);
    if (events_find_provisional(db, entry->id, &earlier) && earlier.state == EVENT_RUNNING) {
        events_cancel(db, earlier.id);
        consequences.cancelled = earlier.id;
    }
    if (entry->status == ENTRY_ACTIVE) {
        consequences.launched = enter_draft(db, config, game, EVENT_PROVISIONAL);
        consequences.launched.focus = entry->id;
        consequences.launched.series = provisional_series(db, game);
        add_event(db, config, &consequences.launched, &(struct field){game, FIELD_NOW}, now);
    }
    if (consequences.launched.id && closing_has_passed(closing_time_of(db, config, game, 0), now)) {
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

/* A host's game may have lost one since. */
static void withdraw_former_house_bots(struct db *db, const struct game *game)
{
    json_t *listed = entries_list(db, game, ACCOUNT_HOUSE);
    for (size_t i = 0; i < json_array_size(listed); i++) {
        const char *text = json_get_text(json_array_get(listed, i), "name");
        struct name name;
        struct entry entry;
        struct error error;
        if (house_find(game, text, &error) || !name_parse(&name, text, &error) ||
            !entries_find(db, game, &name, &entry) || entry.status != ENTRY_ACTIVE)
            continue;
        entry.status = ENTRY_WITHDRAWN;
        entries_update(db, &entry);
    }
    json_decref(listed);
}

/* Brings them up to date, or withdraws them. True if any is new to the contest. */
static bool enter_house_bots(struct db *db, const struct game *game, bool wanted, int64_t now)
{
    bool has_new = false;
    if (game->script)
        withdraw_former_house_bots(db, game);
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

bool enter_opening(struct db *db, const struct config *config, const struct game *game, int64_t now,
                   struct event_record *record)
{
    const struct game_config *settings = config_of_game(config, game);
    struct event_record front;
    struct error too_few;
    if (!config_has_opened(settings, now))
        return false;
    events_note_game(db, &settings->setting);
    return !closing_has_passed(closing_time(db, config, game), now) &&
           enter_house_bots(db, game, config->house_bots, now) &&
           !tournaments_find_front(db, game, &front) &&
           enter_tournament(db, config, game, EVENT_OPENING, FIELD_NOW, now, record, &too_few);
}
