/* A pair is measured in the smaller of its sources, so padding a copy does not hide it. */
#include "engine/similarity/similarity.h"

#include "engine/base/memory.h"
#include "engine/similarity/index.h"
#include "engine/source/tokens.h"

#include <math.h>
#include <stdlib.h>

/* The weight of shared code that is half convincing: that of some ten lines which only two have. */
enum { HALF_CONVINCING = 100 };

/* The tokens of a source that lie under some of its fingerprints, which are added in order. */
struct cover {
    uint32_t end, tokens;
    double weight;
};

static void cover_add(struct cover *cover, const struct fingerprint *print, double token_weight)
{
    uint32_t added = print->end - (print->start > cover->end ? print->start : cover->end);
    cover->end = print->end;
    cover->tokens += added;
    cover->weight += added * token_weight;
}

/* It falls slowly, so that a ring of copiers does not pass for an idiom. */
static double weigh_token(const struct holders *holders)
{
    return holders->owners <= 2 ? 1 : 1 / sqrt(holders->owners - 1);
}

static struct cover cover_whole(const struct indexed_source *source)
{
    struct cover whole = {0};
    for (size_t i = 0; i < source->prints.count; i++)
        cover_add(&whole, &source->prints.items[i], weigh_token(&source->holders[i]));
    return whole;
}

/* Fills in what `source` shares with each of the sources. */
static void cover_shared(const struct indexed_source *source, struct cover *shared)
{
    for (size_t i = 0; i < source->prints.count; i++) {
        const struct holders *holders = &source->holders[i];
        const struct fingerprint print = source->prints.items[i];
        const double token_weight = weigh_token(holders);
        for (size_t j = 0; j < holders->count; j++)
            cover_add(&shared[holders->postings[j].source], &print, token_weight);
    }
}

/* To score well, the shared code must be both a large part of the source, and large in itself. */
static double score(double shared, double whole)
{
    return sqrt(fmin(shared / whole, 1)) * shared / (shared + HALF_CONVINCING);
}

static int compare_pairs(const void *left, const void *right)
{
    const struct similar_pair *a = left;
    const struct similar_pair *b = right;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    int side = a->indexes[0] == b->indexes[0];
    return (a->indexes[side] > b->indexes[side]) - (a->indexes[side] < b->indexes[side]);
}

static void keep_best(struct similar_pairs *pairs, size_t most)
{
    if (pairs->count > 0)
        qsort(pairs->items, pairs->count, sizeof *pairs->items, compare_pairs);
    if (pairs->count > most)
        pairs->count = most;
}

static bool is_wanted(const struct pair_filter *filter, size_t a, size_t b)
{
    for (size_t i = 0; i < COUNT_OF(filter->with); i++)
        if (filter->with[i] != SIMILARITY_ANY && filter->with[i] != a && filter->with[i] != b)
            return false;
    return true;
}

/* Adds the pairs in which source `a` is the smaller. */
static void add_pairs(struct similar_pairs *pairs, const struct index *index,
                      const struct cover *wholes, const struct pair_filter *filter, size_t a)
{
    struct cover *shared = memory_zeroed(index->count, sizeof *shared);
    cover_shared(&index->sources[a], shared);
    pairs->items = memory_resize(pairs->items, pairs->count + index->count, sizeof *pairs->items);
    for (size_t b = 0; b < index->count; b++) {
        bool is_smaller =
            wholes[a].tokens == wholes[b].tokens ? a < b : wholes[a].tokens < wholes[b].tokens;
        if (is_smaller && shared[b].tokens > 0 && is_wanted(filter, a, b) &&
            index->sources[a].owner != index->sources[b].owner)
            pairs->items[pairs->count++] = (struct similar_pair){
                .indexes = {a < b ? a : b, a < b ? b : a},
                .score = score(shared[b].weight, wholes[a].weight),
                .tokens = shared[b].tokens,
            };
    }
    free(shared);
}

/* A passage goes on past a small change, such as one inserted line. */
static bool follows(const struct fingerprint *last, const struct fingerprint *next)
{
    return next->start >= last->start && next->start <= last->end + FINGERPRINT_TOKENS;
}

static void find_passages(struct similar_pair *pair, const struct index *index)
{
    const struct indexed_source *first = &index->sources[pair->indexes[0]];
    const struct fingerprint *last_a = NULL;
    const struct fingerprint *last_b = NULL;
    struct buffer list = {0};
    for (size_t i = 0; i < first->prints.count; i++) {
        const struct fingerprint *a = &first->prints.items[i];
        const struct fingerprint *b = index_find(index, &first->holders[i], pair->indexes[1]);
        if (!b)
            continue;
        if (last_a && follows(last_a, a) && follows(last_b, b)) {
            struct passage *passage = (struct passage *)(list.data + list.size) - 1;
            passage->last_line[0] = a->last_line;
            passage->last_line[1] = b->last_line;
        } else if (last_a && a->start < last_a->end) {
            continue; /* it repeats elsewhere, but these tokens are matched already */
        } else {
            struct passage passage = {{a->first_line, b->first_line}, {a->last_line, b->last_line}};
            buffer_append(&list, &passage, sizeof passage);
        }
        last_a = a;
        last_b = b;
    }
    pair->passages = (struct passage *)list.data;
    pair->passage_count = list.size / sizeof(struct passage);
}

struct similar_pairs similarity_rank(const struct owned_source *sources, size_t count,
                                     const char *const handed_out[], struct pair_filter filter)
{
    struct index index;
    index_init(&index, sources, count, handed_out);
    struct cover *wholes = memory_zeroed(count, sizeof *wholes);
    for (size_t i = 0; i < count; i++)
        wholes[i] = cover_whole(&index.sources[i]);

    struct similar_pairs pairs = {0};
    for (size_t i = 0; i < count; i++) {
        add_pairs(&pairs, &index, wholes, &filter, i);
        if (pairs.count / 2 > filter.most)
            keep_best(&pairs, filter.most);
    }
    keep_best(&pairs, filter.most);
    for (size_t i = 0; i < pairs.count; i++)
        find_passages(&pairs.items[i], &index);
    free(wholes);
    index_finish(&index);
    return pairs;
}

void similar_pairs_finish(struct similar_pairs *pairs)
{
    for (size_t i = 0; i < pairs->count; i++)
        free(pairs->items[i].passages);
    free(pairs->items);
    *pairs = (struct similar_pairs){0};
}

struct digest similarity_shape(const char *text)
{
    struct buffer bare = {0};
    tokens_strip(text, &bare);
    struct digest shape = digest_of(buffer_text(&bare), bare.size);
    buffer_finish(&bare);
    return shape;
}
