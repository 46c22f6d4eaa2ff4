/* Writes one tournament into a folder as a static site, wherever it was played. */
#pragma once

#include "server/archive/folder.h"
#include "server/archive/pack.h"

struct writer;

struct publication {
    const char *title;
    const json_t *board; /* with its pairs, and with nothing that a bot wrote */
    size_t size;         /* in bytes, up to which films are added */
    struct doer *doer;   /* of the films */

    /*
     * Calls writer_add_match for each match between two of the board's bots. If the board is dealt
     * both are NULL, and it is called once, for all the matches.
     */
    bool (*add_matches)(void *context, const char *a, const char *b, struct writer *writer,
                        struct error *error);

    /* The same for one tie of the board's `bracket`, from 1. Each match has its id there. */
    bool (*add_tie)(void *context, int tie, struct writer *writer, struct error *error);

    /* Appends a standing's source, or nothing if it was erased. NULL publishes no source. */
    bool (*read_source)(void *context, const json_t *standing, struct buffer *source,
                        struct error *error);
    void *context;
};

/* `listed` is as documents/listing.h has it, and is taken over. `packed` is NULL with no replay. */
bool writer_add_match(struct writer *writer, json_t *listed, const struct packed *packed,
                      struct error *error);

/* The id of a tie's match in a folder, both from 1. No other lacks a dot. */
static inline json_t *writer_name_tie_match(size_t tie, size_t match)
{
    return json_sprintf("tie-%zu-%zu", tie, match);
}

struct published {
    size_t matches, replays;
};

/* Until the new site is whole, the folder still has the old one. */
bool writer_publish(struct folder *folder, const struct publication *publication,
                    struct published *published, struct error *error);
