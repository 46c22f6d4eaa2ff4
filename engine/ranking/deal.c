/*
 * The field stands in a shuffled circle, each owner's bots side by side. A lap lays a pattern of
 * seats on the circle, and turns it one place for each table. So in a lap every bot has every seat
 * once, and if no two seats of the pattern are closer than the largest owner is wide, no owner has
 * two at a table.
 */
#include "engine/ranking/deal.h"

#include "engine/base/memory.h"
#include "engine/ranking/dice.h"

#include <stdlib.h>

struct card {
    const struct entrant *entrant;
    uint32_t player;
};

struct owner {
    const struct card *cards;
    uint32_t count;
    uint32_t turns; /* that its cards have had, if it has more of them than places */
};

struct place {
    struct owner *owner;
    uint32_t card;
};

struct dealer {
    uint64_t dice;
    uint32_t seats;
    struct owner *owners;
    uint32_t owner_count;
    uint32_t width; /* the most places in the circle that an owner may have */
    uint32_t *order;
    struct place *circle;
    uint32_t size; /* of the circle */
};

static int compare(int64_t a, int64_t b)
{
    return (a > b) - (a < b);
}

/* A server goes by ids, so that a new name changes no deal. */
static int by_owner(const void *left, const void *right)
{
    const struct entrant *a = ((const struct card *)left)->entrant;
    const struct entrant *b = ((const struct card *)right)->entrant;
    int order = a->account ? compare(a->account, b->account) : strcmp(a->owner, b->owner);
    if (order)
        return order;
    return a->bot ? compare(a->bot, b->bot) : strcmp(a->name, b->name);
}

static bool starts_owner(const struct card cards[], size_t index)
{
    return index == 0 || !entrants_have_one_owner(cards[index - 1].entrant, cards[index].entrant);
}

static uint32_t count_owners(const struct card cards[], size_t count)
{
    uint32_t owners = 0;
    for (size_t i = 0; i < count; i++)
        owners += starts_owner(cards, i);
    return owners;
}

size_t deal_count_owners(const struct entrant entrants[], size_t count)
{
    struct card *cards = memory_zeroed(count, sizeof *cards);
    size_t originals = 0;
    for (size_t i = 0; i < count; i++)
        if (!entrants[i].original)
            cards[originals++].entrant = &entrants[i];
    qsort(cards, originals, sizeof *cards, by_owner);
    size_t owners = count_owners(cards, originals);
    free(cards);
    return owners;
}

static uint32_t places_of(const struct owner *owner, uint32_t width)
{
    return owner->count < width ? owner->count : width;
}

static uint32_t circle_size(const struct dealer *dealer, uint32_t width)
{
    uint32_t size = 0;
    for (uint32_t i = 0; i < dealer->owner_count; i++)
        size += places_of(&dealer->owners[i], width);
    return size;
}

/* Returns the size of the largest. Unless they are kept apart, each bot is an owner by itself. */
static uint32_t find_owners(struct dealer *dealer, const struct card cards[], uint32_t count,
                            bool are_apart)
{
    uint32_t largest = 1;
    dealer->owner_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!are_apart || starts_owner(cards, i))
            dealer->owners[dealer->owner_count++] = (struct owner){&cards[i]};
        uint32_t size = ++dealer->owners[dealer->owner_count - 1].count;
        largest = size > largest ? size : largest;
    }
    return largest;
}

/*
 * Two bots of one owner do meet in a whole round robin, so a sample of one would rather let them
 * than have them play less.
 */
static enum owners dealer_init(struct dealer *dealer, const struct plan *plan,
                               const struct card cards[], uint32_t count, uint32_t seats)
{
    REQUIRE(seats > 0);
    *dealer = (struct dealer){
        .dice = plan->shuffle,
        .seats = seats,
        .owners = memory_zeroed(count, sizeof(struct owner)),
        .order = memory_zeroed(count, sizeof(uint32_t)),
        .circle = memory_zeroed(count, sizeof(struct place)),
    };
    uint32_t largest = dealer->width = find_owners(dealer, cards, count, true);
    while (dealer->width > 0 && circle_size(dealer, dealer->width) < seats * dealer->width)
        dealer->width--;
    bool is_duel = plan->game->seats == 2;
    enum owners outcome = dealer->width == largest || is_duel ? OWNERS_APART
                          : dealer->width > 0                 ? OWNERS_IN_TURNS
                                                              : OWNERS_TOGETHER;
    if (dealer->width < (is_duel ? largest : 1))
        dealer->width = find_owners(dealer, cards, count, false);
    dealer->size = circle_size(dealer, dealer->width);
    return outcome;
}

static void dealer_finish(struct dealer *dealer)
{
    free(dealer->owners);
    free(dealer->order);
    free(dealer->circle);
}

/* Fills the list with 0 to `count` - 1, in any order. */
static void shuffle(struct dealer *dealer, uint32_t list[], uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = dice_draw_below(&dealer->dice, i + 1);
        list[i] = list[other];
        list[other] = i;
    }
}

static void form_circle(struct dealer *dealer)
{
    uint32_t place = 0;
    shuffle(dealer, dealer->order, dealer->owner_count);
    for (uint32_t i = 0; i < dealer->owner_count; i++) {
        struct owner *owner = &dealer->owners[dealer->order[i]];
        for (uint32_t card = 0; card < places_of(owner, dealer->width); card++)
            dealer->circle[place++] = (struct place){owner, card};
    }
}

