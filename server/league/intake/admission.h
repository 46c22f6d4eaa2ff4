/* Whether a submission is allowed, and what it changes. */
#pragma once

#include "server/league/enter.h"
#include "server/store/submissions.h"

/* Whether the account may use the name. Leaves `entry` zeroed for a bot that is yet to be made. */
bool admission_check_owner(struct db *db, const struct submission *submission, struct entry *entry,
                           struct error *error);

/* Keeps it if it arrived in time, unless it can be refused already. Sets its id. */
bool admission_receive(struct db *db, const struct config *config, struct submission *submission,
                       const struct source *source, struct error *error);

/*
 * Carries out one whose turn has come, and adds the members of its reply to `outcome`. A refusal
 * has changed nothing.
 */
bool admission_apply(struct db *db, const struct config *config,
                     const struct submission *submission, const struct source *source,
                     json_t *outcome, struct consequences *consequences, struct error *error);
