#include "tests/fuzz/fuzz.h"

#include "engine/match/referee.h"
#include "server/util/files.h"
#include "server/util/json.h"

#include <ftw.h>
#include <stdlib.h>
#include <string.h>

enum { OPEN_FOLDERS = 8 };

static char *folder;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    return remove(path);
}

void fuzz_remove(const char *path)
{
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

static void remove_folder(void)
{
    fuzz_remove(folder);
}

char *fuzz_path(const char *name)
{
    if (!folder) {
        const char *parent = getenv("TMPDIR");
        folder = string_format("%s/koth-fuzz-XXXXXX", parent ? parent : "/tmp");
        REQUIRE(mkdtemp(folder));
        atexit(remove_folder);
    }
    return string_format("%s/%s", folder, name);
}

struct referee *fuzz_referee(void)
{
    static struct referee referee;
    static struct crash_marker crash_marker;
    struct error error;
    REQUIRE(referee.crash_marker || referee_init(&referee, &crash_marker, &error));
    return &referee;
}

void fuzz_write_file(const char *path, const void *data, size_t size)
{
    struct buffer content = {0};
    struct error error;
    buffer_append(&content, data, size);
    remove(path); /* some file systems flush a file that is emptied and written again */
    REQUIRE(file_write(path, &content, &error));
    buffer_finish(&content);
}

bool fuzz_explained(bool succeeded, const struct error *error)
{
    REQUIRE(succeeded || error->message[0] != '\0');
    return succeeded;
}

void fuzz_require_equal(const struct buffer *a, const struct buffer *b)
{
    REQUIRE(a->size == b->size && memcmp(buffer_text(a), buffer_text(b), a->size) == 0);
}

void fuzz_require_json(const struct buffer *text)
{
    json_t *value = json_loadb(buffer_text(text), text->size, JSON_DECODE_ANY, NULL);
    REQUIRE(value);
    json_decref(value);
}

void fuzz_require_writable(json_t *value)
{
    struct buffer text = {0};
    REQUIRE(value);
    json_write(value, &text);
    buffer_finish(&text);
    json_decref(value);
}
