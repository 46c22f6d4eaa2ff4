#include "server/archive/web.h"

#include "engine/base/memory.h"
#include "engine/base/text.h"
#include "server/documents/export.h"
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

/* A browser runs no module of a page that is opened from disk, so the standings are in the page. */
static bool write_page(struct folder *folder, const struct asset *page, const json_t *board,
                       struct error *error)
{
    static const char mark[] = "<!-- standings -->";
    const char *place = strstr(page->data, mark);
    struct buffer text = {0};
    buffer_append(&text, page->data, (size_t)(place - page->data));
    export_html(board, &text);
    buffer_append_text(&text, place + strlen(mark));
    bool written = folder_put(folder, "index.html", &text, error);
    buffer_finish(&text);
    return written;
}

bool web_write(struct folder *folder, const json_t *board, struct error *error)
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
    return written && write_page(folder, page, board, error);
}
