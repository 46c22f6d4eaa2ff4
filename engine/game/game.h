/*
 * The interface that every game implements: a constant table of data and callbacks. A game is
 * handed its options and its random stream, and touches nothing else: no clock, no file, no global.
 * docs/adding-a-game.md gives each callback's contract in full.
 */
#pragma once

#include "engine/base/buffer.h"
#include "engine/base/error.h"
#include "engine/base/stream.h"
#include "engine/game/orders.h"
#include "engine/game/view.h"

enum {
    GAME_MAX_SEATS = 64,
    GAME_MAX_BUILT_IN_SEATS = 2,
    GAME_MAX_OPTIONS = 32,
    GAME_MAX_FIELDS = 64,
    GAME_MAX_WORDS = ORDERS_MAX_WORDS,
    GAME_MAX_STEPS = 2000000,
    GAME_MAX_ACTION_BYTES = 64 << 20, /* in one run, over all seats and steps */
    GAME_SPECTATOR = -1,              /* the seat of somebody who may see everything */
    ACTION_VALUE_AT = 2,
    ACTION_MAX_SIZE = ACTION_VALUE_AT + ORDERS_MAX_VALUE,
    SCORE_TIE_BREAKS = 3,
};

/*
 * One seat's move, in the game's own encoding, as replays keep it. Only the first `action_size`
 * bytes mean anything, and all zero is "do nothing".
 */
struct action {
    uint8_t bytes[ACTION_MAX_SIZE];
};

/* In a game that takes values, those bytes give the size of the value that follows them. */
static inline size_t action_value_size_at(const void *start)
{
    const uint8_t *bytes = start;
    return bytes[0] | (size_t)bytes[1] << 8;
}

static inline size_t action_value_size(const struct action *action)
{
    return action_value_size_at(action->bytes);
}

static inline const uint8_t *action_value(const struct action *action)
{
    return action->bytes + ACTION_VALUE_AT;
}

static inline void action_set_value(struct action *action, const void *value, size_t size)
{
    action->bytes[0] = (uint8_t)size;
    action->bytes[1] = (uint8_t)(size >> 8);
    memcpy(action->bytes + ACTION_VALUE_AT, value, size);
}

/* More points win. Equal points go to the first higher tie-break, and otherwise draw. */
struct score {
    int64_t points;
    int64_t tie_breaks[SCORE_TIE_BREAKS];
};

/* A real score is kept as the bits of its size, with its sign, which sort as it does. */
static inline int64_t score_from_real(double number)
{
    int64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits < 0 ? -(bits & INT64_MAX) : bits;
}

struct pace {
    double step_seconds; /* for watching and for live play; headless matches never wait */
    int fuel_divisor;    /* a decision gets the configured fuel divided by this */
};

/* Who acts in the next step. */
struct turn {
    uint64_t seats; /* bit k is seat k; 0 while the game moves by itself */
    bool waits;     /* a live game stands still until a person who is to act has done so */
};

