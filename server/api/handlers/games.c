/* Operations on which games the contest has had, has, and will have. */
#include "engine/own/script.h"
#include "server/api/handlers/handlers.h"
#include "server/documents/describe.h"
#include "server/documents/markdown.h"
#include "server/documents/repeat.h"
#include "server/embedded/house.h"
#include "server/league/closing.h"
#include "server/store/events/tournaments.h"

#include <stdlib.h>
#include <time.h>

/* A season, such as spacewar-2028, is told from the others by the end of its name. */
static json_t *title_of(const struct game *game)
{
    const char *hyphen = strchr(game->name, '-');
    size_t own = registry_index(game);
    bool is_season = game->original;
    for (size_t i = registered_game_count; game->script && i < (hyphen ? registry_count() : own);
         i++)
        is_season |= i != own && strcmp(registry_game(i)->title, game->title) == 0;
    return is_season ? json_sprintf("%s %s", game->title, hyphen ? hyphen + 1 : game->name)
                     : json_string(game->title);
}

static json_t *list_house_bots(const struct config *config, const struct game *game)
{
    json_t *names = json_array();
    for (const struct asset *bot = NULL; config->arcade && (bot = house_next(game, bot));) {
        struct name name;
        name_from_path(&name, bot->path);
        json_array_append_new(names, json_string(name.text));
    }
    return names;
}

static json_t *describe_game(const struct config *config, const struct game *game,
                             const struct game_config *settings)
{
    const struct asset *starter = house_starter(game);
    json_t *version = game->script ? json_string(digest_hex(&game->script->source.hash).text)
                                   : json_integer(game->version);
    struct limits limits = setting_limits(&settings->setting);
    json_t *described = describe_limits(&limits);
    json_object_set_new(described, "source", json_integer(limits.source));
    return json_pack("{s:s, s:s, s:o, s:s, s:i, s:i, s:i, s:s, s:o, s:I, s:o, s:o, s:s?, s:o}",
                     "name", game->name, "pages", game_pages(game), "title", title_of(game),
                     "summary", game->summary, "seats", game->seats, "least_seats",
                     script_fit_seats(game, 1)->seats, "most_seats",
                     script_fit_seats(game, GAME_MAX_SEATS)->seats, "step_name", game->step_name,
                     "rules_version", version, "games", (json_int_t)settings->games, "rules",
                     describe_rules(&settings->setting.rules), "limits", described, "starter",
                     starter ? starter->data : NULL, "house_bots", list_house_bots(config, game));
}

/*
 * One that has been taken out of the contest stays for the sake of its final. If it is such, `past`
 * gets how that was played, and the caller finishes its setting.
 */
static bool read_ended(struct db *db, const struct game *game, struct game_config *past)
{
    struct round_record close;
    struct event_record final;
    if (!rounds_find_close(db, game, &close) || !close.deadline ||
        !tournaments_find_result(db, game, close.id, &final))
        return false;
    *past = (struct game_config){.games = final.games, .closes_at = close.deadline};
    return events_read_setting(db, final.setting, &past->setting, NULL);
}

static json_t *describe_played(struct db *db, const struct config *config, const struct game *game,
                               const struct game_config *settings, int64_t closes_at, int64_t now)
{
    bool is_closed = closing_has_passed(closes_at, now);
    json_t *description = describe_game(config, game, settings);
    json_object_update_new(
        description,
        json_pack("{s:o, s:b, s:o?, s:o?}", "closes_at", json_time(closes_at), "closed", is_closed,
                  "winner", is_closed ? tournaments_last_winner(db, game, EVENT_FINAL) : NULL,
                  "champion", tournaments_last_winner(db, game, EVENT_KNOCKOUT)));
    return description;
}

/* Keeps the list in order of that time: rising for a `direction` of 1, and falling for -1. */
static void insert_by(json_t *list, json_t *item, const char *key, int direction)
{
    size_t index = 0;
    for (; index < json_array_size(list); index++) {
        int order =
            strcmp(json_get_text(json_array_get(list, index), key), json_get_text(item, key));
        if (order * direction > 0)
            break;
    }
    json_array_insert_new(list, index, item);
}

bool read_games(struct call *call, struct db *db, struct error *error)
{
    const struct config *config = call_config(call);
    int64_t now = time(NULL);
    json_t *games = json_array(), *ended = json_array();
    json_t *upcoming = json_array(), *arcade = json_array();
    for (size_t i = 0; i < registry_count(); i++) {
        const struct game *game = registry_game(i);
        const struct game_config *settings = &config->games[i];
        struct game_config past = {0};
        json_t *played = NULL;
        if (config_has_opened(settings, now))
            played =
                describe_played(db, config, game, settings, closing_time(db, config, game), now);
        else if (settings->enabled)
            insert_by(upcoming,
                      json_pack("{s:s, s:o, s:o}", "name", game->name, "title", title_of(game),
                                "opens_at", json_time(settings->opens_at)),
                      "opens_at", 1);
        else if (read_ended(db, game, &past))
            played = describe_played(db, config, game, &past, past.closes_at, INT64_MAX);
        setting_finish(&past.setting);
        if (json_get_flag(played, "closed"))
            insert_by(ended, played, "closes_at", -1);
        else if (played)
            json_array_append_new(games, played);
        if (config_offers_game(config, game))
            json_array_append_new(arcade, played && settings->enabled
                                              ? json_incref(played)
                                              : describe_game(config, game, settings));
    }
    json_array_extend(games, ended);
    json_decref(ended);
    call_reply(call, "games", games);
    call_reply(call, "upcoming", upcoming);
    call_reply(call, "arcade", arcade);
    call_reply(call, "open_source", json_boolean(config->open_source));
    return true;
}

static void reply_with_script(struct call *call, const struct script *script)
{
    char *html = markdown_to_html(script->rules);
    call_reply(call, "version", json_string(digest_hex(&script->source.hash).text));
    call_reply(call, "source", json_string(buffer_text(&script->source.text)));
    call_reply(call, "html", json_string(html));
    call_reply(call, "definition", json_base64(&script->definition));
    free(html);
}

bool read_game(struct call *call, struct db *db, struct error *error)
{
    const struct game *game = call->game;
    const struct game_config *settings = config_of_game(call_config(call), game);
    struct game_config past = {0};
    if (!game->script && !game->original)
        return REFUSE(error, "not_found", "%s is built into koth, and has no file", game->name);
    bool has_ended = !settings->enabled && read_ended(db, game, &past);
    if (call->caller.id != ACCOUNT_ORGANISER && !has_ended &&
        !config_check_opened(call_config(call), game, error))
        return false;
    struct buffer flags = {0};
    repeat_append_flags(&flags, has_ended ? &past.setting : &settings->setting);
    setting_finish(&past.setting);
    call_reply(call, "name", json_string(game->name));
    call_reply(call, "title", title_of(game));
    call_reply(call, "summary", json_string(game->summary));
    call_reply(call, "seats", json_integer(game->seats));
    call_reply(call, "flags", json_string(buffer_text(&flags)));
    if (game->script)
        reply_with_script(call, game->script);
    else
        call_reply(call, "game", json_string(game->original->name));
    buffer_finish(&flags);
    return true;
}
