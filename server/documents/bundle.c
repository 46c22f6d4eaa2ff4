#include "server/documents/bundle.h"

#include "engine/base/memory.h"
#include "server/util/calendar.h"
#include "server/util/json.h"

#include <string.h>
#include <zip.h>

/* All is in memory, and no two paths are alike, so nothing here can fail. */
static zip_uint64_t add(zip_t *zip, const char *path, const char *text)
{
    zip_source_t *content = zip_source_buffer(zip, text, strlen(text), false);
    zip_int64_t index = zip_file_add(zip, path, content, ZIP_FL_ENC_UTF_8);
    REQUIRE(index >= 0);
    return (zip_uint64_t)index;
}

void bundle_write(const json_t *files, const char *index, struct buffer *out)
{
    zip_source_t *whole = zip_source_buffer_create(NULL, 0, false, NULL);
    zip_source_keep(whole);
    zip_t *zip = zip_open_from_source(whole, ZIP_TRUNCATE, NULL);
    add(zip, "index.csv", index);
    for (size_t i = 0; i < json_array_size(files); i++) {
        const json_t *file = json_array_get(files, i);
        zip_uint64_t added = add(zip, json_get_text(file, "path"), json_get_text(file, "source"));
        int64_t moment;
        if (calendar_parse_moment(json_get_text(file, "created_at"), &moment))
            zip_file_set_mtime(zip, added, moment, 0);
    }
    zip_stat_t status;
    REQUIRE(zip_close(zip) == 0 && zip_source_stat(whole, &status) == 0 &&
            zip_source_open(whole) == 0);
    zip_source_read(whole, buffer_reserve(out, status.size), status.size);
    buffer_commit(out, status.size);
    zip_source_free(whole);
}
