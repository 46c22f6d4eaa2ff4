#include "engine/games/pacman/terminal/picture.h"

#include <stdio.h>
#include <string.h>

enum {
    TILE_COLUMNS = 2, /* which makes a tile about square */
    TEXT_ROWS = 2,
    WARNING_TICKS = 8, /* frightened ghosts flash for the last of these */
};

/* From the 256-colour palette. */
enum ink {
    INK_PLAIN = 0,
    INK_WALL = 27,
    INK_FRIGHTENED = 69,
    INK_CYAN = 51,
    INK_RED = 196,
    INK_ORANGE = 214,
    INK_PINK = 213,
    INK_DOT = 223,
    INK_YELLOW = 226,
    INK_WHITE = 231,
};

struct pen {
    struct style style;
    int width;
    int room; /* columns left in this row */
    enum ink ink;
};

/* Every character is one column wide. What does not fit is dropped. */
static void put(struct pen *pen, enum ink ink, const char *text)
{
    if (pen->style.colour && ink != pen->ink)
        printf(ink == INK_PLAIN ? "\033[m" : "\033[38;5;%dm", ink);
    pen->ink = ink;
    for (; *text; text++) {
        pen->room -= (*text & 0xc0) != 0x80;
        if (pen->room >= 0)
            putchar(*text);
    }
}

static void start_row(struct pen *pen, int row, int indent)
{
    indent = indent > 0 ? indent : 0;
    printf("\033[%dH%*s", row + 1, indent, "");
    pen->room = pen->width - indent;
}

/* In a full row the cursor rests on the last character, and erasing would take it. */
static void end_row(const struct pen *pen)
{
    if (pen->room > 0)
        fputs("\033[K", stdout);
}

/* Beyond the edges all is wall, so that the border is a single line. */
static bool is_wall(const struct maze *maze, int x, int y)
{
    return x < 0 || y < 0 || x >= maze->width || y >= maze->height ||
           maze->tiles[y * maze->width + x].ground == GROUND_WALL;
}

/* Walls are outlined: a line joins two wall tiles if it runs alongside open ground. */
static bool is_joined(const struct maze *maze, int x, int y, enum direction direction)
{
    struct spot way = direction_offset(direction);
    int walls = 0;
    for (int side = -1; side <= 1; side += 2)
        for (int along = 0; along <= 1; along++)
            walls +=
                is_wall(maze, x + along * way.x + side * way.y, y + along * way.y + side * way.x);
    return walls < 4 && is_wall(maze, x + way.x, y + way.y);
}

static void draw_wall(struct pen *pen, const struct maze *maze, const struct tile *tile)
{
    /* By the directions joined, a bit for each. */
    static const char lines[][4] = {" ", "│", "─", "╯", "│", "│", "╮", "┤",
                                    "─", "╰", "─", "┴", "╭", "├", "┬", "┼"};
    static const char ascii[] = " |-+||++-+-+++++";
    int joins = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        joins |= is_joined(maze, tile->x, tile->y, direction) << direction;
    int halves[TILE_COLUMNS] = {joins, tile->x + 1 < maze->width ? joins & 1 << RIGHT : 0};
    if (joins == 0 && !is_wall(maze, tile->x + 1, tile->y))
        halves[0] = (1 << DIRECTION_COUNT) - 1; /* a pillar */
    for (int i = 0; i < TILE_COLUMNS; i++)
        put(pen, INK_WALL, pen->style.unicode ? lines[halves[i]] : (char[]){ascii[halves[i]], 0});
}

/* Each mode has its own letters, so that it can be told without colour. */
static void draw_ghost(struct pen *pen, const struct pacman *game, enum ghost_name name)
{
    static const uint8_t inks[GHOST_COUNT] = {INK_RED, INK_PINK, INK_CYAN, INK_ORANGE};
    enum mode mode = game->ghosts[name].mode;
    if (mode == MODE_EATEN)
        put(pen, INK_WHITE, "\" ");
    else if (mode != MODE_FRIGHTENED)
        put(pen, inks[name], "M ");
    else if (game->fright <= WARNING_TICKS && game->fright % 2 == 0)
        put(pen, INK_WHITE, "W ");
    else
        put(pen, INK_FRIGHTENED, "w ");
}

