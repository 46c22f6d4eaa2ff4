/* What the `koth admin` commands share: finding the organiser's token, and some words. */
#pragma once

#include "server/cli/client/client.h"

extern const struct flag flag_admin_data;
#define ADMIN_FLAGS &flag_admin_data, CLIENT_FLAGS

/* With the token from --data; else KOTH_TOKEN; else the default folder's, if the server is here. */
bool organiser_sign_in(struct client *client, struct error *error);

/* Says whose marks the reply's act changes, if anybody's. */
void organiser_remark_affected(const json_t *reply);
