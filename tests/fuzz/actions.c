/*
 * An action in a host's game, in each of the forms in which one arrives: as a replay's bytes, as a
 * person's JSON, and as what a bot returns. Its first byte chooses the form.
 */
#include "engine/game/value.h"
#include "engine/match/referee.h"
#include "engine/own/script.h"
#include "engine/replay/playback.h"
#include "server/documents/json_value.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/own_game.h"

#include <stdlib.h>

enum { FUEL = 20000, WATCHDOG_MS = 100 };

/* Settling twice changes nothing, and what is settled can be written and played. */
static void take_bytes(const void *data, size_t size)
{
    struct buffer once = {0};
    struct buffer twice = {0};
    struct buffer json = {0};
    if (value_is_sound(data, size)) {
        value_settle(&(struct wire){data, size}, &once);
        REQUIRE(value_is_sound(once.data, once.size));
        value_settle(&(struct wire){(const uint8_t *)once.data, once.size}, &twice);
        fuzz_require_equal(&once, &twice);
        value_write_json(&(struct wire){data, size}, &json);
        fuzz_require_json(&json);
    }
    struct rules rules;
    struct play play;
    struct action actions[GAME_MAX_SEATS] = {0};
    action_set_value(&actions[0], data, size < ORDERS_MAX_VALUE ? size : ORDERS_MAX_VALUE);
    rules_init(&rules, own_game_sample());
    play_init(&play, &rules, "fuzz");
    play_step(&play, actions);
    play_finish(&play);
    rules_finish(&rules);
    buffer_finish(&once);
    buffer_finish(&twice);
    buffer_finish(&json);
}

static void take_json(const char *text, size_t size)
{
    struct buffer value = {0};
    json_t *json = json_loadb(text, size, JSON_DECODE_ANY, NULL);
    if (json && json_value_pack(json, &value)) {
        REQUIRE(value_is_sound(value.data, value.size));
        take_bytes(value.data, value.size);
    }
    json_decref(json);
    buffer_finish(&value);
}

/* No action may void the match, and its record must verify. */
static void take_lua(const char *text, size_t size)
{
    struct source source;
    struct setting setting;
    struct result result;
    struct error error;
    char *bot = string_format("function getActions(gameInfo) return %.*s end", (int)size, text);
    source_init(&source, bot, strlen(bot));
    setting_init(&setting, own_game_sample());
    setting.limits.fuel = setting.limits.bank = setting.limits.debt = FUEL;
    setting.limits.load_fuel = FUEL;
    setting.limits.watchdog_ms = WATCHDOG_MS;
    referee_play(fuzz_referee(),
                 &(struct job){&setting, "fuzz", {&source, &source}, JOB_TO_THE_END, true},
                 &result);
    REQUIRE(result.flaw.size == 0 && playback_verify(&setting.rules, "fuzz", &result.run, &error));
    result_finish(&result);
    setting_finish(&setting);
    source_finish(&source);
    free(bot);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size > 0 && data[0] == 'J')
        take_json((const char *)data + 1, size - 1);
    else if (size > 0 && data[0] == 'L')
        take_lua((const char *)data + 1, size - 1);
    else if (size > 0)
        take_bytes(data + 1, size - 1);
    return 0;
}
