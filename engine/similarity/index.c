#include "engine/similarity/index.h"

#include "engine/base/memory.h"

#include <stdlib.h>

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
    for (size_t i = 0; i < index->count; i++) {
        struct fingerprints prints =
            fingerprinter_take(&fingerprinter, buffer_text(&sources[i].source->text));
        index->sources[i] = (struct indexed_source){
            sources[i].owner, prints, memory_zeroed(prints.count, sizeof(struct holders))};
    }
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
