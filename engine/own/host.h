/*
 * The sandbox in which a host's game runs, one match at a time in each process. The game is trusted
 * no more than a bot: whatever it does wrong becomes its fault, after which it is not called again.
 */
#pragma once

#include "engine/own/script.h"
#include "engine/sandbox/internal.h"

/* docs/own-games.md states these. */
enum {
    HOST_CALL_FUEL = 50000000,
    HOST_MATCH_FUEL = 1000000000, /* for the rules, and as much again for showing them */
    HOST_MEMORY = 64 << 20,
    HOST_MAX_STEPS = 100000,
    HOST_MAX_VIEW = 1 << 20, /* bytes; and so for a list of moves, and for a picture */
    HOST_MAX_SHAPES = 10000,
    HOST_MAX_ACTION_BYTES = 32 << 20, /* in a match; each seat has an equal part */
};

/* Its Lua stack starts with the error handler, and then these. */
enum host_slot {
    HOST_GAME = SLOT_ERROR_HANDLER + 1,
    HOST_STATE,
    HOST_START,
    HOST_TURN,
    HOST_VIEW,
    HOST_STEP,
    HOST_SCORE,
    HOST_MOVES,
    HOST_DRAW,
    HOST_IMAGINE,
    HOST_SLOTS = HOST_IMAGINE,
};

/* Of the functions, by slot. */
extern const char *const host_names[HOST_SLOTS + 1];

/* A match of a host's game. It is the state that the adapter's callbacks are given. */
struct host {
    struct sandbox *sandbox;
    const struct script *script;
    const struct rules *rules;
    struct report report;
    struct buffer fault;  /* empty unless it has failed */
    bool was_interrupted; /* by the watchdog, in any match: the process should end */
    enum host_slot calling;
    int lines[HOST_SLOTS + 1]; /* on which each function is defined */
    bool is_view_shared;       /* `view` has no parameter for the seat */
    int64_t fuel_left, fuel_left_aside;

    /* How the match stands. */
    uint32_t steps;
    uint64_t acting; /* a bit for each seat */
    bool is_over;
    struct buffer last_view; /* a spectator's, once it is over */
    struct host_seat {
        struct buffer view, moves; /* while it is to act */
        struct buffer rejection;   /* of its last action */
        size_t action_bytes;       /* in all its actions so far */
        struct score score;
    } seats[GAME_MAX_SEATS];
    struct buffer scratch;
};

/* Once in a process, and before it is confined. */
bool host_prepare(struct error *error);

/* Runs the game's file afresh, and leaves HOST_GAME and the functions in their slots. */
struct host *host_load(const struct rules *rules, const struct stream *stream);

/* Whose sandbox this Lua state is. */
struct host *host_of(lua_State *lua);

/*
 * Does `work`, which uses the three calls below, unless the game has failed. False if it has. Work
 * may be abandoned at any point where Lua runs, so it keeps nothing but in the host or `context`.
 */
typedef void host_work(struct host *host, lua_State *lua, void *context);
bool host_do(struct host *host, host_work *work, void *context);

/* The same, and then the sandbox is as if it had not been done: watching cannot change a match. */
bool host_do_aside(struct host *host, host_work *work, void *context);

/* Calls a function with the arguments that are on the stack. */
void host_call(struct host *host, enum host_slot function, int arguments, int results);

/* Packs the value on top of the stack, which that function gave. `what` names it in a fault. */
void host_pack(struct host *host, const char *what, bool settles, struct buffer *out);

/* The same from what has been packed already. */
void host_copy(struct host *host, const struct buffer *packed, struct buffer *out);

/* Blames the function that was called last. */
__attribute__((format(printf, 2, 3))) _Noreturn void host_fail(struct host *host,
                                                               const char *format, ...);
