#include "engine/match/play.h"

#include "engine/base/compress.h"
#include "engine/base/memory.h"
#include "engine/game/json_view.h"

#include <stdlib.h>

void play_init(struct play *play, const struct rules *rules, const char *seed)
{
    *play = (struct play){.game = rules->game};
    play->next = memory_resize(NULL, (size_t)play->game->seats, sizeof *play->next);
    stream_init(&play->stream, seed, STREAM_GAME);
    play->state = play->game->create(rules, &play->stream);
}

void play_finish(struct play *play)
{
    if (play->state)
        play->game->destroy(play->state);
    for (int seat = 0; play->game && seat < play->game->seats; seat++)
        buffer_finish(&play->actions[seat]);
    free(play->next);
    *play = (struct play){0};
}

void play_step(struct play *play, const struct action actions[])
{
    const struct game *game = play->game;
    for (int seat = 0; seat < game->seats; seat++)
        buffer_append(&play->actions[seat], actions[seat].bytes,
                      game_action_size(game, &actions[seat]));
    game->step(play->state, actions, &play->stream);
    play->steps++;
}

bool play_is_over(const struct play *play)
{
    return play->game->is_over(play->state);
}

void play_observe(const struct play *play, struct view *view)
{
    game_observe(play->game, play->state, GAME_SPECTATOR, play->game->field_count, view);
}

static void join_actions(const struct play *play, struct buffer *out)
{
    for (int seat = 0; seat < play->game->seats; seat++)
        buffer_append(out, play->actions[seat].data, play->actions[seat].size);
}

struct digest play_hash(const struct play *play)
{
    struct buffer covered = {0};
    struct json_view json;
    join_actions(play, &covered);
    game_observe(play->game, play->state, GAME_SPECTATOR, play->game->hashed_field_count,
                 json_view_init(&json, &covered, JSON_EXACT));
    struct digest hash = digest_of(covered.data, covered.size);
    buffer_finish(&covered);
    return hash;
}

void play_score(const struct play *play, struct finish finishes[])
{
    const struct game *game = play->game;
    int64_t lowest = 0;
    for (int seat = 0; seat < game->seats; seat++) {
        finishes[seat].score = game->score(play->state, seat);
        lowest = finishes[seat].score.points < lowest ? finishes[seat].score.points : lowest;
    }
    for (int seat = 0; seat < game->seats && game->outlasts_forfeits; seat++)
        if (finishes[seat].forfeit)
            finishes[seat].score = (struct score){lowest};
}

void play_record(const struct play *play, struct run *run)
{
    run->steps = play->steps;
    play_score(play, run->finishes);
    run->hash = play_hash(play);

    struct buffer joined = {0};
    join_actions(play, &joined);
    compress_bytes(joined.data, joined.size, &run->actions);
    buffer_finish(&joined);
}
