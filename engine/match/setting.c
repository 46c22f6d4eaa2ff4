#include "engine/match/setting.h"

#include "engine/base/maths.h"
#include "engine/base/memory.h"
#include "engine/games/registry.h"
#include "engine/own/script.h"
#include "engine/sandbox/counter/counter.h"

#include <lua.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

/* In place of a version. The seats and the definition of a host's game follow it. */
enum { CARRIES_GAME = 0 };

void setting_init(struct setting *setting, const struct game *game)
{
    rules_init(&setting->rules, game);
    setting->limits = limits_default();
    for (const struct game_limit *limit = game->limits; limit && limit->name; limit++) {
        struct error error;
        bool valid = limits_set(&setting->limits, limit->name, limit->value, &error);
        REQUIRE(valid);
    }
}

void setting_copy(struct setting *copy, const struct setting *setting)
{
    *copy = *setting;
    for (size_t i = 0; i < setting->rules.game->option_count; i++)
        copy->rules.values[i].text = string_copy(setting->rules.values[i].text);
}

void setting_finish(struct setting *setting)
{
    rules_finish(&setting->rules);
}

static int64_t share(int64_t limit, int64_t most, int seats)
{
    return limit * seats > 2 * most ? 2 * most / seats : limit;
}

struct limits setting_limits(const struct setting *setting)
{
    struct limits limits = setting->limits;
    int seats = script_fit_seats(setting->rules.game, GAME_MAX_SEATS)->seats;
    limits.memory = share(limits.memory, LIMITS_MAX_MEMORY, seats);
    limits.log = share(limits.log, LIMITS_MAX_LOG, seats);
    limits.drawing = share(limits.drawing, LIMITS_MAX_LOG, seats);
    limits.source = share(limits.source, 2 * (int64_t)SOURCE_MAX_SIZE, seats);
    return limits;
}

void setting_encode(const struct setting *setting, struct buffer *out)
{
    const struct game *game = setting->rules.game;
    wire_put_text(out, game_original(game)->name);
    wire_put_unsigned(out, game->script ? CARRIES_GAME : setting->rules.version);
    if (game->script) {
        wire_put_unsigned(out, (uint64_t)game->seats);
        wire_put_buffer(out, &game->script->definition);
    }
    rules_encode_options(&setting->rules, out);
    limits_encode(&setting->limits, out);
}

static const struct game *decode_carried(const char *name, struct wire *in, struct error *error)
{
    size_t size;
    int seats = (int)wire_get_unsigned(in, GAME_MAX_SEATS);
    const char *definition = wire_get_bytes(in, SCRIPT_MAX_DEFINITION, &size);
    if (wire_check(in, seats > 0 && !registry_is_built_in(name)))
        return script_find_game(name, definition, size, seats, error);
    return NULL;
}

static bool decode_rules(struct rules *rules, struct wire *in, struct error *error)
{
    *rules = (struct rules){0};
    char *name = wire_get_text(in, RULES_MAX_NAME);
    unsigned version = (unsigned)wire_get_unsigned(in, UINT32_MAX);
    const struct game *game =
        version == CARRIES_GAME ? decode_carried(name, in, error) : registry_find(name, error);
    free(name);
    if (!wire_check(in, !game || (version == CARRIES_GAME) == (game->script != NULL)))
        return FAIL(error, "its rules are damaged");
    if (!game)
        return false;
    if (version > game->version)
        return FAIL(error,
                    "it needs version %u of the %s rules, and this koth has %u: upgrade koth",
                    version, game->name, game->version);
    rules_init(rules, game);
    rules->version = version == CARRIES_GAME ? game->version : version;
    return rules_decode_options(rules, in, error);
}

bool setting_decode(struct setting *setting, struct wire *in, struct error *error)
{
    if (!decode_rules(&setting->rules, in, error))
        return false;
    limits_decode(&setting->limits, in);
    return !in->broken || FAIL(error, "its limits are damaged");
}

static char engine[128];

static void name_engine(void)
{
    char *maths = maths_name_library();
    snprintf(engine, sizeof engine, "sandbox %d, " LUA_RELEASE ", %s, fuel by %s", SANDBOX_VERSION,
             maths, counter_name);
    free(maths);
}

const char *setting_engine(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, name_engine);
    return engine;
}

struct engine_name setting_game_engine(const struct game *game)
{
    struct engine_name name;
    snprintf(name.text, sizeof name.text, "%s%s%s", setting_engine(), game->library ? ", " : "",
             game->library ? game->library : "");
    return name;
}
