/* Reads a JSON file into a struct, by a table of its keys. An error names the key at fault. */
#pragma once

#include "engine/base/buffer.h"
#include "engine/base/error.h"

#include <jansson.h>
#include <stdint.h>

struct reading {
    const char *path;
    const void *whole;   /* the file's target, as far as it has been read */
    struct buffer place; /* the keys that lead to the value being read */
    struct error *error;
};

struct key;
typedef bool key_reader(struct reading *reading, const struct key *key, json_t *value,
                        void *target);

/* A table of these ends with a NULL name. A key that is null or absent leaves its target alone. */
struct key {
    const char *name;
    key_reader *read;
    size_t offset; /* of its target, within its section's */
    int64_t least, most;
    const void *detail;
    bool comes_last; /* those so marked are read last, in the table's order. Only at the top */
};

/* On failure, `target` may be partly changed. */
bool keys_read_file(const char *path, const struct key keys[], void *target, struct error *error);

key_reader keys_read_flag;    /* a bool */
key_reader keys_read_integer; /* an int64_t, from `least` to `most` */
key_reader keys_read_text;    /* a char *, whose earlier string is freed */
key_reader keys_read_path;    /* the same, taken from the file's folder if it is relative */
key_reader keys_read_moment;  /* an int64_t, in seconds since 1970 */
key_reader keys_read_choice;  /* an int: the index in `detail`, whose names end with NULL */
key_reader keys_read_section; /* an object, by the table in `detail` */

/* For writing other readers. */

typedef bool key_member_reader(struct reading *reading, const struct key *key, const char *name,
                               json_t *value, void *target);

/* Reads an object whose names are in no table. A failure's place is that of the member. */
bool keys_read_members(struct reading *reading, const struct key *key, json_t *object, void *target,
                       key_member_reader *read);

/* Refuses `value`, saying what was wanted, and returns false. */
bool keys_expected(struct reading *reading, const json_t *value, const char *what);

/* True of 3 and of 3.0. */
bool keys_is_whole(const json_t *value);
