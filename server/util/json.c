#include "server/util/json.h"

#include "engine/base/memory.h"
#include "engine/base/text.h"
#include "server/util/calendar.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static int append_piece(const char *piece, size_t size, void *out)
{
    buffer_append(out, piece, size);
    return 0;
}

static void write_with_digits(const json_t *value, int digits, struct buffer *out)
{
    size_t flags = JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits);
    int status = json_dump_callback(value, append_piece, out, flags);
    REQUIRE(status == 0);
}

void json_write(const json_t *value, struct buffer *out)
{
    write_with_digits(value, DBL_DIG, out);
}

void json_write_exactly(const json_t *value, struct buffer *out)
{
    write_with_digits(value, DBL_DECIMAL_DIG, out);
}

void json_write_bare(const json_t *value, struct buffer *out)
{
    if (json_is_string(value))
        buffer_append_text(out, json_string_value(value));
    else
        json_write(value, out);
}

void json_reopen(struct buffer *out, const char *key)
{
    REQUIRE(out->size > 2 && out->data[out->size - 1] == '}');
    buffer_truncate(out, out->size - 1);
    buffer_format(out, ",\"%s\":", key);
}

json_t *json_clean(const char *text)
{
    if (!text)
        return json_null();
    char *clean = text_clean(text);
    json_t *string = json_string(clean);
    free(clean);
    return string;
}

json_t *json_base64(const struct buffer *bytes)
{
    struct buffer text = {0};
    buffer_append_base64(&text, buffer_text(bytes), bytes->size);
    json_t *string = json_string(buffer_text(&text));
    buffer_finish(&text);
    return string;
}

json_t *json_time(int64_t seconds)
{
    struct moment moment = calendar_moment(seconds);
    return seconds && *moment.text ? json_string(moment.text) : json_null();
}

json_t *json_rounded(double value, int decimals)
{
    double scale = 1;
    while (decimals-- > 0)
        scale *= 10;
    return json_real(round(value * scale) / scale + 0.0);
}

json_t *json_id(int64_t id)
{
    return id ? json_integer(id) : json_null();
}

json_t *json_from_error(const struct error *error)
{
    return json_pack("{s:s, s:o}", "code", error->code ? error->code : "failed", "message",
                     json_clean(error->message));
}

const char *json_get_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

int64_t json_get_integer(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

double json_get_number(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

bool json_get_flag(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

bool json_has(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return value && !json_is_null(value);
}
