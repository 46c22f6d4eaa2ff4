/*
 * An archive's folder. The input's first line is its contents.json, the second is a list of
 * matches, and the whole of it is a pack.
 */
#include "engine/base/compress.h"
#include "engine/games/registry.h"
#include "server/archive/kept.h"
#include "server/archive/reader.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

static const char *const requests[] = {
    "{\"op\": \"leaderboard\"}",
    "{\"op\": \"leaderboard\", \"format\": \"csv\"}",
    "{\"op\": \"leaderboard\", \"format\": \"markdown\"}",
    "{\"op\": \"matches\", \"voided\": true}",
    "{\"op\": \"matches\", \"bot\": \"A\", \"opponent\": \"B\", \"outcome\": \"win\"}",
    "{\"op\": \"match\", \"match\": \"A.B.1\"}",
    "{\"op\": \"replay\", \"match\": \"A.B.1\"}",
};

static void write_files(struct folder *folder, const char *data, size_t size)
{
    const char *newline = memchr(data, '\n', size);
    size_t first = newline ? (size_t)(newline - data) : size;
    struct buffer list = {0};
    struct error error;
    compress_bytes(data + first, size - first, &list);
    REQUIRE(
        folder_mark(folder, "7", NULL, NULL, &error) &&
        folder_put(folder, FOLDER_CONTENTS, &(struct buffer){(char *)data, first}, &error) &&
        folder_put(folder, "koth/list.bin", &list, &error) &&
        folder_put(folder, "koth/replays/pack.bin", &(struct buffer){(char *)data, size}, &error));
    buffer_finish(&list);
}

/* Whatever is found must be there to be read. */
static void read_kept(struct folder *folder)
{
    struct kept kept;
    struct error error;
    REQUIRE(kept_open(&kept, folder, &error));
    for (size_t i = 0; i < kept.count; i++) {
        struct run run;
        REQUIRE(kept_read(&kept, &kept.runs[i], &run, &(struct run_facts){0}, &error));
        run_finish(&run);
    }
    kept_close(&kept);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *path = fuzz_path("archive");
    struct folder folder;
    struct error error;
    REQUIRE(folder_open(&folder, path, registry_game(0), FOLDER_FOR_TOURNAMENT, &error));
    write_files(&folder, (const char *)data, size);
    read_kept(&folder);
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        json_t *request = json_loads(requests[i], 0, NULL);
        fuzz_require_writable(reader_answer(path, request));
        json_decref(request);
    }
    folder_close(&folder);
    fuzz_remove(path);
    free(path);
    return 0;
}
