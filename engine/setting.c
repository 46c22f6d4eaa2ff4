#include "engine/setting.h"

#include "engine/base/memory.h"

#include <lua.h>
#include <sleef.h>

#define AS_TEXT(number) #number
#define ENGINE(version, major, minor)                                                              \
    "sandbox " AS_TEXT(version) ", " LUA_RELEASE ", SLEEF " AS_TEXT(major) "." AS_TEXT(minor)

void setting_init(struct setting *setting, const struct game *game)
{
    rules_init(&setting->rules, game);
    setting->limits = limits_default();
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

void setting_encode(const struct setting *setting, struct buffer *out)
{
    rules_encode(&setting->rules, out);
    limits_encode(&setting->limits, out);
}

bool setting_decode(struct setting *setting, struct wire *in, struct error *error)
{
    if (!rules_decode(&setting->rules, in, error))
        return false;
    limits_decode(&setting->limits, in);
    return !in->broken || FAIL(error, "its limits are damaged");
}

const char *setting_engine(void)
{
    return ENGINE(SANDBOX_VERSION, SLEEF_VERSION_MAJOR, SLEEF_VERSION_MINOR);
}
