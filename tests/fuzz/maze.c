/* A maze's file, read as --rule maze=FILE reads it, and then played for a few steps. */
#include "engine/games/registry.h"
#include "engine/replay/film.h"
#include "server/config/rule_files.h"
#include "tests/fuzz/fuzz.h"

enum { STEPS = 120 };

static const struct game *pacman;
static char *path;

int LLVMFuzzerInitialize(int *argument_count, char ***arguments)
{
    struct error error;
    pacman = registry_find("pacman", &error);
    path = fuzz_path("maze.txt");
    return 0;
}

/* A replay holds the maze's canonical form, which must read back as itself. */
static void require_round_trip(const struct rules *rules)
{
    struct buffer first = {0};
    struct buffer second = {0};
    struct setting copy = {0};
    struct error error;
    setting_encode(&(struct setting){*rules, limits_default()}, &first);
    struct wire in = wire_open(first.data, first.size);
    REQUIRE(setting_decode(&copy, &in, &error));
    setting_encode(&copy, &second);
    fuzz_require_equal(&first, &second);
    setting_finish(&copy);
    buffer_finish(&first);
    buffer_finish(&second);
}

/* The file's own bytes are the moves. */
static void play_briefly(const struct rules *rules, const uint8_t *moves, size_t count)
{
    struct play play;
    struct buffer stage = {0};
    struct buffer scene = {0};
    play_init(&play, rules, "fuzz");
    while (play.steps < STEPS && !play_is_over(&play)) {
        uint8_t move = (uint8_t)(moves[play.steps % count] % pacman->word_count + 1);
        play_step(&play, &(struct action){{move}});
    }
    film_write_stage(&play, GAME_SPECTATOR, &stage);
    film_write_scene(&play, GAME_SPECTATOR, &scene);
    fuzz_require_json(&stage);
    fuzz_require_json(&scene);
    play_hash(&play);
    buffer_finish(&stage);
    buffer_finish(&scene);
    play_finish(&play);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct rules rules;
    struct error error = {0};
    fuzz_write_file(path, data, size);
    rules_init(&rules, pacman);
    if (fuzz_explained(rule_files_set(&rules, "maze", path, "", &error), &error)) {
        REQUIRE(rules_set(&rules, "arcade", size & 1 ? "true" : "false", &error));
        REQUIRE(rules_set(&rules, "motion", size & 2 ? "pixel" : "tile", &error));
        require_round_trip(&rules);
        play_briefly(&rules, data, size);
    }
    rules_finish(&rules);
    return 0;
}