/* Of those on a tile, the most dangerous; or GHOST_COUNT. */
static int ghost_at(const struct pacman *game, int tile)
{
    int found = GHOST_COUNT;
    for (int name = 0; name < GHOST_COUNT; name++)
        if (game->ghosts[name].figure.tile == tile &&
            (found == GHOST_COUNT || game->ghosts[name].mode < game->ghosts[found].mode))
            found = name;
    return found;
}

static void draw_tile(struct pen *pen, const struct pacman *game, int tile, bool is_caught)
{
    static const char mouths[DIRECTION_COUNT][3] = {"V ", "> ", "A ", "< "};
    bool unicode = pen->style.unicode;
    int ghost = ghost_at(game, tile);
    char symbol = pacman_symbol_at(game, tile);
    if (tile == game->hero.tile)
        put(pen, INK_YELLOW, is_caught ? "X " : game->step % 2 ? mouths[game->hero.heading] : "@ ");
    else if (ghost < GHOST_COUNT)
        draw_ghost(pen, game, ghost);
    else if (symbol == '#')
        draw_wall(pen, game->maze, &game->maze->tiles[tile]);
    else if (symbol == '.')
        put(pen, INK_DOT, unicode ? "· " : ". ");
    else if (symbol == 'o')
        put(pen, INK_DOT, unicode ? "● " : "o ");
    else if (symbol == '-')
        put(pen, INK_PINK, unicode ? "┄ " : "= ");
    else
        put(pen, pen->ink, "  ");
}

/* One axis of the camera. */
struct span {
    int first, count;
};

static struct span frame_on(int hero, int maze_side, int room)
{
    int count = room < maze_side ? room : maze_side;
    int first = hero - count / 2;
    if (first > maze_side - count)
        first = maze_side - count;
    return (struct span){first > 0 ? first : 0, count};
}

static void draw_text(struct pen *pen, int row, enum ink ink, const char *text)
{
    start_row(pen, row, (pen->width - (int)strlen(text)) / 2);
    put(pen, ink, text);
    end_row(pen);
}

void picture_draw(const struct player *player, struct style style, struct size screen)
{
    static const char *const hints[] = {
        [PHASE_READY] = "READY!  Press an arrow key",
        [PHASE_RUNNING] = "arrows steer   p pauses   q quits",
        [PHASE_PAUSED] = "PAUSED  p goes on, q quits",
        [PHASE_CAUGHT] = "CAUGHT!",
        [PHASE_LOST] = "GAME OVER  Enter plays again, q quits",
        [PHASE_CLEARED] = "CLEARED!  Enter plays again, q quits",
    };
    enum phase phase = player->phase;
    const struct pacman *game = phase == PHASE_CAUGHT ? player->before : player->game;
    const struct maze *maze = game->maze;
    const struct tile *hero = &maze->tiles[game->hero.tile];
    struct span across = frame_on(hero->x, maze->width, screen.width / TILE_COLUMNS);
    struct span down = frame_on(hero->y, maze->height, screen.height - TEXT_ROWS);
    int top = (screen.height - TEXT_ROWS - down.count) / 2;

    char status[64];
    snprintf(status, sizeof status, "SCORE %-6d LIVES %d   DOTS %-5d", player->game->score,
             player->game->lives, player->game->dots_left);
    struct pen pen = {style, screen.width};
    for (int row = 0; row < screen.height; row++) {
        int y = row - top - 1;
        if (y == -1) {
            draw_text(&pen, row, INK_PLAIN, status);
        } else if (y == down.count) {
            draw_text(&pen, row, phase == PHASE_RUNNING ? INK_PLAIN : INK_YELLOW, hints[phase]);
        } else {
            start_row(&pen, row, (screen.width - across.count * TILE_COLUMNS) / 2);
            for (int x = 0; y >= 0 && y < down.count && x < across.count; x++)
                draw_tile(&pen, game, (down.first + y) * maze->width + across.first + x,
                          phase == PHASE_CAUGHT || phase == PHASE_LOST);
            end_row(&pen);
        }
    }
    put(&pen, INK_PLAIN, "");
    fflush(stdout);
}