enum option_kind {
    OPTION_INTEGER,
    OPTION_REAL,
    OPTION_FLAG,     /* true or false; its number is 1 or 0 */
    OPTION_CHOICE,   /* one of `choices`; its number is the index */
    OPTION_DOCUMENT, /* one of `choices`, or the content of a file; its number is then -1 */
    OPTION_NUMBER,   /* as Lua has them: its text says whether it is an integer */
    OPTION_TEXT,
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

/* One of the sandbox's limits, by its name in the configuration. */
struct game_limit {
    const char *name;
    int64_t value;
};

/*
 * What simulate() gives a bot: a copy of the game, built from what its seat may know. A copy is a
 * state like any other, but it owns no memory, never grows, and is duplicated byte for byte. It may
 * point to parts of the original that are public and never change. Fuel is 7 ns a unit.
 */
struct forward_model {
    /* The copy's size in bytes, and the fuel for building it, beyond that for copying bytes. */
    struct copy_cost {
        size_t size;
        int fuel;
    } (*measure)(const void *state, int seat);
    /* Fills zeroed storage of that size. Whatever is hidden is left out, or drawn from `stream`. */
    void (*copy)(void *copy, const void *state, int seat, struct stream *stream);
    int (*step_fuel)(const void *copy);
};

/* The code of an error that is the fault of a host's game. */
#define GAME_FAULT "game_failed"

/* Whether rules that are not koth's own have failed. See `health`. */
struct game_health {
    const char *fault;        /* with its file and line, or NULL */
    const struct buffer *log; /* what the game has printed */
    uint32_t suspect_steps;   /* a seat's action in the last so many steps may have caused it */
    bool depends_on_machine;
};

struct bridge;
struct lua_State;
struct script;

struct game {
    const char *name;
    const char *title;
    const char *summary;   /* one line, for people choosing a game */
    const char *step_name; /* what the game calls a step */
    /* Raise it when a recorded match would play differently, and keep playing the old versions. */
    unsigned version;
    /* Optional. Names, with no comma, a library on which this game's results alone depend. */
    const char *library;
    const struct script *script; /* only for a host's own game: see own/script.h */
    const struct game *original; /* only for a season: the built-in game that it renames */
    /* With 1, each bot plays alone and their runs are compared. */
    int seats;
    const char *seat_names[GAME_MAX_SEATS];
    const struct game_option *options;
    size_t option_count;

    /* Its defaults in a contest. */
    bool is_enabled_by_default;      /* never for a new game: an upgrade must change no contest */
    int games;                       /* a pair of bots plays twice this many matches */
    const struct game_limit *limits; /* that differ from the usual; ends with a NULL. Optional */

    /* Rules. A run ends within both of the GAME_MAX bounds. */
    void *(*create)(const struct rules *rules, struct stream *stream);
    void (*destroy)(void *state);
    void (*step)(void *state, const struct action actions[], struct stream *stream);
    bool (*is_over)(const void *state);
    struct score (*score)(const void *state, int seat);
    struct pace (*pace)(const void *state);
    /* Optional. Without it, every seat acts in every step, in real time. */
    struct turn (*turn)(const void *state);
    /* Optional. Without it the rules cannot fail. Once they have, the run is over, and void. */
    struct game_health (*health)(const void *state);
    bool has_real_scores;   /* see score_from_real */
    bool outlasts_forfeits; /* the run goes on, and a seat that has forfeited does nothing */

    /*
     * Actions. `encode` fills in a zeroed action from any orders, and returns NULL, or static text
     * that tells the author why they were of no use. `decode` is its inverse, and adds to empty
     * orders. Both `decode` and `step` take any bytes at all, since replays come from outside.
     */
    const char *const *words;
    size_t word_count;
    const struct synonym *synonyms; /* for advice only; ends with a NULL. Optional */
    uint32_t taps; /* a bit for each word that a person's input gives once, and does not hold */
    size_t max_numbers; /* in one action, up to ORDERS_MAX_NUMBERS */
    bool takes_values;  /* in place of words and numbers: see action_value */
    size_t action_size;
    const char *(*encode)(const struct orders *orders, struct action *action);
    void (*decode)(const struct action *action, struct orders *orders);
    /* Optional. NULL, or static text that tells why an action is of no use in this state. */
    const char *(*find_fault)(const void *state, int seat, const struct action *action);
    /* Optional. NULL, or why the last step ignored the seat's action. */
    const char *(*rejection)(const void *state, int seat);
    /* Optional. For a person who asks for it: adapts the action that they hold to this step. */
    void (*assist)(const void *state, int seat, struct action *action);

    /* Optional. It gives a bot its gameInfo and reads its orders, in place of the sandbox. */
    const struct bridge *bridge;

