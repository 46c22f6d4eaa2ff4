/* Operations on the server as a whole. */
#include "engine/base/text.h"
#include "engine/own/script.h"
#include "server/api/handlers/handlers.h"
#include "server/documents/describe.h"
#include "server/documents/markdown.h"
#include "server/documents/repeat.h"
#include "server/embedded/house.h"
#include "server/store/metadata.h"
#include "server/util/draft.h"
#include "server/util/files.h"
#include "server/util/journal.h"
#include "server/util/random.h"

#include <stdlib.h>
#include <time.h>

enum { LARGEST_NOTICE = 16 << 10 };

void start_about(struct call *call)
{
    const struct config *config = call_config(call);
    call_reply(call, "title", json_clean(config->title));
    call_reply(call, "visibility", json_string(visibility_names[config->visibility]));
    call_reply(call, "registration", json_string(registration_names[config->registration]));
    call_reply(call, "tcp_port", json_integer(call->api->tcp_port));
    call_reply(call, "tls", json_boolean(config->tls.key));
    call_succeed(call);
}

static void reply_with_html(struct call *call)
{
    char *html = markdown_to_html(json_get_text(call->reply, "notice"));
    call_reply(call, "html", json_string(html));
    free(html);
    call_succeed(call);
}

static bool read_notice(struct call *call, struct db *db, struct error *error)
{
    call_reply(call, "notice", metadata_notice(db));
    return true;
}

void start_notice(struct call *call)
{
    call_read(call, read_notice, reply_with_html);
}

static bool write_notice(struct call *call, struct db *db, struct error *error)
{
    metadata_set_notice(db, json_get_text(call->reply, "notice"));
    return true;
}

void start_set_notice(struct call *call)
{
    const char *text = call_text(call, "text");
    call_reply(call, "notice", text[strspn(text, " \t\n")] ? json_string(text) : json_null());
    if (strlen(text) > LARGEST_NOTICE)
        call_refuse(call, "too_large", "a notice may be at most %d KiB", LARGEST_NOTICE >> 10);
    else if (!text_is_clean(text, strlen(text)))
        call_refuse(call, "bad_request", "the notice has a control character in it");
    else if (call->is_dry_run)
        reply_with_html(call);
    else
        call_write(call, write_notice, reply_with_html);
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

static json_t *describe_game(const struct config *config, const struct game *game)
{
    const struct game_config *settings = config_of_game(config, game);
    const struct asset *starter = house_starter(game);
    json_t *version = game->script ? json_string(digest_hex(&game->script->source.hash).text)
                                   : json_integer(game->version);
    struct limits limits = setting_limits(&settings->setting);
    return json_pack(
        "{s:s, s:s, s:s, s:s, s:i, s:i, s:i, s:s, s:o, s:I, s:o, s:o, s:s?, s:o}", "name",
        game->name, "pages", game_pages(game), "title", game->title, "summary", game->summary,
        "seats", game->seats, "least_seats", script_fit_seats(game, 1)->seats, "most_seats",
        script_fit_seats(game, GAME_MAX_SEATS)->seats, "step_name", game->step_name,
        "rules_version", version, "games", (json_int_t)settings->games, "rules",
        describe_rules(&settings->setting.rules), "limits", describe_limits(&limits), "starter",
        starter ? starter->data : NULL, "house_bots", list_house_bots(config, game));
}

void start_games(struct call *call)
{
    const struct config *config = call_config(call);
    json_t *games = json_array();
    json_t *arcade = json_array();
    for (size_t i = 0; i < registry_count(); i++) {
        if (!config_offers_game(config, registry_game(i)))
            continue;
        json_t *description = describe_game(config, registry_game(i));
        if (config->games[i].enabled)
            json_array_append(games, description);
        json_array_append_new(arcade, description);
    }
    call_reply(call, "games", games);
    call_reply(call, "arcade", arcade);
    call_reply(call, "open_source", json_boolean(config->open_source));
    call_succeed(call);
}

/* Markdown may be slow to render, so this is a database task, though it reads nothing. */
bool read_game(struct call *call, struct db *unused, struct error *error)
{
    const struct script *script = call->game->script;
    if (!script)
        return REFUSE(error, "not_found", "%s is built into koth, and has no file",
                      call->game->name);
    if (call->caller.id != ACCOUNT_ORGANISER &&
        !config_check_enabled(call_config(call), call->game, error))
        return false;
    struct buffer flags = {0};
    char *html = markdown_to_html(script->rules);
    repeat_append_flags(&flags, &config_of_game(call_config(call), call->game)->setting);
    call_reply(call, "name", json_string(script->name));
    call_reply(call, "title", json_string(call->game->title));
    call_reply(call, "summary", json_string(script->summary));
    call_reply(call, "version", json_string(digest_hex(&script->source.hash).text));
    call_reply(call, "source", json_string(buffer_text(&script->source.text)));
    call_reply(call, "html", json_string(html));
    call_reply(call, "seats", json_integer(call->game->seats));
    call_reply(call, "definition", json_base64(&script->definition));
    call_reply(call, "flags", json_string(buffer_text(&flags)));
    buffer_finish(&flags);
    free(html);
    return true;
}

void start_faults(struct call *call)
{
    json_t *faults = call->api->league->faults.list;
    call_reply(call, "faults", faults ? json_deep_copy(faults) : json_array());
    call_succeed(call);
}

/* The server chooses the place, so that a token cannot be used to write anywhere else. */
static bool back_up(struct call *call, struct db *db, struct error *error)
{
    struct tm parts;
    char stamp[32];
    char mark[7];
    strftime(stamp, sizeof stamp, "%Y%m%dT%H%M%SZ", gmtime_r(&(time_t){time(NULL)}, &parts));
    random_hex(mark, sizeof mark);
    char *data = realpath(call_config(call)->data, NULL);
    char *backups = string_format("%s/" STORE_BACKUPS, data ? data : call_config(call)->data);
    char *folder = string_format("%s/%s-%s", backups, stamp, mark);
    struct draft draft = {.lock = -1};
    bool copied = folder_create(backups, 0700, error) && draft_begin(&draft, backups, error) &&
                  store_copy(db, draft.path, error) && draft_commit(&draft, folder, error);
    if (!copied)
        error->code = "storage_full";
    call_reply(call, "folder", json_clean(folder));
    draft_finish(&draft);
    free(folder);
    free(backups);
    free(data);
    return copied;
}

static void on_backed_up(struct call *call)
{
    journal("backed-up", "folder=%s", json_get_text(call->reply, "folder"));
    call_succeed(call);
}

void start_backup(struct call *call)
{
    call_read(call, back_up, on_backed_up);
}
