/*
 * Chooses a newcomer's next run: the one that tells most about its rank for each second of play.
 * That is a cheap opponent, evenly matched, which it has seldom met. In a deal it is simply the
 * next table.
 */
#pragma once

#include "engine/ranking/round_robin.h"

struct matchmaker {
    struct round_robin *robin;
    struct candidate *candidates; /* one for each player */
    uint32_t cursor;
    double bar; /* the worth that is good enough, for now */
};

/* The round robin must have a focus. Every opponent is at first taken to be its equal. */
void matchmaker_init(struct matchmaker *matchmaker, struct round_robin *robin);
void matchmaker_finish(struct matchmaker *matchmaker);

/* `share` is the part of the points that the newcomer is expected to take from this entrant. */
void matchmaker_expect(struct matchmaker *matchmaker, size_t entrant, double share);

/*
 * Finds a fixture whose match should take at most `longest` seconds, for the caller to hand out.
 * An opponent whose cost is only a guess has one run at a time, so a result may bring more.
 */
bool matchmaker_choose(struct matchmaker *matchmaker, double longest, struct fixture *fixture);
