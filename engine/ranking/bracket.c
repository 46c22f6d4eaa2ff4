#include "engine/ranking/bracket.h"

#include "engine/base/memory.h"
#include "engine/ranking/tables.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_SERIES = 100, SUDDEN_DEATH_MATCHES = 20 };

enum run_state { RUN_OPEN, RUN_PLAYED, RUN_VOIDED };

static uint32_t runs_in_a_match(const struct bracket *bracket)
{
    return bracket->game->seats == 1 ? 2 : 1;
}

static int bots_in_a_match(const struct bracket *bracket)
{
    return bracket->game->seats == 1 ? 2 : bracket->game->seats;
}

static uint32_t matches_in_a_set(const struct bracket *bracket, const struct tie *tie)
{
    return bracket->game->seats == 1 ? 1 : (uint32_t)tie->count;
}

static uint32_t in_whole_sets(const struct bracket *bracket, const struct tie *tie,
                              uint32_t matches)
{
    uint32_t set = matches_in_a_set(bracket, tie);
    return (matches + set - 1) / set * set;
}

static uint32_t series_of(const struct bracket *bracket, const struct tie *tie)
{
    uint32_t matches = 2 * bracket->games;
    return in_whole_sets(bracket, tie, matches < LONGEST_SERIES ? matches : LONGEST_SERIES);
}

/* Some seeds, best first, which play among themselves until only so many go on. */
struct group {
    int seeds[BRACKET_MOST_BOTS];
    int count, going_on;
};

/*
 * Into two groups, each of which fills half of a table of `size`. They are dealt as 1 4 5 8 and
 * 2 3 6 7, so that the best meet last. But if one table can drop all that must go, the rest have
 * byes.
 */
static void divide(const struct group *group, int size, struct group halves[2])
{
    halves[0] = (struct group){.going_on = size - size / 2};
    halves[1] = (struct group){.going_on = size / 2};
    for (int i = 0; i < group->count; i++) {
        int half = (i + 1) / 2 % 2;
        if (group->count - halves[0].going_on <= size)
            half = i >= halves[0].going_on;
        else if (size > 2 && i == group->count - 1 && i % 2 == 0)
            half = 1; /* the smaller half is the first to have byes */
        halves[half].seeds[halves[half].count++] = group->seeds[i];
    }
}

/* Adds the group's ties, and gives the places that come out of it. */
/* NOLINTNEXTLINE(misc-no-recursion): each call has about half the bots */
static void draw(struct bracket *bracket, const struct group *group, int depth,
                 struct contender out[])
{
    int size = bots_in_a_match(bracket);
    struct tie tie = {depth, group->count < size ? group->count : size, group->going_on};
    if (group->count > size) {
        struct group halves[2];
        divide(group, size, halves);
        draw(bracket, &halves[0], depth + 1, tie.contenders);
        draw(bracket, &halves[1], depth + 1, tie.contenders + halves[0].going_on);
    } else {
        for (int i = 0; i < group->count; i++)
            tie.contenders[i] = (struct contender){-1, .seed = group->seeds[i]};
    }
    bool is_bye = group->count == group->going_on;
    for (int i = 0; i < group->going_on; i++)
        out[i] = is_bye ? tie.contenders[i] : (struct contender){(int)bracket->count, i, -1};
    if (!is_bye)
        bracket->ties[bracket->count++] = tie;
}

static void order_by_stage(struct bracket *bracket)
{
    struct tie *drawn = bracket->ties;
    int moved_to[BRACKET_MOST_BOTS];
    int placed = 0;
    bracket->ties = memory_zeroed(bracket->count, sizeof *drawn);
    for (int depth = (int)bracket->count; depth-- > 0;) {
        for (size_t i = 0; i < bracket->count; i++) {
            if (drawn[i].depth != depth)
                continue;
            for (struct contender *each = drawn[i].contenders;
                 each < drawn[i].contenders + drawn[i].count; each++)
                each->from = each->from < 0 ? -1 : moved_to[each->from];
            bracket->ties[moved_to[i] = placed++] = drawn[i];
        }
    }
    free(drawn);
}

/* Moves the winners on, and begins each tie that then has all its bots. */
static void fill_places(struct bracket *bracket)
{
    for (struct tie *tie = bracket->ties; tie < bracket->ties + bracket->count; tie++) {
        bool is_full = true;
        for (struct contender *each = tie->contenders; each < tie->contenders + tie->count;
             each++) {
            if (each->seed < 0 && bracket->ties[each->from].is_decided)
                each->seed = tie_placed(&bracket->ties[each->from], each->place)->seed;
            is_full &= each->seed >= 0;
        }
        if (is_full && tie->matches == 0)
            tie->matches = series_of(bracket, tie);
    }
}

