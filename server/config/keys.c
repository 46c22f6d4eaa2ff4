#include "server/config/keys.h"

#include "engine/base/memory.h"
#include "engine/base/text.h"
#include "server/util/calendar.h"
#include "server/util/files.h"
#include "server/util/json.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_FILE = 1 << 20 };

bool keys_expected(struct reading *reading, const json_t *value, const char *what)
{
    struct buffer found = {0};
    json_write(value, &found);
    error_set(reading->error, NULL, "expected %s, found %.60s", what, found.data);
    buffer_finish(&found);
    return false;
}

bool keys_read_flag(struct reading *reading, const struct key *key, json_t *value, void *target)
{
    *(bool *)target = json_is_true(value);
    return json_is_boolean(value) || keys_expected(reading, value, "true or false");
}

bool keys_is_whole(const json_t *value)
{
    double number = json_number_value(value);
    return json_is_number(value) && number > -1e15 && number < 1e15 &&
           number == (double)(int64_t)number;
}

bool keys_read_integer(struct reading *reading, const struct key *key, json_t *value, void *target)
{
    char wanted[80];
    snprintf(wanted, sizeof wanted, "a whole number from %" PRId64 " to %" PRId64, key->least,
             key->most);
    int64_t number = keys_is_whole(value) ? (int64_t)json_number_value(value) : INT64_MIN;
    *(int64_t *)target = number;
    return (number >= key->least && number <= key->most) || keys_expected(reading, value, wanted);
}

bool keys_read_text(struct reading *reading, const struct key *key, json_t *value, void *target)
{
    if (json_string_length(value) == 0)
        return keys_expected(reading, value, "text in quotes");
    free(*(char **)target);
    *(char **)target = string_copy(json_string_value(value));
    return true;
}

bool keys_read_path(struct reading *reading, const struct key *key, json_t *value, void *target)
{
    if (!keys_read_text(reading, key, value, target))
        return false;
    if (json_string_value(value)[0] == '~')
        return keys_expected(reading, value, "a path with the home folder written out, not ~");
    free(*(char **)target);
    *(char **)target = path_beside(reading->path, json_string_value(value));
    return true;
}

bool keys_read_moment(struct reading *reading, const struct key *key, json_t *value, void *target)
{
    return (json_is_string(value) && calendar_parse_moment(json_string_value(value), target)) ||
           keys_expected(reading, value,
                         "a date and time with its offset, such as \"2027-03-01T18:00:00+01:00\"");
}

bool keys_read_choice(struct reading *reading, const struct key *key, json_t *value, void *target)
{
    const char *const *choices = key->detail;
    struct buffer known = {0};
    int index = 0;
    for (; choices[index] &&
           !(json_is_string(value) && strcmp(choices[index], json_string_value(value)) == 0);
         index++)
        buffer_format(&known, "%s\"%s\"", index ? " or " : "", choices[index]);
    *(int *)target = index;
    bool found = choices[index] || keys_expected(reading, value, known.data);
    buffer_finish(&known);
    return found;
}

bool keys_read_members(struct reading *reading, const struct key *key, json_t *object, void *target,
                       key_member_reader *read)
{
    if (!json_is_object(object))
        return keys_expected(reading, object, "an object in { }");
    size_t outer = reading->place.size;
    const char *name;
    json_t *value;
    json_object_foreach (object, name, value) {
        buffer_format(&reading->place, "%s%s", outer ? "." : "", name);
        if (!read(reading, key, name, value, target))
            return false;
        buffer_truncate(&reading->place, outer);
    }
    return true;
}

static bool read_known_key(struct reading *reading, const struct key *section, const char *name,
                           json_t *value, void *target)
{
    for (const struct key *key = section->detail; key->name; key++)
        if (strcmp(key->name, name) == 0)
            return json_is_null(value) ||
                   key->read(reading, key, value, (char *)target + key->offset);

    struct suggestion suggestion = {.typed = name};
    struct buffer known = {0};
    for (const struct key *key = section->detail; key->name; key++) {
        suggestion_offer(&suggestion, key->name);
        buffer_append_item(&known, key->name);
    }
    if (suggestion.best)
        error_set(reading->error, NULL, "unknown key%s; did you mean \"%s\"?",
                  text_find_oddity(name, strlen(name)).text, suggestion.best);
    else
        error_set(reading->error, NULL, "unknown key; the keys here are %s", known.data);
    buffer_finish(&known);
    return false;
}

bool keys_read_section(struct reading *reading, const struct key *key, json_t *value, void *target)
{
    return keys_read_members(reading, key, value, target, read_known_key);
}

/* The slips that people make most, in plainer words than jansson's. */
static const char *explain(const struct buffer *text, const json_error_t *flaw)
{
    if (text->size == 0)
        return "the file is empty, and {} would keep every default";
    if (json_error_code(flaw) == json_error_null_character)
        return "text may not hold \\u0000";
    if (text_starts_with(text->data, "{\\rtf"))
        return "it is rich text, RTF: save it as plain text";
    if (text_starts_with(flaw->text, "invalid escape"))
        return "a \\ must be written \\\\";
    if (flaw->position < 1)
        return flaw->text;
    const char *last = text->data + flaw->position - 1;
    if (json_error_code(flaw) == json_error_invalid_syntax && (*last == '/' || *last == '#'))
        return "it may have no comments";
    if (json_error_code(flaw) == json_error_invalid_syntax && !isascii(*last))
        return "it has a curly quote, a no-break space or the like, which word processors put in";
    const char *before = last;
    while (before > text->data && isspace((unsigned char)*--before))
        continue;
    return *before == ',' && (*last == '}' || *last == ']')
               ? "the last item may have no comma after it"
               : flaw->text;
}

static json_t *parse(const char *path, struct error *error)
{
    struct buffer text = {0};
    json_t *document = NULL;
    json_error_t flaw;
    if (file_read_text(path, LARGEST_FILE, &text, error) &&
        !(document = json_loads(buffer_text(&text), JSON_REJECT_DUPLICATES, &flaw)))
        error_set(error, NULL, "%s:%d:%d: this is not JSON: %s", path, flaw.line, flaw.column,
                  explain(&text, &flaw));
    buffer_finish(&text);
    return document;
}

bool keys_read_file(const char *path, const struct key keys[], void *target, struct error *error)
{
    json_t *document = parse(path, error);
    if (!document)
        return false;
    for (const struct key *key = keys; key->name; key++) {
        json_t *value = key->comes_last ? json_incref(json_object_get(document, key->name)) : NULL;
        if (value && json_object_del(document, key->name) == 0)
            json_object_set_new(document, key->name, value);
    }
    struct reading reading = {.path = path, .whole = target, .error = error};
    bool valid = keys_read_section(&reading, &(struct key){.detail = keys}, document, target);
    if (!valid)
        error_locate(error, "%s%s%s", path, reading.place.size ? ": " : "",
                     buffer_text(&reading.place));
    buffer_finish(&reading.place);
    json_decref(document);
    return valid;
}
