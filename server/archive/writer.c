#include "server/archive/writer.h"

#include "engine/base/compress.h"
#include "engine/base/memory.h"
#include "server/archive/films.h"
#include "server/archive/web.h"
#include "server/documents/describe.h"
#include "server/documents/export.h"
#include "server/util/json.h"

#include <stdlib.h>

struct writer {
    struct folder *folder;
    const struct publication *publication;
    const json_t *standings;
    struct buffer *lists; /* each bot's matches, as a JSON list that is still open */
    struct candidate *candidates;
    struct published counts;

    /* The pair in hand. */
    size_t ranks[2];
    json_t *matches;
    struct buffer pack;
    size_t first_candidate;
    unsigned numbers[2]; /* of the matches so far in which each bot came first */
};

static const char *name_at(const struct writer *writer, size_t rank)
{
    return json_get_text(json_array_get(writer->standings, rank), "name");
}

/* No name has a dot. */
static json_t *next_id(struct writer *writer, const json_t *listed)
{
    const char *first = json_string_value(json_array_get(json_object_get(listed, "bots"), 0));
    bool is_swapped = !first || strcmp(first, name_at(writer, writer->ranks[0])) != 0;
    return json_sprintf("%s.%s.%u", name_at(writer, writer->ranks[is_swapped]),
                        name_at(writer, writer->ranks[!is_swapped]), ++writer->numbers[is_swapped]);
}

static void add_replay(struct writer *writer, json_t *listed, const struct packed *packed)
{
    struct span span = pack_append(packed, &writer->pack);
    json_t *result = describe_match(&packed->replay);
    json_t *films = json_array();
    json_object_del(result, "rules"); /* the board has them */
    for (int run = 0; run < replay_run_count(&packed->replay); run++)
        json_array_append_new(films, json_string(films_name(&packed->replay, run).text));
    json_object_update_new(listed, json_pack("{s:o, s:o, s:{s:I, s:I}}", "result", result, "films",
                                             films, "replay", "offset", (json_int_t)span.offset,
                                             "size", (json_int_t)span.size));

    size_t index = writer->counts.replays++;
    writer->candidates = memory_resize(writer->candidates, index + 1, sizeof *writer->candidates);
    writer->candidates[index] = (struct candidate){
        index - writer->first_candidate, {writer->ranks[0], writer->ranks[1]}, span};
}

void writer_add_match(struct writer *writer, json_t *listed, const struct packed *packed)
{
    json_object_set_new(listed, "match", next_id(writer, listed));
    if (packed)
        add_replay(writer, listed, packed);
    json_array_append_new(writer->matches, listed);
    writer->counts.matches++;
}

/* The pack's name is known only now. */
static void list_matches(struct writer *writer, const struct file_name *pack)
{
    for (size_t i = writer->first_candidate; i < writer->counts.replays; i++)
        writer->candidates[i].replay.file = *pack;
    size_t index;
    json_t *listed;
    json_array_foreach (writer->matches, index, listed) {
        json_object_set_new(json_object_get(listed, "replay"), "file", json_string(pack->text));
        for (int side = 0; side < 2; side++) {
            struct buffer *list = &writer->lists[writer->ranks[side]];
            buffer_append_byte(list, list->size > 0 ? ',' : '[');
            json_write(listed, list);
        }
    }
}

static bool write_pair(struct writer *writer, size_t a, size_t b, struct error *error)
{
    const struct publication *publication = writer->publication;
    struct file_name pack = {0};
    writer->ranks[0] = a;
    writer->ranks[1] = b;
    writer->numbers[0] = writer->numbers[1] = 0;
    writer->first_candidate = writer->counts.replays;
    json_array_clear(writer->matches);
    buffer_finish(&writer->pack);
    if (!publication->add_matches(publication->context, name_at(writer, a), name_at(writer, b),
                                  writer, error) ||
        (writer->pack.size > 0 &&
         !folder_add(writer->folder, PACK_KIND, &writer->pack, &pack, error)))
        return false;
    list_matches(writer, &pack);
    return true;
}

/* Adds a file, and names it in `object`. It finishes `content`. */
static bool attach(struct writer *writer, json_t *object, const char *key, struct buffer *content,
                   struct error *error)
{
    struct file_name name;
    bool added = folder_add(writer->folder, key, content, &name, error);
    json_object_set_new(object, key, json_string(name.text));
    buffer_finish(content);
    return added;
}

static bool attach_source(struct writer *writer, size_t rank, json_t *files, struct error *error)
{
    const struct publication *publication = writer->publication;
    const json_t *standing = json_array_get(writer->standings, rank);
    struct buffer source = {0};
    bool written = publication->read_source(publication->context, standing, &source, error) &&
                   (source.size == 0 || attach(writer, files, "source", &source, error));
    buffer_finish(&source);
    return written;
}

/* Pairs are written by rank, so this bot's list is whole once its own pairs are. */
static bool write_bot(struct writer *writer, size_t rank, json_t *bots, struct error *error)
{
    for (size_t other = rank + 1; other < json_array_size(writer->standings); other++)
        if (!write_pair(writer, rank, other, error))
            return false;
    struct buffer *list = &writer->lists[rank];
    struct buffer content = {0};
    buffer_append_text(list, list->size > 0 ? "]" : "[]");
    compress_bytes(list->data, list->size, &content);
    buffer_finish(list);

    json_t *files = json_object();
    json_array_append_new(bots, files);
    return attach(writer, files, "matches", &content, error) &&
           (!writer->publication->read_source || attach_source(writer, rank, files, error));
}

static bool put_document(struct folder *folder, const char *name, const json_t *document,
                         void (*export)(const json_t *, struct buffer *), struct error *error)
{
    struct buffer text = {0};
    export(document, &text);
    bool written = folder_put(folder, name, &text, error);
    buffer_finish(&text);
    return written;
}

static json_t *create_contents(const struct game *game, const struct publication *publication)
{
    return json_pack("{s:s, s:{s:s, s:s, s:s, s:i, s:s}, s:O, s:[], s:[]}", "title",
                     publication->title, "game", "name", game->name, "pages", game_pages(game),
                     "title", game->title, "seats", game->seats, "step_name", game->step_name,
                     "board", publication->board, "bots", "films");
}

bool writer_publish(struct folder *folder, const struct publication *publication,
                    struct published *published, struct error *error)
{
    const json_t *board = publication->board;
    struct writer writer = {folder, publication, json_object_get(board, "standings"),
                            .matches = json_array()};
    size_t count = json_array_size(writer.standings);
    json_t *contents = create_contents(folder->game, publication);
    writer.lists = memory_zeroed(count, sizeof *writer.lists);
    bool written = true;
    for (size_t rank = 0; rank < count && written; rank++)
        written = write_bot(&writer, rank, json_object_get(contents, "bots"), error);
    written = written &&
              films_write(folder, writer.candidates, writer.counts.replays, publication->size,
                          publication->doer, json_object_get(contents, "films"), error) &&
              put_document(folder, FOLDER_OWN "/leaderboard.csv", board, export_csv, error) &&
              put_document(folder, FOLDER_OWN "/leaderboard.txt", board, export_markdown, error) &&
              put_document(folder, FOLDER_CONTENTS, contents, json_write, error) &&
              web_write(folder, error) && folder_sweep(folder, error);
    *published = writer.counts;

    for (size_t rank = 0; rank < count; rank++)
        buffer_finish(&writer.lists[rank]);
    free(writer.lists);
    free(writer.candidates);
    buffer_finish(&writer.pack);
    json_decref(writer.matches);
    json_decref(contents);
    return written;
}
