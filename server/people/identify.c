#include "server/people/identify.h"

#include "engine/base/memory.h"
#include "engine/base/names.h"
#include "server/people/person.h"
#include "server/people/words.h"
#include "server/util/json.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A row is placed once it is replaced or known, and a member once a row has claimed it. */
struct inquiry {
    struct persons rows, members;
    enum namesakes answer;
    bool is_form;
    size_t met; /* rows that are members; or 0 if they are so few that it may be another class */
    size_t doubts;
    struct error *error;
};

#define EACH_UNPLACED(variable, persons)                                                           \
    for (struct person *variable = (persons).items; variable < (persons).items + (persons).count;  \
         variable++)                                                                               \
        if (!variable->is_placed)

static const char *name_of(const struct person *person)
{
    return json_get_text(person->fields, "name");
}

static int64_t number_of(const struct person *row)
{
    return json_get_integer(row->fields, "row");
}

static bool are_namesakes(const struct person *a, const struct person *b)
{
    return strcmp(a->words, b->words) == 0 && person_compare(a, b) == KIN_UNKNOWN;
}

/* A roster with no column for teams moves nobody. */
static bool keeps_team(const struct person *row, const struct person *other)
{
    return !json_has(row->fields, "team_key") ||
           json_equal(json_object_get(row->fields, "team_key"),
                      json_object_get(other->fields, "team_key"));
}

/* In the team, and in every other cell that both have filled in. */
static bool agree(const struct person *row, const struct person *other)
{
    const char *heading;
    json_t *cell;
    json_object_foreach (json_object_get(row->fields, "details"), heading, cell) {
        const json_t *its = json_object_get(json_object_get(other->fields, "details"), heading);
        if (json_string_length(cell) > 0 && json_string_length(its) > 0 && !json_equal(cell, its))
            return false;
    }
    return keeps_team(row, other);
}

/* The error tells of the first, and the rest are counted. */
static void doubt(struct inquiry *inquiry, const struct person *row, const struct person *other)
{
    if (inquiry->doubts++ > 0)
        return;
    if (number_of(other))
        error_set(inquiry->error, "namesake", "%s is in row %" PRId64 " too", name_of(row),
                  number_of(other));
    else
        error_set(inquiry->error, "namesake", "%s may be %s of %s", name_of(row), name_of(other),
                  json_get_text(other->fields, "account"));
    if (number_of(row))
        error_locate(inquiry->error, "row %" PRId64, number_of(row));
}

static void replace(struct person *row, struct person *earlier)
{
    if (!json_has(row->fields, "replaces"))
        json_object_set_new(row->fields, "replaces", json_array());
    json_t *numbers = json_object_get(row->fields, "replaces");
    json_array_extend(numbers, json_object_get(earlier->fields, "replaces"));
    json_array_append_new(numbers, json_integer(number_of(earlier)));
    json_object_del(earlier->fields, "replaces");
    earlier->is_placed = true;
}

static bool replace_earlier_rows(struct inquiry *inquiry, struct person *row)
{
    struct persons above = {inquiry->rows.items, (size_t)(row - inquiry->rows.items)};
    EACH_UNPLACED (earlier, above) {
        bool has_same_id = person_compare(row, earlier) == KIN_SAME;
        if (has_same_id && !words_overlap(row->words, earlier->words))
            return FAIL(inquiry->error,
                        "row %" PRId64 ": %s has the id of %s in row %" PRId64
                        "; correct one, or choose another column for the id",
                        number_of(row), name_of(row), name_of(earlier), number_of(earlier));
        bool is_doubtful = inquiry->answer != NAMESAKES_NEW && are_namesakes(row, earlier) &&
                           (inquiry->is_form || agree(row, earlier));
        if (is_doubtful && inquiry->answer == NAMESAKES_ASK)
            doubt(inquiry, row, earlier);
        if (has_same_id || is_doubtful)
            replace(row, earlier);
    }
    return true;
}

static void claim(struct person *row, struct person *member)
{
    json_object_set(row->fields, "member", json_object_get(member->fields, "member"));
    row->is_placed = member->is_placed = true;
}

/* Every file that numbers its rows has a 1. */
static bool has_only_row_number(const struct person *row)
{
    for (int kind = 0; kind < ROLE_ID; kind++)
        if (row->ids[kind])
            return false;
    return strtoll(row->ids[ROLE_ID], NULL, 10) == number_of(row) - 1;
}

static bool claim_by_id(struct inquiry *inquiry, struct person *row)
{
    EACH_UNPLACED (member, inquiry->members) {
        if (person_compare(row, member) != KIN_SAME)
            continue;
        if (has_only_row_number(row) && !words_overlap(row->words, member->words))
            return FAIL(inquiry->error,
                        "row %" PRId64 ": %s has the id of %s. If that column only numbers the "
                        "rows, choose another for the id, or none; if this is a new name, rename "
                        "them first",
                        number_of(row), name_of(row), name_of(member));
        claim(row, member);
        break;
    }
    return true;
}

