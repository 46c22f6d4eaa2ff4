/* A bot's text, in the one form in which it is stored, hashed and loaded. */
#pragma once

#include "engine/base/buffer.h"
#include "engine/base/digest.h"
#include "engine/base/error.h"

enum { SOURCE_MAX_SIZE = 256 * 1024 };

struct source {
    struct buffer text; /* UTF-8 with LF line ends */
    struct digest hash; /* of `text` */
};

/* From a file's bytes. The caller finishes `source` either way. */
bool source_decode(struct source *source, const char *data, size_t size, struct error *error);

/* From text that source_decode has already produced. */
void source_init(struct source *source, const char *text, size_t size);

void source_finish(struct source *source);
