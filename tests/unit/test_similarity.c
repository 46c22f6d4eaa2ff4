/* Finding copied code: the rules on small sources, and then disguised copies of the house bots. */
#include "engine/similarity/similarity.h"
#include "tests/unit/disguise.h"

#include <glob.h>
#include <stdio.h>

#define NEAREST                                                                                    \
    "local function nearest(g)\n"                                                                  \
    "  local best = { far = 1e9 }\n"                                                               \
    "  for _, star in ipairs(g.stars) do\n"                                                        \
    "    if star.y > 0.5 and star.x < best.far then best.far, best.kind = star.x, \"it's\" end\n"  \
    "  end\n"                                                                                      \
    "end\n"
#define STEER                                                                                      \
    "function steer(g, aim)\n"                                                                     \
    "  return math.abs(aim - g.heading) % 360 < 180 and 'left' or 'right'\n"                       \
    "end\n"

enum {
    MOST_BOTS = 32,
    EVERY_DISGUISE = RENAMED | RESTYLED | DILUTED | REORDERED,
    SMALLEST_COPIED = 150, /* tokens: some twenty lines */
};

struct entries {
    const char *texts[MOST_BOTS];
    size_t count;
};

/* `owners` may be NULL, to give each text its own. */
static struct similar_pairs rank_owned(struct entries entries, const int64_t *owners,
                                       const char *starter_text, size_t most)
{
    struct source sources[MOST_BOTS];
    struct owned_source owned[MOST_BOTS] = {0};
    for (size_t i = 0; i < entries.count; i++) {
        source_init(&sources[i], entries.texts[i], strlen(entries.texts[i]));
        owned[i] = (struct owned_source){&sources[i], owners ? owners[i] : (int64_t)i};
    }
    struct similar_pairs pairs =
        similarity_rank(owned, entries.count, (const char *[]){starter_text, NULL},
                        (struct pair_filter){most, {SIMILARITY_ANY, SIMILARITY_ANY}});
    for (size_t i = 0; i < entries.count; i++)
        source_finish(&sources[i]);
    return pairs;
}

static struct similar_pairs rank(struct entries entries, const char *starter)
{
    return rank_owned(entries, NULL, starter, SIZE_MAX);
}

static double score_of(const char *a, const char *b, const char *starter)
{
    struct similar_pairs pairs = rank((struct entries){{a, b}, 2}, starter);
    double score = pairs.count > 0 ? pairs.items[0].score : 0;
    similar_pairs_finish(&pairs);
    return score;
}

static void names_comments_and_spelling_change_nothing(void **state)
{
    const char *copy = "function find(info) --[==[ mine ]] ]==] local b = {d = 1000000000,};\n"
                       "for i, s in ipairs(info.stars) do if (s.y > .50) and s.x < b.d -- near\n"
                       "then b.d, b.k = s.x, 'it\\'s'; end end end";
    assert_true(score_of(NEAREST, NEAREST, NULL) > 0);
    assert_close(score_of(NEAREST, copy, NULL), score_of(NEAREST, NEAREST, NULL));
}

static void the_games_names_and_the_use_of_variables_tell_code_apart(void **state)
{
    const char *code = "local a, b = g.x * g.y + a * b";
    assert_true(score_of(code, "local p, q = g.x * g.y + p * q", NULL) > 0);
    assert_close(score_of(code, "local a, b = g.x * g.speed + a * b", NULL), 0);
    assert_close(score_of(code, "local a, b = g.x * g.y + b * b", NULL), 0);
}

static void the_starter_does_not_count_even_renamed(void **state)
{
    struct stream dice = dice_from("starter");
    char *renamed = disguised(NEAREST, RENAMED | RESTYLED, &dice);
    assert_close(score_of(NEAREST, NEAREST, NEAREST), 0);
    assert_close(score_of(renamed, renamed, NEAREST), 0);
    assert_close(score_of(NEAREST STEER, NEAREST STEER, NEAREST), score_of(STEER, STEER, NULL));
    free(renamed);
}

static void passages_give_the_lines_in_each_source(void **state)
{
    struct similar_pairs pairs =
        rank((struct entries){{NEAREST "x = 1\n" STEER, "--[[\n]]\n" STEER "y = {}\n" NEAREST}, 2},
             NULL);
    const struct passage expected[] = {{{1, 7}, {6, 12}}, {{8, 3}, {10, 5}}};
    assert_int_equal(pairs.count, 1);
    assert_int_equal(pairs.items[0].passage_count, COUNT_OF(expected));
    assert_memory_equal(pairs.items[0].passages, expected, sizeof expected);
    similar_pairs_finish(&pairs);
}

