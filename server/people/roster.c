#include "server/people/roster.h"

#include "engine/base/decode.h"
#include "engine/base/memory.h"
#include "engine/base/names.h"
#include "engine/base/text.h"
#include "server/people/sheet.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

struct header {
    size_t row; /* 0 until it is found */
    int name, team;
    char *headings[SHEET_MAX_COLUMNS]; /* NULL where there is none */
};

struct roster {
    struct header header;
    json_t *people;
    size_t last_row;
    bool last_had_details;
};

static bool check_text(const struct buffer *text, size_t most, struct error *error)
{
    if (text->size > most)
        return FAIL(error, "it is %zu bytes long, and the limit is %zu", text->size, most);
    if (text_is_clean(text->data, text->size))
        return true;
    char *shown = text_clean(text->data);
    error_set(error, NULL, "\"%s\" holds a control character, or bytes that are not text", shown);
    free(shown);
    return false;
}

char *roster_tidy_name(const char *text, struct error *error)
{
    struct buffer tidy = {0};
    sheet_trim(text, strlen(text), true, &tidy);
    /* Composing is slow on a long run of accents, and cannot shrink such a text enough. */
    char *composed = tidy.size <= ROSTER_MAX_CELL_SIZE
                         ? (char *)utf8proc_NFC((const uint8_t *)buffer_text(&tidy))
                         : NULL;
    if (composed) {
        buffer_truncate(&tidy, 0);
        buffer_append_text(&tidy, composed);
        free(composed);
    }
    char *name = check_text(&tidy, ROSTER_MAX_NAME_SIZE, error) ? buffer_release(&tidy) : NULL;
    buffer_finish(&tidy);
    return name;
}

static void header_finish(struct header *header)
{
    for (size_t i = 0; i < SHEET_MAX_COLUMNS; i++)
        free(header->headings[i]);
    *header = (struct header){0};
}

/* Whatever their letter case. Each may be NULL. */
static bool are_same_heading(const char *a, const char *b)
{
    if (!a || !b)
        return a == b;
    char *folded_a = name_fold(a);
    char *folded_b = name_fold(b);
    bool are_same = strcmp(folded_a, folded_b) == 0;
    free(folded_a);
    free(folded_b);
    return are_same;
}

/* The caller finishes `header` either way. */
static bool header_init(struct header *header, const struct sheet_row *row, struct error *error)
{
    *header = (struct header){row->number, sheet_find_column(row, "name"),
                              sheet_find_column(row, "team")};
    for (size_t i = 0; i < row->width; i++) {
        if (row->cells[i].size == 0)
            continue;
        header->headings[i] = roster_tidy_name(row->cells[i].data, error);
        if (!header->headings[i])
            return FAILED_AT(error, "the heading of column %zu", i + 1);
    }
    return true;
}

static bool check_headings_differ(const struct header *header, struct error *error)
{
    for (size_t i = 0; i < SHEET_MAX_COLUMNS; i++)
        for (size_t j = 0; header->headings[i] && j < i; j++)
            if (are_same_heading(header->headings[i], header->headings[j]))
                return FAIL(error, "columns %zu and %zu are both headed \"%s\"; rename one", j + 1,
                            i + 1, header->headings[i]);
    return true;
}

static bool check_same_header(const struct header *first, const struct header *again,
                              struct error *error)
{
    for (size_t i = 0; i < SHEET_MAX_COLUMNS; i++)
        if (!are_same_heading(first->headings[i], again->headings[i]))
            return FAIL(error, "these headings differ from those of row %zu; a roster is one table",
                        first->row);
    return true;
}

/* A header with nobody under it was a title. One that comes after people must be a repeat. */
static bool take_header(struct roster *roster, const struct sheet_row *row, struct error *error)
{
    if (json_array_size(roster->people) == 0) {
        header_finish(&roster->header);
        return header_init(&roster->header, row, error) &&
               check_headings_differ(&roster->header, error);
    }
    struct header again;
    bool is_repeat =
        header_init(&again, row, error) && check_same_header(&roster->header, &again, error);
    header_finish(&again);
    return is_repeat;
}

/* A team may be called Name, but then the person's own name is not a heading too. */
static bool is_header(const struct header *header, const struct sheet_row *row)
{
    if (sheet_find_column(row, "name") == SHEET_NO_COLUMN)
        return false;
    if (header->row == 0)
        return true;
    const char *name = buffer_text(&row->cells[header->name]);
    for (size_t i = 0; i < SHEET_MAX_COLUMNS; i++)
        if (strcasecmp(name, header->headings[i] ? header->headings[i] : "") == 0)
            return true;
    return false;
}

