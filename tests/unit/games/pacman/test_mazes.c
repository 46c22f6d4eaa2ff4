/* Pac-Man's mazes: the generated ones, the built-in ones, and the texts that are refused. */
#include "engine/games/pacman/generator.h"
#include "engine/games/pacman/maze.h"
#include "engine/games/pacman/presets.h"
#include "tests/unit/unit.h"

#include <stdio.h>

enum { SAMPLE_SIZE = 1000 };

/* A maze's text, read without the help of maze.c. */
struct grid {
    const char *text;
    int width, height;
};

#define EACH_TILE(grid, x, y)                                                                      \
    for (int y = 0; y < (grid)->height; y++)                                                       \
        for (int x = 0; x < (grid)->width; x++)

#define require(grid, condition)                                                                   \
    do {                                                                                           \
        if (!(condition))                                                                          \
            fail_msg("line %d: %s fails in\n%s", __LINE__, #condition, (grid)->text);              \
    } while (0)

static struct grid grid_of(const char *text)
{
    struct grid grid = {text, (int)strcspn(text, "\n")};
    for (const char *row = text; *row; row += grid.width + 1, grid.height++)
        require(&grid, (int)strcspn(row, "\n") == grid.width && row[grid.width] == '\n');
    return grid;
}

static int place_of(const struct grid *grid, int x, int y)
{
    return (y + grid->height) % grid->height * (grid->width + 1) + (x + grid->width) % grid->width;
}

static bool is(const struct grid *grid, int x, int y, const char *symbols)
{
    return strchr(symbols, grid->text[place_of(grid, x, y)]) != NULL;
}

static bool is_corridor(const struct grid *grid, int x, int y)
{
    return is(grid, x, y, ".o_^P1");
}

static int count(const struct grid *grid, const char *symbols)
{
    int found = 0;
    EACH_TILE (grid, x, y)
        found += is(grid, x, y, symbols);
    return found;
}

static int exits(const struct grid *grid, int x, int y)
{
    return is_corridor(grid, x - 1, y) + is_corridor(grid, x + 1, y) + is_corridor(grid, x, y - 1) +
           is_corridor(grid, x, y + 1);
}

/* Marks the corridors that lead from a tile, and counts them with it. */
static int flood(const struct grid *grid, bool *seen, int x, int y)
{
    int marked = 0;
    seen[place_of(grid, x, y)] = true;
    for (int before = -1; marked != before;) {
        before = marked;
        for (y = 0; y < grid->height; y++) {
            for (x = 0; x < grid->width; x++) {
                bool is_beside = seen[place_of(grid, x - 1, y)] || seen[place_of(grid, x + 1, y)] ||
                                 seen[place_of(grid, x, y - 1)] || seen[place_of(grid, x, y + 1)];
                if (is_beside && is_corridor(grid, x, y) && !seen[place_of(grid, x, y)]) {
                    seen[place_of(grid, x, y)] = true;
                    marked++;
                }
            }
        }
    }
    return marked + 1;
}

/* The tile's kind, as it must also be in the mirror: starts are single, so they count as ground. */
static char kind_of(const struct grid *grid, int x, int y)
{
    if (is(grid, x, y, "234"))
        return '=';
    if (is(grid, x, y, "P1"))
        return '_';
    return grid->text[place_of(grid, x, y)];
}

static void check_corridors(const struct grid *grid)
{
    bool *seen = memory_zeroed(strlen(grid->text), sizeof *seen);
    int reached = 0;
    int tunnels = 0;
    EACH_TILE (grid, x, y) {
        require(grid, kind_of(grid, x, y) == kind_of(grid, grid->width - 1 - x, y));
        if (!is_corridor(grid, x, y))
            continue;
        require(grid, exits(grid, x, y) >= 2);
        require(grid, !(is_corridor(grid, x + 1, y) && is_corridor(grid, x, y + 1) &&
                        is_corridor(grid, x + 1, y + 1)));
        tunnels += x == 0 && is_corridor(grid, -1, y);
        if (is(grid, x, y, "P"))
            reached = flood(grid, seen, x, y);
    }
    free(seen);
    require(grid, reached == count(grid, ".o_^P1"));
    require(grid, tunnels >= 1);
}

static void check_house_and_junctions(const struct grid *grid)
{
    int above_house = 0;
    int beside_pacman = 0;
    EACH_TILE (grid, x, y) {
        if (is(grid, x, y, "=234"))
            require(grid, abs(x - grid->width / 2) <= 3 && abs(y - grid->height / 2) <= 3);
        if (is(grid, x, y, "1"))
            require(grid, is(grid, x, y + 1, "-") && is(grid, x, y + 2, "=234"));
        if (!is(grid, x, y, "^"))
            continue;
        require(grid, is_corridor(grid, x, y - 1) && exits(grid, x, y) >= 3);
        for (int across = x - 2; across <= x + 2; across++) {
            above_house += is(grid, across, y, "1");
            beside_pacman += is(grid, across, y, "P");
        }
    }
    require(grid, count(grid, "^") == 4 && above_house == 2 && beside_pacman == 2);
}

static void assert_accepted(const char *text, int width, int height, int dots)
{
    struct error error;
    struct maze *maze = maze_parse(text, &error);
    if (!maze)
        fail_msg("%s\n%s", error.message, text);
    assert_int_equal(maze->width, width);
    assert_int_equal(maze->height, height);
    assert_int_equal(maze->dot_count, dots);
    free(maze);
}

static struct grid check_maze(const char *text)
{
    struct grid grid = grid_of(text);
    check_corridors(&grid);
    check_house_and_junctions(&grid);
    assert_accepted(text, grid.width, grid.height, count(&grid, ".o^"));
    return grid;
}

static struct grid check_generated(const char *text)
{
    struct grid grid = check_maze(text);
    require(&grid, grid.width == 28 && grid.height == 31);
    require(&grid, count(&grid, "o") == 4);
    return grid;
}

static double draw_from_stream(void *stream)
{
    return stream_draw(stream);
}

static void generate(char text[GENERATED_TEXT_SIZE], int number)
{
    char seed[16];
    struct stream stream;
    snprintf(seed, sizeof seed, "%d", number);
    stream_init(&stream, seed, STREAM_GAME);
    generator_make_maze(text, draw_from_stream, &stream);
}

static void generated_mazes_have_every_property_of_the_rules(void **state)
{
    for (int seed = 0; seed < SAMPLE_SIZE; seed++) {
        char text[GENERATED_TEXT_SIZE];
        generate(text, seed);
        struct grid grid = check_generated(text);
        assert_in_range(count(&grid, ".o^"), 240, 300);
        EACH_TILE (&grid, x, y) {
            if (!is(&grid, x, y, "#"))
                continue;
            require(&grid, !(is_corridor(&grid, x - 1, y) && is_corridor(&grid, x + 1, y)));
            require(&grid, !(is_corridor(&grid, x, y - 1) && is_corridor(&grid, x, y + 1)));
        }
    }
}

static double draw_the_same(void *number)
{
    return *(double *)number;
}

static void even_draws_that_never_change_make_a_valid_maze(void **state)
{
    for (int sixtieths = 0; sixtieths <= 60; sixtieths++) {
        char text[GENERATED_TEXT_SIZE];
        double number = sixtieths < 60 ? sixtieths / 60.0 : 1 - 0x1p-53;
        generator_make_maze(text, draw_the_same, &number);
        check_generated(text);
    }
}

static void generated_mazes_differ_in_their_walls(void **state)
{
    char(*walls)[GENERATED_TEXT_SIZE] = memory_zeroed(SAMPLE_SIZE, sizeof *walls);
    for (int seed = 0; seed < SAMPLE_SIZE; seed++) {
        generate(walls[seed], seed);
        for (char *tile = walls[seed]; *tile; tile++)
            *tile = *tile == '#' ? '#' : ' ';
        for (int earlier = 0; earlier < seed; earlier++)
            assert_string_not_equal(walls[seed], walls[earlier]);
    }
    free(walls);
}

/* If this fails, the replays that people have kept no longer verify. */
static void a_seed_makes_the_maze_that_it_always_has(void **state)
{
    char texts[50][GENERATED_TEXT_SIZE];
    for (size_t seed = 0; seed < COUNT_OF(texts); seed++)
        generate(texts[seed], (int)seed);
    struct digest digest = digest_of(texts, sizeof texts);
    struct digest_hex hex = digest_hex(&digest);
    assert_string_equal(hex.text,
                        "e11538fcb60290346f39014b52901c59331dad5aa9cef282fcb4a722891c617d");
}

static void built_in_mazes_are_valid_and_include_a_small_and_a_large_one(void **state)
{
    int small = 0;
    int large = 0;
    assert_string_equal(maze_names[0], "generated");
    for (size_t index = 1; maze_names[index]; index++) {
        struct grid grid = check_maze(presets_maze(index));
        bool is_large = grid.width >= 100 && grid.height >= 80;
        require(&grid, is_large ? count(&grid, "o") > 4 : count(&grid, "o") == 4);
        small += grid.width < GENERATED_WIDTH && grid.height < GENERATED_HEIGHT;
        large += is_large;
    }
    assert_true(small > 0 && large > 0);
}

static void assert_refused(const char *text, const char *place, const char *reason)
{
    struct error error;
    assert_null(maze_parse(text, &error));
    assert_contains(error.message, place);
    assert_contains(error.message, reason);
}

static void a_ragged_row_is_refused_where_it_parts_from_the_first(void **state)
{
    assert_refused("#P.1-234#\n#######\n", "row 2, column 8:", "has 7 tiles and the first has 9");
    assert_refused("#P.1-234#\n########_ \n", "row 2, column 10:", "has 10 tiles");
    assert_refused("#P.1-234#\n\n#########\n", "row 2, column 1:", "has 0 tiles");
}

static void an_unknown_tile_is_refused(void **state)
{
    assert_refused("#P.1-234#\n###x#####\n", "row 2, column 4:", "'x' is not a tile");
    assert_refused("#P\t1-234#\n", "row 1, column 3:", "a tab is not a tile");
    assert_refused("#P.·1-234#\n", "row 1, column 4:", "is not a tile");
}

static void blank_lines_are_ignored_but_count_as_rows_in_a_refusal(void **state)
{
    assert_accepted("\n \t\n#P 1-234#\n\n  \n", 9, 1, 1);
    assert_refused("\n\n#P.1-234#\n###x#####\n", "row 4, column 4:", "'x'");
}

static void blanks_after_a_closing_wall_are_padding(void **state)
{
    assert_accepted("#P.1-234#  \n#########  \n", 9, 2, 1);
    assert_accepted("#P.1-234#\t\n######### \t \n", 9, 2, 1);
    assert_accepted("#P.1-234#\n######### \n", 9, 2, 1);
    assert_accepted("########  \n P1-234   \n########  \n", 8, 3, 2);
    assert_refused("#P.1-234#  \n###x#####  \n", "row 2, column 4:", "'x'");
}

static void padding_down_a_side_is_refused_rather_than_read_as_dots(void **state)
{
    assert_refused("######_ \nP1-234_ \n", "row 1, column 8:", "every row has a space");
    assert_refused(" #######\n P1-234_\n", "row 1, column 1:", "every row has a space");
    assert_accepted("#######.\nP1-234_ \n", 8, 2, 2);
    assert_accepted(" P1-234 \n ###### \n", 8, 2, 4);
}

static void each_start_must_be_there_once(void **state)
{
    static const char *const owners[] = {"Pac-Man", "Blinky", "Pinky", "Inky", "Clyde"};
    for (size_t i = 0; i < COUNT_OF(owners); i++) {
        char missing[] = "#P.1-234#\n#########\n";
        char doubled[] = "#P.1-234#\n####?####\n";
        *strchr(missing, "P1234"[i]) = '_';
        *strchr(doubled, '?') = "P1234"[i];
        assert_refused(missing, "rows 1 to 2 have no start", owners[i]);
        assert_refused(doubled, "row 2, column 5: a second start", owners[i]);
    }
}

static void a_dot_that_pacman_cannot_reach_is_refused(void **state)
{
    assert_refused("#P.1-234#\n#########\n##o######\n#########\n", "row 3, column 3:", "reach");
    assert_refused("#P.1-234.#\n", "row 1, column 9:", "cannot reach this dot");
    assert_accepted("P.1-234#.\n", 9, 1, 2); /* through the tunnel */
}

static void a_house_with_no_way_out_is_refused(void **state)
{
    assert_refused("#P.1#234#\n", "row 1, column 6:", "no way out");
    assert_refused("#P.1-23#4#\n", "row 1, column 9:", "no way out");
    assert_refused("#P.#1-234#\n", "row 1, column 5:", "no way out");
}

static void a_maze_with_nothing_to_eat_is_refused(void **state)
{
    assert_refused("#P_1-234#\n", "the maze", "no dot");
    assert_refused("\n\n", "the maze", "empty");
}

/* Dots everywhere but on the starts and the door. The caller frees it. */
static char *field_of(size_t width, size_t height)
{
    char *text = memory_zeroed((width + 1) * height + 1, 1);
    memset(text, '.', (width + 1) * height);
    static const char starts[] = {'P', '1', '-', '2', '3', '4'};
    memcpy(text, starts, sizeof starts);
    for (size_t y = 0; y < height; y++)
        text[y * (width + 1) + width] = '\n';
    return text;
}

static void a_maze_may_be_256_by_256_and_no_more(void **state)
{
    char *largest = field_of(256, 256);
    char *wider = field_of(257, 256);
    char *taller = field_of(256, 257);
    assert_accepted(largest, 256, 256, 256 * 256 - 6);
    assert_refused(wider, "row 1, column 257:", "at most 256 x 256");
    assert_refused(taller, "row 257, column 1:", "at most 256 x 256");
    free(largest);
    free(wider);
    free(taller);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(generated_mazes_have_every_property_of_the_rules),
        cmocka_unit_test(even_draws_that_never_change_make_a_valid_maze),
        cmocka_unit_test(generated_mazes_differ_in_their_walls),
        cmocka_unit_test(a_seed_makes_the_maze_that_it_always_has),
        cmocka_unit_test(built_in_mazes_are_valid_and_include_a_small_and_a_large_one),
        cmocka_unit_test(a_ragged_row_is_refused_where_it_parts_from_the_first),
        cmocka_unit_test(an_unknown_tile_is_refused),
        cmocka_unit_test(blank_lines_are_ignored_but_count_as_rows_in_a_refusal),
        cmocka_unit_test(blanks_after_a_closing_wall_are_padding),
        cmocka_unit_test(padding_down_a_side_is_refused_rather_than_read_as_dots),
        cmocka_unit_test(each_start_must_be_there_once),
        cmocka_unit_test(a_dot_that_pacman_cannot_reach_is_refused),
        cmocka_unit_test(a_house_with_no_way_out_is_refused),
        cmocka_unit_test(a_maze_with_nothing_to_eat_is_refused),
        cmocka_unit_test(a_maze_may_be_256_by_256_and_no_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
