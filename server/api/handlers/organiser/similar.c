/* The organiser looks for copied code. */
#include "engine/similarity/similarity.h"
#include "server/api/handlers/handlers.h"
#include "server/api/handlers/lookup.h"
#include "server/embedded/house.h"
#include "server/store/db.h"

#include <stdlib.h>

enum { MOST_PASSAGES = 100 };

struct comparison {
    struct entrant *bots;
    struct source *sources;
    size_t count;
};

static void finish_comparison(void *scratch)
{
    struct comparison *comparison = scratch;
    for (size_t i = 0; i < comparison->count; i++)
        source_finish(&comparison->sources[i]);
    free(comparison->sources);
    free(comparison->bots);
}

static void add_bot(struct call *call, struct db *db, const char *text, int64_t version)
{
    struct comparison *comparison = call->scratch;
    struct name name;
    struct entry entry;
    name_from_text(&name, text);
    if (!entries_find(db, call->game, &name, &entry) || entry.is_erased)
        return;
    size_t at = comparison->count++;
    struct entrant *bot = &comparison->bots[at];
    *bot = (struct entrant){.bot = entry.id, .version = version, .account = entry.account};
    memcpy(bot->name, entry.name, NAME_SIZE);
    memcpy(bot->owner, entry.owner, NAME_SIZE);
    entries_read_source(db, entry.id, version, &comparison->sources[at]);
}

/* A tournament's entrants; or else every bot, in play or not, in its present version. */
static bool read_sources(struct call *call, struct db *db, struct error *error)
{
    struct comparison *comparison = call->scratch;
    struct event_record record = {0};
    if (json_has(call->request, "tournament") && !lookup_tournament(call, db, &record, error))
        return false;
    json_t *bots =
        record.id ? events_list_entrants(db, record.id) : entries_list(db, call->game, 0);
    comparison->bots = memory_zeroed(json_array_size(bots), sizeof *comparison->bots);
    comparison->sources = memory_zeroed(json_array_size(bots), sizeof *comparison->sources);
    size_t index;
    const json_t *bot;
    json_array_foreach (bots, index, bot)
        add_bot(call, db, json_get_text(bot, "name"), json_get_integer(bot, "version"));
    json_decref(bots);
    return true;
}

/* Sets the index of the bot that `key` names, or SIMILARITY_ANY if it names none. */
static bool find_bot(struct call *call, struct db *db, const char *key, size_t *index,
                     struct error *error)
{
    const struct comparison *comparison = call->scratch;
    struct entry entry;
    *index = SIMILARITY_ANY;
    if (!json_has(call->request, key))
        return true;
    if (!lookup_bot(call, db, key, &entry, error))
        return false;
    for (*index = 0; *index < comparison->count; ++*index)
        if (comparison->bots[*index].bot == entry.id)
            return true;
    return REFUSE(error, "not_found", "%s is not among the bots that are compared", entry.name);
}

static json_t *describe_bot(const struct entrant *bot)
{
    return json_pack("{s:s, s:s, s:I}", "name", bot->name, "owner", bot->owner, "version",
                     (json_int_t)bot->version);
}

/* The part of each file that these lines of the whole source cover. */
static json_t *describe_parts(const struct source *source, int64_t first, int64_t last)
{
    json_t *parts = json_array();
    struct source_file file = source_main_file(buffer_text(&source->text));
    do {
        int64_t lines = source_count_lines(&file);
        int64_t written = lines - (file.size == 0 || file.text[file.size - 1] == '\n');
        json_int_t from = first > 1 ? first : 1;
        json_int_t to = last < written ? last : written;
        if (from <= to)
            json_array_append_new(parts,
                                  json_pack("{s:s?, s:[I, I]}", "file",
                                            file.path[0] ? file.path : NULL, "lines", from, to));
        first -= lines + 1;
        last -= lines + 1;
    } while (last > 0 && source_next_file(&file));
    return parts;
}

static json_t *describe_passage(const struct comparison *comparison,
                                const struct similar_pair *pair, const struct passage *passage)
{
    static const char *const keys[][2] = {{"a", "a_parts"}, {"b", "b_parts"}};
    json_t *described = json_object();
    for (size_t side = 0; side < COUNT_OF(keys); side++) {
        json_int_t first = passage->first_line[side];
        json_int_t last = passage->last_line[side];
        json_object_set_new(described, keys[side][0], json_pack("[I, I]", first, last));
        json_object_set_new(described, keys[side][1],
                            describe_parts(&comparison->sources[pair->indexes[side]], first, last));
    }
    return described;
}

static json_t *describe_pair(const struct comparison *comparison, const struct similar_pair *pair)
{
    json_t *passages = json_array();
    size_t count = pair->passage_count < MOST_PASSAGES ? pair->passage_count : MOST_PASSAGES;
    for (size_t i = 0; i < count; i++)
        json_array_append_new(passages, describe_passage(comparison, pair, &pair->passages[i]));
    return json_pack(
        "{s:o, s:o, s:o, s:I, s:o}", "a", describe_bot(&comparison->bots[pair->indexes[0]]), "b",
        describe_bot(&comparison->bots[pair->indexes[1]]), "score", json_rounded(pair->score, 3),
        "tokens", (json_int_t)pair->tokens, "passages", passages);
}

static json_t *rank_pairs(const struct call *call, struct pair_filter filter)
{
    const struct comparison *comparison = call->scratch;
    const struct asset *file = house_starter(call->game);
    const json_t *ignored = json_object_get(call->request, "ignore");
    const char **handed_out = memory_zeroed(json_array_size(ignored) + 2, sizeof *handed_out);
    handed_out[0] = file ? file->data : "";
    for (size_t i = 0; i < json_array_size(ignored); i++)
        handed_out[i + 1] = json_string_value(json_array_get(ignored, i));
    struct owned_source *sources = memory_zeroed(comparison->count, sizeof *sources);
    for (size_t i = 0; i < comparison->count; i++)
        sources[i] = (struct owned_source){&comparison->sources[i], comparison->bots[i].account};
    struct similar_pairs pairs = similarity_rank(sources, comparison->count, handed_out, filter);
    json_t *described = json_array();
    for (size_t i = 0; i < pairs.count; i++)
        json_array_append_new(described, describe_pair(comparison, &pairs.items[i]));
    similar_pairs_finish(&pairs);
    free(sources);
    free(handed_out);
    return described;
}

static bool compare(struct call *call, struct db *db, struct error *error)
{
    struct pair_filter filter = {.most = lookup_page_size(call)};
    size_t index;
    const json_t *text;
    json_array_foreach (json_object_get(call->request, "ignore"), index, text)
        if (!json_is_string(text))
            return FAIL(error, "\"ignore\" must be a list of sources, as text");
    if (!read_sources(call, db, error) || !find_bot(call, db, "bot", &filter.with[0], error) ||
        !find_bot(call, db, "other", &filter.with[1], error) ||
        !db_end(db, true, error)) /* the rest is slow, and must not hold a snapshot */
        return false;
    call_reply(call, "pairs", rank_pairs(call, filter));
    return true;
}

void start_similar(struct call *call)
{
    call_allocate(call, sizeof(struct comparison), finish_comparison);
    call_read_in(call, READ_SLOW, compare, NULL);
}
