/* A whole match, and its file. docs/replays.md describes the format. */
#pragma once

#include "engine/match/job.h"

enum {
    MATCH_MAX_BOTS = GAME_MAX_SEATS,
    MATCH_MAX_RUNS = 2,
    MATCH_DRAWN = -1,
    REPLAY_MAX_SIZE = 64 << 20,
};

/* It owns everything in it. Bot k has seat k % seats of run k / seats. */
struct replay {
    struct setting setting;
    char *engine; /* the one that ran the bots: see setting_game_engine */
    char *seed;
    int bot_count;
    char *names[MATCH_MAX_BOTS];
    struct run runs[MATCH_MAX_RUNS];
};

void replay_finish(struct replay *replay);

static inline const struct game *replay_game(const struct replay *replay)
{
    return replay->setting.rules.game;
}

/* The bots that one match of a tournament decides between. */
static inline int match_size(const struct game *game)
{
    return game->seats == 1 ? MATCH_MAX_RUNS : game->seats;
}

int replay_run_count(const struct replay *replay);
const struct run *replay_run_of(const struct replay *replay, int bot);
const struct finish *replay_finish_of(const struct replay *replay, int bot);

/* The one bot in first place. A shared one, or a lone run, gives MATCH_DRAWN. */
int replay_winner(const struct replay *replay);

/* From 1. Equals share one. */
int replay_place(const struct replay *replay, int bot);

/* Covers every action and the final states, and no name or source. */
struct digest replay_hash(const struct replay *replay);

void replay_encode(const struct replay *replay, struct buffer *out);

/* The caller finishes `replay`, whether or not this succeeds. */
bool replay_decode(struct replay *replay, const char *data, size_t size, struct error *error);

/* A job that plays one of its runs again, with no bot. It points into the replay. */
struct job replay_job(const struct replay *replay, int run, enum job_kind kind);

/*
 * For a replay that does not end as recorded. False if that is no sign of a fault in it, since its
 * game was played with another build of the game's library.
 */
bool replay_check_library(const struct replay *replay, struct error *error);

/* Has `doer` play every run again, and checks that it ends as recorded. */
bool replay_verify(const struct replay *replay, struct doer *doer, struct error *error);
