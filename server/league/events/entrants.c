#include "server/league/events/entrants.h"

#include "engine/base/memory.h"
#include "server/store/entries.h"

#include <stdlib.h>

bool entrants_read(struct entrants *entrants, struct db *db, const struct event_record *record)
{
    *entrants = (struct entrants){
        .record = *record,
        .items = events_read_entrants(db, record),
        .count = record->entrant_count,
        .removed = record->removed_count,
    };
    return events_read_setting(db, record->setting, &entrants->setting, &entrants->engine);
}

void entrants_finish(struct entrants *entrants)
{
    setting_finish(&entrants->setting);
    free(entrants->engine);
    free(entrants->items);
    free(entrants->hashes);
    *entrants = (struct entrants){0};
}

void entrants_rename(struct entrants *entrants, const struct renaming *renaming)
{
    for (struct entrant *entrant = entrants->items; entrant < entrants->items + entrants->count;
         entrant++) {
        if (entrant->bot == renaming->bot)
            memcpy(entrant->name, renaming->name, NAME_SIZE);
        else if (!renaming->bot && entrant->account == renaming->account)
            memcpy(entrant->owner, renaming->name, NAME_SIZE);
    }
}

const struct entrant *entrants_find_any(const struct entrants *entrants, int64_t bot)
{
    for (size_t i = 0; i < entrants->count + entrants->removed; i++)
        if (entrants->items[i].bot == bot)
            return &entrants->items[i];
    return NULL;
}

const struct entrant *entrants_find(const struct entrants *entrants, int64_t bot)
{
    const struct entrant *found = entrants_find_any(entrants, bot);
    return found && found < entrants->items + entrants->count ? found : NULL;
}

size_t entrants_focus(const struct entrants *entrants)
{
    const struct entrant *focus = entrants_find(entrants, entrants->record.focus);
    return focus ? (size_t)(focus - entrants->items) : NO_FOCUS;
}

struct pairing entrants_pairing_of(const struct entrants *entrants, const struct round_robin *robin,
                                   const struct fixture *fixture)
{
    struct pairing pairing = {&entrants->record};
    const uint32_t *seated = round_robin_seated(robin, fixture);
    for (int seat = 0; seat < robin->game->seats; seat++)
        if (!(fixture->benched & seat_bit(seat)))
            pairing.source_ids[seat] = robin->players[seated[seat]].entrant->source_id;
    return pairing;
}

/* In an event that counted each copy, none has an original. */
bool entrants_are_twins(const struct entrant *a, const struct entrant *b)
{
    return a != b && a->source_id == b->source_id && (a->original || b->original);
}

struct debut entrants_debut(const struct entrants *entrants)
{
    /* The list has one more place, for a name that is no entrant's. */
    struct debut debut = {memory_zeroed(entrants->count + 1, sizeof(struct rival)), entrants->count,
                          entrants_focus(entrants), .seats = entrants->record.game->seats};
    for (size_t i = 0; i < entrants->count; i++) {
        const struct entrant *entrant = &entrants->items[i];
        debut.rivals[i] = (struct rival){
            .name = entrant->name,
            .seniority = entrant->seniority,
            .is_copy = entrant->original != 0,
            .is_twin = entrants_are_twins(entrant, &entrants->items[debut.newcomer]),
        };
    }
    return debut;
}

void entrants_begin(const struct entrants *entrants, struct round_robin *robin)
{
    struct plan plan = event_plan(&entrants->record);
    round_robin_init(robin, &plan,
                     (struct field_of_play){entrants->items, entrants->count, entrants->removed,
                                            entrants_focus(entrants)});
}

void entrants_begin_to_read(struct entrants *entrants, struct db *db, struct round_robin *robin)
{
    size_t all = entrants->count + entrants->removed;
    entrants->hashes = memory_zeroed(all, sizeof(struct source));
    for (size_t i = 0; i < all; i++) {
        entries_read_hash(db, entrants->items[i].source_id, &entrants->hashes[i]);
        entrants->items[i].source = &entrants->hashes[i];
    }
    entrants_begin(entrants, robin);
}

struct recall {
    struct round_robin *robin;
    struct fixture fixture;
};

static bool settle_known(void *context, uint32_t leg, int64_t id, struct result *result)
{
    struct recall *recall = context;
    recall->fixture.leg = leg;
    round_robin_settle(recall->robin, &recall->fixture, &result->run);
    return true;
}

/* True if that benched a player, whose tables are then open again and may have results too. */
static bool settle_tables(const struct entrants *entrants, struct db *db, struct round_robin *robin)
{
    bool has_benched = false;
    for (uint32_t leg = 0; leg < robin->legs; leg++) {
        struct fixture table = round_robin_table(robin, leg);
        if (!round_robin_is_open(robin, &table))
            continue;
        struct pairing pairing = entrants_pairing_of(entrants, robin, &table);
        struct result result;
        if (results_find(db, &pairing, leg, &result))
            round_robin_settle(robin, &table, &result.run);
        has_benched |= round_robin_table(robin, leg).benched != table.benched;
        result_finish(&result);
    }
    return has_benched;
}

void entrants_settle_known(const struct entrants *entrants, struct db *db,
                           struct round_robin *robin)
{
    if (round_robin_is_dealt(robin)) {
        while (settle_tables(entrants, db, robin))
            continue;
        return;
    }
    struct recall recall = {robin};
    for (uint64_t index = 0; round_robin_next_seating(robin, &index, &recall.fixture);) {
        struct pairing pairing = entrants_pairing_of(entrants, robin, &recall.fixture);
        results_each(db, &pairing, 0, settle_known, &recall);
    }
}
