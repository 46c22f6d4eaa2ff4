#include "server/embedded/modules.h"

#include "engine/base/memory.h"
#include "engine/base/text.h"

#include <stdlib.h>
#include <string.h>

#define LIBRARY_FOLDER "lib/"

static void include(struct modules *modules, const struct asset *file)
{
    REQUIRE(file);
    for (size_t i = 0; i < modules->count; i++)
        if (modules->files[i] == file)
            return;
    modules->files =
        memory_resize(modules->files, modules->count + 1, sizeof(const struct asset *));
    modules->files[modules->count++] = file;
}

void modules_add(struct modules *modules, const struct asset *file)
{
    size_t next = modules->count;
    for (include(modules, file); next < modules->count; next++) {
        const struct asset *importer = modules->files[next];
        const char *code = importer->data;
        for (const struct asset *imported; (imported = modules_next_import(importer, &code));)
            include(modules, imported);
    }
}

void modules_finish(struct modules *modules)
{
    free(modules->files);
    *modules = (struct modules){0};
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

const struct asset *modules_next_import(const struct asset *importer, const char **code)
{
    const char *found = strstr(*code, "from \".");
    if (!found)
        return NULL;
    *code = strchr(found, '.');
    const struct asset *imported = find_import(importer, *code);
    REQUIRE(imported);
    return imported;
}

const struct asset *modules_licence(const struct asset *file)
{
    if (!text_starts_with(file->path, LIBRARY_FOLDER))
        return NULL;
    return asset_find("%.*sLICENSE.txt", (int)(path_file_name(file->path) - file->path),
                      file->path);
}
