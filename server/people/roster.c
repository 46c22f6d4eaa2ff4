#include "server/people/roster.h"

#include "engine/base/decode.h"
#include "engine/base/memory.h"
#include "engine/base/names.h"
#include "engine/base/text.h"
#include "server/people/headings.h"
#include "server/people/words.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

struct header {
    size_t row; /* 0 until it is found */
    struct columns columns;
    char *headings[SHEET_MAX_COLUMNS]; /* NULL where there is none */
};

struct roster {
    const json_t *chosen;
    struct header header;
    json_t *people, *skipped;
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
static bool header_init(struct header *header, const struct sheet_row *row, const json_t *chosen,
                        struct error *error)
{
    *header = (struct header){row->number};
    headings_find(row, chosen, &header->columns);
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
        return header_init(&roster->header, row, roster->chosen, error) &&
               check_headings_differ(&roster->header, error);
    }
    struct header again;
    bool is_repeat = header_init(&again, row, roster->chosen, error) &&
                     check_same_header(&roster->header, &again, error);
    header_finish(&again);
    return is_repeat;
}

static const char *cell_at(const struct sheet_row *row, int column)
{
    return column == SHEET_NO_COLUMN ? "" : buffer_text(&row->cells[column]);
}

static bool could_be_header(void *context, const struct sheet_row *row)
{
    const struct roster *roster = context;
    return headings_find(row, roster->chosen, &(struct columns){0});
}

/* A team may be called Name, but then the person's own name is not a heading too. */
static bool is_header(struct roster *roster, const struct sheet_row *row)
{
    const struct header *header = &roster->header;
    bool may_be = header->row == 0 ||
                  (json_array_size(roster->people) == 0 && row->width > 1 && !header->headings[1]);
    for (size_t i = 0; i < SHEET_MAX_COLUMNS && !may_be; i++)
        may_be = header->headings[i] &&
                 strcasecmp(cell_at(row, header->columns.name[0]), header->headings[i]) == 0;
    return may_be && could_be_header(roster, row);
}

static bool set_name(json_t *person, const char *key, const char *text, struct error *error)
{
    char *name = roster_tidy_name(text, error);
    if (!name)
        return FAILED_AT(error, "the %s", key);
    json_object_set_new(person, key, json_string(name));
    free(name);
    return true;
}

/* Beside a column for one part of the name, "Name" may yet hold all of it. The caller frees it. */
static char *join_name(const struct header *header, const struct sheet_row *row)
{
    char *parts[] = {string_format("%s ", cell_at(row, header->columns.name[0])),
                     string_format(" %s", cell_at(row, header->columns.name[1]))};
    bool is_whole[2];
    for (int i = 0; i < 2; i++) {
        int column = header->columns.name[i];
        is_whole[i] = (i == 0 ? text_ends_with(cell_at(row, column), parts[1])
                              : text_starts_with(cell_at(row, column), parts[0])) &&
                      headings_role(header->headings[column]) == ROLE_NAME;
    }
    char *name = string_format("%s%s", is_whole[1] ? "" : parts[0], is_whole[0] ? "" : parts[1]);
    free(parts[0]);
    free(parts[1]);
    return name;
}

/* The two parts of a name are kept, so that marks can be sorted by either. */
static bool is_detail(const struct header *header, int column)
{
    const struct columns *columns = &header->columns;
    return column != columns->team &&
           (column != columns->name[0] || columns->name[1] != SHEET_NO_COLUMN);
}

