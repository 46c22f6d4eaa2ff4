#include "engine/ranking/ladder.h"

#include "engine/base/memory.h"

#include <stdlib.h>
#include <string.h>

struct rung {
    int64_t bot;   /* 0 if the rung is vacant */
    int64_t event; /* the latest that ranked it, or 0 */
    double rating;
    struct points points;
    struct ratio_sums sums;
};

#define NO_RUNG SIZE_MAX

void ladder_finish(struct ladder *ladder)
{
    tally_finish(&ladder->tally);
    free(ladder->rungs);
    free(ladder->rung_of);
    *ladder = (struct ladder){0};
}

static size_t find_rung(const struct ladder *ladder, int64_t bot)
{
    return (size_t)bot < ladder->id_count ? ladder->rung_of[bot] - 1 : NO_RUNG;
}

static void make_room(struct ladder *ladder, size_t rung, int64_t bot)
{
    if (rung == ladder->tally.count) {
        size_t count = rung + rung / 8 + 8;
        tally_grow(&ladder->tally, count);
        ladder->rungs = memory_resize(ladder->rungs, count, sizeof(struct rung));
        memset(ladder->rungs + rung, 0, (count - rung) * sizeof(struct rung));
    }
    if ((size_t)bot >= ladder->id_count) {
        size_t count = 2 * (size_t)bot;
        ladder->rung_of = memory_resize(ladder->rung_of, count, sizeof(size_t));
        memset(ladder->rung_of + ladder->id_count, 0, (count - ladder->id_count) * sizeof(size_t));
        ladder->id_count = count;
    }
}

/* Gives each entrant a rung, unless it has one. */
static void admit(struct ladder *ladder, const struct entrant entrants[], size_t count)
{
    size_t vacant = 0;
    for (const struct entrant *entrant = entrants; entrant < entrants + count; entrant++) {
        if (find_rung(ladder, entrant->bot) != NO_RUNG)
            continue;
        while (vacant < ladder->tally.count && ladder->rungs[vacant].bot)
            vacant++;
        make_room(ladder, vacant, entrant->bot);
        ladder->rungs[vacant] = (struct rung){entrant->bot, .rating = RATING_MEAN};
        ladder->rung_of[entrant->bot] = vacant + 1;
    }
}

static void set_pair(struct ladder *ladder, size_t a, size_t b, struct record record)
{
    struct record old = tally_get(&ladder->tally, a, b);
    ratio_sums_add(&ladder->rungs[a].sums, old, -1);
    ratio_sums_add(&ladder->rungs[b].sums, record_reversed(old), -1);
    ratio_sums_add(&ladder->rungs[a].sums, record, 1);
    ratio_sums_add(&ladder->rungs[b].sums, record_reversed(record), 1);
    tally_set(&ladder->tally, a, b, record);
}

static void vacate(struct ladder *ladder, size_t rung)
{
    for (size_t other = 0; other < ladder->tally.count; other++)
        if (other != rung)
            set_pair(ladder, rung, other, (struct record){0});
    ladder->rung_of[ladder->rungs[rung].bot] = 0;
    ladder->rungs[rung] = (struct rung){0};
}

/* False if a later event has ranked the bot. */
static bool set_rating(struct ladder *ladder, size_t rung, int64_t event, double rating)
{
    if (ladder->rungs[rung].event > event)
        return false;
    ladder->rungs[rung].event = event;
    ladder->rungs[rung].rating = rating;
    return true;
}

void ladder_add_tournament(struct ladder *ladder, int64_t event, const struct entrant entrants[],
                           const struct tally *tally, const double ratings[], uint32_t matches)
{
    admit(ladder, entrants, tally->count);
    for (size_t a = 0; a < tally->count; a++) {
        size_t rung = find_rung(ladder, entrants[a].bot);
        if (!set_rating(ladder, rung, event, ratings[a]))
            continue;
        for (size_t b = 0; b < a; b++) {
            size_t other = find_rung(ladder, entrants[b].bot);
            double share = rating_share(ratings[a], ratings[b]);
            bool are_twins = entrants[a].source_id == entrants[b].source_id;
            if (ladder->rungs[other].event == event)
                set_pair(ladder, rung, other,
                         estimate_record(tally_get(tally, a, b), share, are_twins ? 0 : matches));
        }
    }
    /* Those that were ranked before it, and took no part, have left the contest. */
    for (size_t rung = 0; rung < ladder->tally.count; rung++)
        if (ladder->rungs[rung].event > 0 && ladder->rungs[rung].event < event)
            vacate(ladder, rung);
}

void ladder_add_newcomer(struct ladder *ladder, int64_t event, const struct entrant entrants[],
                         struct debut *debut)
{
    admit(ladder, entrants, debut->count);
    for (size_t i = 0; i < debut->count; i++)
        debut->rivals[i].rating = ladder->rungs[find_rung(ladder, entrants[i].bot)].rating;
    double rating = estimate_rating(debut).elo;
    size_t rung = find_rung(ladder, entrants[debut->newcomer].bot);
    if (!set_rating(ladder, rung, event, rating))
        return;
    for (size_t i = 0; i < debut->count; i++) {
        size_t other = find_rung(ladder, entrants[i].bot);
        double share = rating_share(rating, debut->rivals[i].rating);
        if (other != rung && ladder->rungs[other].event < event)
            set_pair(ladder, rung, other,
                     estimate_record(debut->rivals[i].record, share,
                                     debut->rivals[i].is_twin ? 0 : debut->matches));
    }
}

void ladder_set_points(struct ladder *ladder, int64_t event, int64_t bot, struct points points)
{
    size_t rung = find_rung(ladder, bot);
    if (rung != NO_RUNG && ladder->rungs[rung].event == event)
        ladder->rungs[rung].points = points;
}

/* Takes one rung's pairs out of the rivals' sums. */
static void leave_out(const struct ladder *ladder, size_t absent, const struct entrant entrants[],
                      struct debut *debut)
{
    for (size_t i = 0; i < debut->count; i++) {
        size_t rung = find_rung(ladder, entrants[i].bot);
        if (rung != NO_RUNG && rung != absent)
            ratio_sums_add(&debut->rivals[i].sums, tally_get(&ladder->tally, rung, absent), -1);
    }
}

void ladder_describe(const struct ladder *ladder, const struct entrant entrants[],
                     struct debut *debut)
{
    bool *is_rival = memory_zeroed(ladder->tally.count, sizeof *is_rival);
    for (size_t i = 0; i < debut->count; i++) {
        size_t rung = find_rung(ladder, entrants[i].bot);
        struct rung known =
            rung == NO_RUNG ? (struct rung){.rating = RATING_MEAN} : ladder->rungs[rung];
        debut->rivals[i].rating = known.rating;
        debut->rivals[i].sums = known.sums;
        debut->rivals[i].points = known.points;
        if (rung != NO_RUNG)
            is_rival[rung] = i != debut->newcomer && !debut->rivals[i].is_copy;
    }
    for (size_t rung = 0; rung < ladder->tally.count; rung++)
        if (ladder->rungs[rung].bot && !is_rival[rung])
            leave_out(ladder, rung, entrants, debut);
    free(is_rival);
}