static size_t count_met(const struct inquiry *inquiry)
{
    size_t listed = 0;
    size_t met = 0;
    for (size_t i = 0; i < inquiry->rows.count; i++) {
        const struct person *row = &inquiry->rows.items[i];
        bool is_met = json_has(row->fields, "member");
        for (size_t j = 0; j < inquiry->members.count && !row->is_placed && !is_met; j++)
            is_met = are_namesakes(row, &inquiry->members.items[j]);
        listed += number_of(row) > 0 && (is_met || !row->is_placed);
        met += number_of(row) > 0 && is_met;
    }
    return 2 * met > (listed < inquiry->members.count ? listed : inquiry->members.count) ? met : 0;
}

static bool is_only_one(const struct person *row, const struct person *member)
{
    return !member->has_namesake;
}

static void claim_by_name(struct inquiry *inquiry,
                          bool (*fits)(const struct person *row, const struct person *member))
{
    EACH_UNPLACED (row, inquiry->rows)
        EACH_UNPLACED (member, inquiry->members)
            if (!row->is_placed && are_namesakes(row, member) && fits(row, member))
                claim(row, member);
}

/* A member who has dropped off the list may be there under a corrected name. */
static bool may_be_renamed(const struct inquiry *inquiry, const struct person *row,
                           const struct person *member)
{
    return inquiry->met > 0 && person_compare(row, member) == KIN_UNKNOWN &&
           words_overlap(row->words, member->words) && keeps_team(row, member);
}

static bool settle_doubt(struct inquiry *inquiry, struct person *row, bool by_whole_name)
{
    struct person *found = NULL;
    size_t count = 0;
    EACH_UNPLACED (member, inquiry->members)
        if (by_whole_name ? are_namesakes(row, member) : may_be_renamed(inquiry, row, member)) {
            found = member;
            count++;
        }
    if (count > 1 && inquiry->answer == NAMESAKES_SAME)
        return REFUSE(inquiry->error, "conflict",
                      "%s may be any of %zu people; import a roster with a column for their ids",
                      name_of(row), count);
    if (found && inquiry->answer == NAMESAKES_ASK)
        doubt(inquiry, row, found);
    if (found)
        claim(row, found);
    return true;
}

static bool settle_doubts(struct inquiry *inquiry)
{
    for (int pass = 0; pass < 2 && inquiry->answer != NAMESAKES_NEW; pass++)
        EACH_UNPLACED (row, inquiry->rows)
            if (!settle_doubt(inquiry, row, pass == 0))
                return false;
    if (inquiry->doubts == 0)
        return true;
    char *more = string_format(", and so it is with %zu more", inquiry->doubts - 1);
    struct error first = *inquiry->error;
    error_set(inquiry->error, first.code, "%s, but there is no id to tell by%s", first.message,
              inquiry->doubts > 1 ? more : "");
    free(more);
    return false;
}

static bool place_rows(struct inquiry *inquiry)
{
    EACH_UNPLACED (row, inquiry->rows)
        if (!replace_earlier_rows(inquiry, row))
            return false;
    EACH_UNPLACED (row, inquiry->rows)
        if (!claim_by_id(inquiry, row))
            return false;
    inquiry->met = count_met(inquiry);
    if (inquiry->met > 0) {
        claim_by_name(inquiry, agree);
        claim_by_name(inquiry, keeps_team);
    }
    if (inquiry->met > 1) /* one name alone does not show that it is the same class */
        claim_by_name(inquiry, is_only_one);
    return settle_doubts(inquiry);
}

static json_t *list_kept(const struct inquiry *inquiry)
{
    json_t *kept = json_array();
    for (size_t i = 0; i < inquiry->rows.count; i++) {
        const struct person *row = &inquiry->rows.items[i];
        for (size_t j = 0; j < inquiry->members.count && !row->is_placed; j++)
            if (strcmp(row->words, inquiry->members.items[j].words) == 0)
                json_object_set_new(row->fields, "has_namesake", json_true());
        if (!row->is_placed || json_has(row->fields, "member"))
            json_array_append(kept, row->fields);
    }
    return kept;
}

bool identify(json_t *roster, const json_t *members, enum namesakes answer, struct error *error)
{
    const json_t *id_headings = json_object_get(json_object_get(roster, "columns"), "id");
    struct inquiry inquiry = {
        .rows = persons_create(json_object_get(roster, "people"), id_headings, true),
        .members = persons_create(members, id_headings, false),
        .answer = answer,
        .is_form = json_get_flag(roster, "is_form"),
        .error = error,
    };
    bool is_settled = place_rows(&inquiry);
    if (is_settled)
        json_object_set_new(roster, "people", list_kept(&inquiry));
    persons_destroy(&inquiry.rows);
    persons_destroy(&inquiry.members);
    return is_settled;
}
