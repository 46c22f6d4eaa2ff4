#include "server/archive/films.h"

#include "engine/base/compress.h"
#include "engine/base/memory.h"
#include "engine/replay/film.h"

#include <stdlib.h>

enum {
    LEAST_SHARE = 10,
    COST_OF_FAILURE = 1 << 20, /* or every match of a game that is too long would be tried */
};

struct file_name films_name(const struct replay *replay, int run)
{
    struct buffer causes = {0};
    wire_put_text(&causes, KOTH_VERSION); /* its scenes are for this version's viewer */
    setting_encode(&replay->setting, &causes);
    wire_put_text(&causes, replay->seed);
    run_encode(&replay->runs[run], replay_game(replay), &causes);
    struct digest digest = digest_of(causes.data, causes.size);
    buffer_finish(&causes);
    return folder_name("films", digest);
}

static int compare(size_t a, size_t b)
{
    return (a > b) - (a < b);
}

static int by_interest(const void *left, const void *right)
{
    const struct candidate *a = left;
    const struct candidate *b = right;
    int order = compare(a->number, b->number);
    if (order == 0)
        order = compare(a->ranks[1] - a->ranks[0], b->ranks[1] - b->ranks[0]);
    return order ? order : compare(a->ranks[0], b->ranks[0]);
}

static bool read_earlier(const struct folder *folder, const char *name, struct buffer *film)
{
    struct buffer plain = {0};
    struct error ignored;
    bool is_whole = folder_read(folder->path, name, film, &ignored) &&
                    decompress_bytes(film->data, film->size, (size_t)2 * FILM_MAX_SIZE, &plain);
    buffer_finish(&plain);
    if (!is_whole)
        buffer_finish(film);
    return is_whole;
}

/* As a zlib stream. It appends nothing for a run that is too long to show, or does not verify. */
static bool shoot(const struct replay *replay, int run, struct doer *doer, struct buffer *film,
                  struct error *error)
{
    struct result result = {0};
    struct job job = replay_job(replay, run, JOB_FILM);
    bool is_done = doer->run(doer, &job, &result, error) &&
                   (!result.has_game_failed || REFUSE(error, GAME_FAULT, "%s, with the seed %s",
                                                      result.flaw.data, replay->seed));
    if (is_done && result.film.blocks.size > 0 && result.flaw.size == 0) {
        wrapper_begin(WRAPPER_ZLIB, film);
        buffer_append(film, result.film.blocks.data, result.film.blocks.size);
        wrapper_end(WRAPPER_ZLIB, &result.film.plain, film);
    }
    result_finish(&result);
    return is_done;
}

static bool write_run(struct folder *folder, const struct replay *replay, int run,
                      struct doer *doer, size_t *spent, json_t *names, struct error *error)
{
    struct file_name name = films_name(replay, run);
    if (json_object_get(folder->kept, name.text))
        return true;
    struct buffer film = {0};
    bool written =
        (read_earlier(folder, name.text, &film) || shoot(replay, run, doer, &film, error)) &&
        (film.size == 0 || folder_put(folder, name.text, &film, error));
    if (film.size > 0)
        json_array_append_new(names, json_string(name.text));
    *spent += film.size > 0 ? film.size : COST_OF_FAILURE;
    buffer_finish(&film);
    return written;
}

bool films_write(struct folder *folder, struct candidate candidates[], size_t count, size_t size,
                 struct doer *doer, json_t *names, struct error *error)
{
    if (count > 0)
        qsort(candidates, count, sizeof *candidates, by_interest);
    size_t least = size / LEAST_SHARE;
    size_t budget = folder->size + least < size ? size - folder->size : least;
    bool written = true;
    for (size_t i = 0, spent = 0; i < count && spent < budget && written; i++) {
        struct buffer file = {0};
        struct replay replay = {0};
        written = folder_read_span(folder->path, &candidates[i].replay, &file, error) &&
                  replay_decode(&replay, file.data, file.size, error);
        for (int run = 0; written && run < replay_run_count(&replay); run++)
            written = write_run(folder, &replay, run, doer, &spent, names, error);
        replay_finish(&replay);
        buffer_finish(&file);
    }
    return written;
}
