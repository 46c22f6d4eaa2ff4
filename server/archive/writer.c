#include "server/archive/writer.h"

#include "engine/base/compress.h"
#include "engine/base/memory.h"
#include "server/archive/films.h"
#include "server/archive/web.h"
#include "server/documents/describe.h"
#include "server/documents/export.h"
#include "server/util/json.h"

#include <stdlib.h>

enum { TABLES_IN_A_PACK = 256 };

struct writer {
    struct folder *folder;
    const struct publication *publication;
    const json_t *standings;
    json_t *rank_of; /* by name */
    bool is_dealt;
    struct buffer *lists; /* each bot's matches, as a JSON list that is still open */
    struct buffer ties;   /* the same, for all of the bracket's */
    struct candidate *candidates;
    struct published counts;

    /* The pack in hand: a pair's, a tie's, or some of a deal's. */
    json_t *tie;     /* in the board's bracket, or NULL */
    size_t ranks[2]; /* of the pair, or of the first two at a table */
    json_t *matches;
    struct buffer pack;
    size_t first_candidate;
    size_t numbers[2]; /* of the matches so far in which each bot came first */
};

static const char *name_at(const struct writer *writer, size_t rank)
{
    return json_get_text(json_array_get(writer->standings, rank), "name");
}

/* The ranks of a match's bots that are on the board, by seat and each once. Returns how many. */
static size_t list_ranks(const struct writer *writer, const json_t *listed, size_t ranks[])
{
    const json_t *bots = json_object_get(listed, "bots");
    size_t count = 0;
    for (size_t seat = 0; seat < json_array_size(bots) && seat < MATCH_MAX_BOTS; seat++) {
        const json_t *rank =
            json_object_get(writer->rank_of, json_string_value(json_array_get(bots, seat)));
        size_t index = 0;
        ranks[count] = (size_t)json_integer_value(rank);
        while (ranks[index] != ranks[count])
            index++;
        count += rank && index == count;
    }
    return count;
}

/* No name has a dot. */
static json_t *next_id(struct writer *writer, const json_t *listed)
{
    size_t ranks[MATCH_MAX_BOTS] = {0};
    list_ranks(writer, listed, ranks);
    bool is_swapped = ranks[0] > ranks[1];
    writer->ranks[0] = ranks[is_swapped];
    writer->ranks[1] = ranks[!is_swapped];
    return json_sprintf("%s.%s.%zu", name_at(writer, ranks[0]), name_at(writer, ranks[1]),
                        writer->is_dealt ? writer->counts.matches + 1
                                         : ++writer->numbers[is_swapped]);
}

/* The bracket takes the new id too. */
static json_t *next_id_in_tie(struct writer *writer, json_t *listed)
{
    size_t index = json_array_size(writer->matches);
    json_t *id = writer_name_tie_match((size_t)json_get_integer(writer->tie, "tie"), index + 1);
    if (json_equal(json_object_get(listed, "match"), json_object_get(writer->tie, "deciding")))
        json_object_set(writer->tie, "deciding", id);
    json_array_set(json_object_get(writer->tie, "matches"), index, id);
    json_object_set(listed, "tie", json_object_get(writer->tie, "tie"));
    return id;
}

/* How many of its kind deserve a film sooner. */
static size_t turn_to_film(const struct writer *writer, const json_t *listed, size_t index)
{
    if (!writer->tie)
        return writer->is_dealt ? index : index - writer->first_candidate;
    return json_equal(json_object_get(listed, "match"), json_object_get(writer->tie, "deciding"))
               ? 0
               : 1 + index - writer->first_candidate;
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
        turn_to_film(writer, listed, index), {writer->ranks[0], writer->ranks[1]}, span};
}

static void append_to_list(struct buffer *list, const struct buffer *text)
{
    buffer_append_byte(list, list->size > 0 ? ',' : '[');
    buffer_append(list, text->data, text->size);
}

/* The pack's name is known only now. */
static void list_matches(struct writer *writer, const struct file_name *pack)
{
    for (size_t i = writer->first_candidate; i < writer->counts.replays; i++)
        writer->candidates[i].replay.file = *pack;
    size_t index;
    json_t *listed;
    json_array_foreach (writer->matches, index, listed) {
        size_t ranks[MATCH_MAX_BOTS];
        struct buffer text = {0};
        json_object_set_new(json_object_get(listed, "replay"), "file", json_string(pack->text));
        json_write(listed, &text);
        if (writer->tie)
            append_to_list(&writer->ties, &text);
        else
            for (size_t i = list_ranks(writer, listed, ranks); i-- > 0;)
                append_to_list(&writer->lists[ranks[i]], &text);
        buffer_finish(&text);
    }
}

