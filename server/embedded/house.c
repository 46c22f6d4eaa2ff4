#include "server/embedded/house.h"

#include "engine/base/names.h"
#include "engine/base/text.h"
#include "engine/own/script.h"

#include <stdio.h>

const struct asset *house_next(const struct game *game, const struct asset *previous)
{
    if (game->script) {
        const struct asset *next = previous ? previous + 1 : game->script->bots;
        return next < game->script->bots + game->script->bot_count ? next : NULL;
    }
    char folder[64];
    snprintf(folder, sizeof folder, "bots/%s/", game_original(game)->name);
    for (const struct asset *next = previous ? previous + 1 : assets; next < assets + asset_count;
         next++)
        if (text_starts_with(next->path, folder) && text_ends_with(next->path, ".lua") &&
            !strstr(next->path, HOUSE_EDITOR_FOLDER))
            return next;
    return NULL;
}

const struct asset *house_find(const struct game *game, const char *name, struct error *error)
{
    struct buffer known = {0};
    const struct asset *bot = NULL;
    while ((bot = house_next(game, bot))) {
        struct name own;
        name_from_path(&own, bot->path);
        if (strcasecmp(own.text, name) == 0)
            break;
        buffer_append_item(&known, own.text);
    }
    if (!bot)
        error_set(error, "not_found", "\"%.200s\" is neither a file nor a house bot (%s)", name,
                  buffer_text(&known));
    buffer_finish(&known);
    return bot;
}

const struct asset *house_starter(const struct game *game)
{
    return house_find(game, "Starter", &(struct error){0});
}
