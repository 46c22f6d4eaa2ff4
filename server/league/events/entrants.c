#include "server/league/events/entrants.h"

#include "engine/base/memory.h"

#include <stdlib.h>

static int by_name(const void *a, const void *b, void *items)
{
    const struct entrant *entrants = items;
    return strcmp(entrants[*(const size_t *)a].name, entrants[*(const size_t *)b].name);
}

static void sort_names(struct entrants *entrants)
{
    for (size_t i = 0; i < entrants->count; i++)
        entrants->by_name[i] = i;
    qsort_r(entrants->by_name, entrants->count, sizeof(size_t), by_name, entrants->items);
}

bool entrants_read(struct entrants *entrants, struct db *db, const struct event_record *record)
{
    *entrants = (struct entrants){
        .record = *record,
        .items = memory_zeroed(record->entrant_count, sizeof(struct entrant)),
        .by_name = memory_zeroed(record->entrant_count, sizeof(size_t)),
        .count = record->entrant_count,
    };
    events_read_entrants(db, record, entrants->items);
    sort_names(entrants);
    return events_read_setting(db, record->setting, &entrants->setting, &entrants->engine);
}

void entrants_finish(struct entrants *entrants)
{
    setting_finish(&entrants->setting);
    free(entrants->engine);
    free(entrants->items);
    free(entrants->by_name);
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
    sort_names(entrants);
}

json_t *entrants_keep_those_in_play(struct entrants *entrants)
{
    json_t *removed = json_array();
    size_t kept = 0;
    for (size_t i = 0; i < entrants->count; i++) {
        if (entrants->items[i].is_in_play)
            entrants->items[kept++] = entrants->items[i];
        else
            json_array_append_new(removed, json_string(entrants->items[i].name));
    }
    entrants->count = kept;
    sort_names(entrants);
    return removed;
}

const struct entrant *entrants_find(const struct entrants *entrants, int64_t bot)
{
    for (size_t i = 0; i < entrants->count; i++)
        if (entrants->items[i].bot == bot)
            return &entrants->items[i];
    return NULL;
}

size_t entrants_named(const struct entrants *entrants, const char *name)
{
    for (size_t low = 0, high = entrants->count; low < high;) {
        size_t middle = (low + high) / 2;
        int order = strcmp(name, entrants->items[entrants->by_name[middle]].name);
        if (order == 0)
            return entrants->by_name[middle];
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return entrants->count;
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

struct placing entrants_placing(const struct entrants *entrants)
{
    /* The list has one more place, for a name that is no entrant's. */
    struct placing placing = {memory_zeroed(entrants->count + 1, sizeof(struct rival)),
                              entrants->count, entrants_focus(entrants)};
    for (size_t i = 0; i < entrants->count; i++) {
        const struct entrant *entrant = &entrants->items[i];
        placing.rivals[i] = (struct rival){
            .name = entrant->name,
            .seniority = entrant->seniority,
            .is_copy = entrant->original != 0,
            .is_twin = entrants_are_twins(entrant, &entrants->items[placing.newcomer]),
        };
    }
    return placing;
}

struct recall {
    struct round_robin *robin;
    struct fixture fixture;
};

static bool settle_known(void *context, uint32_t round, int64_t id, struct result *result)
{
    struct recall *recall = context;
    recall->fixture.round = round;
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
