/* koth new */
#include "engine/base/text.h"
#include "server/cli/flags.h"
#include "server/cli/terminal.h"
#include "server/embedded/house.h"
#include "server/util/files.h"

#include <stdlib.h>

static const struct flag flag_editor = {"editor", NULL,
                                        "also write settings for LuaLS and luacheck beside it"};

/* The starter's first lines say how to try it, by its own name. */
static bool write_starter(const struct game *game, const char *path, struct error *error)
{
    const struct asset *starter = house_starter(game);
    if (!starter)
        return REFUSE(error, "not_found", "%s has no starter bot", game->name);
    const char *own_name = path_file_name(starter->path);
    const char *mention = strstr(starter->data, own_name);
    struct buffer text = {0};
    if (mention && !strpbrk(path, "\r\n"))
        buffer_format(&text, "%.*s%s%s", (int)(mention - starter->data), starter->data,
                      path_file_name(path), mention + strlen(own_name));
    else
        buffer_append_text(&text, starter->data);
    bool written = file_create(path, text.data, error);
    buffer_finish(&text);
    return written;
}

/* Each file in `folder` goes beside the bot, hidden by a dot, unless it is there already. */
static bool write_settings(const char *folder, const char *bot, struct error *error)
{
    bool written = true;
    for (const struct asset *file = assets; file < assets + asset_count && written; file++) {
        if (!text_starts_with(file->path, folder))
            continue;
        char *name = string_format(".%s", file->path + strlen(folder));
        char *path = path_beside(bot, name);
        char *parent = path_beside(path, ".");
        if (path_exists(path))
            say("Kept %s, which is there already.\n", path);
        else if ((written =
                      folder_create(parent, 0777, error) && file_create(path, file->data, error)))
            say("Wrote %s.\n", path);
        free(parent);
        free(path);
        free(name);
    }
    return written;
}

static bool run(const struct arguments *arguments, struct error *error)
{
    const struct game *game = flags_game(arguments, error);
    const char *path = arguments->operands[1];
    if (!game || !write_starter(game, path, error))
        return false;
    say("Wrote %s. Try it with: koth check %s %s\n", path, arguments->operands[0], path);
    if (!arguments_value(arguments, &flag_editor))
        return true;
    char *folder = string_format("bots/%s" HOUSE_EDITOR_FOLDER, game_pages(game));
    bool written = write_settings("bots" HOUSE_EDITOR_FOLDER, path, error) &&
                   write_settings(folder, path, error);
    free(folder);
    return written;
}

const struct command command_new = {
    .name = "new",
    .operands = "GAME FILE",
    .least = 2,
    .most = 2,
    .summary = "write a starter bot to a new file",
    .example = "koth new GAME MyBot.lua --editor",
    .flags = FLAGS(&flag_editor, &flag_no_confinement),
    .run = run,
};
