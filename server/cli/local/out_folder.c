#include "server/cli/local/out_folder.h"

#include "engine/base/memory.h"
#include "engine/replay/match.h"
#include "server/cli/local/knockout.h"
#include "server/documents/listing.h"
#include "server/util/json.h"

#include <stdlib.h>

const struct flag flag_out = {
    "out", "FOLDER", "keep the results there, as a static site, and play only what has changed"};

struct kept_run *out_folder_place(const struct out_folder *out, const struct fixture *fixture)
{
    return out->places ? &out->places[round_robin_index(out->robin, fixture)] : NULL;
}

/* `places` has one for each run. */
static bool read_runs(const struct out_folder *out, const struct kept_run places[],
                      struct packed *packed, struct lineup *lineup, struct error *error)
{
    lineup->was_played = true;
    for (int run = 0; run < replay_run_count(&packed->replay); run++) {
        const struct kept_run *place = &places[run];
        lineup->was_played &= place->span.size > 0;
        if (place->span.size > 0 &&
            !kept_read(&out->kept, place, &packed->replay.runs[run], &packed->facts[run], error))
            return false;
    }
    for (int bot = 0; bot < packed->replay.bot_count; bot++)
        lineup->finishes[bot] = *replay_finish_of(&packed->replay, bot);
    return true;
}

/* `job` is that of its first run. It takes over `id`. */
static bool add_kept(const struct out_folder *out, json_t *id, struct lineup *lineup,
                     const struct job *job, const struct kept_run places[], struct writer *writer,
                     struct error *error)
{
    const char *names[MATCH_MAX_BOTS];
    for (int bot = 0; bot < match_size(lineup->game); bot++)
        names[bot] = lineup->bots[bot]->name;
    struct match match;
    match_init(&match, job->setting, job->seed, names, match_size(lineup->game));

    struct packed packed = {match.replay};
    bool added = read_runs(out, places, &packed, lineup, error) &&
                 writer_add_match(writer, listing_describe(json_incref(id), lineup),
                                  lineup->was_played ? &packed : NULL, error);
    replay_finish(&packed.replay);
    json_decref(id);
    return added;
}

/* `fixtures` has one for each run. */
static bool add_match(const struct out_folder *out, struct lineup *lineup,
                      const struct fixture fixtures[], struct writer *writer, struct error *error)
{
    struct kept_run places[MATCH_MAX_RUNS] = {*out_folder_place(out, fixtures)};
    if (lineup->game->seats == 1)
        places[1] = *out_folder_place(out, &fixtures[1]);
    struct job job = round_robin_job(out->robin, fixtures, out->setting);
    struct seed seed = seeding_seed(&out->seeding, fixtures, &job);
    job.seed = seed.text;
    return add_kept(out, json_null(), lineup, &job, places, writer, error);
}

static bool add_tie(void *context, int tie, struct writer *writer, struct error *error)
{
    const struct out_folder *out = context;
    const struct bracket *bracket = &out->knockout->bracket;
    bool added = true;
    for (struct bout bout = {(uint32_t)tie - 1};
         added && bout.match < bracket->ties[bout.tie].matches; bout.match++) {
        struct lineup lineup = {bracket->game};
        struct seed seed;
        struct job job = knockout_job(out->knockout, &bout, &seed);
        bracket_seat(bracket, &bout, lineup.bots);
        added = add_kept(out, knockout_name_bout(NULL, &bout), &lineup, &job,
                         knockout_place(out->knockout, &bout), writer, error);
    }
    return added;
}

/* With one seat, run k is that of bot k. */
static bool add_pair(const struct out_folder *out, size_t a, size_t b, uint32_t leg,
                     struct writer *writer, struct error *error)
{
    const struct round_robin *robin = out->robin;
    struct lineup lineup = {robin->game,
                            {&robin->entrants[a], &robin->entrants[b]},
                            round_robin_is_benched(robin, a) |
                                (uint64_t)round_robin_is_benched(robin, b) << 1};
    struct fixture fixtures[] = {{{robin->player_of[a], robin->player_of[b]}, leg},
                                 {{robin->player_of[b]}, leg}};
    return add_match(out, &lineup, fixtures, writer, error);
}

