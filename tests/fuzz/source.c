/*
 * A bot's file, in whatever encoding. What is accepted must be UTF-8 with LF line ends, and is then
 * loaded into the sandbox and asked for a decision, on little fuel.
 */
#include "engine/base/text.h"
#include "engine/games/registry.h"
#include "engine/match/referee.h"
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

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct source source;
    struct error error = {0};
    if (fuzz_explained(source_decode(&source, (const char *)data, size, &error), &error)) {
        require_canonical(&source.text);
        load(&source, registry_game(size % registry_count()));
    }
    source_finish(&source);
    require_cleanable((const char *)data, size);
    return 0;
}
