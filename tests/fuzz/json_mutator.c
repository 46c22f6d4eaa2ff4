/*
 * Most changes to JSON's bytes only break its syntax. So more often than not, this changes one
 * value in an input that is a JSON object, or has one on each line.
 */
#include "server/util/json.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

enum { LONGEST_TEXT = 400 };

static size_t pick(unsigned *seed, size_t count)
{
    return (size_t)rand_r(seed) % count;
}

static json_t *awkward_value(unsigned *seed)
{
    json_t *values =
        json_loads("[null, true, false, \"\", [], {}, [\"\"], 0, 1, 2, 3, -1, -0.0, 0.5, 1001,"
                   " 2147483648, 4294967296, 9223372036854775807, -9223372036854775808, 1e15,"
                   " 5e-324, 1.7976931348623157e308]",
                   0, NULL);
    json_t *value = json_incref(json_array_get(values, pick(seed, json_array_size(values))));
    json_decref(values);
    return value;
}

/* NULL if the new text is not UTF-8. */
static json_t *changed_text(const char *text)
{
    char bytes[LONGEST_TEXT];
    size_t size = strnlen(text, sizeof bytes);
    memcpy(bytes, text, size);
    return json_stringn(bytes, LLVMFuzzerMutate((uint8_t *)bytes, size, sizeof bytes));
}

/* The object must have a member. */
static void change_member(json_t *object, unsigned *seed)
{
    void *member = NULL;
    for (json_t *inner = object; json_object_size(inner) > 0;
         inner = json_object_iter_value(member)) {
        object = inner;
        member = json_object_iter(object);
        for (size_t skipped = pick(seed, json_object_size(object)); skipped > 0; skipped--)
            member = json_object_iter_next(object, member);
    }
    const char *text = json_string_value(json_object_iter_value(member));
    json_t *value = text && pick(seed, 4) > 0 ? changed_text(text) : NULL;
    json_object_iter_set_new(object, member, value ? value : awkward_value(seed));
}

/* Changes the object that begins at `start`. False if there is none. */
static bool change_object(const char *data, size_t size, size_t start, unsigned *seed,
                          struct buffer *out)
{
    json_error_t end;
    json_t *object = json_loadb(data + start, size - start, JSON_DISABLE_EOF_CHECK, &end);
    bool has_members = json_object_size(object) > 0;
    if (has_members) {
        change_member(object, seed);
        buffer_append(out, data, start);
        json_write_exactly(object, out);
        buffer_append(out, data + start + end.position, size - start - (size_t)end.position);
    }
    json_decref(object);
    return has_members;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    const char *text = (const char *)data;
    size_t start = size > 0 ? pick(&seed, size) : 0;
    while (start > 0 && (text[start] != '{' || text[start - 1] != '\n'))
        start--;
    struct buffer changed = {0};
    if (pick(&seed, 3) > 0 && change_object(text, size, start, &seed, &changed) &&
        changed.size <= most)
        memcpy(data, changed.data, size = changed.size);
    else
        size = LLVMFuzzerMutate(data, size, most);
    buffer_finish(&changed);
    return size;
}