static bool add_tables(const struct out_folder *out, struct writer *writer, struct error *error)
{
    bool added = true;
    for (uint32_t leg = 0; leg < out->robin->legs && added; leg++) {
        struct fixture table = round_robin_table(out->robin, leg);
        struct lineup lineup = listing_line_up(out->robin, &table);
        added = add_match(out, &lineup, &table, writer, error);
    }
    return added;
}

/* In order of name, so that a change of rank alone rewrites no pack. */
static bool add_matches(void *context, const char *a, const char *b, struct writer *writer,
                        struct error *error)
{
    const struct out_folder *out = context;
    const struct round_robin *robin = out->robin;
    if (!a)
        return add_tables(out, writer, error);
    size_t first = round_robin_named(robin, strcmp(a, b) < 0 ? a : b);
    size_t second = round_robin_named(robin, strcmp(a, b) < 0 ? b : a);
    if (robin->player_of[first] == robin->player_of[second])
        return true;
    for (uint32_t leg = 0; leg < robin->legs; leg++)
        if (!add_pair(out, first, second, leg, writer, error) ||
            (robin->game->seats == 2 && !add_pair(out, second, first, leg, writer, error)))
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
    *out = (struct out_folder){.publication = {.add_matches = add_matches,
                                               .add_tie = add_tie,
                                               .read_source = read_source,
                                               .context = out}};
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

uint64_t out_folder_shuffle(struct out_folder *out, const char *seed, bool is_chosen)
{
    bool is_kept = !is_chosen && json_has(out->folder.mark, "deal");
    out->deal = is_kept ? json_get_text(out->folder.mark, "deal") : seed;
    struct digest digest = digest_of(out->deal, strlen(out->deal));
    uint64_t shuffle = 0;
    for (size_t i = 0; i < sizeof shuffle; i++)
        shuffle = shuffle << 8 | digest.bytes[i];
    return shuffle;
}

bool out_folder_begin(struct out_folder *out, const struct round_robin *robin,
                      const struct setting *setting, const char *seed, bool is_chosen,
                      struct error *error)
{
    json_t *mark = is_chosen ? NULL : out->folder.mark;
    out->robin = robin;
    out->setting = setting;
    if (out->folder.mark && !kept_open(&out->kept, &out->folder, error))
        return false;
    if (mark && !json_has(mark, "sources"))
        find_sources(out);
    seeding_init(&out->seeding, robin, json_object_get(mark, "sources"), seed);
    if (!out->folder.path)
        return true;
    out->folder.game = robin->game;
    out->places = memory_zeroed(round_robin_fixture_count(robin), sizeof *out->places);
    return folder_mark(&out->folder, out->seeding.latest, out->seeding.sources,
                       round_robin_is_dealt(robin) ? out->deal : NULL, error) &&
           (out->folder.mark || kept_open(&out->kept, &out->folder, error));
}

bool out_folder_reuse(struct out_folder *out, struct kept_run *kept, const struct job *job,
                      struct result *result)
{
    const struct kept_run *place = out->places ? kept_find(&out->kept, job) : NULL;
    struct run_facts facts;
    struct error ignored;
    *result = (struct result){0};
    if (!place || !kept_read(&out->kept, place, &result->run, &facts, &ignored))
        return false;
    for (int seat = 0; seat < job_game(job)->seats; seat++)
        result->reports[seat] =
            (struct report){.errors = facts.errors[seat], .skipped = facts.skipped[seat]};
    *kept = *place;
    return true;
}

bool out_folder_keep(struct out_folder *out, struct kept_run *kept, const struct job *job,
                     const struct result *result, struct error *error)
{
    return !out->places || kept_add(&out->kept, job, result, kept, error);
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
