/* Operations on live games. Their scenes are sent by net/events.c. */
#include "engine/replay/film.h"
#include "server/api/handlers.h"
#include "server/api/lookup.h"
#include "server/live/live.h"
#include "server/util/journal.h"

#include <inttypes.h>

static void finish_opponent(void *source)
{
    source_finish(source);
}

static bool read_opponent(struct call *call, struct db *db, struct error *error)
{
    struct entry entry;
    if (!lookup_opponent(call, db, &entry, call->scratch, error))
        return false;
    call_reply(call, "opponent", json_string(entry.name));
    return true;
}

static void describe_live(struct call *call, const struct live *live)
{
    call_reply(call, "live", json_string(live->id));
    call_reply(call, "seat", json_integer(live->seat));
    film_write_opening(&live->play, &call->document.content);
    call_set_document(call, "run", DOCUMENT_JSON, "application/json");
}

static void create_live(struct call *call)
{
    struct league *league = call->api->league;
    const struct config *config = call_config(call);
    if (!league->pool || (int64_t)league->lives.count >= config->quotas.live_games) {
        call_refuse(call, "busy", "all %" PRId64 " live games are taken; try again shortly",
                    config->quotas.live_games);
        return;
    }
    struct live_options options = {
        .setting = &config_of_game(config, call->game)->setting,
        .bot = call->scratch,
        .seat = (int)json_get_integer(call->request, "seat"),
        .worker.unconfined = !config->confinement,
    };
    const struct live *live = live_create(league->loop, &league->lives, options, &call->error);
    if (!live) {
        call_fail(call);
        return;
    }
    journal("live-game", "game=%s from=%s", call->game->name, call->peer.text);
    describe_live(call, live);
    call_succeed(call);
}

void start_play(struct call *call)
{
    const struct game *game = call->game;
    if (!lookup_check_enabled(call, &call->error)) {
        call_fail(call);
    } else if (json_get_integer(call->request, "seat") >= game->seats) {
        call_refuse(call, "bad_request", "\"seat\" must be less than %d in %s", game->seats,
                    game->name);
    } else if (game->seats == 1) {
        create_live(call);
    } else {
        call_allocate(call, sizeof(struct source), finish_opponent);
        call_read(call, read_opponent, create_live);
    }
}

/* As from a bot: the game's words and numbers count, and anything else is ignored. */
static struct orders read_orders(const struct game *game, const json_t *list)
{
    struct orders orders = {0};
    size_t index;
    const json_t *entry;
    json_array_foreach (list, index, entry) {
        if (json_is_number(entry))
            orders_add_number(&orders, json_number_value(entry));
        for (size_t word = 0; json_is_string(entry) && word < game->word_count; word++)
            if (strcmp(game->words[word], json_string_value(entry)) == 0)
                orders_add_word(&orders, (int)word);
    }
    return orders;
}

void start_steer(struct call *call)
{
    struct live *live = live_find(&call->api->league->lives, call_text(call, "live"), &call->error);
    if (!live) {
        call_fail(call);
        return;
    }
    struct orders orders = read_orders(live->play.game, json_object_get(call->request, "actions"));
    live_steer(live, &orders);
    call_succeed(call);
}
