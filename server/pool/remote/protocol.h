/* What coordinators and remote workers say to each other. Either side checks all that it reads. */
#pragma once

#include "engine/match/job.h"

enum { BATCH_MAX_JOBS = 64, WORKER_NAME_SIZE = 64 };

/* Of one process, and drawn at random, so that a restarted one is never taken for the old. */
struct id {
    char text[17];
};

struct id id_at_random(void);

/* Names all that could change a result. Only processes that agree on it work together. */
struct version {
    char text[256];
};

struct version protocol_version(void);

/* A worker's greeting, and the start of its messages. Every version must read every other's. */
struct card {
    struct id id;
    char name[WORKER_NAME_SIZE];
    struct version version;
    uint32_t slots; /* the matches that it plays at once; 0 as it leaves */
};

void card_encode(const struct card *card, struct buffer *out);
void card_decode(struct card *card, struct wire *in);

/* After the card, a message has a piece of the outcomes of one batch. */
struct piece {
    uint64_t batch;
    size_t offset, size, total;
    const char *data;
};

void piece_encode(const struct piece *piece, struct buffer *out);
void piece_decode(struct piece *piece, struct wire *in);

/* A batch as it travels: its settings and sources go apart from it, by hash. */
struct manifest {
    struct id coordinator;
    uint64_t number;
    size_t count;
    struct manifest_job {
        struct digest setting, sources[GAME_MAX_SEATS];
        size_t seats;
        char *seed;
    } jobs[BATCH_MAX_JOBS];
};

void manifest_encode(const struct manifest *manifest, struct buffer *out);

/* The caller finishes `manifest`, which then owns its seeds. */
void manifest_decode(struct manifest *manifest, struct wire *in);
void manifest_finish(struct manifest *manifest);

/* What came of one job. Those of a batch follow one another. */
struct outcome {
    bool was_played;
    struct result result;
};

void outcome_encode(const struct outcome *outcome, const struct game *game, struct buffer *out);

/* The caller finishes the result. */
void outcome_decode(struct outcome *outcome, const struct game *game, struct wire *in);