static void the_best_pairs_of_different_owners_are_listed(void **state)
{
    const struct entries entries = {{STEER, NEAREST, NEAREST, "", NEAREST, STEER}, 6};
    const int64_t owners[] = {1, 2, 2, 3, 4, 5};
    const size_t expected[][2] = {{1, 4}, {2, 4}, {0, 5}};
    for (size_t most = 0; most <= 4; most++) {
        struct similar_pairs pairs = rank_owned(entries, owners, NULL, most);
        assert_int_equal(pairs.count, most < 3 ? most : 3);
        for (size_t i = 0; i < pairs.count; i++)
            assert_memory_equal(pairs.items[i].indexes, expected[i], sizeof expected[i]);
        similar_pairs_finish(&pairs);
    }
}

static void a_source_may_stop_anywhere(void **state)
{
    const char *text = STEER "x = [=[a]]]=] .. 'b\\'' --[[c]] ... 0x1p-2 .5 \xff ]]} ::d::";
    for (size_t size = strlen(STEER); size <= strlen(text); size++) {
        char *start = strndup(text, size);
        assert_true(score_of(start, STEER, NULL) > 0);
        free(start);
    }
}

/* Nearly 1 MiB: a table of weights that are `width` bytes each, and then `code`. */
static char *after_weights(const char *code, size_t width, const char *seed)
{
    enum { SIZE = 1000000 };
    struct stream dice = dice_from(seed);
    char *weights = memset(memory_zeroed(SIZE + 1, 1), ' ', SIZE);
    for (size_t i = 0; i < SIZE; i += width) {
        weights[i] = (char)('0' + roll(&dice, 10));
        weights[i + 1] = ',';
    }
    char *text = string_format("weights = {%s}\n%s", weights, code);
    free(weights);
    return text;
}

static double score_among(struct similar_pairs pairs, size_t a, size_t b)
{
    for (size_t i = 0; i < pairs.count; i++)
        if (pairs.items[i].indexes[0] == a && pairs.items[i].indexes[1] == b)
            return pairs.items[i].score;
    return 0;
}

/* The five dense ones have more runs than are kept. */
static void large_bots_change_no_small_bots_score_and_hide_no_copy(void **state)
{
    enum { SMALL = 3, DENSE = 2, SPARSE = 1000 };
    const struct entries entries = {{NEAREST, NEAREST, STEER, after_weights(STEER, DENSE, "a"),
                                     after_weights("", DENSE, "b"), after_weights("", DENSE, "b"),
                                     after_weights("", DENSE, "c"), after_weights("", DENSE, "d"),
                                     after_weights("", SPARSE, "e"), after_weights("", SPARSE, "f"),
                                     after_weights("", SPARSE, "g"),
                                     after_weights("", SPARSE, "h")},
                                    12};
    struct similar_pairs pairs = rank(entries, NULL);
    assert_close(score_among(pairs, 0, 1), score_of(NEAREST, NEAREST, NULL));
    assert_close(score_among(pairs, 2, 3), score_of(STEER, STEER, NULL));
    assert_true(score_among(pairs, 4, 5) > 0.99);
    assert_true(score_among(pairs, 4, 6) < 0.1);
    similar_pairs_finish(&pairs);
    for (size_t i = SMALL; i < entries.count; i++)
        free((char *)entries.texts[i]);
}

/* The house bots */

struct house {
    struct entries bots;
    char *starter;
};

static char *read_bot(const char *path)
{
    struct buffer text = {0};
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    buffer_commit(&text, fread(buffer_reserve(&text, SOURCE_MAX_SIZE), 1, SOURCE_MAX_SIZE, file));
    fclose(file);
    return buffer_release(&text);
}

