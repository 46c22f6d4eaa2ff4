#include "server/live/ending.h"

#include "server/documents/describe.h"
#include "server/util/json.h"

/* Takes over `ending`. */
static void write_ending(json_t *ending, struct buffer *out)
{
    json_write(ending, out);
    json_decref(ending);
}

static json_t *encode_file(const struct replay *replay)
{
    struct buffer file = {0};
    replay_encode(replay, &file);
    json_t *encoded = json_base64(&file);
    buffer_finish(&file);
    return encoded;
}

static json_t *list_scores(const struct game *game, const int64_t values[], int count)
{
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(list, describe_score(game, values[i]));
    return list;
}

void ending_write(const struct replay *replay, struct buffer *out)
{
    json_t *scores = json_array();
    json_t *tie_breaks = json_array();
    json_t *places = json_array();
    const char *forfeit = NULL;
    for (int seat = 0; seat < replay->bot_count; seat++) {
        const struct finish *finish = replay_finish_of(replay, seat);
        json_array_append_new(scores, describe_score(replay_game(replay), finish->score.points));
        json_array_append_new(tie_breaks, list_scores(replay_game(replay), finish->score.tie_breaks,
                                                      SCORE_TIE_BREAKS));
        json_array_append_new(places, json_integer(replay_place(replay, seat)));
        if (finish->forfeit)
            forfeit = forfeit_summary(finish->forfeit);
    }
    int winner = replay_winner(replay);
    write_ending(json_pack("{s:o, s:o, s:o, s:o, s:s?, s:n, s:o}", "scores", scores, "tie_breaks",
                           tie_breaks, "places", places, "winner",
                           winner == MATCH_DRAWN ? json_null() : json_integer(winner), "forfeit",
                           forfeit, "error", "replay", encode_file(replay)),
                 out);
}

void ending_write_error(const struct game *game, const int64_t points[], const char *why,
                        struct buffer *out)
{
    write_ending(json_pack("{s:o, s:n, s:n, s:n, s:n, s:s, s:n}", "scores",
                           list_scores(game, points, game->seats), "tie_breaks", "places", "winner",
                           "forfeit", "error", why, "replay"),
                 out);
}
