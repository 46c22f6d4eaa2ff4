#include "engine/sandbox/vm/repairs.h"

#include "engine/sandbox/counter/instruction.h"
#include "engine/sandbox/vm/layout.h"
#include "engine/source/tokens.h"

/* The compiler's numbers for a kind of expression, and for three operators. */
enum { COMPARISON = 16 };
enum { BITWISE_AND = 7, BITWISE_XOR = 9 };

enum { DEEPEST_BRACKETS = 200 }; /* that the compiler takes */

struct expression {
    int kind;
};

int put_in_register(void *function, struct expression *expression) __asm__("luaK_exp2anyreg");
int resize_stack(lua_State *lua, int slots, int may_raise) __asm__("luaD_reallocstack");
int try_to(lua_State *lua, void (*work)(lua_State *, void *),
           void *context) __asm__("luaD_rawrunprotected");
_Noreturn void throw_again(lua_State *lua, int status) __asm__("luaD_throw");
void mark_for(lua_State *lua, void *owner, void *object) __asm__("luaC_barrier_");

/*
 * A generic for ends with an OP_CLOSE of its variables. After a break, Lua 5.4.4 may start that
 * above them, which leaves one on the list to be closed while its register is used again.
 */
INTERCEPT(luaK_codeABCk, int, emit, (void *function, int opcode, int a, int b, int c, int k))
{
    static _Thread_local int loop_base = -1;
    if (opcode == OP_CLOSE && loop_base >= 0)
        a = loop_base;
    loop_base = opcode == OP_TFORCALL ? a : -1;
    return emit_stock(function, opcode, a, b, c, k);
}

/* In t[a < b], Lua loads an upvalue t after the comparison's jump, which can then skip it. */
INTERCEPT(luaK_exp2val, void, settle, (void *function, struct expression *expression))
{
    if (expression->kind == COMPARISON)
        put_in_register(function, expression);
    settle_stock(function, expression);
}

/* Lua 5.4.4 does the same to the 1000 in 1000 | (a or b), once a function has 256 constants. */
INTERCEPT(luaK_posfix, void, combine,
          (void *function, int operation, struct expression *left, struct expression *right,
           int line))
{
    if (operation >= BITWISE_AND && operation <= BITWISE_XOR)
        settle(function, right);
    combine_stock(function, operation, left, right, line);
}

/* A stack's block, which is kept back if Lua frees it. */
struct home {
    lua_Alloc allocate;
    void *context;
    void *block;
    size_t kept_size; /* 0 while the stack is in it */
    bool is_wanted;
};

static void *allocate_but_keep_home(void *context, void *memory, size_t old_size, size_t new_size)
{
    struct home *home = context;
    if (memory == home->block) {
        home->kept_size = old_size;
        return NULL;
    }
    if (home->is_wanted && !memory)
        return home->block;
    return home->allocate(home->context, memory, old_size, new_size);
}

static void call_concat(lua_State *lua, void *unused);

/*
 * After a __concat, Debian's Lua 5.4.4 goes on with a pointer into the stack as it was before. So a
 * stack that has moved is put back. In that version a move takes a new block and frees the old.
 */
INTERCEPT(luaT_tryconcatTM, void, concat, (lua_State * lua))
{
    if (LUA_VERSION_RELEASE_NUM != 50404) {
        concat_stock(lua);
        return;
    }
    struct home home = {.block = vm_thread(lua)->stack};
    int slots = (int)(vm_thread(lua)->stack_end - vm_thread(lua)->stack);
    home.allocate = lua_getallocf(lua, &home.context);
    lua_setallocf(lua, allocate_but_keep_home, &home);
    int status = try_to(lua, call_concat, NULL); /* a yield is thrown too */
    home.is_wanted = home.kept_size > 0 && status == LUA_OK;
    if (home.is_wanted)
        resize_stack(lua, slots, false);
    else if (home.kept_size > 0)
        home.allocate(home.context, home.block, home.kept_size, 0);
    lua_setallocf(lua, home.allocate, home.context);
    if (status != LUA_OK)
        throw_again(lua, status);
}

static void call_concat(lua_State *lua, void *unused)
{
    concat_stock(lua);
}

/* A table with weak keys and values stays gray once it is marked, so Lua misses a new metatable. */
void repairs_keep_metatable(lua_State *lua)
{
    struct vm_table *table = vm_at(lua, -1)->as.table;
    bool is_gray = !(table->colour & (VM_WHITE | VM_BLACK));
    if (is_gray && table->metatable && table->metatable->colour & VM_WHITE)
        mark_for(lua, table, table->metatable);
}

int repairs_find_long_chain(const char *text, size_t size)
{
    if (size / strlen(".a") <= REPAIRS_LONGEST_CHAIN)
        return 0;
    int links[DEEPEST_BRACKETS + 1] = {0}; /* of the chain at each depth */
    int depth = 0;
    for (struct token token = token_before(text); token_next(&token) && token.text < text + size;) {
        if (token_is_mark(&token, ".[") && ++links[depth] > REPAIRS_LONGEST_CHAIN)
            return (int)token.line;
        if (token_is_mark(&token, "[({") && depth < DEEPEST_BRACKETS) {
            links[++depth] = 0;
        } else if (token_is_mark(&token, "])}") && depth > 0) {
            depth--; /* Lua follows the chain in a key as well, and (a.b).c is one chain */
            links[depth] = links[depth + 1] + (*token.text == ']' ? links[depth] : 0);
        } else if (!token_is_name(&token) && !token_is_mark(&token, ".")) {
            links[depth] = 0;
        }
    }
    return 0;
}
