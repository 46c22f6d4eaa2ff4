#include "server/archive/web.h"

#include "engine/base/memory.h"
#include "engine/base/text.h"
#include "server/embedded/modules.h"

#include <stdlib.h>

#define PAGES FOLDER_OWN "/web/"

/* A module that needs a server has a stand-in of the same name in archive/. */
static const struct asset *find_stand_in(const struct asset *file)
{
    bool is_ours = text_starts_with(file->path, WEB_FOLDER) && text_ends_with(file->path, ".js");
    return is_ours ? asset_find(WEB_FOLDER "archive/%s", file->path + strlen(WEB_FOLDER)) : NULL;
}

static bool copy(struct folder *folder, const struct asset *file, struct error *error)
{
    const char *path =
        file->path + (text_starts_with(file->path, WEB_FOLDER) ? strlen(WEB_FOLDER) : 0);
    char *name = string_format(PAGES "%s", path);
    struct buffer content = {0};
    if (find_stand_in(file))
        buffer_format(&content, "export * from \"./archive/%s\";\n", path);
    else
        buffer_append(&content, file->data, file->size);
    bool written = folder_put(folder, name, &content, error);
    buffer_finish(&content);
    free(name);
    return written;
}

/* All that the page names, and all that those files import. */
static void gather(struct modules *modules, const struct asset *page, const struct game *game)
{
    for (const char *path = page->data; (path = strstr(path, "\"" PAGES));) {
        path += strlen("\"" PAGES);
        modules_add(modules, asset_find(WEB_FOLDER "%.*s", (int)strcspn(path, "\""), path));
    }
    const struct asset *style = asset_find(WEB_FOLDER "games/%s/style.css", game_pages(game));
    if (style)
        modules_add(modules, style);
    modules_add(modules, asset_find(WEB_FOLDER "games/%s/replay.js", game_pages(game)));
    for (size_t i = 0; i < modules->count; i++)
        if (find_stand_in(modules->files[i]))
            modules_add(modules, find_stand_in(modules->files[i]));
}

bool web_write(struct folder *folder, struct error *error)
{
    const struct asset *page = asset_find(WEB_FOLDER "archive/index.html");
    struct modules modules = {0};
    gather(&modules, page, folder->game);
    bool written = true;
    for (size_t i = 0; i < modules.count && written; i++) {
        const struct asset *licence = modules_licence(modules.files[i]);
        written =
            copy(folder, modules.files[i], error) && (!licence || copy(folder, licence, error));
    }
    modules_finish(&modules);
    return written && folder_put(folder, "index.html",
                                 &(struct buffer){(char *)page->data, page->size}, error);
}
