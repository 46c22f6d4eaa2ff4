#include "server/people/person.h"

#include "engine/base/memory.h"
#include "engine/base/names.h"
#include "server/people/words.h"
#include "server/util/json.h"

#include <stdlib.h>
#include <string.h>

char *person_fold_id(const char *text)
{
    return name_fold(text + strspn(text, "0"));
}

static bool is_listed(const json_t *headings, const char *heading)
{
    for (size_t i = 0; i < json_array_size(headings); i++)
        if (strcasecmp(json_string_value(json_array_get(headings, i)), heading) == 0)
            return true;
    return false;
}

/* `roles` keeps those of the headings that have been met. */
static enum role kind_of(json_t *roles, const char *heading, const json_t *id_headings,
                         bool only_those)
{
    if (!json_has(roles, heading)) {
        enum role role = headings_role(heading);
        if (is_listed(id_headings, heading))
            role = role < ROLE_ID ? role : ROLE_ID;
        else if (only_those)
            role = ROLE_NONE;
        json_object_set_new(roles, heading, json_integer(role));
    }
    return (enum role)json_get_integer(roles, heading);
}

/* Some sites have addresses for logins. */
static void add_id(struct person *person, enum role kind, const char *text)
{
    char **id = &person->ids[strchr(text, '@') ? ROLE_ADDRESS : kind];
    if (words_mean_none(text + strspn(text, "0")))
        return;
    free(*id);
    *id = person_fold_id(text);
}

struct persons persons_create(const json_t *list, const json_t *id_headings, bool only_those)
{
    struct persons persons = {memory_zeroed(json_array_size(list), sizeof(struct person)),
                              json_array_size(list)};
    json_t *roles = json_object();
    json_t *named = json_object();
    for (size_t i = 0; i < persons.count; i++) {
        struct person *person = &persons.items[i];
        const char *heading;
        json_t *cell;
        person->fields = json_array_get(list, i);
        person->words = words_sort(json_get_text(person->fields, "name"));
        person->has_namesake = json_has(named, person->words);
        persons.items[json_get_integer(named, person->words)].has_namesake |= person->has_namesake;
        json_object_set_new(named, person->words, json_integer((json_int_t)i));
        json_object_foreach (json_object_get(person->fields, "details"), heading, cell) {
            enum role kind = kind_of(roles, heading, id_headings, only_those);
            if (kind <= ROLE_ID && json_is_string(cell))
                add_id(person, kind, json_string_value(cell));
        }
    }
    json_decref(named);
    json_decref(roles);
    return persons;
}

void persons_destroy(struct persons *persons)
{
    for (size_t i = 0; i < persons->count; i++) {
        free(persons->items[i].words);
        for (int kind = 0; kind < ID_KINDS; kind++)
            free(persons->items[i].ids[kind]);
    }
    free(persons->items);
    *persons = (struct persons){0};
}

enum kinship person_compare(const struct person *a, const struct person *b)
{
    for (int kind = 0; kind < ID_KINDS; kind++)
        if (a->ids[kind] && b->ids[kind])
            return strcmp(a->ids[kind], b->ids[kind]) == 0 ? KIN_SAME : KIN_OTHER;
    return KIN_UNKNOWN;
}