static struct house read_house(const char *game)
{
    struct house house = {0};
    glob_t found;
    char *pattern = string_format("../bots/%s/{,*/}*.lua", game);
    assert_int_equal(glob(pattern, GLOB_BRACE, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        if (strstr(found.gl_pathv[i], "/Starter.lua"))
            house.starter = read_bot(found.gl_pathv[i]);
        else
            house.bots.texts[house.bots.count++] = read_bot(found.gl_pathv[i]);
    }
    assert_non_null(house.starter);
    globfree(&found);
    free(pattern);
    return house;
}

static void house_finish(struct house *house)
{
    for (size_t i = 0; i < house->bots.count; i++)
        free((char *)house->bots.texts[i]);
    free(house->starter);
}

/* Some house bots were made from others, and so are no honest pair: they have lines in common. */
static bool are_related(const struct house *house, size_t a, size_t b)
{
    enum { LONG_LINE = 25, TELLING_LINES = 4 };
    size_t common = 0;
    for (const char *next = house->bots.texts[a]; *(next += strspn(next, " \n"));) {
        char *line = strndup(next, strcspn(next, "\n"));
        next += strlen(line);
        common += strlen(line) >= LONG_LINE && *line != '-' && strstr(house->bots.texts[b], line) &&
                  !strstr(house->starter, line);
        free(line);
    }
    return a == b || common >= TELLING_LINES;
}

static size_t count_tokens(const char *text)
{
    struct tokens tokens;
    tokens_init(&tokens, text);
    size_t count = tokens.count;
    tokens_finish(&tokens);
    return count;
}

struct margin {
    double worst_copy, best_honest;
};

/* Enters `copy`, which was made from the bot at `original`, among the house bots. */
static void try_copy(const struct house *house, size_t original, const char *copy,
                     struct margin *margin)
{
    struct entries entries = house->bots;
    entries.texts[entries.count++] = copy;
    struct similar_pairs pairs = rank(entries, house->starter);
    double score = 0;
    for (const struct similar_pair *pair = pairs.items; pair < pairs.items + pairs.count; pair++) {
        size_t a = pair->indexes[0];
        size_t b = pair->indexes[1] == house->bots.count ? original : pair->indexes[1];
        if (a == b)
            score = pair->score;
        else if (pair->score > margin->best_honest && !are_related(house, a, b))
            margin->best_honest = pair->score;
    }
    margin->worst_copy = fmin(margin->worst_copy, score);
    similar_pairs_finish(&pairs);
}

static void every_disguised_copy_outranks_every_honest_pair(void **state)
{
    static const char *const games[] = {"echo",     "pacman", "smash",
                                        "spacewar", "sprint", "stickman"};
    static const unsigned disguises[] = {RENAMED | RESTYLED, RENAMED | RETUNED, EVERY_DISGUISE};
    struct stream dice = dice_from("copies");
    for (size_t game = 0; game < COUNT_OF(games); game++) {
        struct house house = read_house(games[game]);
        char *padding =
            read_bot(game == 0 ? "../bots/pacman/Champion.lua" : "../bots/echo/Champion.lua");
        struct margin margin = {.worst_copy = 1};
        for (size_t bot = 0; bot < house.bots.count; bot++) {
            const char *text = house.bots.texts[bot];
            for (size_t i = 0; i < COUNT_OF(disguises) && count_tokens(text) >= SMALLEST_COPIED;
                 i++) {
                char *copy = disguised(text, disguises[i], &dice);
                char *padded = string_format("%s%s", padding, copy);
                try_copy(&house, bot, copy, &margin);
                try_copy(&house, bot, padded, &margin);
                free(padded);
                free(copy);
            }
        }
        print_message("%s: copies score at least %.2f, and honest pairs at most %.2f\n",
                      games[game], margin.worst_copy, margin.best_honest);
        assert_true(margin.worst_copy < 1 && margin.worst_copy > margin.best_honest);
        free(padding);
        house_finish(&house);
    }
}

static void a_ring_of_ten_outranks_starters_and_tiny_twins(void **state)
{
    enum { RING = 10, RING_PAIRS = RING * (RING - 1) / 2 };
    struct stream dice = dice_from("ring");
    char *original = read_bot("../bots/pacman/Hunter.lua");
    char *starter = read_bot("../bots/pacman/Starter.lua");
    const char *tiny = STEER;
    struct entries entries = {{[RING] = starter, starter, tiny, tiny}, RING + 4};
    for (size_t i = 0; i < RING; i++)
        entries.texts[i] = disguised(original, EVERY_DISGUISE, &dice);
    struct similar_pairs pairs = rank(entries, starter);
    assert_true(pairs.count > RING_PAIRS);
    for (size_t i = 0; i < RING_PAIRS; i++)
        assert_true(pairs.items[i].indexes[1] < RING);
    similar_pairs_finish(&pairs);
    for (size_t i = 0; i < RING; i++)
        free((char *)entries.texts[i]);
    free(starter);
    free(original);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_comments_and_spelling_change_nothing),
        cmocka_unit_test(the_games_names_and_the_use_of_variables_tell_code_apart),
        cmocka_unit_test(the_starter_does_not_count_even_renamed),
        cmocka_unit_test(passages_give_the_lines_in_each_source),
        cmocka_unit_test(the_best_pairs_of_different_owners_are_listed),
        cmocka_unit_test(a_source_may_stop_anywhere),
        cmocka_unit_test(large_bots_change_no_small_bots_score_and_hide_no_copy),
        cmocka_unit_test(every_disguised_copy_outranks_every_honest_pair),
        cmocka_unit_test(a_ring_of_ten_outranks_starters_and_tiny_twins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
