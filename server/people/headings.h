/* What a roster's columns hold, by the headings that course sites and teachers give them. */
#pragma once

#include "server/people/sheet.h"

#include <jansson.h>

/* The kinds of id come first, the surest first. */
enum role {
    ROLE_NUMBER,
    ROLE_LOGIN,
    ROLE_ADDRESS,
    ROLE_GITHUB,
    ROLE_ID, /* it may be anything, even the row's number */
    ROLE_NAME,
    ROLE_FIRST_NAME,
    ROLE_LAST_NAME,
    ROLE_TEAM,
    ROLE_TIME, /* at which a form was answered */
    ROLE_NONE,
};

enum { ID_KINDS = ROLE_ID + 1 };

enum role headings_role(const char *heading);

/* Each is an index, or SHEET_NO_COLUMN. */
struct columns {
    int name[2]; /* to be joined */
    int team;
    int ids[ID_KINDS];
    bool is_form;
};

/*
 * False if the row has no heading for a name, or lacks a chosen one.
 * `chosen`, which may be NULL, has the organiser's own
 * headings: "name", a list of one or two; "team" and "id", where "" stands for no column.
 */
bool headings_find(const struct sheet_row *row, const json_t *chosen, struct columns *columns);
