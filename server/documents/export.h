/* A leaderboard's standings for a spreadsheet or a post. Each appends to `out`. */
#pragma once

#include "engine/base/buffer.h"

#include <jansson.h>

void export_csv(const json_t *board, struct buffer *out);
void export_markdown(const json_t *board, struct buffer *out);

/* The same table, with only its main columns. */
void export_html(const json_t *board, struct buffer *out);
