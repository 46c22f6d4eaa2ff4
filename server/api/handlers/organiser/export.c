/* The organiser takes away every submission. */
#include "server/api/handlers/handlers.h"
#include "server/api/handlers/lookup.h"
#include "server/documents/bundle.h"
#include "server/documents/spreadsheet.h"

#include <inttypes.h>

enum { PAGE_BYTES = 512 << 10, ZIP_BYTES = 64 << 20, BYTES_A_FILE = 512 };

/* About `most` bytes of those that follow the cursor, which becomes 0 after the last. */
static json_t *list_files(struct db *db, int64_t *cursor, size_t most)
{
    json_t *files = json_array();
    for (size_t size = 0; size < most;) {
        json_t *file = entries_next_version(db, cursor);
        if (!file) {
            *cursor = 0;
            break;
        }
        size += BYTES_A_FILE + json_string_length(json_object_get(file, "source"));
        json_object_set_new(file, "path",
                            json_sprintf("%s/%s/%s/v%" PRId64 ".lua",
                                         json_get_text(file, "account"),
                                         json_get_text(file, "game"), json_get_text(file, "bot"),
                                         json_get_integer(file, "version")));
        json_array_append_new(files, file);
    }
    return files;
}

bool read_export(struct call *call, struct db *db, struct error *error)
{
    static const char *const columns[] = {"account", "game", "bot",  "version", "created_at",
                                          "hash",    "note", "path", NULL};
    bool is_zip;
    if (!lookup_format(call, "zip", &is_zip, error))
        return false;
    int64_t first = is_zip ? 0 : json_get_integer(call->request, "cursor");
    int64_t cursor = first;
    json_t *files = list_files(db, &cursor, is_zip ? ZIP_BYTES : PAGE_BYTES);
    struct buffer index = {0};
    (first == 0 ? spreadsheet_write : spreadsheet_continue)(columns, files, &index);
    if (!is_zip) {
        call_reply(call, "files", json_incref(files));
        call_reply(call, "index", json_string(buffer_text(&index)));
        call_reply(call, "cursor", json_id(cursor));
    } else if (cursor == 0) {
        struct buffer zip = {0};
        bundle_write(files, index.data, &zip);
        call_set_document(call, "zip", DOCUMENT_BINARY, "application/zip", &zip);
    }
    json_decref(files);
    buffer_finish(&index);
    return !is_zip || cursor == 0 ||
           REFUSE(error, "too_large",
                  "a ZIP file takes up to %d MiB of source; use koth admin export",
                  ZIP_BYTES >> 20);
}
