#include "server/cli/local/out_folder.h"

#include "engine/base/memory.h"
#include "engine/replay/match.h"
#include "server/documents/listing.h"
#include "server/util/json.h"

#include <stdlib.h>

const struct flag flag_out = {
    "out", "FOLDER", "keep the results there, as a static site, and play only what has changed"};

static struct kept_run *place_of(const struct out_folder *out, const struct fixture *fixture)
{
    size_t index = fixture->leg;
    for (int seat = 0; seat < out->robin->game->seats; seat++)
        index = index * out->robin->player_count + fixture->players[seat];
    return &out->places[index];
}

/* Run 0 of a duel seats both bots. Otherwise run k is that of bot k. */
static struct fixture fixture_of(const struct round_robin *robin, const size_t pair[], int run,
                                 uint32_t leg)
{
    return (struct fixture){{robin->player_of[pair[run]], robin->player_of[pair[1]]}, leg};
}

static bool read_runs(const struct out_folder *out, const size_t pair[], uint32_t leg,
                      struct packed *packed, struct pair_result *result, struct error *error)
{
    int seats = out->robin->game->seats;
    for (int run = 0; run < (seats == 1 ? MATCH_MAX_RUNS : 1); run++) {
        struct fixture fixture = fixture_of(out->robin, pair, run, leg);
        const struct kept_run *place = place_of(out, &fixture);
        if (place->span.size == 0)
            continue;
        if (!kept_read(&out->kept, place, &packed->replay.runs[run], &packed->facts[run], error))
            return false;
        for (int seat = 0; seat < seats; seat++, result->bots_found++)
            result->finishes[run + seat] = packed->replay.runs[run].finishes[seat];
    }
    return true;
}

static bool add_match(const struct out_folder *out, const size_t pair[], uint32_t leg,
                      struct writer *writer, struct error *error)
{
    const struct round_robin *robin = out->robin;
    struct entrant bots[] = {robin->entrants[pair[0]], robin->entrants[pair[1]]};
    for (int bot = 0; bot < MATCH_MAX_RUNS; bot++)
        bots[bot].is_benched = round_robin_is_benched(robin, pair[bot]);
    struct job job = {out->setting, .sources = {bots[0].source, bots[1].source}};
    struct fixture fixture = fixture_of(robin, pair, 0, leg);
    struct match match;
    match_init(&match, out->setting, seeding_seed(&out->seeding, &fixture, &job).text,
               (const char *[]){bots[0].name, bots[1].name}, MATCH_MAX_RUNS);

    struct packed packed = {match.replay};
    struct pair_result result = {0};
    bool read = read_runs(out, pair, leg, &packed, &result, error);
    if (read)
        writer_add_match(writer,
                         listing_describe(json_null(), robin->game,
                                          (const struct entrant *[]){&bots[0], &bots[1]}, &result),
                         result.bots_found == MATCH_MAX_RUNS ? &packed : NULL);
    replay_finish(&packed.replay);
    return read;
}

/* In order of name, so that a change of rank alone rewrites no pack. */
static bool add_matches(void *context, const char *a, const char *b, struct writer *writer,
                        struct error *error)
{
    const struct out_folder *out = context;
    const struct round_robin *robin = out->robin;
    size_t first = round_robin_named(robin, strcmp(a, b) < 0 ? a : b);
    size_t second = round_robin_named(robin, strcmp(a, b) < 0 ? b : a);
    if (robin->player_of[first] == robin->player_of[second])
        return true;
    for (uint32_t leg = 0; leg < robin->legs; leg++)
        if (!add_match(out, (size_t[]){first, second}, leg, writer, error) ||
            (robin->game->seats == 2 &&
             !add_match(out, (size_t[]){second, first}, leg, writer, error)))
            return false;
    return true;
}

static bool read_source(void *context, const json_t *standing, struct buffer *source,
                        struct error *error)
{
    const struct round_robin *robin = ((const struct out_folder *)context)->robin;
    const struct buffer *text =
        &robin->entrants[round_robin_named(robin, json_get_text(standing, "name"))].source->text;
    buffer_append(source, text->data, text->size);
    return true;
}

