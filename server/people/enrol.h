/* Brings a roster's people into accounts. Inside a write, which the caller drops on failure. */
#pragma once

#include "server/people/identify.h"

#include <stdint.h>

struct db;

struct enrolment {
    enum namesakes namesakes;
    bool may_join; /* a team may go into an account that somebody else holds */
    int64_t now;
};

/*
 * `roster` is as roster_parse gives it, but a person with no "row" was typed. Each gets "member",
 * "account", "change", "moved_from", "renamed_from" and "code", and whatever identify gives.
 */
bool enrol(struct db *db, json_t *roster, struct enrolment enrolment, struct error *error);
