/*
 * Games that a person plays. Each has a worker of its own, which plays the rules and any bot. The
 * server keeps the clock, hands the player's inputs to the worker, and passes its scenes on.
 */
#pragma once

#include "engine/replay/match.h"
#include "server/live/inputs.h"
#include "server/pool/local/worker.h"
#include "server/util/address.h"

enum { LIVE_ID_SIZE = 33 };

struct faults;
struct live;

/* Whoever asked for the game. */
struct live_opener {
    /* Called once: with the game and the JSON of its run so far, or else with an error. */
    void (*opened)(struct live_opener *opener, const struct live *live, const struct buffer *run,
                   const struct error *error);
};

/* Whoever is shown the game. */
struct audience {
    /* docs/protocol.md lists the events. "end" and "detached" are each the last. */
    void (*show)(struct audience *audience, const char *event, const char *json);
};

struct live_player {
    int64_t account; /* 0 for a visitor */
    struct peer address;
};

struct live {
    struct link link;
    struct list *all;
    char id[LIVE_ID_SIZE]; /* a secret: it is all that steering takes */
    int seat;              /* the person's */
    struct live_player player;
    struct match match; /* its run comes at the end */
    bool has_result, has_failed;
    struct faults *faults;

    struct live_opener *opener; /* until the worker's first update */
    struct audience *audience;
    bool is_detaching; /* the audience is let go once it has been shown the step in hand */
    struct worker *worker;
    bool is_stepping;     /* the worker owes an update */
    bool has_corrected;   /* the worker's latest message was a MESSAGE_CORRECT */
    struct update update; /* the latest */
    uint32_t scene_count;
    struct inputs inputs;

    uv_timer_t *timer;
    double due; /* when the last step was due, or the next one is */
    bool is_paused;
    double active_at; /* when the game last moved or was paused */
    double silence_seconds;
};

struct live_options {
    const struct setting *setting;
    struct live_player player;
    int seat;
    bool assists;                 /* see `assist` in game.h */
    const char *const *names;     /* by seat */
    const struct source *sources; /* the same. The person's is not read */
    int64_t silence_seconds;      /* after which a game that stands still ends */
    struct worker_options worker;
    struct faults *faults;
};

/* Joins `all`. Once open, the game waits for an audience, and ends by itself if none comes. */
void live_open(uv_loop_t *loop, struct list *all, const struct live_options *options,
               struct live_opener *opener);

/* Tells the opener or the audience `why`, and frees the game. */
void live_end(struct live *live, const char *why);

/* The error says that there is none. */
struct live *live_find(const struct list *all, const char *id, struct error *error);

static inline const struct game *live_game(const struct live *live)
{
    return replay_game(&live->match.replay);
}

/* Starts the clock. A game has one audience at a time. */
void live_begin(struct live *live, struct audience *audience);

/* Lets the audience go, and stops the clock. The game ends if it stands still for too long. */
void live_detach(struct live *live);

/* Frees the game, for an audience that has gone. */
void live_abandon(struct live *live);

bool live_steer(struct live *live, const struct input *input, struct error *error);
bool live_pause(struct live *live, bool is_paused, struct error *error);
