/* The names of bots and accounts: 1 to 32 letters of any script, digits, _ or -. */
#pragma once

#include "engine/base/error.h"

enum {
    NAME_MAX_LETTERS = 32,
    NAME_SIZE = 4 * NAME_MAX_LETTERS + 1,
    NAME_KEY_SIZE = 4 * NAME_SIZE,
};

/* A name needs no escaping in JSON, HTML or on a terminal. */
struct name {
    char text[NAME_SIZE];    /* composed (NFC) */
    char key[NAME_KEY_SIZE]; /* NFKC case folded: two names with one key are the same name */
};

bool name_parse(struct name *name, const char *text, struct error *error);

/* The key of any text, such as a person's name. The caller frees it. */
char *name_fold(const char *text);

/* With _ for whatever a name cannot hold, and cut to length. */
void name_from_text(struct name *name, const char *text);

/* The file's name less bot_ and .lua, with _ for whatever a name cannot hold. */
void name_from_path(struct name *name, const char *path);

/* Makes "Viper" into "Viper-2", shortening it if need be. */
void name_add_number(struct name *name, unsigned number);

/* Makes "Viper" into "Viper-Comets", in the same way. */
void name_add_owner(struct name *name, const char *owner);
