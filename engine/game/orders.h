/* What a player asks for in one step. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    ORDERS_MAX_WORDS = 24,
    ORDERS_MAX_NUMBERS = 8,
    ORDERS_MAX = ORDERS_MAX_WORDS + ORDERS_MAX_NUMBERS,
    ORDER_NUMBER = -1,
};

/* Those entries of a list that are words of the game, or finite numbers, in their order. */
struct orders {
    size_t count;
    struct order {
        int word; /* an index into the game's words, or ORDER_NUMBER */
        double number;
    } items[ORDERS_MAX];
};

static inline size_t orders_count_of(const struct orders *orders, int word)
{
    size_t count = 0;
    for (size_t i = 0; i < orders->count; i++)
        count += orders->items[i].word == word;
    return count;
}

/* Only the first of duplicates counts. */
static inline void orders_add_word(struct orders *orders, int word)
{
    if (orders_count_of(orders, word) == 0)
        orders->items[orders->count++].word = word;
}

static inline void orders_add_number(struct orders *orders, double number)
{
    if (__builtin_isfinite(number) && orders_count_of(orders, ORDER_NUMBER) < ORDERS_MAX_NUMBERS)
        orders->items[orders->count++] = (struct order){ORDER_NUMBER, number};
}
