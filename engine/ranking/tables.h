/* What has come of a deal's tables. A table's places give a result for each pair at it. */
#pragma once

#include "engine/match/run.h"
#include "engine/ranking/deal.h"
#include "engine/ranking/tally.h"

/* All zero is none. */
struct tables {
    struct deal deal;
    uint32_t player_count; /* that count. Any others in the deal have been taken out since */
    size_t focus;          /* a player, whose pairs alone are kept; or NO_FOCUS */
    struct record *records;
    uint8_t *places;   /* by table and then by seat; 0 until it is played */
    uint64_t *tripped; /* for each table, the seats that tripped the watchdog */
};

/* It takes over the deal. */
void tables_init(struct tables *tables, struct deal deal, uint32_t player_count, size_t focus);
void tables_finish(struct tables *tables);

/* The place of each of a match's bots, from 1. Those in the seats of `benched` share the last. */
void tables_place(const struct finish finishes[], int count, uint64_t benched, uint8_t places[]);

void tables_add(struct tables *tables, uint32_t table, const struct run *run, uint64_t benched);

/* Undoes that. */
void tables_remove(struct tables *tables, uint32_t table);

/* From the side of `a`. */
struct record tables_record(const struct tables *tables, uint32_t a, uint32_t b);

/* Whether these two, from one table, give a result. A field that cannot fill it repeats a bot. */
static inline bool tables_is_pair(const struct tables *tables, uint32_t a, uint32_t b)
{
    return a != b && a < tables->player_count && b < tables->player_count;
}

/* A copy of the records, which the caller frees. */
struct record *tables_copy_records(const struct tables *tables);
