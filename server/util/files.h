/* Reading and writing whole files, with errors that name the file. */
#pragma once

#include "engine/base/buffer.h"
#include "engine/base/error.h"
#include "engine/base/text.h"

#include <sys/types.h>

/* Appends to `out`. Fails for a file over `most` bytes. */
bool file_read(const char *path, size_t most, struct buffer *out, struct error *error);

/* The same, as decode_text gives it. */
bool file_read_text(const char *path, size_t most, struct buffer *out, struct error *error);

bool file_write(const char *path, const struct buffer *content, struct error *error);

/* Fails if anything has that path already. */
bool file_create(const char *path, const char *text, struct error *error);

/* For secrets: mode 0600, and replaced whole or not at all, even if the power fails. */
bool file_write_private(const char *path, const char *text, struct error *error);

/* Makes any missing parents too. */
bool folder_create(const char *path, mode_t mode, struct error *error);

/* If not, errno says why. */
bool path_exists(const char *path);
bool path_is_folder(const char *path);

/* Whether both exist, and are one file by any name or link. */
bool path_is_same(const char *path, const char *other);

/* By its name alone. */
bool path_is_lua(const char *path);

/* `path` as seen from the folder that holds `neighbour`. The caller frees it. */
char *path_beside(const char *neighbour, const char *path);