static bool write_pack(struct writer *writer, struct error *error)
{
    struct file_name pack = {0};
    if (writer->pack.size > 0 &&
        !folder_add(writer->folder, PACK_KIND, &writer->pack, &pack, error))
        return false;
    list_matches(writer, &pack);
    writer->numbers[0] = writer->numbers[1] = 0;
    writer->first_candidate = writer->counts.replays;
    json_array_clear(writer->matches);
    buffer_finish(&writer->pack);
    return true;
}

bool writer_add_match(struct writer *writer, json_t *listed, const struct packed *packed,
                      struct error *error)
{
    json_object_set_new(listed, "match",
                        writer->tie ? next_id_in_tie(writer, listed) : next_id(writer, listed));
    if (packed)
        add_replay(writer, listed, packed);
    json_array_append_new(writer->matches, listed);
    writer->counts.matches++;
    return !writer->is_dealt || writer->tie ||
           json_array_size(writer->matches) < TABLES_IN_A_PACK || write_pack(writer, error);
}

static bool write_matches(struct writer *writer, const char *a, const char *b, struct error *error)
{
    const struct publication *publication = writer->publication;
    return publication->add_matches(publication->context, a, b, writer, error) &&
           write_pack(writer, error);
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

/* It finishes `list`. */
static bool attach_list(struct writer *writer, json_t *object, const char *key, struct buffer *list,
                        struct error *error)
{
    struct buffer content = {0};
    buffer_append_text(list, list->size > 0 ? "]" : "[]");
    compress_bytes(list->data, list->size, &content);
    buffer_finish(list);
    return attach(writer, object, key, &content, error);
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
    for (size_t other = rank + 1; other < json_array_size(writer->standings) && !writer->is_dealt;
         other++)
        if (!write_matches(writer, name_at(writer, rank), name_at(writer, other), error))
            return false;
    json_t *files = json_object();
    json_array_append_new(bots, files);
    return attach_list(writer, files, "matches", &writer->lists[rank], error) &&
           (!writer->publication->read_source || attach_source(writer, rank, files, error));
}

/* Its matches count as those of the closest of pairs, and so are filmed first. */
static bool write_bracket(struct writer *writer, const json_t *bracket, json_t *contents,
                          struct error *error)
{
    const struct publication *publication = writer->publication;
    writer->ranks[0] = writer->ranks[1] = 0;
    for (int number = 1; (writer->tie = json_array_get(bracket, (size_t)number - 1)); number++)
        if (json_has(writer->tie, "winner") &&
            !(publication->add_tie(publication->context, number, writer, error) &&
              write_pack(writer, error)))
            return false;
    return attach_list(writer, contents, "ties", &writer->ties, error);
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
    int64_t seats = json_get_integer(publication->board, "seats");
    return json_pack("{s:s, s:{s:s, s:s, s:s, s:i, s:s}, s:O, s:[], s:[]}", "title",
                     publication->title, "game", "name", game->name, "pages", game_pages(game),
                     "title", game->title, "seats", seats ? (int)seats : game->seats, "step_name",
                     game->step_name, "board", publication->board, "bots", "films");
}

bool writer_publish(struct folder *folder, const struct publication *publication,
                    struct published *published, struct error *error)
{
    const json_t *board = publication->board;
    struct writer writer = {folder,
                            publication,
                            json_object_get(board, "standings"),
                            json_object(),
                            json_has(board, "seats"),
                            .matches = json_array()};
    size_t count = json_array_size(writer.standings);
    json_t *contents = create_contents(folder->game, publication);
    for (size_t rank = 0; rank < count; rank++)
        json_object_set_new(writer.rank_of, name_at(&writer, rank), json_integer((json_int_t)rank));
    writer.lists = memory_zeroed(count, sizeof *writer.lists);
    bool written = !writer.is_dealt || write_matches(&writer, NULL, NULL, error);
    for (size_t rank = 0; rank < count && written; rank++)
        written = write_bot(&writer, rank, json_object_get(contents, "bots"), error);
    if (written && json_has(board, "bracket"))
        written = write_bracket(&writer, json_object_get(board, "bracket"), contents, error);
    written = written &&
              films_write(folder, writer.candidates, writer.counts.replays, publication->size,
                          publication->doer, json_object_get(contents, "films"), error) &&
              put_document(folder, FOLDER_OWN "/leaderboard.csv", board, export_csv, error) &&
              put_document(folder, FOLDER_OWN "/leaderboard.txt", board, export_markdown, error) &&
              put_document(folder, FOLDER_CONTENTS, contents, json_write, error) &&
              web_write(folder, board, error) && folder_sweep(folder, error);
    *published = writer.counts;

    for (size_t rank = 0; rank < count; rank++)
        buffer_finish(&writer.lists[rank]);
    free(writer.lists);
    buffer_finish(&writer.ties);
    free(writer.candidates);
    buffer_finish(&writer.pack);
    json_decref(writer.rank_of);
    json_decref(writer.matches);
    json_decref(contents);
    return written;
}