bool out_folder_open(struct out_folder *out, const struct arguments *arguments,
                     const struct game *game, struct error *error)
{
    const char *path = arguments_value(arguments, &flag_out);
    *out = (struct out_folder){
        .publication = {.add_matches = add_matches, .read_source = read_source, .context = out}};
    for (const struct flag *const *flag = FLAGS(PUBLISHING_FLAGS); *flag; flag++)
        if (!path && arguments_value(arguments, *flag))
            return REFUSE(error, USAGE, "--%s needs --out FOLDER", (*flag)->name);
    return !path || (publishing_read_flags(arguments, &out->publication, error) &&
                     folder_open(&out->folder, path, game, FOLDER_FOR_TOURNAMENT, error));
}

void out_folder_close(struct out_folder *out)
{
    seeding_finish(&out->seeding);
    kept_close(&out->kept);
    folder_close(&out->folder);
    free(out->places);
    out->places = NULL;
}

/* Migrates a mark that lists no sources: they are those that have a run on its one seed. */
static void find_sources(struct out_folder *out)
{
    json_t *mark = out->folder.mark;
    json_t *sources = json_object();
    const char *seed = json_get_text(mark, "seed");
    struct digest key = digest_of(seed, strlen(seed));
    struct fixture fixture;
    for (uint64_t index = 0; round_robin_next_seating(out->robin, &index, &fixture);) {
        struct job job = round_robin_job(out->robin, &fixture, out->setting);
        struct seed first = seed_derive(&key, 0, 0, &job);
        job.seed = first.text;
        for (int seat = 0; seat < out->robin->game->seats && kept_find(&out->kept, &job); seat++)
            json_object_set_new(sources, digest_hex(&job.sources[seat]->hash).text,
                                json_string(seed));
    }
    json_object_set_new(mark, "sources", sources);
}

bool out_folder_begin(struct out_folder *out, const struct round_robin *robin,
                      const struct setting *setting, const char *seed, bool is_chosen,
                      struct error *error)
{
    json_t *mark = is_chosen ? NULL : out->folder.mark;
    size_t players = robin->player_count;
    out->robin = robin;
    out->setting = setting;
    if (out->folder.mark && !kept_open(&out->kept, &out->folder, error))
        return false;
    if (mark && !json_has(mark, "sources"))
        find_sources(out);
    seeding_init(&out->seeding, robin, json_object_get(mark, "sources"), seed);
    if (!out->folder.path)
        return true;
    out->places = memory_zeroed(robin->legs * players * (robin->game->seats == 2 ? players : 1),
                                sizeof *out->places);
    return folder_mark(&out->folder, out->seeding.latest, out->seeding.sources, error) &&
           (out->folder.mark || kept_open(&out->kept, &out->folder, error));
}

bool out_folder_reuse(struct out_folder *out, const struct fixture *fixture, const struct job *job,
                      struct result *result)
{
    const struct kept_run *place = out->places ? kept_find(&out->kept, job) : NULL;
    struct run_facts facts;
    struct error ignored;
    *result = (struct result){0};
    if (!place || !kept_read(&out->kept, place, &result->run, &facts, &ignored))
        return false;
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        result->reports[seat] =
            (struct report){.errors = facts.errors[seat], .skipped = facts.skipped[seat]};
    *place_of(out, fixture) = *place;
    return true;
}

bool out_folder_keep(struct out_folder *out, const struct fixture *fixture, const struct job *job,
                     const struct result *result, struct error *error)
{
    return !out->places || kept_add(&out->kept, job, result, place_of(out, fixture), error);
}

/* Messages can quote a bot's source, and name the host's files. */
static json_t *create_public_board(const char *board)
{
    json_t *public = json_loads(board, 0, NULL);
    size_t index;
    json_t *row;
    json_array_foreach (json_object_get(public, "standings"), index, row) {
        json_object_del(row, "first_error");
        json_object_del(row, "repeat");
    }
    json_array_foreach (json_object_get(public, "excluded"), index, row) {
        json_t *cause = json_object_get(row, "error");
        json_object_del(cause, "message");
        json_array_append_new(json_object_get(public, "notes"),
                              json_sprintf("%s is left out, as it does not load (%s).",
                                           json_get_text(row, "name"),
                                           json_get_text(cause, "code")));
    }
    json_object_del(public, "reused");
    json_object_set_new(public, "tournament", json_integer(1));
    return public;
}

bool out_folder_publish(struct out_folder *out, const char *board, struct error *error)
{
    if (!out->places)
        return true;
    char *title = string_format("%s contest", out->robin->game->title);
    json_t *public = create_public_board(board);
    out->publication.title = title;
    out->publication.board = public;
    bool written = writer_publish(&out->folder, &out->publication, &(struct published){0}, error);
    json_decref(public);
    free(title);
    return written;
}
