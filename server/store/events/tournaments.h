/* Which of a game's tournaments stands for what, and which are hidden. */
#pragma once

#include "server/store/events/events.h"

/* What the next one will get. */
int64_t tournaments_next_number(struct db *db);

/* Each of these leaves `record` zeroed if there is none. */

bool tournaments_find(struct db *db, int64_t number, struct event_record *record);

/* The one on show: the latest by cut-off, unless another has been revealed since. */
bool tournaments_find_front(struct db *db, const struct game *game, struct event_record *record);

/* The last that was shown, and had its cut-off, before `later`. */
bool tournaments_find_previous(struct db *db, const struct event_record *later,
                               struct event_record *record);

/* The last that a ladder can start from. */
bool tournaments_find_for_ladder(struct db *db, const struct game *game,
                                 struct event_record *record);

/* A round's result, hidden or not. For a round of 0: the final's, the latest round's, or any. */
bool tournaments_find_result(struct db *db, const struct game *game, int64_t round,
                             struct event_record *record);

/* The last time that a round was started, and not cancelled; or else the last time at all. */
bool tournaments_find_latest(struct db *db, const struct game *game, int64_t round,
                             struct event_record *record);

/* Walks the results of rounds in which the bot has a standing. Start with `record` zeroed. */
bool tournaments_next_result_with(struct db *db, int64_t bot, struct event_record *record);

/* When the record's seeds were first shown, or 0. */
int64_t tournaments_seeds_shown_at(struct db *db, const struct event_record *record);

/* For a result that stands though its deadline has moved on, or its game was open again. */
void tournaments_postpone(struct db *db, int64_t id, int64_t cut_off);

/* Whether it is of a hidden round that is yet to be revealed, or would give one away. */
bool tournaments_must_hide(struct db *db, const struct event_record *record);

/*
 * Reveals one, or if `only` is NULL each hidden round's latest; and with them whatever was hidden
 * for their sake. Each as {tournament, game, kind, round}, the one that is now in front last.
 */
json_t *tournaments_reveal(struct db *db, const struct event_record *only, int64_t now);

/*
 * Each as {tournament, kind, round, hidden, ties_shown, superseded, state, started_at, finished_at,
 * entrants, winner, winner_status}, newest first. An empty `kind` stands for all.
 */
json_t *tournaments_list(struct db *db, const struct game *game, const char *kind, int64_t before,
                         int64_t most);

/* {name, owner, tournament}, of the last of its kind that is wholly on show; or NULL. */
json_t *tournaments_last_winner(struct db *db, const struct game *game, enum event_kind kind);

/* Walks each round's result by its deadline, and the final's last. Start with `record` zeroed. */
bool tournaments_next_result(struct db *db, const struct game *game, struct event_record *record);

/* The last that finished with the same setting, series and games, whose results it may share. */
bool tournaments_find_last_alike(struct db *db, const struct event_record *record,
                                 struct event_record *last);
