/* Who sits at which table, where not every pair can meet alike. See docs/many-seats.md. */
#pragma once

#include "engine/ranking/entrant.h"
#include "engine/ranking/plan.h"

/* What has become of the owners who have several bots. */
enum owners {
    OWNERS_APART,
    OWNERS_IN_TURNS, /* one has more bots than can be kept apart and play as often as the rest */
    OWNERS_TOGETHER, /* there are fewer owners than seats */
};

struct deal {
    int seats;
    uint32_t count;    /* of tables */
    uint32_t *players; /* by table and then by seat, each an index into the field */
    enum owners owners;
};

#define NO_FOCUS SIZE_MAX

/*
 * The deal depends on who is in the field, and not on their order or their sources. It is not
 * stored, so it must stay the same in every release. One who is late gets tables of its own, after
 * the rest. With a `focus` there are only such tables, for that one.
 */
void deal_init(struct deal *deal, const struct plan *plan, const struct entrant *const field[],
               uint32_t count, size_t focus);
void deal_finish(struct deal *deal);

static inline const uint32_t *deal_table(const struct deal *deal, uint32_t table)
{
    return deal->players + (size_t)table * (size_t)deal->seats;
}

/* The seats that a tournament wants. A copy adds none. */
size_t deal_count_owners(const struct entrant entrants[], size_t count);

/*
 * Outside a tournament, the bots that were named sit in their order from the seat `first`, and the
 * house's take the other seats in turn. Gives the index of a seat's bot, among those two lists.
 */
static inline size_t deal_fill(int seats, int first, int seat, size_t named, size_t house)
{
    size_t index = (size_t)((seat - first + seats) % seats);
    return index < named ? index : named + (index - named) % house;
}
