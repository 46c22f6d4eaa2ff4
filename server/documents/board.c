#include "server/documents/board.h"

#include "engine/base/memory.h"
#include "engine/ranking/evidence.h"
#include "engine/ranking/leaderboard.h"
#include "server/config/config.h"
#include "server/documents/describe.h"
#include "server/documents/notes.h"
#include "server/util/json.h"

#include <inttypes.h>
#include <stdlib.h>

json_t *board_create_empty(const struct game *game)
{
    return json_pack("{s:s, s:n, s:n, s:i, s:[]}", "game", game->name, "tournament", "finished_at",
                     "matches", 0, "standings");
}

static json_t *add_record(json_t *object, struct record record)
{
    json_object_set_new(object, "wins", json_integer(record.wins));
    json_object_set_new(object, "losses", json_integer(record.losses));
    json_object_set_new(object, "draws", json_integer(record.draws));
    return object;
}

static json_t *name_original(const struct round_robin *robin, size_t entrant)
{
    const struct entrant *original = round_robin_original(robin, entrant);
    return original ? json_string(original->name) : json_null();
}

static json_t *create_row(const struct round_robin *robin, const struct standing *standing,
                          size_t rank)
{
    const struct entrant *entrant = &robin->entrants[standing->bot];
    const struct rating *rating = &standing->rating;
    json_t *row = json_object();
    json_object_set_new(row, "rank", json_integer((json_int_t)rank));
    json_object_set_new(row, "place", json_integer((json_int_t)standing->place));
    json_object_set_new(row, "name", json_string(entrant->name));
    json_object_set_new(row, "owner", json_clean(entrant->owner[0] ? entrant->owner : NULL));
    json_object_set_new(row, "version", json_id(entrant->version));
    json_object_set_new(row, "mean", json_real(standing->mean));
    json_object_set_new(row, "stddev", json_real(standing->deviation));
    add_record(row, standing->record);
    json_object_set_new(row, "band", json_id((int64_t)standing->band));
    json_object_set_new(row, "share", json_rounded(standing->share, 6));
    json_object_set_new(row, "rating", json_rounded(rating->elo, 1));
    json_object_set_new(row, "rating_low", json_rounded(rating->elo - rating->margin, 1));
    json_object_set_new(row, "rating_high", json_rounded(rating->elo + rating->margin, 1));
    json_object_set_new(row, "copy_of", name_original(robin, standing->bot));
    json_object_set_new(row, "benched", json_boolean(round_robin_is_benched(robin, standing->bot)));
    struct points points = standing->points;
    if (robin->game->script || standing->order == ORDER_POINTS) {
        json_object_set_new(row, "points", json_rounded(points.mean, 6));
        json_object_set_new(row, "points_low", json_rounded(points.mean - points.margin, 6));
        json_object_set_new(row, "points_high", json_rounded(points.mean + points.margin, 6));
    } else if (robin->game->seats == 1) {
        json_object_set_new(row, "points", json_rounded(points.mean, 2));
    }
    return row;
}

void board_add_plan(json_t *board, const struct plan *plan)
{
    if (plan_is_dealt(plan))
        json_object_set_new(board, "seats", json_integer(plan->game->seats));
    if (plan->sample)
        json_object_set_new(board, "matches_per_bot", json_integer(plan->sample));
}

/* Its matches are its tables, and not the pairs at them. */
static void add_deal(json_t *board, const struct round_robin *robin)
{
    static const char *const owners[] = {"apart", "in_turns", "together"};
    struct table_counts counts = evidence_count_tables(robin, NULL);
    json_object_set_new(board, "matches", json_integer(counts.played));
    json_object_set_new(board, "independent", json_integer(counts.independent));
    if (robin->game->seats > 2)
        json_object_set_new(board, "owners", json_string(owners[robin->tables.deal.owners]));
}

json_t *board_create(const struct round_robin *robin, const struct setting *setting,
                     enum ranking_order order, bool with_ranges)
{
    struct standing *standings = leaderboard_rank(robin, order, with_ranges);
    json_t *board = board_create_empty(robin->game);
    struct limits limits = setting_limits(setting);
    json_int_t sides = 0;
    json_int_t independent_sides = 0;
    for (size_t i = 0; i < robin->entrant_count; i++) {
        const struct standing *standing = &standings[i];
        json_t *row = create_row(robin, standing, i + 1);
        json_object_set_new(row, "rank_low", json_id((int64_t)standing->rank_low));
        json_object_set_new(row, "rank_high", json_id((int64_t)standing->rank_high));
        json_object_set_new(row, "independent", json_integer(standing->independent));
        json_array_append_new(json_object_get(board, "standings"), row);
        if (!round_robin_original(robin, standing->bot)) {
            sides += record_matches(standing->record);
            independent_sides += standing->independent;
        }
    }
    json_object_set_new(board, "matches", json_integer(sides / 2));
    json_object_set_new(board, "independent", json_integer(independent_sides / 2));
    json_object_set_new(board, "runs", json_integer((json_int_t)robin->total));
    json_object_set_new(board, "voided", json_integer((json_int_t)robin->voided));
    json_object_set_new(board, "order", json_string(ranking_order_names[order]));
    json_object_set_new(board, "rules", describe_rules(&setting->rules));
    json_object_set_new(board, "limits", describe_limits(&limits));
    board_add_plan(board, &robin->plan);
    if (round_robin_is_dealt(robin))
        add_deal(board, robin);
    notes_add(board);
    free(standings);
    return board;
}

json_t *board_create_estimate(const struct estimate *estimate, size_t entrants, int seats)
{
    uint32_t opponents = seats > 2 ? (uint32_t)seats - 1 : 1; /* in one match */
    return json_pack("{s:I, s:I, s:I, s:I, s:I}", "rank", (json_int_t)estimate->rank, "rank_low",
                     (json_int_t)estimate->rank_low, "rank_high", (json_int_t)estimate->rank_high,
                     "matches", (json_int_t)(record_matches(estimate->standing.record) / opponents),
                     "entrants", (json_int_t)entrants);
}

json_t *board_create_placed(const struct round_robin *robin, const struct debut *debut,
                            const struct estimate *estimate, size_t entrant)
{
    const struct rival *rival = &debut->rivals[entrant];
    if (entrant != debut->newcomer)
        return add_record(json_pack("{s:I}", "rank", (json_int_t)rival->place + 1), rival->record);
    json_t *row = create_row(robin, &estimate->standing, estimate->rank);
    if (estimate->is_partial)
        json_object_update_new(row, board_create_estimate(estimate, debut->count, debut->seats));
    return row;
}

void board_write_pairs_of(const struct entrant entrants[], const struct tally *tally, size_t bot,
                          struct buffer *out)
{
    for (size_t later = bot + 1; later < tally->count; later++) {
        struct record record = tally_get(tally, bot, later);
        buffer_format(out,
                      "%s{\"a\":\"%s\",\"b\":\"%s\",\"wins\":%" PRIu32 ",\"losses\":%" PRIu32
                      ",\"draws\":%" PRIu32 "}",
                      later > 1 ? "," : "", entrants[bot].name, entrants[later].name, record.wins,
                      record.losses, record.draws);
    }
}

void board_write_pairs(const struct entrant entrants[], const struct tally *tally,
                       struct buffer *out)
{
    buffer_append_byte(out, '[');
    for (size_t bot = 0; bot < tally->count; bot++)
        board_write_pairs_of(entrants, tally, bot, out);
    buffer_append_byte(out, ']');
}
