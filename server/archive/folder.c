#include "server/archive/folder.h"

#include "engine/base/memory.h"
#include "engine/base/text.h"
#include "server/util/files.h"
#include "server/util/json.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

/* Each file is written here first. */
#define DRAFT ".koth-draft"

enum { FORMAT_VERSION = 1, LARGEST_FILE = INT32_MAX, NAME_DIGITS = 20 };

bool folder_read(const char *path, const char *name, struct buffer *out, struct error *error)
{
    char *file = string_format("%s/%s", path, name);
    bool read = file_read(file, LARGEST_FILE, out, error);
    free(file);
    return read;
}

bool folder_read_span(const char *path, const struct span *span, struct buffer *out,
                      struct error *error)
{
    char *file = string_format("%s/%s", path, span->file.text);
    int descriptor = open(file, O_RDONLY | O_CLOEXEC);
    ssize_t size = descriptor < 0 ? -1
                                  : pread(descriptor, buffer_reserve(out, span->size), span->size,
                                          (off_t)span->offset);
    bool read = size == (ssize_t)span->size || FAIL(error, "cannot read %s: %s", file,
                                                    size < 0 ? strerror(errno) : "it is cut short");
    if (read)
        buffer_commit(out, span->size);
    if (descriptor >= 0)
        close(descriptor);
    free(file);
    return read;
}

json_t *folder_read_mark(const char *path, struct error *error)
{
    struct buffer text = {0};
    bool read = folder_read(path, FOLDER_MARK, &text, error);
    json_t *mark = json_loads(buffer_text(&text), 0, NULL);
    int64_t version = json_get_integer(mark, "version");
    buffer_finish(&text);
    if (!read)
        error_locate(error, "%s holds no tournament", path);
    else if (version < 1)
        error_set(error, NULL, "%s/" FOLDER_MARK " is damaged", path);
    else if (version > FORMAT_VERSION)
        error_set(error, NULL, "%s has format %lld, and this koth reads up to %d: upgrade koth",
                  path, (long long)version, FORMAT_VERSION);
    else
        return mark;
    json_decref(mark);
    return NULL;
}

/* A new repository is empty too. */
static int is_content(const struct dirent *entry)
{
    static const char *const others[] = {".", "..", ".git", DRAFT};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (strcmp(entry->d_name, others[i]) == 0)
            return false;
    return true;
}

static bool check_empty(const char *path, struct error *error)
{
    struct dirent **entries;
    int count = scandir(path, &entries, is_content, alphasort);
    if (count < 0)
        return FAIL(error, "cannot read %s: %s", path, strerror(errno));
    if (count > 0)
        error_set(error, NULL,
                  "%s holds %s, and is not a folder that koth made: give a new or an empty one",
                  path, entries[0]->d_name);
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free(entries);
    return count == 0;
}

static bool check_mark(struct folder *folder, enum folder_use use, struct error *error)
{
    folder->mark = folder_read_mark(folder->path, error);
    const char *game = json_get_text(folder->mark, "game");
    bool is_local = json_has(folder->mark, "seed");
    return folder->mark &&
           ((strcmp(game, folder->game->name) == 0 && is_local == (use == FOLDER_FOR_TOURNAMENT)) ||
            FAIL(error,
                 "%s holds a %s %s tournament, which this would replace: give another folder",
                 folder->path, is_local ? "local" : "server's", game));
}

bool folder_open(struct folder *folder, const char *path, const struct game *game,
                 enum folder_use use, struct error *error)
{
    *folder = (struct folder){.path = path, .game = game, .lock = -1, .kept = json_object()};
    if (!folder_create(path, 0777, error))
        return false;
    folder->lock = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder->lock < 0 || flock(folder->lock, LOCK_EX | LOCK_NB) != 0)
        return errno == EWOULDBLOCK
                   ? REFUSE(error, "busy", "another koth is writing to %s: wait for it", path)
                   : FAIL(error, "cannot lock %s: %s", path, strerror(errno));
    if (readlinkat(folder->lock, FOLDER_OWN, &(char){0}, 1) >= 0)
        return FAIL(error, "%s/" FOLDER_OWN " is a link, and koth writes only inside %s", path,
                    path);
    bool is_marked = faccessat(folder->lock, FOLDER_MARK, F_OK, 0) == 0;
    return is_marked ? check_mark(folder, use, error) : check_empty(path, error);
}