void bracket_init(struct bracket *bracket, const struct game *game, uint32_t games, size_t bots)
{
    REQUIRE(bots >= 2 && bots <= BRACKET_MOST_BOTS && games > 0);
    *bracket = (struct bracket){game, games, .ties = memory_zeroed(bots - 1, sizeof(struct tie))};
    struct group all = {.count = (int)bots, .going_on = 1};
    for (int seed = 0; seed < all.count; seed++)
        all.seeds[seed] = seed;
    draw(bracket, &all, 0, &(struct contender){0});
    order_by_stage(bracket);
    fill_places(bracket);
    for (size_t i = 0; i < bracket->count; i++)
        bracket->total +=
            (uint64_t)series_of(bracket, &bracket->ties[i]) * runs_in_a_match(bracket);
}

void bracket_finish(struct bracket *bracket)
{
    for (size_t i = 0; i < bracket->count; i++)
        free(bracket->ties[i].finishes);
    free(bracket->ties);
    *bracket = (struct bracket){0};
}

bool bracket_next(struct bracket *bracket, struct bout *bout)
{
    uint32_t runs = runs_in_a_match(bracket);
    for (uint32_t index = 0; index < bracket->count; index++) {
        struct tie *tie = &bracket->ties[index];
        while (!tie->is_decided && tie->next_run < tie->matches * runs) {
            uint32_t run = tie->next_run++;
            *bout = (struct bout){index, run / runs, (int)(run % runs)};
            if (tie->run_states[run] == RUN_OPEN)
                return true;
        }
    }
    return false;
}

void bracket_take_back(struct bracket *bracket)
{
    for (size_t i = 0; i < bracket->count; i++)
        bracket->ties[i].next_run = 0;
}

uint32_t bracket_leg(const struct bracket *bracket, const struct bout *bout)
{
    return bout->tie * TIE_MOST_MATCHES +
           bout->match / matches_in_a_set(bracket, &bracket->ties[bout->tie]);
}

/* The index of the contender in each seat. Each set turns a circle of its own round the table. */
static void seat_contenders(const struct bracket *bracket, const struct bout *bout, int seated[])
{
    const struct tie *tie = &bracket->ties[bout->tie];
    int circle[GAME_MAX_SEATS] = {0, 1};
    if (tie->count > 2) {
        char seed[16];
        struct stream stream;
        snprintf(seed, sizeof seed, "%" PRIu32, bracket_leg(bracket, bout));
        stream_init(&stream, seed, STREAM_GAME);
        for (int i = 0; i < tie->count; i++) {
            int other = stream_below(&stream, i + 1);
            circle[i] = circle[other];
            circle[other] = i;
        }
    }
    int turn = (int)(bout->match % matches_in_a_set(bracket, tie));
    for (int seat = 0; seat < bots_in_a_match(bracket); seat++)
        seated[seat] = circle[(seat + turn) % tie->count];
}

void bracket_seat(const struct bracket *bracket, const struct bout *bout,
                  const struct entrant *bots[])
{
    int seated[GAME_MAX_SEATS];
    seat_contenders(bracket, bout, seated);
    for (int seat = 0; seat < bots_in_a_match(bracket); seat++)
        bots[seat] = &bracket->seeds[bracket->ties[bout->tie].contenders[seated[seat]].seed];
}

struct job bracket_job(const struct bracket *bracket, const struct bout *bout,
                       const struct setting *setting)
{
    const struct entrant *bots[GAME_MAX_SEATS];
    struct job job = {.setting = setting, .step_limit = JOB_TO_THE_END};
    bracket_seat(bracket, bout, bots);
    for (int seat = 0; seat < bracket->game->seats; seat++)
        job.sources[seat] = bots[bout->run + seat]->source;
    return job;
}

const struct contender *tie_placed(const struct tie *tie, int place)
{
    for (const struct contender *one = tie->contenders;; one++) {
        int above = 0;
        for (const struct contender *other = tie->contenders; other < tie->contenders + tie->count;
             other++)
            above +=
                other->wins > one->wins || (other->wins == one->wins && other->seed < one->seed);
        if (above == place)
            return one;
    }
}

