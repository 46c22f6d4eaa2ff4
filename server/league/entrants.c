#include "server/league/entrants.h"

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

struct pairing entrants_pairing(const struct entrants *entrants, const struct entrant *first,
                                const struct entrant *second)
{
    return (struct pairing){
        &entrants->record,
        {first->source_id, entrants->record.game->seats == 2 ? second->source_id : 0}};
}