static uint32_t take_player(const struct dealer *dealer, uint32_t index)
{
    struct place place = dealer->circle[index % dealer->size];
    struct owner *owner = place.owner;
    bool takes_turns = owner->count > dealer->width;
    return owner->cards[takes_turns ? owner->turns++ % owner->count : place.card].player;
}

/* A lap that is cut short has even gaps, so that it still reaches every bot within one match. */
static void lay_pattern(struct dealer *dealer, bool is_short, uint32_t offsets[])
{
    uint32_t seats = dealer->seats;
    uint32_t order[GAME_MAX_SEATS] = {0};
    uint32_t extra[GAME_MAX_SEATS] = {0};
    bool is_even = is_short || dealer->size < seats;
    shuffle(dealer, order, seats);
    for (uint32_t taken = seats * dealer->width; !is_even && taken < dealer->size; taken++)
        extra[dice_draw_below(&dealer->dice, seats)]++;
    for (uint32_t i = 0, offset = 0; i < seats; offset += dealer->width + extra[i++])
        offsets[order[i]] = is_even ? i * dealer->size / seats : offset;
}

/* Appends tables. The last seat is left empty if the dealer has one too few. */
static uint32_t *add_tables(struct deal *deal, struct dealer *dealer, uint32_t count)
{
    size_t seats = (size_t)deal->seats;
    deal->players = memory_resize(deal->players, deal->count + count, seats * sizeof(uint32_t));
    uint32_t *first = deal->players + deal->count * seats;
    uint32_t offsets[GAME_MAX_SEATS] = {0};
    REQUIRE(count == 0 || dealer->size > 0);
    for (uint32_t table = 0; table < count; table++) {
        uint32_t turn = table % dealer->size;
        if (turn == 0) {
            form_circle(dealer);
            lay_pattern(dealer, count - table < dealer->size, offsets);
        }
        for (uint32_t seat = 0; seat < dealer->seats; seat++)
            first[table * seats + seat] = take_player(dealer, turn + offsets[seat]);
    }
    deal->count += count;
    return first;
}

/* Those that take turns may need more tables than the plan has, to play at all. */
static uint32_t count_tables(const struct dealer *dealer, const struct plan *plan, uint32_t count)
{
    uint32_t tables = (uint32_t)plan_runs(plan, count, false);
    for (uint32_t i = 0; i < dealer->owner_count && tables > 0; i++) {
        uint32_t turns = (dealer->owners[i].count + dealer->width - 1) / dealer->width;
        uint32_t least = (turns * dealer->size + dealer->seats - 1) / dealer->seats;
        tables = least > tables ? least : tables;
    }
    return tables;
}

static void seat_field(struct deal *deal, const struct plan *plan, const struct card cards[],
                       uint32_t count)
{
    struct dealer dealer;
    deal->owners = dealer_init(&dealer, plan, cards, count, (uint32_t)deal->seats);
    add_tables(deal, &dealer, count_tables(&dealer, plan, count));
    dealer_finish(&dealer);
}

/* The guest takes each seat in turn, among the field's other owners if they are enough. */
static void seat_guest(struct deal *deal, const struct plan *plan, const struct card cards[],
                       uint32_t count, struct card guest)
{
    uint32_t last = (uint32_t)deal->seats - 1;
    struct card *others = memory_zeroed(count, sizeof *others);
    uint32_t other_count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!entrants_have_one_owner(cards[i].entrant, guest.entrant))
            others[other_count++] = cards[i];
    if (count_owners(others, other_count) >= last) {
        cards = others;
        count = other_count;
    }
    struct dealer dealer;
    dealer_init(&dealer, plan, cards, count, last);
    dealer.dice += (uint64_t)guest.entrant->bot;
    uint32_t tables = (uint32_t)plan_runs(plan, count + 1, true);
    uint32_t *table = add_tables(deal, &dealer, tables);
    for (uint32_t i = 0; i < tables; i++, table += deal->seats) {
        uint32_t seat = i % (uint32_t)deal->seats;
        memmove(table + seat + 1, table + seat, (last - seat) * sizeof *table);
        table[seat] = guest.player;
    }
    dealer_finish(&dealer);
    free(others);
}

void deal_init(struct deal *deal, const struct plan *plan, const struct entrant *const field[],
               uint32_t count, size_t focus)
{
    *deal = (struct deal){plan->game->seats};
    struct card *cards = memory_zeroed(count, sizeof *cards);
    uint32_t hosts = 0;
    for (uint32_t i = 0, guests = count; i < count; i++) {
        bool is_guest = focus == NO_FOCUS ? field[i]->is_late : i == focus;
        cards[is_guest ? --guests : hosts++] = (struct card){field[i], i};
    }
    if (focus == NO_FOCUS && hosts < 2)
        hosts = count;
    qsort(cards, hosts, sizeof *cards, by_owner);
    qsort(cards + hosts, count - hosts, sizeof *cards, by_owner);
    if (focus == NO_FOCUS)
        seat_field(deal, plan, cards, hosts);
    for (uint32_t i = hosts; i < count; i++)
        seat_guest(deal, plan, cards, hosts, cards[i]);
    free(cards);
}

void deal_finish(struct deal *deal)
{
    free(deal->players);
    *deal = (struct deal){0};
}
