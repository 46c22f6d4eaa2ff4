#include "server/cli/bot_files.h"

#include "engine/base/memory.h"
#include "engine/source/modules.h"
#include "server/cli/terminal.h"
#include "server/util/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zip.h>

enum { PIECE_SIZE = 1 << 16 };

/* Where a bot's main file is. */
struct home {
    struct shelf shelf;
    zip_t *zip;
    const char *path;
    size_t most;
};

static bool read_zipped(zip_t *zip, const char *path, size_t most, struct buffer *bytes,
                        struct error *error)
{
    if (zip_name_locate(zip, path, 0) < 0)
        return REFUSE(error, MODULE_MISSING, "there is no file %s", path);
    zip_file_t *file = zip_fopen(zip, path, 0);
    zip_int64_t size = -1;
    while (file && bytes->size <= most &&
           (size = zip_fread(file, buffer_reserve(bytes, PIECE_SIZE), PIECE_SIZE)) > 0)
        buffer_commit(bytes, (size_t)size);
    return (file && zip_fclose(file) == 0 && size == 0) ||
           FAIL(error, "%s is damaged, or has a password", path);
}

static bool read_bytes(const struct home *home, const char *path, struct buffer *bytes,
                       struct error *error)
{
    size_t most = source_largest_file(home->most);
    bool is_read = home->zip ? read_zipped(home->zip, path, most, bytes, error)
                             : file_read(path, most, bytes, error);
    return bytes->size > most ? REFUSE(error, "too_large", "%s is too large: the limit is %.5g KiB",
                                       path, (double)home->most / 1024)
                              : is_read;
}

/* A link in an entrant's folder must not give it a rival's files, or the organiser's. */
static bool check_inside(const struct home *home, const char *path, struct error *error)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return errno == EACCES ? FAIL(error, "cannot read %s: %s", path, strerror(errno))
                               : REFUSE(error, MODULE_MISSING, "there is no file %s", path);
    char *dot = path_beside(home->path, ".");
    char *folder = realpath(dot, NULL);
    char *file = realpath(path, NULL);
    bool is_inside = folder && file && text_starts_with(file, folder) &&
                     (file[strlen(folder)] == '/' || strcmp(folder, "/") == 0);
    free(file);
    free(folder);
    free(dot);
    return is_inside || FAIL(error, "%s is reached by a link that leaves the bot's folder", path);
}

static bool read_module(struct shelf *shelf, const char *module, struct buffer *bytes,
                        struct error *error)
{
    const struct home *home = CONTAINER_OF(shelf, struct home, shelf);
    char *path = path_beside(home->path, module);
    errno = 0;
    bool is_read =
        (home->zip || check_inside(home, path, error)) && read_bytes(home, path, bytes, error);
    free(path);
    return is_read || (text_ends_with(module, "/lua.lua") &&
                       error_advise(error, "leave .lua out of the name"));
}

/* Whether reading it from beside `main` would give just this file. */
static bool is_beside(const char *main, const struct source_file *file)
{
    struct home home = {{read_module}, NULL, main, SOURCE_MAX_SIZE};
    struct buffer bytes = {0};
    struct source there = {0};
    struct error ignored;
    bool is_same = (file->path[0] ? read_module(&home.shelf, file->path, &bytes, &ignored)
                                  : read_bytes(&home, main, &bytes, &ignored)) &&
                   source_decode(&there, buffer_text(&bytes), bytes.size, home.most, &ignored) &&
                   there.text.size == file->size &&
                   memcmp(buffer_text(&there.text), file->text, file->size) == 0;
    source_finish(&there);
    buffer_finish(&bytes);
    return is_same;
}

/* Editing such a file would otherwise seem to do nothing. */
static void mention_hidden(const char *text, const char *main)
{
    for (struct source_file file = source_main_file(text); source_next_file(&file);) {
        char *path = path_beside(main, file.path);
        if (path_exists(path) && !is_beside(main, &file))
            remark("%s has its own %s joined to it, and does not use %s\n", main, file.path, path);
        free(path);
    }
}

bool bot_files_read(struct source *source, zip_t *zip, const char *path, const char *name,
                    size_t most, struct error *error)
{
    struct home home = {{read_module}, zip, path, most};
    struct buffer bytes = {0};
    bool is_read = read_bytes(&home, path, &bytes, error) &&
                   (source_decode(source, buffer_text(&bytes), bytes.size, most, error) ||
                    FAILED_AT(error, "%s", name));
    buffer_finish(&bytes);
    if (!is_read)
        source_finish(source);
    else if (!zip)
        mention_hidden(buffer_text(&source->text), path);
    return is_read && modules_gather(source, name, &home.shelf, most, error);
}

bool bot_files_write_joined(const struct source *source, const char *path, struct error *error)
{
    struct buffer text = {0};
    struct source_file file = source_main_file(buffer_text(&source->text));
    source_append_file(&text, &file);
    while (source_next_file(&file))
        if (!is_beside(path, &file))
            source_append_file(&text, &file);
    bool is_written = file_write(path, &text, error);
    buffer_finish(&text);
    return is_written;
}

static bool check_room(const char *main, const struct source_file *file, struct error *error)
{
    char *path = source_name_file(main, file->path);
    bool has_room =
        file->path[0] && strcmp(path, main) == 0
            ? FAIL(error, "the bot and one of its modules would both be %s: leave out --out", path)
            : !path_exists(path) || is_beside(main, file) ||
                  FAIL(error, "%s is there already, and differs: give another folder", path);
    free(path);
    return has_room;
}

static bool create(const char *main, const struct source_file *file, struct error *error)
{
    char *path = source_name_file(main, file->path);
    char *folder = path_beside(path, ".");
    char *text = string_format("%.*s", (int)file->size, file->text);
    bool is_there =
        path_exists(path) || (folder_create(folder, 0777, error) && file_create(path, text, error));
    free(text);
    free(folder);
    free(path);
    return is_there;
}

static bool for_each_file(const char *text, const char *main,
                          bool (*visit)(const char *, const struct source_file *, struct error *),
                          struct error *error)
{
    struct source_file file = source_main_file(text);
    do {
        if (!visit(main, &file, error))
            return false;
    } while (source_next_file(&file));
    return true;
}

bool bot_files_write(const char *text, const char *path, struct error *error)
{
    return for_each_file(text, path, check_room, error) && for_each_file(text, path, create, error);
}
