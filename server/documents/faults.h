/* What has gone wrong in hosts' own games since the server started, for their organiser. */
#pragma once

#include "engine/match/job.h"
#include "server/config/config.h"

/* Set `config`, and zero the rest. */
struct faults {
    const struct config *config;
    json_t *list; /* oldest first. docs/protocol.md has each one's form */
};

void faults_finish(struct faults *faults);

/* Drops those of versions that the configuration no longer has. */
void faults_forget_mended(struct faults *faults);

/*
 * Notes it if the game failed in this run, or a bot's action broke it. The first at each line of a
 * version goes into the log, and later ones are counted. `bots` are names, by seat, or NULL.
 */
void faults_note(struct faults *faults, const struct job *job, const struct result *result,
                 const char *const bots[]);
