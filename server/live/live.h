/*
 * Games that a person plays in real time. The rules run here, since a step takes microseconds. A
 * bot, if there is one, runs in a worker of its own, which keeps a copy of the game: each step,
 * the two exchange their actions.
 */
#pragma once

#include "engine/match/play.h"
#include "engine/replay/replay.h"
#include "server/pool/local/worker.h"
#include "server/util/list.h"

enum { LIVE_ID_SIZE = 33 };

/* Whoever is shown the game. */
struct audience {
    /* `event` is "scene", or "end" for the last call, after which the game is gone. */
    void (*show)(struct audience *audience, const char *event, const struct buffer *json);
};

struct live {
    struct link link;
    struct list *all;
    char id[LIVE_ID_SIZE]; /* a secret: it is all that steering takes */
    struct play play;
    int seat; /* the person's */
    struct orders held;
    struct orders tapped; /* all that was held at some time since the last step */
    bool is_freshly_steered;

    struct audience *audience;
    uv_timer_t *timer;
    double due;      /* when the next step should be played */
    bool is_overdue; /* it waits only for the bot */

    struct worker *worker;
    bool has_bot_acted;
    enum forfeit forfeit;
    struct action actions[GAME_MAX_SEATS];
};

struct live_options {
    const struct setting *setting;
    const struct source *bot; /* NULL in a game with one seat */
    int seat;
    struct worker_options worker;
};

/* Joins `all`. The game waits for an audience, and ends by itself if none comes. */
struct live *live_create(uv_loop_t *loop, struct list *all, struct live_options options,
                         struct error *error);

/* Tells the audience `why`, if there is one, and frees the game. */
void live_end(struct live *live, const char *why);

/* The error says that there is none. */
struct live *live_find(const struct list *all, const char *id, struct error *error);

/* Starts the clock. A game has one audience. */
void live_begin(struct live *live, struct audience *audience);

/* For an audience that has gone. */
void live_abandon(struct live *live);

/* They hold until the next call, and for one step at least. */
void live_steer(struct live *live, const struct orders *orders);
