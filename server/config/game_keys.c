#include "server/config/game_keys.h"

#include "engine/base/memory.h"
#include "engine/own/script.h"
#include "server/config/config.h"
#include "server/config/rule_files.h"
#include "server/util/json.h"

#include <ctype.h>
#include <stdlib.h>

enum { LONGEST_GAME_NAME = 32 };

static bool read_limit(struct reading *reading, const struct key *key, const char *name,
                       json_t *value, void *limits)
{
    if (json_is_null(value))
        return limits_check_name(name, reading->error);
    return (keys_is_whole(value) || keys_expected(reading, value, "a whole number")) &&
           limits_set(limits, name, (int64_t)json_number_value(value), reading->error);
}

bool game_keys_read_limits(struct reading *reading, const struct key *key, json_t *value,
                           void *target)
{
    return keys_read_members(reading, key, value, target, read_limit);
}

static bool read_rule(struct reading *reading, const struct key *key, const char *name,
                      json_t *value, void *rules)
{
    struct buffer text = {0};
    json_write_bare(value, &text);
    bool set = rule_files_set(rules, name, buffer_text(&text), reading->path, reading->error);
    buffer_finish(&text);
    return set;
}

static bool read_rules(struct reading *reading, const struct key *key, json_t *value, void *target)
{
    return keys_read_members(reading, key, value, target, read_rule);
}

bool game_keys_check_name(const char *name, struct error *error)
{
    static const char *const taken[] = {"all",     "own",  "arcade",    "docs",
                                        "account", "join", "organiser", "screen"};
    size_t size = strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-");
    if (name[size] || !isalnum((unsigned char)name[0]) || size > LONGEST_GAME_NAME)
        return FAIL(error,
                    "a game's name has up to %d of a-z, A-Z, 0-9, _ and -, and starts with a "
                    "letter or a digit",
                    LONGEST_GAME_NAME);
    if (registry_is_built_in(name))
        return FAIL(error, "%s is a built-in game: choose another name", name);
    for (size_t i = 0; i < COUNT_OF(taken); i++)
        if (strcasecmp(name, taken[i]) == 0)
            return FAIL(error, "koth uses the name %s itself: choose another", name);
    return true;
}

static bool add_own_game(struct config *config, const char *name, const char *path,
                         struct error *error)
{
    const struct game *game = config->load(path, name, config->confinement, error);
    return game && config_add_game(config, game, path, error);
}

/* Another season of a host's game is its file again. */
static bool add_season(struct reading *reading, const char *name, const json_t *of,
                       struct config *config)
{
    if (!json_is_string(of))
        return keys_expected(reading, of, "a \"game\" in quotes, such as \"spacewar\"");
    const struct game *game = config_find_listed(config, json_string_value(of), reading->error);
    if (!game)
        return error_advise(
            reading->error,
            "a game of your own must stand above its season, or give this its \"file\"");
    if (game->script)
        return add_own_game(config, name, config_of_game(config, game)->file, reading->error);
    return config_add_game(config, registry_season(name, game_original(game)), NULL,
                           reading->error);
}

/* These two keys come first, whatever the order, since they say what rules there are. */
static bool add_game(struct reading *reading, const char *name, json_t *section,
                     struct config *config)
{
    if (json_has(section, "file") && json_has(section, "game"))
        return FAIL(reading->error, "give \"file\" or \"game\", and not both");
    if (!game_keys_check_name(name, reading->error))
        return false;
    if (json_has(section, "game"))
        return add_season(reading, name, json_object_get(section, "game"), config);
    char *path = NULL;
    bool is_added = keys_read_path(reading, NULL, json_object_get(section, "file"), &path) &&
                    add_own_game(config, name, path, reading->error);
    free(path);
    return is_added;
}

static bool read_game(struct reading *reading, const struct key *key, const char *name,
                      json_t *value, void *target)
{
    struct config *config = target;
    if ((json_has(value, "file") || json_has(value, "game")) &&
        !add_game(reading, name, value, config))
        return false;
    const struct game *game = config_find_listed(config, name, reading->error);
    if (!game)
        return error_advise(reading->error,
                            "a game of your own needs \"file\", and a season needs \"game\"");
    struct game_config *settings = &config->games[registry_index(game)];
    return keys_read_section(reading, key, value, settings) &&
           (!settings->closes_at || settings->opens_at < settings->closes_at ||
            FAIL(reading->error, "it must open before it closes"));
}

static bool read_seats(struct reading *reading, const struct key *key, json_t *value, void *target)
{
    struct rules *rules = &CONTAINER_OF(target, struct game_config, seats)->setting.rules;
    return keys_read_integer(reading, key, value, target) &&
           script_set_seats(rules, *(int64_t *)target, reading->error);
}

static bool read_nothing(struct reading *reading, const struct key *key, json_t *value,
                         void *target)
{
    return true;
}

bool game_keys_read_games(struct reading *reading, const struct key *key, json_t *value,
                          void *target)
{
    return keys_read_members(reading, key, value, target, read_game);
}

#define AT(member) offsetof(struct game_config, member)

const struct key game_keys[] = {
    {"file", read_nothing}, /* see add_game */
    {"game", read_nothing},
    {"order", keys_read_choice, AT(order), .detail = ranking_order_names},
    {"enabled", keys_read_flag, AT(enabled)},
    {"opens_at", keys_read_moment, AT(opens_at)},
    {"closes_at", keys_read_moment, AT(closes_at)},
    {"games", keys_read_integer, AT(games), 1, MOST_GAMES},
    {"matches_per_bot", keys_read_integer, AT(matches_per_bot), 1, MOST_MATCHES_PER_BOT},
    {"seats", read_seats, AT(seats), 1, GAME_MAX_SEATS},
    {"limits", game_keys_read_limits, AT(limits)},
    {"rules", read_rules, AT(setting.rules)},
    {NULL},
};
