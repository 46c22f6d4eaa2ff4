/* What the files of the sandbox share. Outside this folder, only own/ includes it. */
#pragma once

#include "engine/match/log.h"
#include "engine/sandbox/arena.h"
#include "engine/sandbox/library/helper.h"
#include "engine/sandbox/library/lua_view.h"
#include "engine/sandbox/sandbox.h"

#include <setjmp.h>

/* The host keeps these at the bottom of the main Lua stack, where a bot cannot reach them. */
enum slot {
    SLOT_ERROR_HANDLER = 1,
    SLOT_GET_ACTIONS,
    SLOT_BOT_VARS,
    SLOT_INFO,       /* the gameInfo that the bot is given */
    SLOT_INFO_META,  /* its metatable */
    SLOT_FIRST_NAME, /* each field's name, and then each of the game's words */
};

enum { INSPECTED_TEXT_SIZE = 48 };

struct sandbox {
    struct arena arena;
    size_t hash_seed_offset;
    struct buffer chunk; /* the bot with its charges. Loading it may end in a jump */

    /* The rest belongs to the bot that is loaded. */
    struct seating seating;
    lua_State *lua;
    int64_t step;
    struct log_writer log, drawings;
    struct stream stream;
    const struct vm_string *words[GAME_MAX_WORDS]; /* interned, so they compare by address */

    enum forfeit forfeit;
    jmp_buf escape;

    struct meter {
        int64_t balance;
        int64_t opening;     /* the balance that this decision began with */
        int64_t floor;       /* a balance at or below this forfeits */
        int64_t allowance;   /* for each decision */
        int64_t depth_check; /* the balance under which the depth of calls is next looked at */
        size_t memory;       /* with garbage */
        size_t memory_limit, memory_ceiling;
        /* Fuel off the next forced collection: one for each byte that gameInfo has added to it. */
        int64_t collection_credit;
    } meter;

    struct watch {
        int64_t limit_ms;
        volatile int64_t decision_ms, match_ms;
        volatile bool is_in_helper; /* in work that cannot be abandoned, and that fuel pays for */
        int64_t host_fuel; /* what the host's work inside the bot's state would have cost */
    } watch;

    struct info {
        struct lua_view view;
        struct vm_table *table; /* that of SLOT_INFO */
        bool is_spoilt;         /* the bot has written where there was no value */
        uint64_t refreshed; /* bits: plain fields that the bot has read, kept up to date since */
        uint64_t lent;      /* bits: tables built for this decision */
    } info;

    struct inspection {
        const void *get_actions;
        int64_t attributed; /* the fuel put down to functions so far */
        size_t slip_count;
        char slips[16][INSPECTED_TEXT_SIZE];
    } inspection;
};

/* See `bridge` in game.h. */
struct bridge {
    void (*install)(struct sandbox *sandbox); /* adds globals */
    void (*push_info)(struct sandbox *sandbox);
    void (*read_orders)(struct sandbox *sandbox, struct orders *orders); /* from the top value */
};

/* The first two parts of loading: a clean sheet, and a new Lua state with the library in it. */
void sandbox_seat(struct sandbox *sandbox, const struct seating *seating);
lua_State *sandbox_open_state(struct sandbox *sandbox);

static inline struct sandbox *sandbox_of(lua_State *lua)
{
    return *(struct sandbox **)lua_getextraspace(lua);
}
