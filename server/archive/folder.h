/*
 * An archive's folder: whose it is, and writing into it. koth has the mark, index.html and all of
 * koth/. Whatever else is there belongs to somebody else. docs/no-server.md has the layout.
 */
#pragma once

#include "engine/base/buffer.h"
#include "engine/base/digest.h"
#include "engine/game/game.h"

#include <jansson.h>

#define FOLDER_MARK "koth-archive.json"
#define FOLDER_OWN "koth"
#define FOLDER_CONTENTS FOLDER_OWN "/contents.json"

/* All zero is a folder that is not open. */
struct folder {
    const char *path;
    const struct game *game;
    int lock;
    json_t *mark; /* as it was found, or NULL */
    json_t *kept; /* its keys are the files that the sweep spares */
    size_t size;  /* of those */
};

/* Where a file is, as seen from the folder. */
struct file_name {
    char text[64];
};

/* {version, game, seed, sources}, or NULL with an error if the folder is no archive that we can
 * read. */
json_t *folder_read_mark(const char *path, struct error *error);

enum folder_use { FOLDER_FOR_TOURNAMENT, FOLDER_FOR_SERVER };

/*
 * Takes a folder that is absent, empty, or was marked for the same game and use, and keeps other
 * writers out. `path` is borrowed. The caller closes `folder`, whether or not this succeeds.
 */
bool folder_open(struct folder *folder, const char *path, const struct game *game,
                 enum folder_use use, struct error *error);
void folder_close(struct folder *folder);

/* Comes before any other write. The first two are a seeding's, and `deal` is the seed of the
 * deal. Each may be NULL. */
bool folder_mark(struct folder *folder, const char *seed, json_t *sources, const char *deal,
                 struct error *error);

/* Replaces a file whole or not at all, unless it has that content already, and keeps it. */
bool folder_put(struct folder *folder, const char *name, const struct buffer *content,
                struct error *error);

/* A name in koth/KIND that stands for `digest`. */
struct file_name folder_name(const char *kind, struct digest digest);

/* Puts a file under a name that comes from its content, so that it replaces nothing in use. */
bool folder_add(struct folder *folder, const char *kind, const struct buffer *content,
                struct file_name *name, struct error *error);

/* Removes from koth/ all that has not been put since the folder was opened. */
bool folder_sweep(const struct folder *folder, struct error *error);

/* Appends a file of the archive at `path`. */
bool folder_read(const char *path, const char *name, struct buffer *out, struct error *error);

/* Some bytes of one of those files. */
struct span {
    struct file_name file;
    size_t offset, size;
};

bool folder_read_span(const char *path, const struct span *span, struct buffer *out,
                      struct error *error);