static bool set_name(json_t *person, const char *key, const struct buffer *cell,
                     struct error *error)
{
    char *name = roster_tidy_name(buffer_text(cell), error);
    if (!name)
        return FAILED_AT(error, "the %s", key);
    json_object_set_new(person, key, json_string(name));
    free(name);
    return true;
}

static bool set_details(json_t *person, const struct header *header, const struct sheet_row *row,
                        struct error *error)
{
    json_t *details = json_object();
    json_object_set_new(person, "details", details);
    for (int i = 0; i < SHEET_MAX_COLUMNS; i++) {
        const struct buffer *cell = &row->cells[i];
        if (i == header->name || i == header->team)
            continue;
        if (!check_text(cell, ROSTER_MAX_CELL_SIZE, error))
            return FAILED_AT(error, "column %d", i + 1);
        if (header->headings[i])
            json_object_set_new(details, header->headings[i], json_string(buffer_text(cell)));
        else if (cell->size > 0)
            return FAIL(error,
                        "column %d has no heading, but holds \"%s\"; give it one, or if this is "
                        "part of the cell before, put that cell in quotes",
                        i + 1, cell->data);
    }
    return true;
}

static bool has_details(const struct header *header, const struct sheet_row *row)
{
    for (int i = 0; i < SHEET_MAX_COLUMNS; i++)
        if (i != header->name && i != header->team && row->cells[i].size > 0)
            return true;
    return false;
}

/* It stands alone in the names' column, below an empty row and a person with more than a name. */
static bool looks_like_note(const struct roster *roster, const struct sheet_row *row)
{
    const struct header *header = &roster->header;
    bool has_team = header->team != SHEET_NO_COLUMN && row->cells[header->team].size > 0;
    return roster->last_had_details && row->number > roster->last_row + 1 && !has_team &&
           !has_details(header, row);
}

static bool take_person(struct roster *roster, const struct sheet_row *row, struct error *error)
{
    const struct header *header = &roster->header;
    if (json_array_size(roster->people) == ROSTER_MAX_PEOPLE)
        return FAIL(error, "a roster may have at most %d people", ROSTER_MAX_PEOPLE);
    if (row->cells[header->name].size == 0)
        return FAIL(error, "it has no name; fill that in, or delete the row");
    if (strcasecmp(row->cells[header->name].data, "total") == 0)
        return FAIL(error, "it is a total, not a person; delete the row");
    if (looks_like_note(roster, row))
        return FAIL(error, "it looks like a note; delete it, or if it is a person, delete the "
                           "empty row above");
    roster->last_row = row->number;
    roster->last_had_details = has_details(header, row);
    json_t *person = json_pack("{sI}", "row", (json_int_t)row->number);
    json_array_append_new(roster->people, person);
    return set_name(person, "name", &row->cells[header->name], error) &&
           (header->team == SHEET_NO_COLUMN ||
            set_name(person, "team", &row->cells[header->team], error)) &&
           set_details(person, header, row, error);
}

static bool take_row(void *context, const struct sheet_row *row, struct error *error)
{
    struct roster *roster = context;
    if (is_header(&roster->header, row))
        return take_header(roster, row, error);
    return roster->header.row == 0 || take_person(roster, row, error);
}

static bool read_people(struct roster *roster, const char *text, struct error *error)
{
    if (!sheet_read(text, "name", take_row, roster, error))
        return false;
    return json_array_size(roster->people) > 0 ||
           FAIL(error, "row %zu: there are no people under the headings", roster->header.row);
}

static bool check_file(const char *data, size_t size, struct error *error)
{
    enum { SIGNATURE_SIZE = 4 };
    static const char zip[] = "PK\3\4", old_excel[] = "\xd0\xcf\x11\xe0";
    if (size >= SIGNATURE_SIZE &&
        (memcmp(data, zip, SIGNATURE_SIZE) == 0 || memcmp(data, old_excel, SIGNATURE_SIZE) == 0))
        return FAIL(error, "this is a workbook, such as .xlsx or .ods; save it as CSV");
    return size <= ROSTER_MAX_SIZE ||
           FAIL(error, "the file is %zu bytes, and the limit is %d (1 MiB)", size, ROSTER_MAX_SIZE);
}

json_t *roster_parse(const char *data, size_t size, const char *encoding, struct error *error)
{
    struct buffer text = {0};
    struct roster roster = {.people = json_array()};
    bool parsed =
        check_file(data, size, error) &&
        (decode_text(data, size, encoding, &text, error) ||
         error_advise(error, "save it as \"CSV UTF-8\", or name its encoding, such as windows-1252 "
                             "(--encoding, or the choice on the organiser's page)")) &&
        read_people(&roster, buffer_text(&text), error);
    header_finish(&roster.header);
    buffer_finish(&text);
    if (parsed)
        return roster.people;
    json_decref(roster.people);
    return NULL;
}
