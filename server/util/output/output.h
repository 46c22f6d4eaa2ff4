/*
 * Bytes on their way to one client: text of its own, and shared contents, which are inflated only
 * as fast as it reads. All zero is empty.
 */
#pragma once

#include "server/util/list.h"
#include "server/util/output/content.h"

struct output {
    struct list pieces;
    size_t size; /* what is left to read */
};

void output_finish(struct output *output);

/* Takes over `text`. */
void output_add_buffer(struct output *output, struct buffer *text);
void output_add_text(struct output *output, const char *text);

/* It holds `content` for as long as it needs it. */
void output_add_content(struct output *output, struct content *content);

/* Moves all of `from` to the end. */
void output_take_all(struct output *output, struct output *from);

/* These three are for an output that has not been read from or charged for. */

bool output_has_content(const struct output *output);

/* It differs wherever the bytes do. */
struct digest output_hash(const struct output *output);

/* Turns it into one compressed stream. */
void output_wrap(struct output *output, enum wrapper wrapper);

/* The memory that output_charge would take. A content is counted once, whoever sends it. */
size_t output_cost(const struct output *output);

/* Each piece is then counted until it has been read. */
void output_charge(struct output *output, struct budget *budget);

/* Takes `size` bytes, which it must have, from the front. False if a content is damaged. */
bool output_read(struct output *output, char *space, size_t size);

/* The same, appending as many as there are, up to `most`. */
bool output_read_into(struct output *output, size_t most, struct buffer *out);
