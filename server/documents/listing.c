#include "server/documents/listing.h"

#include "server/documents/describe.h"
#include "server/util/json.h"

static bool was_played(const struct pair_result *result)
{
    return result->bots_found == MATCH_MAX_RUNS;
}

struct judgement listing_judge(const struct entrant *const pair[], const struct pair_result *result)
{
    const struct finish *a = &result->finishes[0];
    const struct finish *b = &result->finishes[1];
    if (pair[0]->is_benched || pair[1]->is_benched)
        return (struct judgement){true, pair[1]->is_benched - pair[0]->is_benched, "benched"};
    if (!was_played(result))
        return (struct judgement){.reason = "voided"};
    int order = finish_compare(a, b);
    if (a->forfeit || b->forfeit)
        return (struct judgement){true, order, "forfeit"};
    bool is_level = a->score.points == b->score.points;
    return (struct judgement){true, order, order && is_level ? "tie_break" : "points"};
}

bool listing_read_filter(struct outcome_filter *filter, const json_t *request, struct error *error)
{
    static const char *const names[] = {"win", "loss", "draw", ""};
    *filter = (struct outcome_filter){.with_voided = json_get_flag(request, "voided")};
    for (; strcmp(names[filter->outcome], json_get_text(request, "outcome")) != 0;
         filter->outcome++)
        if (filter->outcome == OUTCOME_ANY)
            return FAIL(error, "\"outcome\" must be win, loss or draw");
    return filter->outcome >= OUTCOME_DRAW || json_has(request, "bot") ||
           FAIL(error, "a win or a loss is somebody's: name a bot, as \"bot\"");
}

bool listing_passes(const struct outcome_filter *filter, struct judgement judgement, int seat)
{
    if (filter->outcome == OUTCOME_ANY)
        return judgement.counts || filter->with_voided;
    int order = seat ? -judgement.order : judgement.order;
    return judgement.counts && filter->outcome == (order > 0   ? OUTCOME_WIN
                                                   : order < 0 ? OUTCOME_LOSS
                                                               : OUTCOME_DRAW);
}

json_t *listing_describe_judgement(struct judgement judgement)
{
    return json_pack("{s:o, s:s}", "winner",
                     judgement.order ? json_integer(judgement.order < 0) : json_null(), "reason",
                     judgement.reason);
}

json_t *listing_describe(json_t *id, const struct game *game, const struct entrant *const pair[],
                         const struct pair_result *result)
{
    const struct finish *a = &result->finishes[0];
    const struct finish *b = &result->finishes[1];
    json_t *listed =
        json_pack("{s:o, s:[s, s], s:[o, o], s:[s?, s?], s:b}", "match", id, "bots", pair[0]->name,
                  pair[1]->name, "scores", describe_score(game, a->score.points),
                  describe_score(game, b->score.points), "forfeits",
                  a->forfeit ? forfeit_code(a->forfeit) : NULL,
                  b->forfeit ? forfeit_code(b->forfeit) : NULL, "played", was_played(result));
    json_object_update_new(listed, listing_describe_judgement(listing_judge(pair, result)));
    return listed;
}
