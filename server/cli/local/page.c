#include "server/cli/local/page.h"

#include "engine/base/memory.h"
#include "engine/base/text.h"
#include "engine/replay/film.h"
#include "server/documents/film.h"
#include "server/util/assets.h"
#include "server/util/files.h"

#include <stdlib.h>

#define WEB_FOLDER "server/web/"

const struct flag flag_html = {"html", "FILE", "write a web page that shows the match"};

/* A page holds the viewer and its own game's code, and no other game's. */
static bool is_needed(const struct asset *file, const struct game *game, const char *extension)
{
    char *own_folder = string_format(WEB_FOLDER "games/%s/", game->name);
    bool is_in_folder = text_starts_with(file->path, WEB_FOLDER "viewer/") ||
                        text_starts_with(file->path, own_folder);
    free(own_folder);
    return is_in_folder && text_ends_with(file->path, extension);
}

/*
 * A module at a data: address cannot import by a relative path. So each import is rewritten to its
 * path in the source tree, which the import map knows.
 */
static void append_module(struct buffer *out, const struct asset *file)
{
    static const char import[] = "from \".";
    const char *code = file->data;
    for (const char *found; (found = strstr(code, import));) {
        const char *folder_end = strrchr(file->path, '/');
        buffer_append(out, code, (size_t)(found - code));
        code = strchr(found, '.');
        if (text_starts_with(code, "./"))
            code += strlen("./");
        for (; text_starts_with(code, "../"); code += strlen("../"))
            folder_end = memrchr(file->path, '/', (size_t)(folder_end - file->path));
        buffer_format(out, "from \"%.*s/", (int)(folder_end - file->path), file->path);
    }
    buffer_append_text(out, code);
}

static void append_import_map(struct buffer *out, const struct game *game)
{
    const char *comma = "";
    buffer_append_text(out, "<script type=\"importmap\">{\"imports\":{");
    for (const struct asset *file = assets; file < assets + asset_count; file++) {
        if (!is_needed(file, game, ".js"))
            continue;
        struct buffer code = {0};
        append_module(&code, file);
        buffer_format(out, "%s\n\"%s\":\"data:text/javascript;base64,", comma, file->path);
        buffer_append_base64(out, code.data, code.size);
        buffer_append_byte(out, '"');
        buffer_finish(&code);
        comma = ",";
    }
    buffer_append_text(out, "}}</script>\n");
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
    for (const struct asset *file = assets; file < assets + asset_count; file++)
        if (is_needed(file, game, ".css"))
            buffer_format(out, "<style>\n%s</style>\n", file->data);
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
    struct buffer runs = {0};
    struct buffer film = {0};
    struct buffer page = {0};
    bool written = film_write_runs(&match->replay, &runs, error);
    if (written) {
        film_write(match, describe_with_reports(match, files), files, &runs, &film);
        append_page(&page, replay_game(&match->replay), &film);
        written = file_write(path, &page, error);
    }
    buffer_finish(&runs);
    buffer_finish(&film);
    buffer_finish(&page);
    return written;
}
