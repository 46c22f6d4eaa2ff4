/* The tables, and bringing an older database up to date. */
#pragma once

#include "server/store/db.h"

/* Refuses a database from a newer koth, or from something else, and writes nothing to it. */
bool schema_check(struct db *db, struct error *error);

bool schema_migrate(struct db *db, struct error *error);
