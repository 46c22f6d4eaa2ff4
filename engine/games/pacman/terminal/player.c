#include "engine/games/pacman/terminal/player.h"

#include "engine/base/memory.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define NEVER INT64_MAX

/* Long enough to let go of the keys, so that the next life does not start by accident. */
enum { CAUGHT_MILLISECONDS = 1000 };

static void enter(struct player *player, enum phase phase, int64_t deadline)
{
    player->phase = phase;
    player->deadline = deadline;
}

void player_init(struct player *player, const struct maze *maze, bool arcade)
{
    player->game = memory_zeroed(1, pacman_size(maze));
    player->before = memory_zeroed(1, pacman_size(maze));
    pacman_init(player->game, maze, (struct variant){.arcade = arcade, .max_ticks = INT_MAX});
    enter(player, PHASE_READY, NEVER);
}

void player_finish(struct player *player)
{
    free(player->game);
    free(player->before);
}

static void step(struct player *player, int64_t now)
{
    struct pacman *game = player->game;
    memcpy(player->before, game, pacman_size(game->maze));
    pacman_step(game, pacman_can_turn(game, player->turn) ? (int)player->turn : NO_COMMAND);
    if (pacman_is_over(game))
        enter(player, game->dots_left == 0 ? PHASE_CLEARED : PHASE_LOST, NEVER);
    else if (game->lives < player->before->lives)
        enter(player, PHASE_CAUGHT, now + CAUGHT_MILLISECONDS);
    else
        enter(player, PHASE_RUNNING, now + TICK_MILLISECONDS);
}

void player_handle(struct player *player, enum event event, int64_t now)
{
    bool is_arrow = (int)event < DIRECTION_COUNT;
    if (is_arrow)
        player->turn = (enum direction)event;

    switch (player->phase) {
    case PHASE_READY:
        if (is_arrow)
            step(player, now);
        break;
    case PHASE_RUNNING:
        if (event == EVENT_DEADLINE)
            step(player, now);
        else if (event == EVENT_PAUSE || event == EVENT_RESUMED)
            enter(player, PHASE_PAUSED, NEVER);
        break;
    case PHASE_PAUSED:
        if (is_arrow || event == EVENT_PAUSE)
            enter(player, PHASE_RUNNING, now + TICK_MILLISECONDS);
        break;
    case PHASE_CAUGHT:
        if (event == EVENT_DEADLINE)
            enter(player, PHASE_READY, NEVER);
        break;
    case PHASE_LOST:
    case PHASE_CLEARED:
        break;
    }
}
