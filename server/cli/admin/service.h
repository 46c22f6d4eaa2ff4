/* Puts the parts of a server together, runs them, and takes them apart again. */
#pragma once

#include "server/config/config.h"
#include "server/util/address.h"

#define ADMIN_TOKEN_FILE "admin.token"

/* What can be checked without touching the data folder or a port. Warnings go to the terminal. */
bool service_check(const struct config *config, struct error *error);

/* `config` came from `source`, and changes at a reload. Returns after SIGINT or SIGTERM. */
bool service_run(struct config *config, struct config_source source, struct error *error);
