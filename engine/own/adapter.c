/*
 * Each step ends by asking the game who acts next, and what each of them sees and may do, whether
 * or not a bot will be told. So a match and its replay make the very same calls.
 */
#include "engine/own/adapter.h"

#include "engine/base/text.h"
#include "engine/own/bridge.h"
#include "engine/own/host.h"
#include "engine/own/picture.h"
#include "engine/sandbox/library/lua_value.h"

#include <math.h>

static const char *const fields[] = {"view"};

static struct wire find_listed(const struct buffer *moves, const void *action, size_t size)
{
    struct wire in = wire_open(moves->data, moves->size);
    for (size_t left = value_read_head(&in).items; left > 0; left--) {
        const uint8_t *move = in.next;
        value_skip(&in);
        if ((size_t)(in.next - move) == size && memcmp(move, action, size) == 0)
            return wire_open(move, size);
    }
    return (struct wire){0};
}

struct wire adapter_find_move(const struct buffer *moves, const void *action, size_t size)
{
    struct wire found = find_listed(moves, action, size);
    struct wire list = wire_open(action, size);
    struct value_head head = value_read_head(&list);
    bool is_wrapped = found.left == 0 && head.items == 1 && head.pairs == 0;
    return is_wrapped ? find_listed(moves, list.next, list.left) : found;
}

static void check_list(struct host *host, const struct buffer *packed, const char *of_what)
{
    struct wire in = wire_open(packed->data, packed->size);
    if (value_read_head(&in).pairs > 0)
        host_fail(host, "it must return a list of %s, with no gaps and no other keys", of_what);
}

/* From the value on top of the stack. */
static uint64_t read_turn(struct host *host, lua_State *lua)
{
    uint64_t acting = 0;
    if (!lua_istable(lua, -1))
        host_fail(host, "it must return a list of seats, such as {1}, or nil, and not a %s",
                  luaL_typename(lua, -1));
    host_pack(host, "the list of seats", false, &host->scratch);
    check_list(host, &host->scratch, "seats");
    for (lua_Integer i = 1; lua_rawgeti(lua, -1, i) != LUA_TNIL; i++, lua_pop(lua, 1)) {
        int seats = host->rules->game->seats;
        lua_Integer seat = lua_type(lua, -1) == LUA_TNUMBER ? lua_tointeger(lua, -1) : 0;
        if (seat < 1 || seat > seats)
            host_fail(host, "there is no seat %.20s: they are the numbers from 1 to %d",
                      lua_isstring(lua, -1) ? lua_tostring(lua, -1) : luaL_typename(lua, -1),
                      seats);
        acting |= seat_bit((int)seat - 1);
    }
    return acting;
}

/* It stays on the stack. A `view` that takes no seat is asked once, for the `first` alone. */
static void ask_for_view(struct host *host, lua_State *lua, int seat, int first)
{
    struct host_seat *own = &host->seats[seat];
    if (host->is_view_shared && seat != first) {
        lua_settop(lua, HOST_SLOTS + 1);
        host_copy(host, &host->seats[first].view, &own->view);
        return;
    }
    lua_settop(lua, HOST_SLOTS);
    lua_pushvalue(lua, HOST_STATE);
    lua_pushinteger(lua, seat + 1);
    host_call(host, HOST_VIEW, 2, 1);
    host_pack(host, "the view", false, &own->view);
}

static void ask_for_moves(struct host *host, lua_State *lua, int seat)
{
    struct host_seat *own = &host->seats[seat];
    lua_pushvalue(lua, -1);
    lua_pushinteger(lua, seat + 1);
    host_call(host, HOST_MOVES, 2, 1);
    host_pack(host, "the list of moves", true, &own->moves);
    check_list(host, &own->moves, "actions");
}

static void ask_for_score(struct host *host, lua_State *lua, int seat)
{
    struct score *score = &host->seats[seat].score;
    lua_settop(lua, HOST_SLOTS);
    lua_pushvalue(lua, HOST_STATE);
    lua_pushinteger(lua, seat + 1);
    host_call(host, HOST_SCORE, 2, 1 + SCORE_TIE_BREAKS);
    for (int i = 0; i <= SCORE_TIE_BREAKS; i++) {
        int index = HOST_SLOTS + 1 + i;
        double number = lua_tonumber(lua, index);
        if (lua_type(lua, index) == LUA_TNUMBER ? !isfinite(number)
                                                : i == 0 || !lua_isnil(lua, index))
            host_fail(host, "a %s must be a finite number, and not %s", i ? "tie-break" : "score",
                      isnan(number)   ? "a NaN"
                      : isinf(number) ? "infinite"
                                      : luaL_typename(lua, index));
        *(i == 0 ? &score->points : &score->tie_breaks[i - 1]) = score_from_real(number);
    }
}

static void conclude(struct host *host, lua_State *lua)
{
    for (int seat = 0; seat < host->rules->game->seats; seat++)
        ask_for_score(host, lua, seat);
    lua_pushvalue(lua, HOST_STATE);
    host_call(host, HOST_VIEW, 1, 1);
    host_pack(host, "the view", true, &host->last_view);
    host->is_over = true;
}

static void look_ahead(struct host *host, lua_State *lua)
{
    lua_pushvalue(lua, HOST_STATE);
    host_call(host, HOST_TURN, 1, 1);
    host->acting = 0;
    if (!lua_toboolean(lua, -1)) {
        conclude(host, lua);
        return;
    }
    if (host->steps == HOST_MAX_STEPS)
        host_fail(host, "the match has not ended after %d steps", HOST_MAX_STEPS);
    host->acting = read_turn(host, lua);
    for (int seat = 0; seat < host->rules->game->seats; seat++) {
        if (!(host->acting >> seat & 1))
            continue;
        ask_for_view(host, lua, seat, __builtin_ctzll(host->acting));
        if (host->script->has_moves)
            ask_for_moves(host, lua, seat);
    }
}

