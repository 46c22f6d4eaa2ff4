/* What somebody is recognised by, whether they are a roster's row or a member. */
#pragma once

#include "server/people/headings.h"

struct person {
    json_t *fields;      /* borrowed: {name, team, details} */
    char *words;         /* of the name, as words_sort gives them */
    char *ids[ID_KINDS]; /* as person_fold_id gives them. Each may be NULL */
    bool has_namesake;   /* among the same persons */
    bool is_placed;      /* for the caller */
};

struct persons {
    struct person *items;
    size_t count;
};

/*
 * Ids are read from the details: those with a known heading, and those that `id_headings` lists.
 * With `only_those` the others are passed over.
 */
struct persons persons_create(const json_t *list, const json_t *id_headings, bool only_those);
void persons_destroy(struct persons *persons);

/* In any letter case, and without the zeros that a spreadsheet drops. The caller frees it. */
char *person_fold_id(const char *text);

/* By the surest kind of id that both have. */
enum kinship { KIN_SAME, KIN_OTHER, KIN_UNKNOWN };
enum kinship person_compare(const struct person *a, const struct person *b);
