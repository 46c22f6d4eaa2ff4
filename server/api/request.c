#include "server/api/request.h"

#include "engine/base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r\n"
#define ID_KEY "\"id\""

enum { MEMORY_A_VALUE = 256 }; /* jansson's dearest is an object, with its hash table */

/* From an opening quote to the closing one, or to the end. */
static char *skip_string(char *at, const char *end)
{
    for (at++; at < end && *at != '"'; at++)
        at += *at == '\\' && at + 1 < end;
    return at;
}

/* `at` is just after the key. The number gives way to a 0, so that no other byte moves. */
static void lift_long_id(char *at, struct buffer *long_id)
{
    at += strspn(at, BLANKS);
    if (*at != ':')
        return;
    at += 1 + strspn(at + 1, BLANKS);
    char first_digit = at[*at == '-'];
    char *end;
    errno = 0;
    if (first_digit < '1' || first_digit > '9' || !strtoll(at, &end, 10) || errno != ERANGE ||
        !strchr(BLANKS ",}", *end))
        return;
    buffer_truncate(long_id, 0);
    buffer_append(long_id, at, (size_t)(end - at));
    memset(at, ' ', long_id->size);
    *at = '0';
}

/* Each value but the outermost follows a comma, or is the first in its list or object. */
bool request_survey(struct buffer *text, size_t *memory, struct buffer *long_id,
                    struct error *error)
{
    size_t values = 1;
    long depth = 0;
    const char *end = buffer_text(text) + text->size;
    for (char *at = (char *)buffer_text(text); at < end; at++) {
        if (values > REQUEST_MAX_VALUES || depth > JSON_PARSER_MAX_DEPTH)
            break; /* the parser stops at that depth too */
        if (*at == '"') {
            if (depth == 1 && text_starts_with(at, ID_KEY))
                lift_long_id(at + strlen(ID_KEY), long_id);
            at = skip_string(at, end);
        } else if (*at == '[' || *at == '{') {
            depth++;
            values += !strchr("]}", at[1 + strspn(at + 1, BLANKS)]);
        } else {
            depth -= *at == ']' || *at == '}';
            values += *at == ',';
        }
    }
    *memory = text->size + values * MEMORY_A_VALUE;
    return values <= REQUEST_MAX_VALUES ||
           REFUSE(error, "too_large", "a request may hold at most %d JSON values",
                  REQUEST_MAX_VALUES);
}

/* NULL unless it is JSON of a kind that koth does not take. */
static const char *name_limit(const json_error_t *flaw)
{
    switch (json_error_code(flaw)) {
    case json_error_numeric_overflow:
        return "a number is too large: whole ones must be between -2^63 and 2^63";
    case json_error_null_byte_in_key:
        return "a member's name has a NUL character (\\u0000) in it";
    case json_error_stack_overflow:
        return "lists and objects are nested past the greatest depth";
    default:
        return text_starts_with(flaw->text, "invalid Unicode")
                   ? "a string has half of a surrogate pair, which is no character"
                   : NULL;
    }
}

static void explain(const json_error_t *flaw, struct error *error)
{
    /* jansson goes on to quote the text near the flaw, which may be a token. */
    const char *quote = strstr(flaw->text, " near ");
    const char *limit = name_limit(flaw);
    if (limit)
        error_set(error, "bad_json", "%s, at byte %d", limit, flaw->position);
    else
        error_set(error, "bad_json", "this is not JSON: %.*s, at byte %d",
                  quote ? (int)(quote - flaw->text) : JSON_ERROR_TEXT_LENGTH, flaw->text,
                  flaw->position);
}

json_t *request_parse(const struct buffer *text, struct error *error)
{
    json_error_t flaw;
    json_t *request =
        json_loadb(buffer_text(text), text->size, JSON_DECODE_ANY | JSON_ALLOW_NUL, &flaw);
    if (json_is_object(request))
        return request;
    if (request)
        error_set(error, "bad_request", "a request is a JSON object, such as {\"op\": \"status\"}");
    else
        explain(&flaw, error);
    json_decref(request);
    return NULL;
}

/* NOLINTNEXTLINE(misc-no-recursion): jansson bounds the depth */
static bool has_nul(json_t *value)
{
    size_t index;
    const char *key;
    json_t *member;
    json_array_foreach (value, index, member)
        if (has_nul(member))
            return true;
    json_object_foreach (value, key, member)
        if (has_nul(member))
            return true;
    return json_is_string(value) && strlen(json_string_value(value)) < json_string_length(value);
}

bool request_check_text(const json_t *request, const char *key, struct error *error)
{
    return !has_nul(json_object_get(request, key)) ||
           REFUSE(error, "bad_request", "\"%s\" has a NUL character (\\u0000) in it", key);
}
