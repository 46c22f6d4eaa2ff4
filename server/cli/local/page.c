#include "server/cli/local/page.h"

#include "engine/base/memory.h"
#include "engine/base/text.h"
#include "server/documents/film.h"
#include "server/util/assets.h"
#include "server/util/files.h"

#include <stdlib.h>

#define WEB_FOLDER "server/web/"
#define LIBRARY_FOLDER "lib/"

const struct flag flag_html = {"html", "FILE", "write a web page that shows the match"};

/* The modules of a page. There is room for every asset. */
struct modules {
    const struct asset **files;
    size_t count;
};

static void modules_add(struct modules *modules, const struct asset *file)
{
    REQUIRE(file);
    for (size_t i = 0; i < modules->count; i++)
        if (modules->files[i] == file)
            return;
    modules->files[modules->count++] = file;
}

/* The file that `importer` means by `path`, which starts with ./ or ../ and ends at a quote. */
static const struct asset *find_import(const struct asset *importer, const char *path)
{
    const char *folder_end = strrchr(importer->path, '/');
    if (text_starts_with(path, "./"))
        path += strlen("./");
    for (; text_starts_with(path, "../"); path += strlen("../"))
        folder_end = memrchr(importer->path, '/', (size_t)(folder_end - importer->path));
    int length = (int)strcspn(path, "\"");
    if (text_starts_with(path, LIBRARY_FOLDER))
        return asset_find("%.*s", length, path);
    return asset_find("%.*s/%.*s", (int)(folder_end - importer->path), importer->path, length,
                      path);
}

/*
 * A module at a data: address cannot import by a relative path. So each import is rewritten to its
 * path in the source tree, which the import map knows. What it imports is added to `modules`.
 */
static void append_module(struct buffer *out, const struct asset *file, struct modules *modules)
{
    const char *code = file->data;
    for (const char *found; (found = strstr(code, "from \"."));) {
        const char *path = strchr(found, '.');
        const struct asset *imported = find_import(file, path);
        modules_add(modules, imported);
        buffer_append(out, code, (size_t)(path - code));
        buffer_append_text(out, imported->path);
        code = strchr(path, '"');
    }
    buffer_append_text(out, code);
}

static void append_licences(struct buffer *out, const struct modules *modules)
{
    for (size_t i = 0; i < modules->count; i++) {
        const char *path = modules->files[i]->path;
        if (!text_starts_with(path, LIBRARY_FOLDER))
            continue;
        int folder_length = (int)(path_file_name(path) - path);
        buffer_format(out, "<!-- This page includes %s, under these terms:\n\n%s-->\n", path,
                      asset_find("%.*sLICENSE.txt", folder_length, path)->data);
    }
}

/* The map holds the viewer, the game's replay.js and whatever they import, and nothing else. */
static void append_import_map(struct buffer *out, const struct game *game)
{
    struct modules modules = {.files = memory_zeroed(asset_count, sizeof(const struct asset *))};
    modules_add(&modules, asset_find(WEB_FOLDER "viewer/standalone.js"));
    modules_add(&modules, asset_find(WEB_FOLDER "games/%s/replay.js", game->name));
    buffer_append_text(out, "<script type=\"importmap\">{\"imports\":{");
    for (size_t i = 0; i < modules.count; i++) {
        struct buffer code = {0};
        append_module(&code, modules.files[i], &modules);
        buffer_format(out, "%s\n\"%s\":\"data:text/javascript;base64,", i > 0 ? "," : "",
                      modules.files[i]->path);
        buffer_append_base64(out, code.data, code.size);
        buffer_append_byte(out, '"');
        buffer_finish(&code);
    }
    buffer_append_text(out, "}}</script>\n");
    append_licences(out, &modules);
    free(modules.files);
}

static void append_styles(struct buffer *out, const struct game *game)
{
    const struct asset *sheets[] = {
        asset_find(WEB_FOLDER "viewer/theme.css"),
        asset_find(WEB_FOLDER "viewer/viewer.css"),
        asset_find(WEB_FOLDER "games/%s/style.css", game->name),
    };
    for (size_t i = 0; i < COUNT_OF(sheets); i++)
        if (sheets[i])
            buffer_format(out, "<style>\n%s</style>\n", sheets[i]->data);
}

/* A < occurs only inside strings, where its escape means the same and can end no element. */
static void append_film(struct buffer *out, const char *json)
{
    buffer_append_text(out, "<script type=\"application/json\" id=\"film\">");
    for (size_t length; *json; json += length + (json[length] == '<')) {
        length = strcspn(json, "<");
        buffer_append(out, json, length);
        buffer_append_text(out, json[length] ? "\\u003c" : "");
    }
    buffer_append_text(out, "</script>\n");
}

static void append_page(struct buffer *out, const struct game *game, const struct buffer *film)
{
    buffer_format(out,
                  "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                  "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                  "script-src data: 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:\">\n"
                  "<link rel=\"icon\" href=\"data:,\">\n<title>%s replay</title>\n",
                  game->title);
    append_styles(out, game);
    append_import_map(out, game);
    append_film(out, film->data);
    buffer_format(out,
                  "<script type=\"module\">\nimport * as game from \"" WEB_FOLDER
                  "games/%s/replay.js\";\n"
                  "import { showStandalone } from \"" WEB_FOLDER
                  "viewer/standalone.js\";\nshowStandalone(game);\n"
                  "</script>\n<body></body>\n</html>\n",
                  game->name);
}

bool page_write(const struct match *match, const char *const files[], const char *path,
                struct error *error)
{
    struct buffer film = {0};
    struct buffer page = {0};
    bool written = film_write(match, files, &film, error);
    if (written) {
        append_page(&page, replay_game(&match->replay), &film);
        written = file_write(path, &page, error);
    }
    buffer_finish(&film);
    buffer_finish(&page);
    return written;
}
