/* The bots of a try or a live game: the caller's own seat, and who has the others. */
#pragma once

#include "engine/replay/replay.h"
#include "server/api/operation.h"

/* All zero is empty. */
struct company {
    struct setting setting;
    int seat;  /* the caller's */
    int count; /* once it is filled */
    struct name names[MATCH_MAX_BOTS];
    struct source sources[MATCH_MAX_BOTS];
};

/* Takes the game's setting, and the call's "seats" and "seat". */
bool company_init(struct company *company, const struct call *call, struct error *error);
void company_finish(struct company *company);

/* Only two seats must be told their opponent. */
bool company_wants_opponent(const struct company *company, const struct call *call);

/* The bot after the caller's. */
int company_opponent(const struct company *company);

/* Gives the house's bots the seats that have no name yet, and lists all the names. */
void company_fill(struct company *company, const char *names[]);
