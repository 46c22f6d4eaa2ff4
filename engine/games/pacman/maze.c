#include "engine/games/pacman/maze.h"

#include "engine/base/memory.h"

#include <stdlib.h>
#include <string.h>

#define SYMBOLS "#. o_^P1=234-"
#define STARTS "P1234"
#define BLANK " \t"
#define NO_BREAK_SPACE "\u00a0"

/* The rows of a text, between the blank lines around them. */
struct rows {
    const char *first;
    int first_number;
    int count;
};

static const char *next_line(const char *line)
{
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

static struct rows find_rows(const char *text)
{
    struct rows rows = {.first = ""};
    int number = 1;
    for (const char *line = text; *line; line = next_line(line), number++) {
        if (strspn(line, BLANK) == strcspn(line, "\n"))
            continue;
        if (rows.count == 0)
            rows = (struct rows){line, number};
        rows.count = number - rows.first_number + 1;
    }
    return rows;
}

/* Says where the error that is already set arose. */
static bool failed_at(const struct rows *rows, int x, int y, struct error *error)
{
    return FAILED_AT(error, "row %d, column %d", rows->first_number + y, x + 1);
}

/* Two characters look just like a space, which is a tile. */
static const char *name_of_stranger(const char *text)
{
    if (strncmp(text, NO_BREAK_SPACE, strlen(NO_BREAK_SPACE)) == 0)
        return "a no-break space";
    return *text == '\t' ? "a tab" : "this character";
}

static bool check_row(const struct rows *rows, const char *line, int y, int width,
                      struct error *error)
{
    int known = (int)strspn(line, SYMBOLS);
    unsigned char next = (unsigned char)line[known];
    int x = known;
    if (known > MAZE_MAX_SIDE || y >= MAZE_MAX_SIDE) {
        error_set(error, NULL, "a maze may be at most %d x %d", MAZE_MAX_SIDE, MAZE_MAX_SIDE);
        x = y >= MAZE_MAX_SIDE ? 0 : MAZE_MAX_SIDE;
    } else if (next > ' ' && next <= '~') {
        error_set(error, NULL,
                  "'%c' is not a tile; the tiles are # . o _ ^ P 1 2 3 4 = - and space", next);
    } else if (next != '\n' && next != '\0') {
        error_set(error, NULL, "%s is not a tile", name_of_stranger(line + known));
    } else if (known != width) {
        error_set(error, NULL, "this row has %d tiles and the first has %d (a space is a tile)",
                  known, width);
        x = known < width ? known : width;
    } else {
        return true;
    }
    return failed_at(rows, x, y, error);
}

static enum ground ground_of(char symbol)
{
    if (symbol == '#')
        return GROUND_WALL;
    if (symbol == '-')
        return GROUND_DOOR;
    return symbol == '=' || (symbol >= '2' && symbol <= '4') ? GROUND_FLOOR : GROUND_CORRIDOR;
}

static void lay_tile(struct maze *maze, int x, int y, char symbol)
{
    int width = maze->width;
    int height = maze->height;
    struct tile *tile = &maze->tiles[y * width + x];
    tile->symbol = symbol;
    if (symbol == ' ')
        tile->symbol = '.';
    tile->ground = (uint8_t)ground_of(symbol);
    tile->x = (uint8_t)x;
    tile->y = (uint8_t)y;
    tile->neighbours[UP] = (uint16_t)((y > 0 ? y - 1 : height - 1) * width + x);
    tile->neighbours[LEFT] = (uint16_t)(y * width + (x > 0 ? x - 1 : width - 1));
    tile->neighbours[DOWN] = (uint16_t)((y + 1 < height ? y + 1 : 0) * width + x);
    tile->neighbours[RIGHT] = (uint16_t)(y * width + (x + 1 < width ? x + 1 : 0));
    maze->dot_count += tile_has_dot(tile);
    maze->shown[y * width + x] = tile_bare_symbol(tile);
    if (tile_has_dot(tile))
        maze->shown[y * width + x] = symbol == 'o' ? 'o' : '.';
}

static bool find_start(const struct maze *maze, const struct rows *rows, int which, int *start,
                       struct error *error)
{
    static const char *const owners[] = {"Pac-Man", "Blinky", "Pinky", "Inky", "Clyde"};
    const char *found = strchr(rows->first, STARTS[which]);
    if (!found)
        return FAIL(error, "rows %d to %d have no start for %s ('%c') in any column",
                    rows->first_number, rows->first_number + rows->count - 1, owners[which],
                    STARTS[which]);
    const char *second = strchr(found + 1, STARTS[which]);
    int offset = (int)((second ? second : found) - rows->first);
    int x = offset % (maze->width + 1);
    int y = offset / (maze->width + 1);
    *start = y * maze->width + x;
    if (!second)
        return true;
    error_set(error, NULL, "a second start for %s ('%c')", owners[which], STARTS[which]);
    return failed_at(rows, x, y, error);
}

size_t maze_measure(const struct maze *maze, int target, unsigned grounds, uint16_t steps[],
                    uint16_t queue[])
{
    size_t size = maze_size(maze);
    memset(steps, 0xff, size * sizeof *steps);
    steps[target] = 0;
    queue[0] = (uint16_t)target;
    size_t end = 1;
    for (size_t next = 0; next < end; next++) {
        const struct tile *tile = &maze->tiles[queue[next]];
        uint16_t further = (uint16_t)(steps[queue[next]] + 1);
        /* No branch could predict where a maze leads, so each neighbour is written and few are
         * kept.
         */
        for (int direction = 0; direction < DIRECTION_COUNT && end < size; direction++) {
            uint16_t neighbour = tile->neighbours[direction];
            uint16_t known = steps[neighbour];
            bool is_new =
                (known == MAZE_UNREACHABLE) & ((maze->tiles[neighbour].ground & grounds) != 0);
            steps[neighbour] = known & (further | (uint16_t)(is_new - 1));
            queue[end] = neighbour;
            end += is_new;
        }
    }
    return end;
}

static const char *flaw_of(const struct tile *tile, uint16_t steps_from_pacman)
{
    if (tile_has_dot(tile) && steps_from_pacman == MAZE_UNREACHABLE)
        return "Pac-Man cannot reach this dot";
    if (tile->symbol >= '2' && tile->symbol <= '4' &&
        tile->steps_to_start[BLINKY] == MAZE_UNREACHABLE)
        return "this ghost's house has no way out to Blinky's start ('1')";
    if (tile->symbol == '1' && steps_from_pacman == MAZE_UNREACHABLE)
        return "the ghosts have no way out from here to Pac-Man's corridors";
    return NULL;
}

static bool survey(struct maze *maze, const struct rows *rows, struct error *error)
{
    size_t size = maze_size(maze);
    uint16_t *steps = memory_zeroed(2 * size, sizeof *steps);
    for (struct tile *tile = maze->tiles; tile < maze->tiles + size; tile++)
        for (int direction = 0; direction < DIRECTION_COUNT && tile->ground != GROUND_WALL;
             direction++)
            tile->corridors |=
                (uint8_t)((maze->tiles[tile->neighbours[direction]].ground == GROUND_CORRIDOR)
                          << direction);
    for (int ghost = 0; ghost < GHOST_COUNT; ghost++) {
        maze_measure(maze, maze->ghost_starts[ghost], GROUND_OPEN, steps, steps + size);
        for (size_t i = 0; i < size; i++)
            maze->tiles[i].steps_to_start[ghost] = steps[i];
    }
    maze_measure(maze, maze->pacman_start, GROUND_CORRIDOR, steps, steps + size);
    size_t at = 0;
    while (at < size && !flaw_of(&maze->tiles[at], steps[at]))
        at++;
    if (at < size) {
        error_set(error, NULL, "%s", flaw_of(&maze->tiles[at], steps[at]));
        failed_at(rows, maze->tiles[at].x, maze->tiles[at].y, error);
    }
    free(steps);
    return at == size && (maze->dot_count > 0 || FAIL(error, "the maze has no dot"));
}

/* Spaces all down the outside of a wall are more likely padding than the dots they stand for. */
static bool check_margin(const struct rows *rows, int x, struct error *error)
{
    const char *line = rows->first;
    if (rows->count == 1 || line[strspn(line, " ")] != '#')
        return true;
    for (int y = 0; y < rows->count; y++, line = next_line(line))
        if (line[x] != ' ')
            return true;
    error_set(error, NULL, "every row has a space here, which is a dot; remove it or write '.'");
    return failed_at(rows, x, 0, error);
}

static bool check_rows(const struct rows *rows, int width, struct error *error)
{
    const char *line = rows->first;
    for (int y = 0; y < rows->count; y++, line = next_line(line))
        if (!check_row(rows, line, y, width, error))
            return false;
    if (rows->count == 0)
        return FAIL(error, "the maze is empty");
    return check_margin(rows, 0, error) && check_margin(rows, width - 1, error);
}

static struct maze *parse_exactly(const char *text, struct error *error)
{
    struct rows rows = find_rows(text);
    int width = (int)strcspn(rows.first, "\n");
    if (!check_rows(&rows, width, error))
        return NULL;

    size_t size = (size_t)width * (size_t)rows.count;
    struct maze *maze = memory_zeroed(1, sizeof *maze + size * (sizeof(struct tile) + 1));
    maze->shown = (char *)(maze->tiles + size);
    maze->width = width;
    maze->height = rows.count;
    const char *line = rows.first;
    for (int y = 0; y < rows.count; y++, line = next_line(line))
        for (int x = 0; x < width; x++)
            lay_tile(maze, x, y, line[x]);

    bool valid = find_start(maze, &rows, 0, &maze->pacman_start, error);
    for (int ghost = 0; ghost < GHOST_COUNT && valid; ghost++)
        valid = find_start(maze, &rows, 1 + ghost, &maze->ghost_starts[ghost], error);
    if (valid && survey(maze, &rows, error))
        return maze;
    free(maze);
    return NULL;
}

static size_t length_without_blanks(const char *line)
{
    size_t length = strcspn(line, "\n");
    while (length > 0 && strchr(BLANK, line[length - 1]))
        length--;
    return length;
}

/*
 * Blanks after the wall that closes one of the widest rows are padding, and then so is all that
 * lies past that column. Returns the width without it, or 0 if no row shows that there is any.
 */
static size_t find_unpadded_width(const char *text)
{
    size_t width = 0;
    bool is_padded = false;
    for (const char *line = text; *line; line = next_line(line)) {
        size_t length = length_without_blanks(line);
        if (length > width) {
            width = length;
            is_padded = false;
        }
        is_padded |= length > 0 && length == width && line[length - 1] == '#' &&
                     length < strcspn(line, "\n");
    }
    return is_padded ? width : 0;
}

/* A space is a dot wherever that makes a sound maze, such as one with a corridor down its edge. */
struct maze *maze_parse(const char *text, struct error *error)
{
    struct maze *maze = parse_exactly(text, error);
    size_t width = maze ? 0 : find_unpadded_width(text);
    if (width == 0)
        return maze;
    char *unpadded = memory_zeroed(strlen(text) + sizeof "\n", 1);
    char *end = unpadded;
    for (const char *line = text; *line; line = next_line(line)) {
        size_t length = strcspn(line, "\n");
        end = mempcpy(end, line, length < width ? length : width);
        *end++ = '\n';
    }
    maze = parse_exactly(unpadded, error);
    free(unpadded);
    return maze;
}
