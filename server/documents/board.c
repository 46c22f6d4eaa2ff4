#include "server/documents/board.h"

#include "engine/base/memory.h"
#include "server/config/config.h"
#include "server/documents/describe.h"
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

struct record board_read_record(const json_t *row)
{
    return (struct record){(uint32_t)json_get_integer(row, "wins"),
                           (uint32_t)json_get_integer(row, "losses"),
                           (uint32_t)json_get_integer(row, "draws")};
}

json_t *board_add_conduct(json_t *row, const struct round_robin *robin, size_t entrant)
{
    json_object_set_new(row, "benched", json_boolean(round_robin_is_benched(robin, entrant)));
    if (robin->game->seats == 1)
        json_object_set_new(row, "points",
                            json_rounded(round_robin_mean_points(robin, entrant), 2));
    return row;
}

static json_t *create_row(const struct standing *standing, const struct entrant *entrant,
                          size_t rank)
{
    const struct rating *rating = &standing->rating;
    json_t *row = json_object();
    json_object_set_new(row, "rank", json_integer((json_int_t)rank));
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
    return row;
}

json_t *board_create(const struct round_robin *robin, const struct entrant entrants[],
                     const struct tally *tally, const struct setting *setting,
                     enum ranking_order order)
{
    const char **names = memory_zeroed(tally->count, sizeof *names);
    for (size_t i = 0; i < tally->count; i++)
        names[i] = entrants[i].name;
    struct standing *standings = standings_create(tally, names, order);

    json_t *board = board_create_empty(robin->game);
    json_int_t sides = 0;
    for (size_t i = 0; i < tally->count; i++) {
        json_t *row = create_row(&standings[i], &entrants[standings[i].bot], i + 1);
        json_array_append_new(json_object_get(board, "standings"),
                              board_add_conduct(row, robin, standings[i].bot));
        sides += record_matches(standings[i].record);
    }
    json_object_set_new(board, "matches", json_integer(sides / 2));
    json_object_set_new(board, "runs", json_integer((json_int_t)robin->total));
    json_object_set_new(board, "voided", json_integer((json_int_t)robin->voided));
    json_object_set_new(board, "order", json_string(ranking_order_names[order]));
    json_object_set_new(board, "rules", describe_rules(&setting->rules));
    json_object_set_new(board, "limits", describe_limits(&setting->limits));
    free(standings);
    free(names);
    return board;
}

json_t *board_create_estimate(const struct placing *placing, const struct estimate *estimate)
{
    return json_pack("{s:I, s:I, s:I, s:I, s:I}", "rank", (json_int_t)estimate->rank, "rank_low",
                     (json_int_t)estimate->rank_low, "rank_high", (json_int_t)estimate->rank_high,
                     "matches", (json_int_t)record_matches(estimate->standing.record), "entrants",
                     (json_int_t)placing->count);
}

json_t *board_create_placing(const struct entrant entrants[], const struct placing *placing,
                             const struct estimate *estimate)
{
    json_t *standing =
        create_row(&estimate->standing, &entrants[placing->newcomer], estimate->rank);
    json_t *opponents = json_array();
    for (size_t i = 0; i < placing->count; i++)
        json_array_append_new(opponents, json_object());
    for (const struct rival *rival = placing->rivals; rival < placing->rivals + placing->count;
         rival++)
        json_object_set_new(add_record(json_array_get(opponents, rival->place), rival->record),
                            "name", json_string(rival->name));
    json_array_remove(opponents, placing->rivals[placing->newcomer].place);
    json_object_set_new(standing, "entrants", json_integer((json_int_t)placing->count));
    json_object_set_new(standing, "opponents", opponents);
    if (estimate->is_partial)
        json_object_set_new(standing, "estimate", board_create_estimate(placing, estimate));
    return standing;
}

void board_write_pairs(const struct entrant entrants[], const struct tally *tally,
                       struct buffer *out)
{
    const char *comma = "";
    buffer_append_byte(out, '[');
    for (size_t a = 0; a < tally->count; a++) {
        for (size_t b = a + 1; b < tally->count; b++, comma = ",") {
            struct record record = tally_get(tally, a, b);
            buffer_format(out,
                          "%s{\"a\":\"%s\",\"b\":\"%s\",\"wins\":%" PRIu32 ",\"losses\":%" PRIu32
                          ",\"draws\":%" PRIu32 "}",
                          comma, entrants[a].name, entrants[b].name, record.wins, record.losses,
                          record.draws);
        }
    }
    buffer_append_byte(out, ']');
}
