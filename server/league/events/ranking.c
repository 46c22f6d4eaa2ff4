#include "server/league/events/ranking.h"

#include "engine/base/memory.h"
#include "engine/ranking/points.h"
#include "server/documents/board.h"

#include <stdlib.h>

static void describe_debut(struct ranking *ranking, const struct round_robin *robin,
                           const struct ladder *ladder)
{
    const struct entrants *entrants = ranking->entrants;
    struct debut *debut = &ranking->debut;
    *debut = entrants_debut(entrants);
    debut->matches = robin->done < robin->total ? round_robin_matches_a_pair(robin) : 0;
    debut->order = ranking->order;
    for (size_t i = 0; i < entrants->count; i++)
        debut->rivals[i].record = round_robin_record(robin, debut->newcomer, i);
    ladder_describe(ladder, entrants->items, debut);
    /* One that has never been ranked goes by what it has scored here. */
    struct points *points = points_measure(robin, debut->order);
    for (size_t i = 0; i < entrants->count && points_are_kept(robin); i++)
        if (i == debut->newcomer ||
            (debut->order == ORDER_POINTS && !debut->rivals[i].points.is_ranked))
            debut->rivals[i].points = points[robin->player_of[i]];
    free(points);
}

void ranking_init(struct ranking *ranking, const struct entrants *entrants,
                  struct round_robin *robin, const struct ladder *ladder, enum ranking_order order)
{
    *ranking = (struct ranking){
        .entrants = entrants, .order = order, .is_complete = robin->done == robin->total};
    if (entrants->record.focus)
        describe_debut(ranking, robin, ladder);
    else
        ranking->robin = round_robin_so_far(robin);
}

void ranking_finish(struct ranking *ranking)
{
    round_robin_finish_so_far(&ranking->robin);
    tally_finish(&ranking->tally);
    free(ranking->debut.rivals);
    free(ranking->stored);
    json_decref(ranking->board);
    *ranking = (struct ranking){0};
}

void ranking_work_out(struct ranking *ranking)
{
    const struct entrants *entrants = ranking->entrants;
    if (entrants->record.focus) {
        ranking->estimate = estimate_place(&ranking->debut);
    } else {
        round_robin_tally(&ranking->robin, &ranking->tally);
        ranking->board =
            board_create(&ranking->robin, &entrants->setting, ranking->order, ranking->is_complete);
    }
}
