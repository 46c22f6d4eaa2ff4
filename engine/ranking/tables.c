#include "engine/ranking/tables.h"

#include "engine/base/memory.h"

#include <stdlib.h>

static size_t record_count_of(const struct tables *tables)
{
    return tables->focus == NO_FOCUS ? tally_pairs_among(tables->player_count)
                                     : tables->player_count;
}

/* From the side of the later player. NULL if it is not kept. */
static struct record *record_of(const struct tables *tables, uint32_t a, uint32_t b)
{
    if (!tables_is_pair(tables, a, b))
        return NULL;
    if (tables->focus == NO_FOCUS)
        return &tables->records[tally_index(a, b)];
    return a == tables->focus   ? &tables->records[b]
           : b == tables->focus ? &tables->records[a]
                                : NULL;
}

void tables_init(struct tables *tables, struct deal deal, uint32_t player_count, size_t focus)
{
    *tables = (struct tables){deal, player_count, focus,
                              .places = memory_zeroed(deal.count, (size_t)deal.seats),
                              .tripped = memory_zeroed(deal.count, sizeof(uint64_t))};
    tables->records = memory_zeroed(record_count_of(tables), sizeof(struct record));
}

void tables_finish(struct tables *tables)
{
    deal_finish(&tables->deal);
    free(tables->records);
    free(tables->places);
    free(tables->tripped);
    *tables = (struct tables){0};
}

void tables_place(const struct finish finishes[], int count, uint64_t benched, uint8_t places[])
{
    for (int seat = 0; seat < count; seat++) {
        places[seat] = 1;
        for (int other = 0; other < count; other++)
            if (!(benched & seat_bit(other)) &&
                (benched & seat_bit(seat) || finish_compare(&finishes[other], &finishes[seat]) > 0))
                places[seat]++;
    }
}

static uint8_t *places_of(const struct tables *tables, uint32_t table)
{
    return tables->places + (size_t)table * (size_t)tables->deal.seats;
}

static void count_pairs(struct tables *tables, uint32_t table, int sign)
{
    const uint32_t *players = deal_table(&tables->deal, table);
    const uint8_t *places = places_of(tables, table);
    for (int a = 0; a < tables->deal.seats; a++) {
        for (int b = 0; b < tables->deal.seats; b++) {
            struct record *record = record_of(tables, players[a], players[b]);
            if (record && players[a] > players[b])
                *(places[a] < places[b]   ? &record->wins
                  : places[a] > places[b] ? &record->losses
                                          : &record->draws) += (uint32_t)sign;
        }
    }
}

void tables_add(struct tables *tables, uint32_t table, const struct run *run, uint64_t benched)
{
    tables_place(run->finishes, tables->deal.seats, benched, places_of(tables, table));
    for (int seat = 0; seat < tables->deal.seats; seat++)
        if (run->finishes[seat].forfeit == FORFEIT_WATCHDOG)
            tables->tripped[table] |= seat_bit(seat);
    count_pairs(tables, table, 1);
}

void tables_remove(struct tables *tables, uint32_t table)
{
    count_pairs(tables, table, -1);
    memset(places_of(tables, table), 0, (size_t)tables->deal.seats);
    tables->tripped[table] = 0;
}

struct record tables_record(const struct tables *tables, uint32_t a, uint32_t b)
{
    const struct record *record = record_of(tables, a, b);
    if (!record)
        return (struct record){0};
    return a > b ? *record : record_reversed(*record);
}

struct record *tables_copy_records(const struct tables *tables)
{
    return memory_copy(tables->records, record_count_of(tables), sizeof(struct record));
}
