/* Decides what to play and when. It runs on the loop, and leaves slow work to database tasks. */
#pragma once

#include "server/documents/faults.h"
#include "server/hook/hook.h"
#include "server/league/enter.h"
#include "server/league/events/event.h"
#include "server/league/events/recorder.h"
#include "server/league/intake/intake.h"
#include "server/league/priority.h"
#include "server/league/schedule.h"
#include "server/util/output/content.h"

struct league {
    uv_loop_t *loop;
    const struct config *config;
    struct store *store;
    struct digest secret;

    struct priority priority;
    struct pool *pool; /* NULL once stopped */
    struct intake intake;
    struct recorder recorder;
    struct schedule schedule;
    struct hook hook;
    struct faults faults;
    struct list events; /* in the order of their turns: see lobby.h */
    struct event_context context;
    uv_timer_t *ticker; /* runs while there are events */

    struct league_game {
        struct content *board;  /* the one on show, as it is sent; or NULL */
        uint64_t board_edition; /* it is out of date unless this is the league's */
        int64_t board_event;
        uint64_t runs, forfeits[FORFEIT_COUNT]; /* since the start */
    } games[REGISTRY_MAX_GAMES];
    uint64_t voided;
    uint64_t edition; /* counts the writes that may have changed a board */
};

/*
 * Enters the house bots and resumes whatever was running. Whether or not this succeeds, the caller
 * stops the league, lets the loop run out, and finishes it.
 */
bool league_init(struct league *league, uv_loop_t *loop, const struct config *config,
                 struct store *store, struct error *error);
void league_stop(struct league *league);
void league_finish(struct league *league);

/* Takes up the configuration, after a change. No database task may be under way. */
void league_reconfigure(struct league *league);

/* Call each of these once the change that it reports is on disk. */
void league_launch(struct league *league, const struct event_record *record);
void league_cancel(struct league *league, int64_t id);
void league_follow(struct league *league, const struct consequences *consequences);
void league_rename(struct league *league, const struct buffer *renamings);
void league_reveal(struct league *league, int64_t tournament);

/* For work that a person waits for, which has workers of its own and never waits for a match. */
struct local_options league_workers_for_people(const struct league *league, size_t least);

/* Of this machine's, those that play. */
size_t league_local_cores(const struct config *config);

/* NULL unless it is running. */
const struct event *league_find(const struct league *league, int64_t id);

static inline struct league_game *league_game(struct league *league, const struct game *game)
{
    return &league->games[registry_index(game)];
}
