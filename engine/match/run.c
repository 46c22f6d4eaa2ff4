#include "engine/match/run.h"

#include "engine/base/compress.h"

static int compare(int64_t a, int64_t b)
{
    return (a > b) - (a < b);
}

int finish_compare(const struct finish *a, const struct finish *b)
{
    if (a->forfeit || b->forfeit)
        return compare(!a->forfeit, !b->forfeit);
    int order = compare(a->score.points, b->score.points);
    for (int i = 0; i < SCORE_TIE_BREAKS && order == 0; i++)
        order = compare(a->score.tie_breaks[i], b->score.tie_breaks[i]);
    return order;
}

int finish_winner(const struct finish finishes[], int count)
{
    int best = 0;
    bool is_shared = false;
    for (int i = 1; i < count; i++) {
        int order = finish_compare(&finishes[i], &finishes[best]);
        is_shared = order == 0 || (is_shared && order < 0);
        best = order > 0 ? i : best;
    }
    return is_shared ? -1 : best;
}

void run_copy(struct run *copy, const struct run *run)
{
    *copy = *run;
    copy->actions = (struct buffer){0};
    buffer_append(&copy->actions, run->actions.data, run->actions.size);
}

void run_finish(struct run *run)
{
    buffer_finish(&run->actions);
}

void run_encode(const struct run *run, const struct game *game, struct buffer *out)
{
    wire_put_unsigned(out, run->steps);
    for (const struct finish *seat = run->finishes; seat < run->finishes + game->seats; seat++) {
        wire_put_unsigned(out, seat->forfeit);
        if (seat->forfeit && game->outlasts_forfeits)
            wire_put_unsigned(out, seat->forfeit_step);
        wire_put_signed(out, seat->score.points);
        for (int i = 0; i < SCORE_TIE_BREAKS; i++)
            wire_put_signed(out, seat->score.tie_breaks[i]);
    }
    wire_put_bytes(out, &run->hash, sizeof run->hash);
    wire_put_buffer(out, &run->actions);
}

void run_decode(struct run *run, const struct game *game, struct wire *in)
{
    *run = (struct run){.steps = (uint32_t)wire_get_unsigned(in, GAME_MAX_STEPS)};
    for (struct finish *seat = run->finishes; seat < run->finishes + game->seats; seat++) {
        seat->forfeit = (enum forfeit)wire_get_unsigned(in, FORFEIT_COUNT - 1);
        if (seat->forfeit && game->outlasts_forfeits)
            seat->forfeit_step = (uint32_t)wire_get_unsigned(in, run->steps);
        seat->score.points = wire_get_signed(in);
        for (int i = 0; i < SCORE_TIE_BREAKS; i++)
            seat->score.tie_breaks[i] = wire_get_signed(in);
    }
    wire_get_exactly(in, &run->hash, sizeof run->hash);
    wire_get_buffer(in, GAME_MAX_ACTION_BYTES, &run->actions);
}

bool run_is_cut_short(const struct run *run, const struct game *game)
{
    for (int seat = 0; seat < game->seats && !game->outlasts_forfeits; seat++)
        if (run->finishes[seat].forfeit)
            return true;
    return false;
}

/* Moves `*at` past one seat's actions. False if they are not all there. */
static bool skip_seat(const struct tape *tape, uint32_t steps, size_t *at)
{
    const struct game *game = tape->game;
    if (!game->takes_values)
        *at += steps * game->action_size;
    for (; game->takes_values && steps > 0; steps--) {
        if (*at + game->action_size > tape->bytes.size)
            return false;
        size_t size = game_action_size(game, tape->bytes.data + *at);
        if (size > ACTION_MAX_SIZE)
            return false;
        *at += size;
    }
    return *at <= tape->bytes.size;
}

bool tape_open(struct tape *tape, const struct run *run, const struct game *game)
{
    *tape = (struct tape){game};
    size_t most = (size_t)game->seats * run->steps *
                  (game->takes_values ? ACTION_MAX_SIZE : game->action_size);
    size_t at = 0;
    bool whole =
        decompress_bytes(run->actions.data, run->actions.size,
                         most < GAME_MAX_ACTION_BYTES ? most : GAME_MAX_ACTION_BYTES, &tape->bytes);
    for (int seat = 0; seat < game->seats && whole; seat++) {
        tape->next[seat] = at;
        whole = skip_seat(tape, run->steps, &at);
    }
    return whole && at == tape->bytes.size;
}

void tape_finish(struct tape *tape)
{
    buffer_finish(&tape->bytes);
}
