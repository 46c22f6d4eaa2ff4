#include "server/cli/local/page.h"

#include "engine/base/text.h"
#include "server/documents/film.h"
#include "server/util/assets.h"
#include "server/util/files.h"

#define VIEWER_FOLDER "server/web/viewer/"

const struct flag flag_html = {"html", "FILE", "write a web page that shows the match"};

static bool is_viewers(const struct asset *file, const char *extension)
{
    return text_starts_with(file->path, VIEWER_FOLDER) && text_ends_with(file->path, extension);
}

/* Modules at data: addresses cannot import by path, so "./x.js" and "../x.js" become "koth/x.js".
 */
static void append_module(struct buffer *out, const char *code)
{
    static const char import[] = "from \".";
    for (const char *found; (found = strstr(code, import));) {
        const char *end = strchr(found + strlen(import), '"');
        buffer_append(out, code, (size_t)(found - code));
        buffer_append_text(out, "from \"koth");
        code = memrchr(found, '/', (size_t)(end - found));
    }
    buffer_append_text(out, code);
}

static void append_import_map(struct buffer *out)
{
    const char *comma = "";
    buffer_append_text(out, "<script type=\"importmap\">{\"imports\":{");
    for (const struct asset *file = assets; file < assets + asset_count; file++) {
        if (!is_viewers(file, ".js"))
            continue;
        struct buffer code = {0};
        append_module(&code, file->data);
        buffer_format(out, "%s\n\"koth/%s\":\"data:text/javascript;base64,", comma,
                      path_file_name(file->path));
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
        if (is_viewers(file, ".css"))
            buffer_format(out, "<style>\n%s</style>\n", file->data);
    append_import_map(out);
    append_film(out, film->data);
    buffer_format(out,
                  "<script type=\"module\">\nimport * as game from \"koth/%s.js\";\n"
                  "import { showStandalone } from \"koth/standalone.js\";\nshowStandalone(game);\n"
                  "</script>\n<body></body>\n</html>\n",
                  game->name);
}

bool page_write(const struct match *match, const char *const files[], const char *path,
                struct error *error)
{
    struct buffer film = {0};
    struct buffer page = {0};
    bool written = film_write(match, describe_with_reports(match, files), files, &film, error);
    if (written) {
        append_page(&page, replay_game(&match->replay), &film);
        written = file_write(path, &page, error);
    }
    buffer_finish(&film);
    buffer_finish(&page);
    return written;
}
