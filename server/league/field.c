#include "server/league/field.h"

#include "engine/base/memory.h"

#include <stdlib.h>

bool field_read(struct field *field, struct db *db, const struct event_record *record)
{
    *field = (struct field){
        .record = *record,
        .entrants = memory_zeroed(record->entrant_count, sizeof(struct entrant)),
        .count = record->entrant_count,
    };
    events_read_entrants(db, record, field->entrants);
    return events_read_setting(db, record->setting, &field->setting, &field->engine);
}

void field_finish(struct field *field)
{
    setting_finish(&field->setting);
    free(field->engine);
    free(field->entrants);
    *field = (struct field){0};
}

const struct entrant *field_find(const struct field *field, int64_t bot)
{
    for (size_t i = 0; i < field->count; i++)
        if (field->entrants[i].bot == bot)
            return &field->entrants[i];
    return NULL;
}

struct pairing field_pairing(const struct field *field, const struct entrant *first,
                             const struct entrant *second)
{
    return (struct pairing){
        &field->record, {first->source_id, field->record.game->seats == 2 ? second->source_id : 0}};
}
