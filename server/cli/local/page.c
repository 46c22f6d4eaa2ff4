#include "server/cli/local/page.h"

#include "engine/base/memory.h"
#include "server/cli/terminal.h"
#include "server/documents/film.h"
#include "server/embedded/modules.h"
#include "server/util/files.h"

const struct flag flag_html = {"html", "FILE", "write a web page that shows the match"};

/*
 * A module at a data: address cannot import by a relative path. So each import is rewritten to its
 * path in the source tree, which the import map knows.
 */
static void append_module(struct buffer *out, const struct asset *file)
{
    const char *code = file->data;
    const char *path = code;
    for (const struct asset *imported; (imported = modules_next_import(file, &path));) {
        buffer_append(out, code, (size_t)(path - code));
        buffer_append_text(out, imported->path);
        code = strchr(path, '"');
    }
    buffer_append_text(out, code);
}

static void append_licences(struct buffer *out, const struct modules *modules)
{
    for (size_t i = 0; i < modules->count; i++) {
        const struct asset *licence = modules_licence(modules->files[i]);
        if (licence)
            buffer_format(out, "<!-- This page includes %s, under these terms:\n\n%s-->\n",
                          modules->files[i]->path, licence->data);
    }
}

/* The map holds the viewer, the game's replay.js and whatever they import, and nothing else. */
static void append_import_map(struct buffer *out, const struct game *game)
{
    struct modules modules = {0};
    modules_add(&modules, asset_find(WEB_FOLDER "viewer/standalone.js"));
    modules_add(&modules, asset_find(WEB_FOLDER "games/%s/replay.js", game_pages(game)));
    buffer_append_text(out, "<script type=\"importmap\">{\"imports\":{");
    for (size_t i = 0; i < modules.count; i++) {
        struct buffer code = {0};
        append_module(&code, modules.files[i]);
        buffer_format(out, "%s\n\"%s\":\"data:text/javascript;base64,", i > 0 ? "," : "",
                      modules.files[i]->path);
        buffer_append_base64(out, code.data, code.size);
        buffer_append_byte(out, '"');
        buffer_finish(&code);
    }
    buffer_append_text(out, "}}</script>\n");
    append_licences(out, &modules);
    modules_finish(&modules);
}

static void append_styles(struct buffer *out, const struct game *game)
{
    const struct asset *sheets[] = {
        asset_find(WEB_FOLDER "viewer/theme.css"),
        asset_find(WEB_FOLDER "viewer/viewer.css"),
        asset_find(WEB_FOLDER "viewer/screen.css"),
        asset_find(WEB_FOLDER "games/%s/style.css", game_pages(game)),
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
    buffer_append_text(
        out, "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
             "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
             "script-src data: 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:\">\n"
             "<link rel=\"icon\" href=\"data:,\">\n<title>");
    for (const char *letter = game->title; *letter; letter++)
        buffer_format(out, strchr("<&", *letter) ? "&#%d;" : "%c", *letter);
    buffer_append_text(out, " replay</title>\n");
    append_styles(out, game);
    append_import_map(out, game);
    append_film(out, film->data);
    buffer_format(out,
                  "<script type=\"module\">\nimport * as game from \"" WEB_FOLDER
                  "games/%s/replay.js\";\n"
                  "import { showStandalone } from \"" WEB_FOLDER
                  "viewer/standalone.js\";\nshowStandalone(game);\n"
                  "</script>\n<body></body>\n</html>\n",
                  game_pages(game));
}

/* A match that is too long to show gets no runs, so that its page still has its result and logs. */
static bool write_film(const struct match *match, const char *const files[], struct doer *doer,
                       struct buffer *out, struct error *error)
{
    if (film_write(match, files, doer, out, error))
        return true;
    if (!error->code || strcmp(error->code, "too_large") != 0)
        return false;
    remark("The page has the result but no picture: %s.\n", error->message);
    buffer_truncate(out, 0);
    film_write_head(match, describe_with_reports(match, files), files, out);
    buffer_append_text(out, "[]}");
    return true;
}

bool page_write(const struct match *match, const char *const files[], struct doer *doer,
                const char *path, struct error *error)
{
    struct buffer film = {0};
    struct buffer page = {0};
    bool written = write_film(match, files, doer, &film, error);
    if (written) {
        append_page(&page, replay_game(&match->replay), &film);
        written = file_write(path, &page, error);
    }
    buffer_finish(&film);
    buffer_finish(&page);
    return written;
}
