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

const struct entrant *entrants_find(const struct entrants *entrants, int64_t bot)
{
    for (size_t i = 0; i < entrants->count; i++)
        if (entrants->items[i].bot == bot)
            return &entrants->items[i];
    return NULL;
}

static int by_name(const void *name, const void *entrant)
{
    return strcmp(name, ((const struct entrant *)entrant)->name);
}

size_t entrants_named(const struct entrants *entrants, const char *name)
{
    const struct entrant *found =
        bsearch(name, entrants->items, entrants->count, sizeof *found, by_name);
    return found ? (size_t)(found - entrants->items) : entrants->count;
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
