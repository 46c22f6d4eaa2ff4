/*
 * The names that authors chose, and so could change: those that some source declares or assigns.
 * Any other name belongs to Lua or to the game. One vocabulary serves all the sources that are
 * compared, so that a name is treated alike in each.
 */
#pragma once

#include "engine/similarity/hashes.h"
#include "engine/source/tokens.h"

/* All zero is an empty one. */
struct vocabulary {
    struct hash_set variables, fields;
};

void vocabulary_learn(struct vocabulary *vocabulary, const struct tokens *tokens);
bool vocabulary_has(const struct vocabulary *vocabulary, const struct token *token);
void vocabulary_finish(struct vocabulary *vocabulary);
