/* Single values that the server keeps. Their table has its released name, `facts`. */
#pragma once

#include "engine/base/digest.h"

#include <jansson.h>

struct db;

#define METADATA_RECORDING_BYTES "recording_bytes"
/* Retention has come as far as this result. The recordings left up to it were spared. */
#define METADATA_RETAINED_UP_TO "retained_up_to"
/* Their size. */
#define METADATA_SPARED_BYTES "spared_bytes"
/* No provisional result up to this id is left. */
#define METADATA_SWEPT_RESULT "swept_result"
/* The date of the last nightly run, as YYYYMMDD. */
#define METADATA_LAST_NIGHT "last_night"
/* When that night fell due, by the time and zone of those days. */
#define METADATA_LAST_NIGHT_AT "last_night_at"
/* When the last periodic tournament fell due. */
#define METADATA_LAST_PERIOD "last_period"
/* When a user last entered a new version. */
#define METADATA_LAST_SUBMISSION "last_submission"
/* A counter, written only to learn whether a full disk has room again. */
#define METADATA_DISK_PROBES "disk_probes"

/* 0 if it was never set. */
int64_t metadata_get(struct db *db, const char *key);
void metadata_set(struct db *db, const char *key, int64_t value);

/* The front page's. It is null if there is none, and is removed by an empty one. */
json_t *metadata_notice(struct db *db);
void metadata_set_notice(struct db *db, const char *text);

/* The key of every seed. It is drawn on first use. */
struct digest metadata_secret(struct db *db);
