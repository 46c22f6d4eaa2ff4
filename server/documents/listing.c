#include "server/documents/listing.h"

#include "server/documents/describe.h"
#include "server/util/json.h"

struct lineup listing_line_up(const struct round_robin *robin, const struct fixture *table)
{
    struct lineup lineup = {robin->game, .benched = table->benched, .is_dealt = true};
    const uint32_t *seated = round_robin_seated(robin, table);
    round_robin_seat(robin, table, lineup.bots);
    for (int seat = 0; seat < robin->game->seats; seat++)
        lineup.removed |= seated[seat] < robin->player_count ? 0 : seat_bit(seat);
    return lineup;
}

/* The first of the best placed, leaving out `but`; or -1. */
static int find_best(const struct judgement *judgement, int but)
{
    int best = -1;
    for (int seat = 0; seat < judgement->count; seat++)
        if (seat != but && judgement->places[seat] &&
            (best < 0 || judgement->places[seat] < judgement->places[best]))
            best = seat;
    return best;
}

static int find_winner(const struct judgement *judgement)
{
    int best = find_best(judgement, -1);
    int next = find_best(judgement, best);
    return next >= 0 && judgement->places[next] == 1 ? -1 : best;
}

static const char *explain(const struct lineup *lineup, int best, int next)
{
    if (next < 0)
        return "points";
    const struct finish *a = &lineup->finishes[best];
    const struct finish *b = &lineup->finishes[next];
    if (lineup->benched & seat_bit(next))
        return "benched";
    if (a->forfeit || b->forfeit)
        return "forfeit";
    return finish_compare(a, b) && a->score.points == b->score.points ? "tie_break" : "points";
}

/* Unless it is dealt, a benched bot's match counts without being played. */
struct judgement listing_judge(const struct lineup *lineup)
{
    if (!lineup->was_played && (lineup->is_dealt || !lineup->benched))
        return (struct judgement){.reason = "voided"};
    struct judgement judgement = {match_size(lineup->game)};
    tables_place(lineup->finishes, judgement.count, lineup->benched | lineup->removed,
                 judgement.places);
    for (int seat = 0; seat < judgement.count; seat++)
        if (lineup->removed & seat_bit(seat))
            judgement.places[seat] = 0;
    int best = find_best(&judgement, -1);
    judgement.reason = explain(lineup, best, find_best(&judgement, best));
    return judgement;
}

struct judgement listing_read_judgement(const json_t *listed)
{
    size_t count = json_array_size(json_object_get(listed, "bots"));
    if (strcmp(json_get_text(listed, "reason"), "voided") == 0 || count > MATCH_MAX_BOTS)
        return (struct judgement){0};
    struct judgement judgement = {(int)count};
    const json_t *places = json_object_get(listed, "places");
    for (size_t seat = 0; seat < count; seat++) {
        bool has_lost =
            json_has(listed, "winner") && json_get_integer(listed, "winner") != (int64_t)seat;
        judgement.places[seat] =
            (uint8_t)(places ? json_integer_value(json_array_get(places, seat)) : 1 + has_lost);
    }
    return judgement;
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

bool listing_passes(const struct outcome_filter *filter, const struct judgement *judgement,
                    int seat, int other)
{
    if (filter->outcome == OUTCOME_ANY || judgement->count == 0)
        return filter->outcome == OUTCOME_ANY && (judgement->count > 0 || filter->with_voided);
    if (seat < 0)
        return find_winner(judgement) < 0;
    other = other < 0 ? find_best(judgement, seat) : other;
    int order = other < 0 ? 1 : judgement->places[other] - judgement->places[seat];
    return filter->outcome == (order > 0 ? OUTCOME_WIN : order < 0 ? OUTCOME_LOSS : OUTCOME_DRAW);
}

json_t *listing_describe_judgement(const struct lineup *lineup)
{
    struct judgement judgement = listing_judge(lineup);
    int winner = find_winner(&judgement);
    json_t *places = lineup->game->seats > 2 ? json_array() : NULL;
    for (int seat = 0; seat < lineup->game->seats && places; seat++)
        json_array_append_new(places, json_id(judgement.places[seat]));
    return json_pack("{s:o, s:s, s:o*}", "winner", winner < 0 ? json_null() : json_integer(winner),
                     "reason", judgement.reason, "places", places);
}

json_t *listing_describe(json_t *id, const struct lineup *lineup)
{
    json_t *bots = json_array();
    json_t *scores = json_array();
    json_t *forfeits = json_array();
    for (int bot = 0; bot < match_size(lineup->game); bot++) {
        const struct finish *finish = &lineup->finishes[bot];
        json_array_append_new(bots, json_string(lineup->bots[bot]->name));
        json_array_append_new(scores, describe_score(lineup->game, finish->score.points));
        json_array_append_new(forfeits, finish->forfeit ? json_string(forfeit_code(finish->forfeit))
                                                        : json_null());
    }
    json_t *listed = json_pack("{s:o, s:o, s:o, s:o, s:b}", "match", id, "bots", bots, "scores",
                               scores, "forfeits", forfeits, "played", lineup->was_played);
    json_object_update_new(listed, listing_describe_judgement(lineup));
    return listed;
}
