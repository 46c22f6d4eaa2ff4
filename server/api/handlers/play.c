/* Operations on live games. Their scenes are sent by net/http/sse.c. */
#include "server/api/handlers/company.h"
#include "server/api/handlers/handlers.h"
#include "server/api/handlers/lookup.h"
#include "server/documents/describe.h"
#include "server/documents/json_value.h"
#include "server/embedded/house.h"
#include "server/live/live.h"
#include "server/util/journal.h"

#include <inttypes.h>

/* What a replay calls the person. */
#define PLAYER_NAME "Player"

/* One player may have this many live games for each that it leaves free. */
enum { GAMES_FOR_EACH_LEFT = 3 };

struct request {
    struct call *call;
    struct company company;
    struct live_opener opener;
};

static void finish_request(void *scratch)
{
    company_finish(&((struct request *)scratch)->company);
}

/* The arcade offers a house bot even when it is not in play, unless it has been disqualified. */
static bool read_opponent(struct call *call, struct db *db, struct error *error)
{
    struct company *company = &((struct request *)call->scratch)->company;
    struct name *name = &company->names[company_opponent(company)];
    struct source *source = &company->sources[company_opponent(company)];
    struct entry entry = {0};
    if (lookup_opponent(call, db, &entry, source, error)) {
        memcpy(name->text, entry.name, NAME_SIZE);
        call_reply(call, "opponent", json_string(entry.name));
        return true;
    }
    struct error unknown;
    const struct asset *file = house_find(call->game, call_text(call, "opponent"), &unknown);
    if (!file || !call_config(call)->arcade || entry.status == ENTRY_DISQUALIFIED)
        return false;
    name_from_path(name, file->path);
    source_init(source, file->data, file->size);
    call_reply(call, "opponent", json_string(name->text));
    return true;
}

static void on_opened(struct live_opener *opener, const struct live *live, const struct buffer *run,
                      const struct error *error)
{
    struct call *call = CONTAINER_OF(opener, struct request, opener)->call;
    if (error) {
        call->error = *error;
        call_fail(call);
        return;
    }
    journal("live-game", "game=%s from=%s", call->game->name, call->peer.text);
    call_reply(call, "live", json_string(live->id));
    call_reply(call, "seat", json_integer(live->seat));
    json_t *names = json_array();
    for (int seat = 0; seat < live_game(live)->seats; seat++)
        json_array_append_new(names, describe_seat(&live->match.replay, seat));
    call_reply(call, "bots", names);
    struct buffer copy = {0};
    buffer_append(&copy, run->data, run->size);
    call_set_document(call, "run", DOCUMENT_JSON, JSON_MEDIA_TYPE, &copy);
    call_succeed(call);
}

/*
 * A player is an account, or for a visitor an address. So that one address cannot take every game
 * through many accounts, the last is kept for an address that has none.
 */
static bool check_room(struct call *call)
{
    int64_t most = call_config(call)->quotas.live_games;
    int64_t left = most - (int64_t)call->api->lives.count - 1;
    int64_t own = 0;
    int64_t from_address = 0;
    LIST_EACH (struct live, live, &call->api->lives) {
        bool is_neighbour = strcmp(live->player.address.text, call->peer.text) == 0;
        from_address += is_neighbour;
        own += live->player.account == call->caller.id && (call->caller.id || is_neighbour);
    }
    if (!call->api->league->pool || left < 0)
        return REFUSE(&call->error, "busy",
                      "all %" PRId64 " live games are taken; try again shortly", most);
    return (own == 0 ? left > 0 || from_address == 0 : own < GAMES_FOR_EACH_LEFT * left) ||
           REFUSE(&call->error, "busy",
                  "the live games that are left are kept for other players; try again shortly");
}

/* Anyone may play, so a token that is not valid is only a visitor's. */
static bool read_players(struct call *call, struct db *db, struct error *error)
{
    if (!accounts_authenticate(db, call_token(call), &call->caller) || call->caller.is_suspended)
        call->caller = (struct account){0};
    const struct company *company = &((struct request *)call->scratch)->company;
    return company->setting.rules.game->seats == 1 || !company_wants_opponent(company, call) ||
           read_opponent(call, db, error);
}

static void create_live(struct call *call)
{
    struct request *request = call->scratch;
    struct api *api = call->api;
    const struct config *config = call_config(call);
    if (!check_room(call)) {
        call_fail(call);
        return;
    }
    struct company *company = &request->company;
    const char *names[MATCH_MAX_BOTS];
    company->names[company->seat] = (struct name){PLAYER_NAME};
    company_fill(company, names);
    struct live_options options = {
        .setting = &company->setting,
        .player = {call->caller.id, call->peer},
        .seat = company->seat,
        .assists = json_get_flag(call->request, "assist"),
        .sources = company->sources,
        .names = names,
        .faults = &api->league->faults,
        .silence_seconds = config->quotas.idle_seconds,
        .worker.unconfined = !config->confinement,
    };
    request->opener.opened = on_opened;
    live_open(api->league->loop, &api->lives, &options, &request->opener);
}

