/* Brings a roster's people into accounts. Inside a write, which the caller drops on failure. */
#pragma once

#include "engine/base/error.h"

#include <jansson.h>
#include <stdint.h>

struct db;

/*
 * `rows` are as roster_parse gives them, and one with no "row" was typed. Each gets "member",
 * "account", "change", "moved_from" and "code".
 *
 * A person is known by name. Where several have one name, the other columns tell them apart.
 */
bool enrol(struct db *db, json_t *rows, int64_t now, struct error *error);
