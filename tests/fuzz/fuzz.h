/* What the targets share. Each target is one file that defines libFuzzer's entry points. */
#pragma once

#include "engine/base/buffer.h"
#include "engine/base/error.h"
#include "engine/base/memory.h"

#include <jansson.h>
#include <stdint.h>

int LLVMFuzzerInitialize(int *argument_count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A path in this process's temporary folder, which is removed at exit. The caller frees it. */
char *fuzz_path(const char *name);

/* The one that this process plays bots with. */
struct referee *fuzz_referee(void);

void fuzz_write_file(const char *path, const void *data, size_t size);

/* With all that is in it. */
void fuzz_remove(const char *path);

/* Passes on `succeeded`, and requires a failure to have said why. Start with a zeroed error. */
bool fuzz_explained(bool succeeded, const struct error *error);

void fuzz_require_equal(const struct buffer *a, const struct buffer *b);

/* Requires `text` to be one JSON value. */
void fuzz_require_json(const struct buffer *text);

/* Takes over `value`, and requires that it was built and can be written. */
void fuzz_require_writable(json_t *value);
