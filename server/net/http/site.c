#include "server/net/http/site.h"

#include "engine/base/text.h"
#include "server/documents/markdown.h"
#include "server/embedded/assets.h"
#include "server/embedded/house.h"

#include <stdlib.h>
#include <string.h>

void site_finish(struct site *site)
{
    for (size_t i = 0; site->contents && i < 2 * asset_count; i++)
        content_release(site->contents[i]);
    free(site->contents);
    site->contents = NULL;
}

static const char *media_type_of(const char *path)
{
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".md", "text/markdown; charset=utf-8"},
        {".txt", "text/plain; charset=utf-8"},
        {".lua", "text/plain; charset=utf-8"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (text_ends_with(path, types[i][0]))
            return types[i][1];
    return "application/octet-stream";
}

static struct content *content_of(const struct asset *file, bool as_html)
{
    if (!as_html)
        return content_create(file->data, file->size);
    char *html = markdown_to_html(file->data);
    struct content *content = content_create(html, strlen(html));
    free(html);
    return content;
}

static const struct asset *find_file(const char *path, bool as_html)
{
    if (as_html)
        return asset_find("%.*s.md", (int)(strlen(path + 1) - strlen(".html")), path + 1);
    bool is_top_level = text_starts_with(path, "/docs/") || text_starts_with(path, "/lib/") ||
                        (text_starts_with(path, "/bots/") && strstr(path, HOUSE_EDITOR_FOLDER));
    return is_top_level ? asset_find("%s", path + 1) : asset_find("server/web%s", path);
}

const char *site_find(struct site *site, const char *path, struct output *body)
{
    if (strcmp(path, "/") == 0)
        path = "/index.html";
    bool as_html = text_starts_with(path, "/docs/") && text_ends_with(path, ".html");
    const struct asset *file = find_file(path, as_html);
    if (!file)
        return NULL;
    if (!site->contents)
        site->contents = memory_zeroed(2 * asset_count, sizeof(struct content *));
    struct content **content = &site->contents[2 * (file - assets) + as_html];
    if (!*content)
        *content = content_of(file, as_html);
    output_add_content(body, *content);
    return media_type_of(path);
}
