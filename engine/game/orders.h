/* What a player asks for in one step, before the game has made an action of it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum {
    ORDERS_MAX_WORDS = 24,
    ORDERS_MAX_NUMBERS = 256,
    ORDERS_MAX = ORDERS_MAX_WORDS + ORDERS_MAX_NUMBERS,
    ORDERS_MAX_VALUE = 8192,
    ORDER_NUMBER = -1,
};

/* The entries of a list that are words of the game or finite numbers, in their order. */
struct orders {
    size_t count;
    size_t number_count;
    uint32_t words;   /* a bit for each word among the items */
    bool has_ignored; /* the list also held something that is not here, such as too many numbers */
    struct order {
        int word; /* an index into the game's words, or ORDER_NUMBER */
        double number;
    } items[ORDERS_MAX];

    /* In place of those, in a game that takes values: see own/value.h. No bytes are nil. */
    size_t value_size;
    uint8_t value[ORDERS_MAX_VALUE];
};

static inline void orders_clear(struct orders *orders)
{
    orders->count = orders->number_count = orders->value_size = orders->words = 0;
    orders->has_ignored = false;
}

static inline void orders_set_value(struct orders *orders, const void *value, size_t size)
{
    orders->value_size = size;
    memcpy(orders->value, value, size);
}

/* A word that is there already is not added again. */
static inline void orders_add_word(struct orders *orders, int word)
{
    if (!(orders->words >> word & 1))
        orders->items[orders->count++].word = word;
    orders->words |= 1U << word;
}

/* Adds the word of each bit in `words`, lowest first. */
static inline void orders_add_words(struct orders *orders, uint32_t words)
{
    for (int word = 0; word < ORDERS_MAX_WORDS; word++)
        if (words >> word & 1)
            orders_add_word(orders, word);
}

/* False if the number is ignored, because it is not finite or there are `most` already. */
static inline bool orders_add_number(struct orders *orders, double number, size_t most)
{
    if (!__builtin_isfinite(number) || orders->number_count >= most) {
        orders->has_ignored = true;
        return false;
    }
    orders->items[orders->count++] = (struct order){ORDER_NUMBER, number};
    orders->number_count++;
    return true;
}
