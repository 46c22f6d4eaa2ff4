/*
 * What a finished event leaves: a standing for each entrant, by its id. No name is stored with
 * them, so each is read with the names of today.
 */
#pragma once

#include "engine/ranking/standings.h"
#include "server/store/events/events.h"

/* `row` is the bot's on a board; or for a newcomer's opponent, only a rank and a record. */
void standings_write(struct db *db, int64_t event, int64_t bot, const json_t *row);

/* A tournament's tally, and the figures of its `board` as a whole, in place of any that it has. */
void standings_write_totals(struct db *db, int64_t event, const json_t *board,
                            const struct tally *tally);

/* For a recount: takes every entrant out, until its standing is written again. */
void standings_clear(struct db *db, int64_t event);

void standings_set_benched(struct db *db, int64_t event, int64_t bot);
bool standings_was_benched(struct db *db, int64_t event, int64_t bot);

/* By rank, as a board has them but for their notes. A `bot` of 0 stands for all. */
json_t *standings_list(struct db *db, int64_t event, int64_t bot);

/* {finished_at, matches, independent, runs, voided, order, owners, recounted_at, removed} */
json_t *standings_read_totals(struct db *db, int64_t event);

/* A newcomer's, by rank, each as {name, copy_of, wins, losses, draws}. */
json_t *standings_list_opponents(struct db *db, const struct event_record *record);

/* The caller finishes `tally`. */
void standings_read_tally(struct db *db, const struct event_record *record, struct tally *tally);

/* All 0 if the bot was not ranked there. The range is 0 if it has none. */
struct stored_standing {
    int64_t rank, place, low, high;
    double rating;
    struct record record;
    struct points points; /* with no margin */
} standings_read(struct db *db, int64_t event, int64_t bot);

/* Whether a tournament that began after an event has ranked the bot. */
bool standings_ranked_since(struct db *db, int64_t event, int64_t bot);

/*
 * Each as {tournament, finished_at, superseded, version, rank, place, rank_low, rank_high,
 * entrants, mean, rating}, by cut-off.
 */
json_t *standings_list_history(struct db *db, int64_t bot);

/* A row for each of a tournament's people, whether or not they entered. docs/marks.md has the rest.
 */
json_t *standings_list_marks(struct db *db, const struct event_record *record);

/* The real names of the account's people in a tournament, as one text; or null. */
json_t *standings_name_people(struct db *db, int64_t event, int64_t account);
