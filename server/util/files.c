#include "server/util/files.h"

#include "engine/base/decode.h"
#include "engine/base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PIECE_SIZE = 65536, WIDEST_CHARACTER = 4 };

bool file_read(const char *path, size_t most, struct buffer *out, struct error *error)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return FAIL(error, "cannot read %s: %s", path, strerror(errno));
    size_t total = 0;
    while (total <= most && !feof(file) && !ferror(file)) {
        size_t size = fread(buffer_reserve(out, PIECE_SIZE), 1, PIECE_SIZE, file);
        buffer_commit(out, size);
        total += size;
    }
    int cause = ferror(file) ? errno : 0;
    fclose(file);
    if (cause)
        return FAIL(error, "cannot read %s: %s", path, strerror(cause));
    return total <= most || FAIL(error, "%s is too large: over %zu KiB", path, most / 1024);
}

bool file_read_text(const char *path, size_t most, struct buffer *out, struct error *error)
{
    struct buffer raw = {0};
    bool read = file_read(path, most * WIDEST_CHARACTER, &raw, error) &&
                (decode_text(raw.data, raw.size, NULL, out, error) ||
                 error_advise(error, "save it as UTF-8") || FAILED_AT(error, "%s", path));
    buffer_finish(&raw);
    return read;
}

/* Takes a file that may have failed to open, and closes it. */
static bool write_and_close(FILE *file, const char *data, size_t size, bool durably)
{
    if (!file)
        return false;
    bool written = fwrite(data, 1, size, file) == size && fflush(file) == 0 &&
                   (!durably || fsync(fileno(file)) == 0);
    return fclose(file) == 0 && written;
}

bool file_write(const char *path, const struct buffer *content, struct error *error)
{
    return write_and_close(fopen(path, "wbe"), buffer_text(content), content->size, false) ||
           FAIL(error, "cannot write %s: %s", path, strerror(errno));
}

bool file_create(const char *path, const char *text, struct error *error)
{
    return write_and_close(fopen(path, "wbex"), text, strlen(text), false) ||
           FAIL(error, "cannot write %s: %s", path, strerror(errno));
}

bool file_write_private(const char *path, const char *text, struct error *error)
{
    char *draft = string_format("%s.XXXXXX", path);
    int descriptor = mkostemp(draft, O_CLOEXEC);
    bool written = descriptor >= 0 &&
                   write_and_close(fdopen(descriptor, "w"), text, strlen(text), true) &&
                   rename(draft, path) == 0;
    if (!written) {
        error_set(error, NULL, "cannot write %s: %s", path, strerror(errno));
        unlink(draft);
    }
    free(draft);
    return written;
}

bool folder_create(const char *path, mode_t mode, struct error *error)
{
    char *parent = string_copy(path);
    for (char *slash = strchr(parent, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(parent, 0777); /* if this matters, making the last one will say so */
        *slash = '/';
    }
    free(parent);
    if (mkdir(path, mode) == 0)
        return true;
    int cause = errno == EEXIST ? ENOTDIR : errno;
    return path_is_folder(path) ||
           FAIL(error, "cannot make the folder %s: %s", path, strerror(cause));
}

bool path_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_is_same(const char *path, const char *other)
{
    struct stat a, b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

char *path_beside(const char *neighbour, const char *path)
{
    int folder_length = path[0] == '/' ? 0 : (int)(path_file_name(neighbour) - neighbour);
    return string_format("%.*s%s", folder_length, neighbour, path);
}

bool path_is_lua(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ".lua") == 0;
}
