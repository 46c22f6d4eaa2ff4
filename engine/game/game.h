/*
 * The one interface every game implements. A game is a constant table of data and callbacks. It
 * is handed its options and its random stream, and touches nothing else: no clock, no file, no
 * global. The match loop, replays, the sandbox and tournaments are written against this alone.
 */
#pragma once

#include "engine/base/buffer.h"
#include "engine/base/error.h"
#include "engine/base/stream.h"
#include "engine/game/orders.h"
#include "engine/game/view.h"

enum {
    GAME_MAX_SEATS = 2,
    GAME_MAX_OPTIONS = 8,
    GAME_MAX_FIELDS = 64,
    GAME_MAX_WORDS = ORDERS_MAX_WORDS,
    GAME_MAX_STEPS = 2000000,
    GAME_SPECTATOR = -1, /* the seat of somebody who may see everything */
    ACTION_MAX_SIZE = 16,
    SCORE_TIE_BREAKS = 3,
};

/* One seat's move, in the game's own encoding, as replays keep it. All zero is "do nothing". */
struct action {
    uint8_t bytes[ACTION_MAX_SIZE];
};

/* More points win. Equal points go to the first higher tie-break, and otherwise draw. */
struct score {
    int64_t points;
    int64_t tie_breaks[SCORE_TIE_BREAKS];
};

struct pace {
    double step_seconds; /* for watching and for live play; headless matches never wait */
    int fuel_divisor;    /* a decision gets the configured fuel divided by this */
};

enum option_kind {
    OPTION_INTEGER,
    OPTION_REAL,
    OPTION_FLAG,     /* true or false; its number is 1 or 0 */
    OPTION_CHOICE,   /* one of `choices`; its number is the index */
    OPTION_DOCUMENT, /* one of `choices`, or the content of a file; its number is then -1 */
};

struct game_option {
    const char *name;
    const char *summary;
    enum option_kind kind;
    const char *preset;
    double least, most;
    const char *const *choices; /* ends with NULL */

    /* Documents only: checks the text, and appends its canonical form, which ends in a newline. */
    bool (*normalise)(const char *text, struct buffer *out, struct error *error);
};

/* A game with a checked value for each of its options. See rules.h. */
struct rules {
    const struct game *game;
    unsigned version;
    struct option_value {
        char *text;
        double number;
    } values[GAME_MAX_OPTIONS];
};

/* A word that authors try, and the game's word for it. */
struct synonym {
    const char *typed;
    int word;
};

struct lua_State;

struct game {
    const char *name;
    const char *title;
    const char *step_name; /* what the game calls a step */

    /* Raise it when a recorded match would play differently, and keep playing the old versions. */
    unsigned version;

    /* With 2, bots play each other. With 1, each plays alone and their runs are compared. */
    int seats;
    const char *seat_names[GAME_MAX_SEATS];

    const struct game_option *options;
    size_t option_count;

    /* Rules. None of these can fail, and every game ends within GAME_MAX_STEPS. */
    void *(*create)(const struct rules *rules, struct stream *stream);
    void (*destroy)(void *state);
    void (*step)(void *state, const struct action actions[], struct stream *stream);
    bool (*is_over)(const void *state);
    struct score (*score)(const void *state, int seat);
    struct pace (*pace)(const void *state);

    /*
     * The forward model. A copy of a state's first `state_size` bytes is a state too, while the
     * original lives. `step_fuel` is about what its next step costs, at 7 ns a unit. `conceal`
     * redraws whatever `seat` could not work out from all it has seen; NULL if there is nothing.
     */
    size_t (*state_size)(const void *state);
    int (*step_fuel)(const void *state);
    void (*conceal)(void *copy, int seat, struct stream *stream);

    /*
     * Actions. `encode` fills in a zeroed action from any orders. `decode` is its inverse. Both it
     * and `step` take any bytes at all, since replays come from outside.
     */
    const char *const *words;
    size_t word_count;
    const struct synonym *synonyms; /* for advice only; ends with a NULL */
    size_t action_size;
    void (*encode)(const struct orders *orders, struct action *action);
    void (*decode)(const struct action *action, struct orders *orders);

    /* What a bot sees. `observe` writes one value: that field of gameInfo, as `seat` may see it. */
    const char *const *fields;
    size_t field_count;
    size_t
        hashed_field_count; /* a match's hash covers the first so many: later ones may be added */
    void (*observe)(const void *state, int seat, size_t field, struct view *view);

    /*
     * What the viewer draws, in whatever form the game's drawing module wants: one value for all
     * that never changes, and one for the state as it stands.
     */
    void (*stage)(const void *state, struct view *view);
    void (*scene)(const void *state, struct view *view);

    /* Adds the game's globals to a bot's Lua state. See sandbox/helper.h. */
    void (*add_helpers)(struct lua_State *lua);
};
