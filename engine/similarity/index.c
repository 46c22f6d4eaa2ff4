#include "engine/similarity/index.h"

#include "engine/base/memory.h"

#include <stdlib.h>

/* The prints that the sources' allowances add up to, which bounds time and memory. */
enum { PRINT_BUDGET = 1500000 };

struct sized_source {
    size_t size, index;
};

static int compare_sizes(const void *left, const void *right)
{
    const struct sized_source *a = left;
    const struct sized_source *b = right;
    if (a->size != b->size)
        return a->size < b->size ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

/* The caller frees them. */
static struct sized_source *order_by_size(const struct owned_source *sources, size_t count)
{
    struct sized_source *order = memory_zeroed(count, sizeof *order);
    for (size_t i = 0; i < count; i++)
        order[i] = (struct sized_source){sources[i].source->text.size, i};
    qsort(order, count, sizeof *order, compare_sizes);
    return order;
}

static void add_hashes(struct hash_set *set, const struct fingerprints *prints)
{
    for (size_t i = 0; i < prints->count; i++)
        hash_set_add(set, prints->items[i].hash);
}

/*
 * From the smallest up, each source is allowed an equal part of the budget that is left, so large
 * ones cost a small one no more than its equals would. One that is thinned keeps what it shares
 * with the smaller ones, so a copy cannot hide in a table of weights.
 */
static void take_within_budget(struct index *index, const struct owned_source *sources,
                               const struct fingerprinter *fingerprinter)
{
    struct sized_source *order = order_by_size(sources, index->count);
    struct hash_set of_smaller = {0};
    size_t budget = PRINT_BUDGET;
    for (size_t i = 0, added = 0; i < index->count; i++) {
        const struct owned_source *source = &sources[order[i].index];
        struct fingerprints prints =
            fingerprinter_take(fingerprinter, buffer_text(&source->source->text));
        const size_t allowance = budget / (index->count - i);
        budget -= prints.count < allowance ? prints.count : allowance;
        if (prints.count > allowance) {
            for (; added < i; added++)
                add_hashes(&of_smaller, &index->sources[order[added].index].prints);
            fingerprints_thin(&prints, allowance, &of_smaller);
        }
        index->sources[order[i].index] = (struct indexed_source){
            source->owner, prints, memory_zeroed(prints.count, sizeof(struct holders))};
    }
    hash_set_finish(&of_smaller);
    free(order);
}

static void take_fingerprints(struct index *index, const struct owned_source *sources,
                              const char *const handed_out[])
{
    struct fingerprinter fingerprinter = {0};
    for (size_t i = 0; i < index->count; i++)
        fingerprinter_learn(&fingerprinter, buffer_text(&sources[i].source->text));
    for (const char *const *text = handed_out; *text; text++)
        fingerprinter_learn(&fingerprinter, *text);
    for (const char *const *text = handed_out; *text; text++)
        fingerprinter_ignore(&fingerprinter, *text);
    take_within_budget(index, sources, &fingerprinter);
    fingerprinter_finish(&fingerprinter);
}

static int compare_postings(const void *left, const void *right)
{
    const struct posting *a = left;
    const struct posting *b = right;
    if (a->hash != b->hash)
        return a->hash < b->hash ? -1 : 1;
    return (a->source > b->source) - (a->source < b->source);
}

/* Returns how many there are. */
static size_t list_postings(struct index *index)
{
    size_t count = 0;
    for (size_t i = 0; i < index->count; i++)
        count += index->sources[i].prints.count;
    struct posting *next = index->postings = memory_zeroed(count, sizeof *index->postings);
    for (uint32_t i = 0; i < index->count; i++)
        for (uint32_t j = 0; j < index->sources[i].prints.count; j++)
            *next++ = (struct posting){index->sources[i].prints.items[j].hash, i, j};
    qsort(index->postings, count, sizeof *index->postings, compare_postings);
    return count;
}

/* For each source, the first that has its owner. The caller frees them. */
static size_t *number_owners(const struct index *index)
{
    size_t *numbers = memory_zeroed(index->count, sizeof *numbers);
    for (size_t i = 0; i < index->count; i++)
        while (index->sources[numbers[i]].owner != index->sources[i].owner)
            numbers[i]++;
    return numbers;
}

static void group_postings(struct index *index, size_t count)
{
    size_t *owners = number_owners(index);
    size_t *counted_in = memory_zeroed(index->count, sizeof *counted_in); /* by owner */
    for (size_t start = 0, end = 0, group = 1; start < count; start = end, group++) {
        const struct posting *postings = index->postings;
        struct holders holders = {&postings[start]};
        for (; end < count && postings[end].hash == postings[start].hash; end++) {
            size_t owner = owners[postings[end].source];
            holders.count++;
            holders.owners += counted_in[owner] != group;
            counted_in[owner] = group;
        }
        for (size_t i = start; i < end; i++)
            index->sources[postings[i].source].holders[postings[i].print] = holders;
    }
    free(counted_in);
    free(owners);
}

void index_init(struct index *index, const struct owned_source *sources, size_t count,
                const char *const handed_out[])
{
    *index = (struct index){memory_zeroed(count, sizeof *index->sources), count};
    take_fingerprints(index, sources, handed_out);
    group_postings(index, list_postings(index));
}

void index_finish(struct index *index)
{
    for (size_t i = 0; i < index->count; i++) {
        free(index->sources[i].prints.items);
        free(index->sources[i].holders);
    }
    free(index->sources);
    free(index->postings);
    *index = (struct index){0};
}

const struct fingerprint *index_find(const struct index *index, const struct holders *holders,
                                     size_t source)
{
    const struct posting key = {holders->postings->hash, (uint32_t)source};
    const struct posting *found =
        bsearch(&key, holders->postings, holders->count, sizeof key, compare_postings);
    return found ? &index->sources[source].prints.items[found->print] : NULL;
}
