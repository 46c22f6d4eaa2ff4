/* Whose bot a file is, by the path that a course site or the organiser has given it. */
#pragma once

#include "engine/base/names.h"

struct db;

/*
 * `path` is FILE or AUTHOR/FILE. The owner is an account that may be yet to be made. Neither name
 * is ever taken from a member's, and a course site's file that is no member's is refused.
 */
bool hand_in_read(struct db *db, const char *path, struct name *owner, struct name *bot,
                  struct error *error);
