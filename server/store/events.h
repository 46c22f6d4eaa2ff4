/* Events: tournaments, and the provisional matches of one new version. */
#pragma once

#include "engine/match/setting.h"
#include "engine/ranking/entrant.h"
#include "engine/ranking/tally.h"
#include "server/config/config.h"

#include <jansson.h>

struct db;

enum event_kind {
    EVENT_OPENING,
    EVENT_NIGHTLY,
    EVENT_PERIODIC,
    EVENT_ROUND,
    EVENT_FORCED,
    EVENT_FINAL,
    EVENT_PROVISIONAL,
};

enum event_state { EVENT_RUNNING, EVENT_FINISHED, EVENT_CANCELLED };

struct event_record {
    int64_t id; /* 0 for none */
    const struct game *game;
    enum event_kind kind;
    enum event_state state;
    int64_t number;         /* a tournament's public id */
    int64_t focus, account; /* the provisional bot, and its owner */
    int64_t setting;
    int64_t series; /* events with one series share their seeds, and so their results */
    uint32_t games;
    size_t entrant_count;
    double seconds;        /* of CPU that provisional matches had taken, when it was last noted */
    int64_t last_result;   /* the newest that it may count, or 0 for any */
    bool includes_removed; /* its entrants include those that a recount took out */
    bool is_hidden;
    char round[ROUND_NAME_SIZE]; /* of the schedule, or empty */
};

const char *event_kind_name(enum event_kind kind);
const char *event_state_name(enum event_state state);

/* The id of this setting, played by this engine. Nothing is written for one that is known. */
int64_t events_intern_setting(struct db *db, const struct setting *setting);

/* The caller finishes `setting`, and frees `*engine` if it asks for it. */
bool events_read_setting(struct db *db, int64_t id, struct setting *setting, char **engine);

/* What the next tournament will get. */
int64_t events_next_number(struct db *db);

/* Freezes its entrants, and completes `record`. If `round` is NULL, they are the active bots. */
void events_add(struct db *db, struct event_record *record, const struct round *round, int64_t now);

/*
 * Each leaves `record` zeroed if there is no such event. The last tournament, and the one before a
 * number, are among those that have finished and are not hidden.
 */
bool events_find(struct db *db, int64_t id, struct event_record *record);
bool events_find_tournament(struct db *db, int64_t number, struct event_record *record);
bool events_find_last_tournament(struct db *db, const struct game *game,
                                 struct event_record *record);
bool events_find_tournament_before(struct db *db, const struct game *game, int64_t number,
                                   struct event_record *record);
bool events_find_provisional(struct db *db, int64_t bot, struct event_record *record);

/* The latest that was not cancelled, whether or not it is hidden. */
bool events_find_round(struct db *db, const struct game *game, const char *round,
                       struct event_record *record);

/* The latest that has finished, whether or not it is hidden. */
bool events_find_last_played(struct db *db, const struct game *game, struct event_record *record);

/* A ladder takes no tournament that is hidden, and no round, whose versions may be old ones. */
bool events_is_for_ladder(const struct event_record *record);

/* Widens the record to all the entrants that played, whatever a recount has done since. */
void events_include_removed(struct db *db, struct event_record *record);

/* Walks each bot's last finished provisional matches, from those that follow `record`. */
bool events_next_placing(struct db *db, const struct game *game, struct event_record *record);

/* Each of these walks some events, oldest first. Start with `record` zeroed. */
bool events_next_running(struct db *db, struct event_record *record);
bool events_next_hidden(struct db *db, struct event_record *record);

/* The same, for those that have a board, and any of the account's bots. */
bool events_next_board_with(struct db *db, int64_t account, struct event_record *record);

/* Before a bot is renamed: keeps the entrants of its events in their present order. */
void events_fix_order(struct db *db, int64_t bot);

int64_t events_count_running(struct db *db, const struct game *game, enum event_kind kind);
void events_change_setting(struct db *db, int64_t id, int64_t setting);
void events_cancel(struct db *db, int64_t id);
void events_reveal(struct db *db, int64_t id);
void events_cancel_provisional(struct db *db);
void events_set_seconds(struct db *db, int64_t id, double seconds);

/* Fills `record->entrant_count` entrants, always in one order, and with no source. */
void events_read_entrants(struct db *db, const struct event_record *record,
                          struct entrant entrants[]);

/* All that played, each as {name, version}. */
json_t *events_list_entrants(struct db *db, int64_t id);

/* Forgets the bot's provisional matches that nobody can ask for any more. */
void events_drop_superseded(struct db *db, int64_t bot);

/* In boards.c. */

/* False if the event is no longer running. Only a tournament has a `tally`. */
bool events_finish(struct db *db, int64_t id, const struct buffer *board, const struct tally *tally,
                   int64_t now);

/* In place of any that it has. Its copies are taken to count once. */
void events_write_board(struct db *db, int64_t id, const struct buffer *board,
                        const struct tally *tally);

/* For a board that says the same under other names. */
void events_rewrite_board(struct db *db, int64_t id, const struct buffer *board);

/* For a recount: takes every entrant out, until its standing is set again. */
void events_clear_standings(struct db *db, int64_t id);

/* `row` is the bot's on the leaderboard. */
void events_set_standing(struct db *db, int64_t id, int64_t bot, const json_t *row);
void events_set_benched(struct db *db, int64_t id, int64_t bot);
bool events_was_benched(struct db *db, int64_t id, int64_t bot);

/* All 0 if the bot was not ranked there. The range is 0 on a board that has none. */
struct stored_rank {
    int64_t rank, place, low, high;
} events_rank_of(struct db *db, int64_t id, int64_t bot);

/* Whether a tournament that began after event `id` has ranked the bot. */
bool events_ranked_since(struct db *db, int64_t id, int64_t bot);

/* Of a finished event, and a finished tournament. The caller finishes `tally`. */
void events_read_board(struct db *db, int64_t id, struct buffer *board);
void events_read_tally(struct db *db, const struct event_record *record, struct tally *tally);

/* Each as {tournament, kind, round, hidden, state, started_at, finished_at, entrants, winner,
 * winner_status}, newest first. */
json_t *events_list_tournaments(struct db *db, const struct game *game, int64_t before,
                                int64_t most);

/* Each as {tournament, finished_at, version, rank, place, rank_low, rank_high, entrants, mean,
 * rating}, oldest first. */
json_t *events_list_ranks(struct db *db, int64_t bot);
