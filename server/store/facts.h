/* Single values that the server keeps. */
#pragma once

#include "engine/base/digest.h"

struct db;

#define FACT_RECORDING_BYTES "recording_bytes"
#define FACT_SWEPT_RESULT "swept_result"       /* no provisional result up to this id is left */
#define FACT_LAST_NIGHT "last_night"           /* the date of the last nightly run, as YYYYMMDD */
#define FACT_LAST_SUBMISSION "last_submission" /* when a user last entered a new version */
#define FACT_CLOSED_AT "closed_at"
#define FACT_DISK_PROBES "disk_probes" /* changed to learn whether a full disk has room again */

/* 0 if it was never set. */
int64_t facts_get(struct db *db, const char *key);
void facts_set(struct db *db, const char *key, int64_t value);

/* The key of every seed. It is drawn on first use. */
struct digest facts_secret(struct db *db);
