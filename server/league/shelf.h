/* One copy of each source that running events need, however many of them need it. */
#pragma once

#include "engine/match/source.h"
#include "server/util/list.h"

/* An empty source that belongs to no shelf yet. Any thread may make and fill one. */
struct source *shelf_source_create(void);

/* Takes over `source`, and returns the shelf's copy of the same text. */
const struct source *shelf_share(struct list *shelf, const struct source *source);

/* For a source that was created or shared. Takes NULL. */
void shelf_release(struct list *shelf, const struct source *source);
