#include "server/archive/contents.h"

#include "engine/base/compress.h"
#include "engine/base/memory.h"
#include "engine/base/names.h"
#include "engine/base/text.h"
#include "engine/replay/replay.h"
#include "server/archive/folder.h"
#include "server/util/json.h"

#include <stdlib.h>

enum { LARGEST_LIST = 256 << 20 };

static bool damaged(const struct contents *contents, struct error *error)
{
    return FAIL(error, "%s is damaged: write it again", contents->path);
}

bool contents_open(struct contents *contents, const char *path, struct error *error)
{
    *contents = (struct contents){path};
    json_t *mark = folder_read_mark(path, error);
    struct buffer text = {0};
    bool read = mark && (folder_read(path, FOLDER_CONTENTS, &text, error) ||
                         FAILED_AT(error, "the tournament in %s has not finished", path));
    contents->whole = json_loads(buffer_text(&text), 0, NULL);
    contents->board = json_object_get(contents->whole, "board");
    contents->standings = json_object_get(contents->board, "standings");
    json_decref(mark);
    buffer_finish(&text);
    return read && (json_is_array(contents->standings) || damaged(contents, error));
}

void contents_close(struct contents *contents)
{
    json_decref(contents->whole);
}

static bool is_own_file(const char *name)
{
    return text_starts_with(name, FOLDER_OWN "/") && !strstr(name, "..");
}

static json_t *read_list(const struct contents *contents, const char *name, struct error *error)
{
    struct buffer packed = {0};
    struct buffer text = {0};
    json_t *list = NULL;
    if (is_own_file(name) && folder_read(contents->path, name, &packed, error) &&
        decompress_bytes(packed.data, packed.size, LARGEST_LIST, &text))
        list = json_loads(buffer_text(&text), 0, NULL);
    if (!list)
        damaged(contents, error);
    buffer_finish(&packed);
    buffer_finish(&text);
    return list;
}

json_t *contents_read_list(const struct contents *contents, size_t rank, struct error *error)
{
    const json_t *files = json_array_get(json_object_get(contents->whole, "bots"), rank);
    return read_list(contents, json_get_text(files, "matches"), error);
}

json_t *contents_read_ties(const struct contents *contents, struct error *error)
{
    return json_has(contents->whole, "ties")
               ? read_list(contents, json_get_text(contents->whole, "ties"), error)
               : json_array();
}

const char *contents_name(const struct contents *contents, size_t rank)
{
    return json_get_text(json_array_get(contents->standings, rank), "name");
}

bool contents_find_bot(const struct contents *contents, const char *text, size_t *rank,
                       struct error *error)
{
    struct name wanted, name;
    struct suggestion suggestion = {.typed = text};
    *rank = NOBODY;
    if (!*text || !name_parse(&wanted, text, error))
        return !*text;
    for (*rank = 0; *rank < json_array_size(contents->standings); ++*rank) {
        if (name_parse(&name, contents_name(contents, *rank), error) &&
            strcmp(name.key, wanted.key) == 0)
            return true;
        suggestion_offer(&suggestion, contents_name(contents, *rank));
    }
    return REFUSE(error, "not_found", "%s took no part in these matches%s%s%s", text,
                  suggestion.best ? "; did you mean " : "", suggestion.best ? suggestion.best : "",
                  suggestion.best ? "?" : "");
}

/* An id starts with a bot's name and a dot, unless it is a tie's. */
json_t *contents_find_match(const struct contents *contents, const char *id, struct error *error)
{
    char *name = string_format("%.*s", (int)strcspn(id, "."), id);
    size_t rank;
    bool is_known = *name && strchr(id, '.') && contents_find_bot(contents, name, &rank, error);
    json_t *list =
        is_known ? contents_read_list(contents, rank, error) : contents_read_ties(contents, error);
    json_t *found = NULL;
    for (size_t i = 0; i < json_array_size(list) && !found; i++)
        if (strcmp(json_get_text(json_array_get(list, i), "match"), id) == 0)
            found = json_array_get(list, i);
    if (list && !found)
        error_set(error, "not_found", "%s has no match \"%.80s\"; koth matches --from lists them",
                  contents->path, id);
    else if (found && !json_has(found, "replay"))
        error_set(error, "gone", "%s has no replay of %s", contents->path, id);
    found = json_has(found, "replay") ? json_incref(found) : NULL;
    json_decref(list);
    free(name);
    return found;
}

bool contents_read_replay(const struct contents *contents, const char *id, struct buffer *out,
                          struct error *error)
{
    json_t *listed = contents_find_match(contents, id, error);
    const json_t *place = json_object_get(listed, "replay");
    struct span span = {.offset = (size_t)json_get_integer(place, "offset"),
                        .size = (size_t)json_get_integer(place, "size")};
    snprintf(span.file.text, sizeof span.file.text, "%s", json_get_text(place, "file"));
    bool read = listed &&
                ((is_own_file(span.file.text) && span.size <= REPLAY_MAX_SIZE) ||
                 damaged(contents, error)) &&
                folder_read_span(contents->path, &span, out, error);
    json_decref(listed);
    return read;
}
