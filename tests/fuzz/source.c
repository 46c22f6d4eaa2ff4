/*
 * A bot's file, in whatever encoding. What is accepted must be UTF-8 with LF line ends, and is then
 * loaded into the sandbox and asked for a decision, on little fuel. It is also compared for
 * copying, and has its modules gathered and its constants tuned.
 */
#include "engine/base/text.h"
#include "engine/games/registry.h"
#include "engine/match/referee.h"
#include "engine/similarity/similarity.h"
#include "engine/source/constants.h"
#include "engine/source/modules.h"
#include "tests/fuzz/consume.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/sample.h"

#include <string.h>

enum { FUEL = 20000, LOG_SIZE = 1024, WATCHDOG_MS = 100 };

static void require_canonical(const struct buffer *text)
{
    REQUIRE(text->size <= SOURCE_MAX_SIZE);
    REQUIRE(strcspn(buffer_text(text), "\r") == text->size);
    fuzz_require_writable(json_stringn(buffer_text(text), text->size)); /* jansson checks UTF-8 */
}

/* Pieces of a source come back in error messages and logs. */
static void require_cleanable(const char *data, size_t size)
{
    struct buffer clean = {0};
    bool fitted = text_append_clean(&clean, data, size, size);
    REQUIRE(clean.size <= size && text_is_clean(clean.data, clean.size));
    REQUIRE(fitted == text_is_clean(data, size));
    buffer_finish(&clean);
}

/* Whatever a bot says or does, the server must accept its worker's report. */
static void load(const struct source *source, const struct game *game)
{
    struct match match;
    struct result result;
    sample_match_init(&match, game, game->seats);
    struct limits *limits = &match.replay.setting.limits;
    limits->fuel = limits->bank = limits->debt = limits->load_fuel = FUEL;
    limits->log = limits->drawing = LOG_SIZE;
    limits->watchdog_ms = WATCHDOG_MS;
    struct job job = match_job(&match, 0, (const struct source *const[]){source, source});
    job.step_limit = 1;
    job.inspects = true;
    referee_play(fuzz_referee(), &job, &result);
    consume_result(game, &result);
    match_finish(&match);
}

/* With itself, and with its first half as the starter. What matches must be lines that it has. */
static void compare(const struct source *source)
{
    const char *text = buffer_text(&source->text);
    size_t lines = 1;
    for (const char *next = text; *next; next++)
        lines += *next == '\n';
    struct source half;
    source_init(&half, text, source->text.size / 2);
    const struct owned_source twins[] = {{source, 1}, {source, 2}};
    struct similar_pairs pairs =
        similarity_rank(twins, COUNT_OF(twins), (const char *[]){buffer_text(&half.text), NULL},
                        (struct pair_filter){1, {0, 1}});
    const struct similar_pair *pair = pairs.items;
    REQUIRE(pairs.count == 0 || (pair->score > 0 && pair->score < 1 && pair->passage_count > 0));
    for (size_t i = 0; pairs.count > 0 && i < pair->passage_count; i++) {
        const struct passage *passage = &pair->passages[i];
        REQUIRE(passage->first_line[0] >= 1 && passage->first_line[0] <= passage->last_line[0] &&
                passage->last_line[0] <= lines);
    }
    similar_pairs_finish(&pairs);
    source_finish(&half);
}

/* It has every module whose path starts with an m, and each requires two more. */
static bool read_module(struct shelf *shelf, const char *path, struct buffer *bytes,
                        struct error *error)
{
    buffer_append_text(bytes, "if not setup then require 'm.a' pcall(require, 'b') end return 1");
    return *path == 'm' || REFUSE(error, MODULE_MISSING, "there is no file %s", path);
}

/* The files must make up the whole again, and none may be outside the bot's folder. */
static void gather(struct source *source)
{
    struct error error = {0};
    fuzz_explained(
        modules_gather(source, "Bot.lua", &(struct shelf){read_module}, SOURCE_MAX_SIZE, &error),
        &error);
    struct buffer joined = {0};
    struct source_file file = source_main_file(buffer_text(&source->text));
    do {
        REQUIRE(file.path[0] != '/' && !strstr(file.path, ".."));
        source_append_file(&joined, &file);
    } while (source_next_file(&file));
    REQUIRE(strcmp(buffer_text(&joined), buffer_text(&source->text)) == 0);
    buffer_finish(&joined);
}

/* A tuned copy must have the same marks. */
static void tune(const struct source *source)
{
    struct constants constants, again = {0};
    struct error error = {0};
    if (fuzz_explained(constants_find(&constants, source, "Bot.lua", &error), &error)) {
        struct source copy;
        double values[CONSTANTS_MOST];
        for (size_t i = 0; i < constants.count; i++)
            values[i] = constant_round(&constants.items[i], constants.items[i].least);
        constants_apply(&constants, source, values, &copy);
        REQUIRE(!constants_find(&again, &copy, "Bot.lua", &error) ||
                again.count == constants.count);
        source_finish(&copy);
    }
    constants_finish(&again);
    constants_finish(&constants);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct source source;
    struct error error = {0};
    if (fuzz_explained(source_decode(&source, (const char *)data, size, SOURCE_MAX_SIZE, &error),
                       &error)) {
        gather(&source);
        require_canonical(&source.text);
        tune(&source);
        compare(&source);
        load(&source, registry_game(size % registry_count()));
    }
    source_finish(&source);
    require_cleanable((const char *)data, size);
    return 0;
}