    /* What a bot sees. `observe` writes one value: that field of gameInfo, as `seat` may see it. */
    const char *const *fields;
    size_t field_count;
    /* A match's hash covers only the first so many fields, so that more can be added later. */
    size_t hashed_field_count;
    void (*observe)(const void *state, int seat, size_t field, struct view *view);

    /*
     * What a person in `seat` sees, as one value each, in the form that the game's pages want. The
     * stage is what rarely changes. It is written again only when `level` (optional) changes.
     */
    void (*stage)(const void *state, int seat, struct view *view);
    void (*scene)(const void *state, int seat, struct view *view);
    int (*level)(const void *state);

    /*
     * Only for a game with secrets, and it defines them: changes all that `seat` may not know, to
     * other values that fit what the seat has seen. The tests check that the seat cannot tell.
     */
    void (*redraw_secrets)(void *state, int seat, struct stream *stream);

    /* Both optional. `add_helpers` adds globals to a bot's Lua state: see library/helper.h. */
    const struct forward_model *forward_model;
    void (*add_helpers)(struct lua_State *lua);
};

static inline bool game_has_secrets(const struct game *game)
{
    return game->redraw_secrets || game->script;
}

/* Only a server and its clients know of seasons. Jobs and replays have the game itself. */
static inline const struct game *game_original(const struct game *game)
{
    return game->original ? game->original : game;
}

/* The folder of the site's games/ that shows it. */
static inline const char *game_pages(const struct game *game)
{
    return game->script ? "own" : game_original(game)->name;
}

/* The number that a score or a tie-break stands for. It is finite, whatever the bits. */
static inline double game_number(const struct game *game, int64_t points)
{
    if (!game->has_real_scores)
        return (double)points;
    uint64_t bits = points < 0 ? -(uint64_t)points : (uint64_t)points;
    double size;
    memcpy(&size, &bits, sizeof size);
    return (points < 0 ? -1 : 1) * (__builtin_isfinite(size) ? size : __DBL_MAX__);
}

static inline struct game_health game_health(const struct game *game, const void *state)
{
    return game->health ? game->health(state) : (struct game_health){0};
}

/* How many bytes mean anything, of the action that starts there. */
static inline size_t game_action_size(const struct game *game, const void *start)
{
    return game->action_size + (game->takes_values ? action_value_size_at(start) : 0);
}

/* A set of seats has a bit for each. */
static inline uint64_t seat_bit(int seat)
{
    return UINT64_C(1) << seat;
}

static inline uint64_t game_all_seats(const struct game *game)
{
    return UINT64_MAX >> (GAME_MAX_SEATS - game->seats);
}

/* Only while the game is not over. */
static inline struct turn game_turn(const struct game *game, const void *state)
{
    return game->turn ? game->turn(state) : (struct turn){.seats = game_all_seats(game)};
}

static inline bool turn_includes(struct turn turn, int seat)
{
    return turn.seats >> seat & 1;
}

static inline int game_level(const struct game *game, const void *state)
{
    return game->level ? game->level(state) : 0;
}

/* An action is large and most games use one byte of it, so only the bytes in use are cleared. */
static inline void game_clear_action(const struct game *game, struct action *action)
{
    memset(action->bytes, 0, game->action_size);
}

/* These two clear their output, and then call the game. */
static inline const char *game_encode(const struct game *game, const struct orders *orders,
                                      struct action *action)
{
    game_clear_action(game, action);
    return game->encode(orders, action);
}

static inline void game_decode(const struct game *game, const struct action *action,
                               struct orders *orders)
{
    orders_clear(orders);
    game->decode(action, orders);
}

/* Writes the first `count` fields of gameInfo as one record. */
static inline void game_observe(const struct game *game, const void *state, int seat, size_t count,
                                struct view *view)
{
    view_record(view, count);
    for (size_t field = 0; field < count; field++)
        game->observe(state, seat, field, view_key(view, game->fields[field]));
    view_close(view);
}