static bool set_details(json_t *person, const struct header *header, const struct sheet_row *row,
                        struct error *error)
{
    json_t *details = json_object();
    json_object_set_new(person, "details", details);
    for (int i = 0; i < SHEET_MAX_COLUMNS; i++) {
        const struct buffer *cell = &row->cells[i];
        if (!is_detail(header, i))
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
        if (is_detail(header, i) && i != header->columns.name[0] && i != header->columns.name[1] &&
            row->cells[i].size > 0)
            return true;
    return false;
}

/* It stands alone in the names' column, below an empty row and a person with more than a name. */
static bool looks_like_note(const struct roster *roster, const struct sheet_row *row)
{
    const struct header *header = &roster->header;
    bool has_team = *cell_at(row, header->columns.team);
    bool has_both =
        *cell_at(row, header->columns.name[0]) && *cell_at(row, header->columns.name[1]);
    return roster->last_had_details && row->number > roster->last_row + 1 && !has_team &&
           !has_both && !has_details(header, row);
}

/* Canvas's gradebook has rows about the assignments at the top, and a student of its own. */
static bool is_sites_own(const struct roster *roster, const struct sheet_row *row)
{
    const struct columns *columns = &roster->header.columns;
    const char *name = cell_at(row, columns->name[0]);
    if (headings_role(roster->header.headings[columns->name[0]]) != ROLE_NAME ||
        columns->ids[ROLE_ID] == SHEET_NO_COLUMN || columns->ids[ROLE_LOGIN] == SHEET_NO_COLUMN)
        return false;
    return *cell_at(row, columns->ids[ROLE_ID])
               ? words_find(" studenttest teststudent etudianttest testteilnehmer ", name) != NULL
               : json_array_size(roster->people) == 0 && !*cell_at(row, columns->ids[ROLE_LOGIN]);
}

static bool check_person(const struct roster *roster, const struct sheet_row *row,
                         struct error *error)
{
    const int *name = roster->header.columns.name;
    if (json_array_size(roster->people) == ROSTER_MAX_PEOPLE)
        return FAIL(error, "a roster may have at most %d people", ROSTER_MAX_PEOPLE);
    if (!*cell_at(row, name[0]) && !*cell_at(row, name[1]))
        return FAIL(error, "it has no name; fill that in, or delete the row");
    for (int i = 0; i < 2; i++)
        if (strcasecmp(cell_at(row, name[i]), "total") == 0)
            return FAIL(error, "it is a total, not a person; delete the row");
    return !looks_like_note(roster, row) ||
           FAIL(error, "it looks like a note; delete it, or if it is a person, delete the "
                       "empty row above");
}

static bool take_person(struct roster *roster, const struct sheet_row *row, struct error *error)
{
    const struct header *header = &roster->header;
    if (!check_person(roster, row, error))
        return false;
    roster->last_row = row->number;
    roster->last_had_details = has_details(header, row) || *cell_at(row, header->columns.name[1]);
    json_t *person = json_pack("{sI}", "row", (json_int_t)row->number);
    json_array_append_new(roster->people, person);
    char *name = join_name(header, row);
    bool is_sound = set_name(person, "name", name, error) &&
                    (header->columns.team == SHEET_NO_COLUMN ||
                     set_name(person, "team", cell_at(row, header->columns.team), error)) &&
                    set_details(person, header, row, error);
    free(name);
    return is_sound;
}

static bool take_row(void *context, const struct sheet_row *row, struct error *error)
{
    struct roster *roster = context;
    if (is_header(roster, row))
        return take_header(roster, row, error);
    if (roster->header.row == 0)
        return true;
    if (!is_sites_own(roster, row))
        return take_person(roster, row, error);
    json_array_append_new(roster->skipped, json_integer((json_int_t)row->number));
    return true;
}

static bool read_people(struct roster *roster, const char *text, struct error *error)
{
    struct sheet_client client = {
        could_be_header,
        json_object_size(roster->chosen) > 0
            ? "no row has a heading for the name and each heading that was chosen"
            : "no column is headed \"name\" or the like, so choose one (--name)",
        take_row, roster};
    return sheet_read(text, &client, error) &&
           (json_array_size(roster->people) > 0 ||
            FAIL(error, "row %zu: there are no people under the headings", roster->header.row));
}

static bool check_file(const char *data, size_t size, struct error *error)
{
    static const char *const workbooks[] = {"PK\3\4", "\xd0\xcf\x11\xe0", "<?xml", "<html"};
    for (size_t i = 0; i < COUNT_OF(workbooks); i++)
        if (size >= strlen(workbooks[i]) && memcmp(data, workbooks[i], strlen(workbooks[i])) == 0)
            return FAIL(error, "this is a workbook, such as .xlsx or .ods. Open it, choose File, "
                               "then Save As or Download, and save it as \"CSV UTF-8\"; or paste "
                               "its rows on the Organiser page");
    return size <= ROSTER_MAX_SIZE ||
           FAIL(error, "the file is %zu bytes, and the limit is %d (1 MiB)", size, ROSTER_MAX_SIZE);
}

static json_t *list_headings(const struct header *header, const int columns[], size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        if (columns[i] != SHEET_NO_COLUMN)
            json_array_append_new(list, json_string(header->headings[columns[i]]));
    return list;
}

static json_t *describe(const struct roster *roster)
{
    const struct header *header = &roster->header;
    const struct columns *columns = &header->columns;
    return json_pack("{s:O, s:{s:o, s:o, s:o}, s:O, s:b}", "people", roster->people, "columns",
                     "name", list_headings(header, columns->name, 2), "team",
                     list_headings(header, &columns->team, 1), "id",
                     list_headings(header, columns->ids, ID_KINDS), "skipped", roster->skipped,
                     "is_form", columns->is_form);
}

json_t *roster_parse(const char *data, size_t size, const char *encoding, const json_t *chosen,
                     struct error *error)
{
    struct buffer text = {0};
    struct roster roster = {chosen, .people = json_array(), .skipped = json_array()};
    bool parsed =
        check_file(data, size, error) &&
        (decode_text(data, size, encoding, &text, error) ||
         error_advise(error, "save it as \"CSV UTF-8\", or name its encoding, such as windows-1252 "
                             "(--encoding, or the choice on the organiser's page)")) &&
        read_people(&roster, buffer_text(&text), error);
    json_t *described = parsed ? describe(&roster) : NULL;
    header_finish(&roster.header);
    buffer_finish(&text);
    json_decref(roster.people);
    json_decref(roster.skipped);
    return described;
}
