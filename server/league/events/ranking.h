/*
 * Ranks an event as it stands at one moment. A fit can take seconds, so the event's results are
 * copied, and ranked on a thread and in no transaction.
 */
#pragma once

#include "engine/ranking/ladder.h"
#include "engine/ranking/round_robin.h"
#include "server/league/events/entrants.h"
#include "server/store/events/standings.h"

#include <jansson.h>

struct ranking {
    const struct entrants *entrants;
    struct round_robin robin; /* of a tournament, only its complete rounds */
    enum ranking_order order;
    bool is_complete;

    struct tally tally;             /* of a tournament */
    struct debut debut;             /* of provisional matches */
    struct estimate estimate;       /* the same */
    json_t *board;                  /* of a tournament */
    struct stored_standing *stored; /* each entrant's, once it is published */
};

/* On the loop. The entrants and the round robin must outlive the ranking. */
void ranking_init(struct ranking *ranking, const struct entrants *entrants,
                  struct round_robin *robin, const struct ladder *ladder, enum ranking_order order);
void ranking_finish(struct ranking *ranking);

/* On any thread. */
void ranking_work_out(struct ranking *ranking);
