/* Rule options whose value may name a file. Only the organiser's own settings come this way. */
#pragma once

#include "engine/game/rules.h"

/* The code of an error about the file, and not about the option. */
#define RULE_FILE_REFUSED "bad_file"

/* As rules_set, but a document that is no built-in choice is a path, from `neighbour`'s folder. */
bool rule_files_set(struct rules *rules, const char *name, const char *value, const char *neighbour,
                    struct error *error);
