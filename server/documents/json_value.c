#include "server/documents/json_value.h"

#include "engine/game/value.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* NOLINTBEGIN(misc-no-recursion): VALUE_MAX_DEPTH bounds it */

static bool pack(const json_t *json, int depth, struct buffer *out);

struct key {
    char text[24];
};

static struct key key_of(long long number)
{
    struct key key;
    snprintf(key.text, sizeof key.text, "%lld", number);
    return key;
}

static bool pack_object(json_t *object, int depth, struct buffer *out)
{
    long long items = 0;
    while (json_object_get(object, key_of(items + 1).text))
        items++;
    value_put_table(out, (size_t)items, json_object_size(object) - (size_t)items);
    for (long long i = 1; i <= items; i++)
        if (!pack(json_object_get(object, key_of(i).text), depth, out))
            return false;
    const char *key;
    const json_t *member;
    json_object_foreach (object, key, member) {
        long long number = strtoll(key, NULL, 10);
        if (strcmp(key_of(number).text, key) != 0)
            value_put_text(out, key, strlen(key));
        else if (number < 1 || number > items)
            value_put_integer(out, number);
        else
            continue;
        if (!pack(member, depth, out))
            return false;
    }
    return true;
}

static bool pack(const json_t *json, int depth, struct buffer *out)
{
    if (json_is_boolean(json))
        value_put_boolean(out, json_is_true(json));
    else if (json_is_integer(json))
        value_put_integer(out, json_integer_value(json));
    else if (json_is_real(json))
        value_put_real(out, json_real_value(json));
    else if (json_is_string(json))
        value_put_text(out, json_string_value(json), json_string_length(json));
    else if (json_is_null(json) || depth == VALUE_MAX_DEPTH)
        return false;
    else if (json_is_object(json))
        return pack_object((json_t *)json, depth + 1, out);
    else
        value_put_table(out, json_array_size(json), 0);
    for (size_t i = 0; i < json_array_size(json); i++)
        if (!pack(json_array_get(json, i), depth + 1, out))
            return false;
    return true;
}

/* NOLINTEND(misc-no-recursion) */

bool json_value_pack(const json_t *json, struct buffer *out)
{
    struct buffer raw = {0};
    bool is_sound = pack(json, 0, &raw);
    struct wire in = wire_open(raw.data, raw.size);
    if (is_sound)
        value_settle(&in, out);
    buffer_finish(&raw);
    return is_sound;
}