/* A visitor's options are values, and never name a file. */
static bool read_rules(json_t *given, struct rules *rules, struct error *error)
{
    const char *name;
    json_t *value;
    json_object_foreach (given, name, value) {
        struct buffer text = {0};
        json_write_bare(value, &text);
        bool set = (text.size <= RULES_MAX_DOCUMENT || FAIL(error, "%.64s is too long", name)) &&
                   rules_set(rules, name, buffer_text(&text), error);
        buffer_finish(&text);
        if (!set) {
            error->code = "bad_request";
            return FAILED_AT(error, "rules");
        }
    }
    return true;
}

void start_play(struct call *call)
{
    const struct game *game = call->game;
    struct error *error = &call->error;
    struct request *request = call_allocate(call, sizeof *request, finish_request);
    request->call = call;
    bool is_valid =
        (config_offers_game(call_config(call), game) ||
         config_check_opened(call_config(call), call->game, error)) &&
        company_init(&request->company, call, error) &&
        read_rules(json_object_get(call->request, "rules"), &request->company.setting.rules, error);
    if (is_valid)
        call_read(call, read_players, create_live);
    else
        call_fail(call);
}

static void add_entry(const struct game *game, const json_t *entry, struct orders *orders)
{
    for (size_t word = 0; json_is_string(entry) && word < game->word_count; word++) {
        if (strcmp(game->words[word], json_string_value(entry)) == 0) {
            orders_add_word(orders, (int)word);
            return;
        }
    }
    if (json_is_number(entry))
        orders_add_number(orders, json_number_value(entry), game->max_numbers);
    else if (!json_is_null(entry) && !json_is_false(entry))
        orders->has_ignored = true;
}

/* The list holds the one action, or is empty for none. */
static bool read_value(const json_t *list, struct orders *orders, struct error *error)
{
    const json_t *action = json_array_get(list, 0);
    struct buffer value = {0};
    bool is_sound = json_array_size(list) <= 1 &&
                    (!action || json_is_null(action) || json_value_pack(action, &value)) &&
                    value.size <= ORDERS_MAX_VALUE;
    if (is_sound && value.size > 0)
        orders_set_value(orders, value.data, value.size);
    buffer_finish(&value);
    return is_sound || FAIL(error,
                            "\"actions\" must be a list of one action, of at most %d bytes and "
                            "with no null in it",
                            ORDERS_MAX_VALUE);
}

/*
 * Reads the list as orders_read does a bot's. A game of words ignores what it does not know. A game
 * of numbers refuses it, since part of a move would be another move.
 */
static bool read_orders(const struct game *game, const json_t *list, struct orders *orders,
                        struct error *error)
{
    orders_clear(orders);
    if (game->takes_values)
        return read_value(list, orders, error);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *entry = json_array_get(list, i);
        size_t inner_count = game->max_numbers > 1 ? json_array_size(entry) : 0;
        for (size_t j = 0; j < inner_count; j++)
            add_entry(game, json_array_get(entry, j), orders);
        if (inner_count == 0)
            add_entry(game, entry, orders);
    }
    return game->max_numbers == 0 || !orders->has_ignored ||
           FAIL(error, "\"actions\" may hold only the words of %s, and at most %zu number%s",
                game->name, game->max_numbers, game->max_numbers == 1 ? "" : "s");
}

static bool read_step(const struct call *call, uint32_t *step, struct error *error)
{
    int64_t given = json_get_integer(call->request, "step");
    *step = json_has(call->request, "step") ? (uint32_t)given : INPUT_NOW;
    return given <= GAME_MAX_STEPS || FAIL(error, "\"step\" must be at most %d", GAME_MAX_STEPS);
}

void start_steer(struct call *call)
{
    struct error *error = &call->error;
    struct live *live = live_find(&call->api->lives, call_text(call, "live"), error);
    struct input input;
    if (live && read_step(call, &input.step, error) &&
        read_orders(live_game(live), json_object_get(call->request, "actions"), &input.orders,
                    error) &&
        live_steer(live, &input, error))
        call_succeed(call);
    else
        call_fail(call);
}

void start_pause(struct call *call)
{
    struct live *live = live_find(&call->api->lives, call_text(call, "live"), &call->error);
    if (live && live_pause(live, json_get_flag(call->request, "paused"), &call->error))
        call_succeed(call);
    else
        call_fail(call);
}

void start_detach(struct call *call)
{
    struct live *live = live_find(&call->api->lives, call_text(call, "live"), &call->error);
    if (!live) {
        call_fail(call);
        return;
    }
    live_detach(live);
    call_succeed(call);
}

/* A game that has gone already is no failure: closing its stream may have ended it. */
void start_abandon(struct call *call)
{
    struct error absence;
    struct live *live = live_find(&call->api->lives, call_text(call, "live"), &absence);
    if (live)
        live_end(live, "the game was abandoned");
    call_succeed(call);
}
