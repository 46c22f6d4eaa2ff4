/* What the client remembers, in koth/client.json under the user's XDG configuration folder. */
#pragma once

#include "engine/base/error.h"

#include <jansson.h>

struct profile {
    char *path; /* NULL if the user has no home */
    json_t *document;
};

/* A missing file is an empty profile. The caller finishes `profile` either way. */
bool profile_read(struct profile *profile, struct error *error);
void profile_finish(struct profile *profile);

/* Each gives NULL if it is not known. A token is only ever given for the server that issued it. */
const char *profile_server(const struct profile *profile);
const char *profile_authority(const struct profile *profile, const char *server);

/* A NULL account is the one last used there. */
const char *profile_token(const struct profile *profile, const char *server, const char *account);

/* Makes these the current server and account, and keeps every other token. */
bool profile_remember(struct profile *profile, const char *server, const char *authority,
                      const char *account, const char *token, struct error *error);