/* A number is read from its text, so that 100 is an integer and 0.5 is not. */
static void push_options(lua_State *lua, const struct rules *rules)
{
    lua_createtable(lua, 0, (int)rules->game->option_count);
    for (size_t i = 0; i < rules->game->option_count; i++) {
        const struct game_option *option = &rules->game->options[i];
        if (option->kind == OPTION_FLAG)
            lua_pushboolean(lua, rules->values[i].number != 0);
        else if (option->kind == OPTION_TEXT || !lua_stringtonumber(lua, rules->values[i].text))
            lua_pushstring(lua, rules->values[i].text);
        lua_setfield(lua, -2, option->name);
    }
}

static void begin(struct host *host, lua_State *lua, void *context)
{
    lua_pushinteger(lua, host->rules->game->seats);
    push_options(lua, host->rules);
    host_call(host, HOST_START, 2, 1);
    lua_replace(lua, HOST_STATE);
    look_ahead(host, lua);
}

static void *create(const struct rules *rules, struct stream *stream)
{
    struct host *host = host_load(rules, stream);
    host_do(host, begin, NULL);
    return host;
}

static void destroy(void *state)
{
}

/* A bot's action is sound and legal by now, but a person's or a replay's need not be. */
static struct wire accept_action(struct host *host, int seat, const struct action *action)
{
    struct host_seat *own = &host->seats[seat];
    const uint8_t *value = action_value(action);
    size_t size = action_value_size(action);
    if (!(host->acting >> seat & 1) || size == 0 || !value_is_sound(value, size))
        return (struct wire){0};
    if (!host->script->has_moves)
        return wire_open(value, size);
    struct wire move = adapter_find_move(&own->moves, value, size);
    if (move.left == 0)
        buffer_append_text(&own->rejection, "it is not among the legal moves");
    return move;
}

static void play(struct host *host, lua_State *lua, void *context)
{
    const struct action *actions = context;
    int seats = host->rules->game->seats;
    lua_pushvalue(lua, HOST_STATE);
    lua_createtable(lua, seats, 0);
    for (int seat = 0; seat < seats; seat++) {
        buffer_truncate(&host->seats[seat].rejection, 0);
        host->seats[seat].action_bytes += action_value_size(&actions[seat]);
        struct wire action = accept_action(host, seat, &actions[seat]);
        if (action.left > 0) {
            lua_value_push(lua, &action);
            lua_rawseti(lua, -2, seat + 1);
        }
    }
    host_call(host, HOST_STEP, 2, 0);
    host->steps++;
    look_ahead(host, lua);
}

static void step(void *state, const struct action actions[], struct stream *stream)
{
    host_do(state, play, (void *)actions);
}

static bool is_over(const void *state)
{
    const struct host *host = state;
    return host->is_over || host->fault.size > 0;
}

/* Until the end it is 0, since it might give a secret away. */
static struct score score(const void *state, int seat)
{
    return ((const struct host *)state)->seats[seat].score;
}

static struct pace pace(const void *state)
{
    return (struct pace){((const struct host *)state)->script->step_seconds, 1};
}

static struct turn turn(const void *state)
{
    const struct host *host = state;
    return (struct turn){host->acting, .waits = host->acting != 0};
}

/* Looking far back would take too long where each try burns a call's fuel. */
static uint32_t count_suspects(const struct host *host)
{
    if (host->fault.size == 0 || host->script->has_moves || host->steps == HOST_MAX_STEPS ||
        host->fuel_left < 0)
        return 0;
    return host->sandbox->forfeit == FORFEIT_LOAD ? HOST_MAX_STEPS : 1;
}

static struct game_health health(const void *state)
{
    const struct host *host = state;
    return (struct game_health){
        .fault = host->fault.size > 0 ? host->fault.data : NULL,
        .log = &host->report.log,
        .suspect_steps = count_suspects(host),
        .depends_on_machine = host->was_interrupted,
    };
}

static const char *rejection(const void *state, int seat)
{
    const struct buffer *why = &((const struct host *)state)->seats[seat].rejection;
    return why->size > 0 ? why->data : NULL;
}

static const char *encode(const struct orders *orders, struct action *action)
{
    action_set_value(action, orders->value, orders->value_size);
    return NULL;
}

static void decode(const struct action *action, struct orders *orders)
{
    if (value_is_sound(action_value(action), action_value_size(action)))
        orders_set_value(orders, action_value(action), action_value_size(action));
}

struct game adapter_game(const struct script *script, int seats)
{
    struct game game = {
        .name = script->name,
        .title = script->title && *script->title ? script->title : script->name,
        .summary = script->summary,
        .step_name = "step",
        .version = 1,
        .script = script,
        .seats = seats,
        .options = script->options,
        .option_count = script->option_count,
        .games = script->games,
        .limits = script->limits,
        .create = create,
        .destroy = destroy,
        .step = step,
        .is_over = is_over,
        .score = score,
        .pace = pace,
        .turn = turn,
        .health = health,
        .rejection = rejection,
        .has_real_scores = true,
        .outlasts_forfeits = true,
        .takes_values = true,
        .action_size = ACTION_VALUE_AT,
        .encode = encode,
        .decode = decode,
        .bridge = &bridge_to_bots,
        .fields = fields,
        .field_count = 1,
        .hashed_field_count = 1,
        .observe = picture_observe,
        .stage = picture_stage,
        .scene = picture_scene,
    };
    for (int seat = 0; seat < seats; seat++)
        game.seat_names[seat] = script->seat_names[seat];
    return game;
}