void folder_close(struct folder *folder)
{
    if (folder->path && folder->lock >= 0)
        close(folder->lock);
    json_decref(folder->mark);
    json_decref(folder->kept);
    *folder = (struct folder){0};
}

bool folder_mark(struct folder *folder, const char *seed, json_t *sources, const char *deal,
                 struct error *error)
{
    if ((seed && !text_is_clean(seed, strlen(seed))) ||
        (deal && !text_is_clean(deal, strlen(deal))))
        return FAIL(error, "a seed that a folder is to keep must be printable UTF-8");
    json_t *mark = json_pack("{s:i, s:s, s:s?, s:O*, s:s*}", "version", FORMAT_VERSION, "game",
                             folder->game->name, "seed", seed, "sources", sources, "deal", deal);
    struct buffer text = {0};
    json_write(mark, &text);
    buffer_append_byte(&text, '\n');
    bool written = folder_put(folder, FOLDER_MARK, &text, error);
    buffer_finish(&text);
    json_decref(mark);
    return written;
}

static bool holds(const char *path, const struct buffer *content)
{
    struct buffer old = {0};
    struct error ignored;
    bool is_same = file_read(path, content->size, &old, &ignored) && old.size == content->size &&
                   memcmp(buffer_text(&old), buffer_text(content), old.size) == 0;
    buffer_finish(&old);
    return is_same;
}

bool folder_put(struct folder *folder, const char *name, const struct buffer *content,
                struct error *error)
{
    char *path = string_format("%s/%s", folder->path, name);
    char *parent = path_beside(path, ".");
    char *draft = string_format("%s/" DRAFT, folder->path);
    bool written =
        holds(path, content) ||
        (folder_create(parent, 0777, error) && file_write(draft, content, error) &&
         (rename(draft, path) == 0 || FAIL(error, "cannot write %s: %s", path, strerror(errno))));
    folder->size += content->size;
    json_object_set_new(folder->kept, name, json_true());
    free(path);
    free(parent);
    free(draft);
    return written;
}

struct file_name folder_name(const char *kind, struct digest digest)
{
    struct file_name name;
    snprintf(name.text, sizeof name.text, FOLDER_OWN "/%s/%.*s.bin", kind, NAME_DIGITS,
             digest_hex(&digest).text);
    return name;
}

bool folder_add(struct folder *folder, const char *kind, const struct buffer *content,
                struct file_name *name, struct error *error)
{
    *name = folder_name(kind, digest_of(buffer_text(content), content->size));
    return folder_put(folder, name->text, content, error);
}

static bool remove_stale(const struct folder *folder, const FTSENT *entry)
{
    const char *name = entry->fts_path + strlen(folder->path) + strlen("/");
    if (entry->fts_info == FTS_DP)
        return rmdir(entry->fts_path) == 0 || errno == ENOTEMPTY;
    return entry->fts_info == FTS_D || json_object_get(folder->kept, name) ||
           unlink(entry->fts_path) == 0;
}

/* The walk follows no link, and so never leaves the folder. */
bool folder_sweep(const struct folder *folder, struct error *error)
{
    char *own = string_format("%s/" FOLDER_OWN, folder->path);
    FTS *walk = fts_open((char *[]){own, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    REQUIRE(walk);
    bool swept = true;
    for (const FTSENT *entry; swept && (entry = fts_read(walk));)
        swept = remove_stale(folder, entry) ||
                FAIL(error, "cannot remove %s: %s", entry->fts_path, strerror(errno));
    fts_close(walk);
    free(own);
    return swept;
}
