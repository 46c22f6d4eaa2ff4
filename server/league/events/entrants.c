#include "server/league/events/entrants.h"

#include "engine/base/memory.h"

#include <stdlib.h>

bool entrants_read(struct entrants *entrants, struct db *db, const struct event_record *record)
{
    *entrants = (struct entrants){
        .record = *record,
        .items = memory_zeroed(record->entrant_count, sizeof(struct entrant)),
        .count = record->entrant_count,
    };
    events_read_entrants(db, record, entrants->items);
    return events_read_setting(db, record->setting, &entrants->setting, &entrants->engine);
}

void entrants_finish(struct entrants *entrants)
{
    setting_finish(&entrants->setting);
    free(entrants->engine);
    free(entrants->items);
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

const struct entrant *entrants_find(const struct entrants *entrants, int64_t bot)
{
    for (size_t i = 0; i < entrants->count; i++)
        if (entrants->items[i].bot == bot)
            return &entrants->items[i];
    return NULL;
}

size_t entrants_focus(const struct entrants *entrants)
{
    const struct entrant *focus = entrants_find(entrants, entrants->record.focus);
    return focus ? (size_t)(focus - entrants->items) : NO_FOCUS;
}

struct pairing entrants_pairing(const struct entrants *entrants, const struct entrant *first,
                                const struct entrant *second)
{
    return (struct pairing){
        &entrants->record,
        {first->source_id, entrants->record.game->seats == 2 ? second->source_id : 0}};
}

struct pairing entrants_pairing_of(const struct entrants *entrants, const struct round_robin *robin,
                                   const struct fixture *fixture)
{
    return entrants_pairing(entrants, robin->players[fixture->players[0]].entrant,
                            robin->players[fixture->players[1]].entrant);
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
                          entrants_focus(entrants)};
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

void entrants_settle_known(const struct entrants *entrants, struct db *db,
                           struct round_robin *robin)
{
    struct recall recall = {robin};
    for (uint64_t index = 0; round_robin_next_seating(robin, &index, &recall.fixture);) {
        struct pairing pairing = entrants_pairing_of(entrants, robin, &recall.fixture);
        results_each(db, &pairing, 0, settle_known, &recall);
    }
}