static bool is_level(const struct tie *tie)
{
    return tie_placed(tie, tie->going_on - 1)->wins == tie_placed(tie, tie->going_on)->wins;
}

enum decider bracket_decider(const struct bracket *bracket, const struct tie *tie)
{
    if (is_level(tie))
        return DECIDED_BY_SEED;
    return tie->matches > series_of(bracket, tie) ? DECIDED_BY_SUDDEN_DEATH : DECIDED_BY_SERIES;
}

uint32_t tie_deciding_match(const struct tie *tie)
{
    uint32_t last_win = tie_placed(tie, 0)->last_win;
    return (last_win ? last_win : tie->matches) - 1;
}

static void count_match(struct bracket *bracket, const struct bout *bout,
                        const struct finish finishes[])
{
    int count = bots_in_a_match(bracket);
    int seated[GAME_MAX_SEATS];
    uint8_t places[GAME_MAX_SEATS];
    seat_contenders(bracket, bout, seated);
    tables_place(finishes, count, 0, places);
    for (int seat = 0; seat < count; seat++) {
        struct contender *contender = &bracket->ties[bout->tie].contenders[seated[seat]];
        bool is_alone_first = true;
        for (int other = 0; other < count; other++) {
            if (seated[other] == seated[seat])
                continue;
            contender->wins += places[seat] < places[other];
            is_alone_first &= places[seat] < places[other];
        }
        if (is_alone_first && bout->match >= contender->last_win)
            contender->last_win = bout->match + 1;
    }
}

/* Once all that it wanted has been played. */
static void review(struct bracket *bracket, struct tie *tie)
{
    if (is_level(tie) && tie->matches < series_of(bracket, tie) + SUDDEN_DEATH_MATCHES) {
        tie->matches += matches_in_a_set(bracket, tie);
        return;
    }
    tie->is_decided = true;
    free(tie->finishes);
    tie->finishes = NULL;
    fill_places(bracket);
}

/* The first run of a match that has two waits for the other. */
static void take_run(struct bracket *bracket, const struct bout *bout, const struct run *run)
{
    struct tie *tie = &bracket->ties[bout->tie];
    if (runs_in_a_match(bracket) == 1) {
        count_match(bracket, bout, run->finishes);
        return;
    }
    if (!tie->finishes)
        tie->finishes = memory_zeroed(TIE_MOST_MATCHES, 2 * sizeof *tie->finishes);
    size_t first = 2 * (size_t)bout->match;
    tie->finishes[first + (size_t)bout->run] = run->finishes[0];
    if (tie->run_states[first + !bout->run] == RUN_PLAYED)
        count_match(bracket, bout, &tie->finishes[first]);
}

void bracket_settle(struct bracket *bracket, const struct bout *bout, const struct run *run)
{
    struct tie *tie = &bracket->ties[bout->tie];
    size_t runs = runs_in_a_match(bracket);
    tie->run_states[bout->match * runs + (size_t)bout->run] = run ? RUN_PLAYED : RUN_VOIDED;
    if (bout->match < series_of(bracket, tie)) {
        bracket->done++;
        bracket->voided += !run;
    }
    if (run)
        take_run(bracket, bout, run);
    if (!memchr(tie->run_states, RUN_OPEN, tie->matches * runs))
        review(bracket, tie);
}

void bracket_encode(const struct bracket *bracket, struct buffer *out)
{
    for (const struct tie *tie = bracket->ties; tie < bracket->ties + bracket->count; tie++) {
        wire_put_unsigned(out, tie->matches);
        for (int i = 0; i < tie->count; i++) {
            wire_put_unsigned(out, tie->contenders[i].wins);
            wire_put_unsigned(out, tie->contenders[i].last_win);
        }
    }
}

bool bracket_decode(struct bracket *bracket, const void *data, size_t size)
{
    struct wire in = wire_open(data, size);
    for (struct tie *tie = bracket->ties; tie < bracket->ties + bracket->count; tie++) {
        tie->matches = (uint32_t)wire_get_unsigned(&in, TIE_MOST_MATCHES);
        tie->is_decided = true;
        wire_check(&in, tie->matches > 0);
        for (int i = 0; i < tie->count; i++) {
            tie->contenders[i].wins = (uint32_t)wire_get_unsigned(&in, UINT32_MAX);
            tie->contenders[i].last_win = (uint32_t)wire_get_unsigned(&in, tie->matches);
        }
    }
    fill_places(bracket);
    return wire_done(&in);
}
