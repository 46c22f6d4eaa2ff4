#include "server/config/schedule_keys.h"

#include "engine/base/text.h"
#include "engine/ranking/bracket.h"
#include "server/config/config.h"
#include "server/util/calendar.h"

#include <string.h>

enum { MINUTES_A_DAY = 24 * 60 };

static bool read_zone(struct reading *reading, const struct key *key, json_t *value, void *target)
{
    return keys_read_text(reading, key, value, target) &&
           (calendar_has_zone(json_string_value(value)) ||
            keys_expected(
                reading, value,
                "a time zone that this machine knows, such as \"Europe/Berlin\" "
                "(old names, such as \"US/Eastern\", may need the package tzdata-legacy)"));
}

static bool read_time(struct reading *reading, const struct key *key, json_t *value, void *target)
{
    return (json_is_string(value) && calendar_parse_time(json_string_value(value), target)) ||
           keys_expected(reading, value, "a time of day on the 24-hour clock, such as \"02:00\"");
}

static bool read_round_name(struct reading *reading, const struct key *key, json_t *value,
                            void *target)
{
    const char *name = json_string_value(value);
    size_t size = json_string_length(value);
    if (size == 0 || size >= ROUND_NAME_SIZE || !text_is_clean(name, size) || strpbrk(name, "\n\t"))
        return keys_expected(reading, value, "a name of up to 64 bytes, such as \"Week 1\"");
    memcpy(target, name, size + 1);
    return true;
}

static bool read_round_games(struct reading *reading, const struct key *key, json_t *value,
                             void *target)
{
    struct round *round = target;
    round->names_games = json_array_size(value) > 0;
    for (size_t i = 0; i < json_array_size(value); i++)
        round->names_games &= json_is_string(json_array_get(value, i));
    if (!round->names_games)
        return keys_expected(reading, value, "a list of games, such as [\"spacewar\"]");
    for (size_t i = 0; i < json_array_size(value); i++) {
        const char *name = json_string_value(json_array_get(value, i));
        const struct game *game = config_find_listed(reading->whole, name, reading->error);
        if (!game)
            return false;
        round->games[registry_index(game)] = true;
    }
    return true;
}

static const struct key round_keys[] = {
    {"name", read_round_name, offsetof(struct round, name)},
    {"deadline", keys_read_moment, offsetof(struct round, deadline)},
    {"hidden", keys_read_flag, offsetof(struct round, is_hidden)},
    {"games", read_round_games},
    {"knockout", keys_read_integer, offsetof(struct round, knockout), 2, BRACKET_MOST_BOTS},
    {NULL},
};

static bool add_round(struct schedule_config *plan, const struct round *round, struct error *error)
{
    if (!round->name[0] || !round->deadline)
        return FAIL(error, "a round needs a \"name\" and a \"deadline\"");
    for (size_t i = 0; i < plan->round_count; i++)
        if (strcasecmp(plan->rounds[i].name, round->name) == 0)
            return FAIL(error, "another round is called \"%s\"", plan->rounds[i].name);
    size_t at = plan->round_count++;
    for (; at > 0 && plan->rounds[at - 1].deadline > round->deadline; at--)
        plan->rounds[at] = plan->rounds[at - 1];
    plan->rounds[at] = *round;
    return true;
}

static bool check_games(const struct config *config, const struct round *round, struct error *error)
{
    for (size_t i = 0; i < registry_count(); i++)
        if (round->games[i] && config->games[i].enabled && !config_round_plays(config, round, i))
            return FAIL(error, "its deadline is not between the opening and the close of %s",
                        registry_game(i)->name);
    return true;
}

static bool read_rounds(struct reading *reading, const struct key *key, json_t *value, void *plan)
{
    if (!json_is_array(value) || json_array_size(value) > MOST_ROUNDS)
        return keys_expected(reading, value, "a list in [ ] of up to 100 rounds");
    size_t outer = reading->place.size;
    for (size_t i = 0; i < json_array_size(value); i++) {
        struct round round = {0};
        buffer_format(&reading->place, "[%zu]", i);
        if (!keys_read_section(reading, key, json_array_get(value, i), &round) ||
            !add_round(plan, &round, reading->error) ||
            !check_games(reading->whole, &round, reading->error))
            return false;
        buffer_truncate(&reading->place, outer);
    }
    return true;
}

#define AT(member) offsetof(struct schedule_config, member)

const struct key schedule_keys[] = {
    {"nightly", keys_read_flag, AT(nightly)},
    {"time", read_time, AT(time)},
    {"zone", read_zone, AT(zone)},
    {"every_minutes", keys_read_integer, AT(every_minutes), 1, MINUTES_A_DAY},
    {"rounds", read_rounds, .detail = round_keys},
    {"closes_at", keys_read_moment, AT(closes_at)},
    {"close_after_idle_days", keys_read_integer, AT(close_after_idle_days), 1, 3650},
    {"hide_final", keys_read_flag, AT(hide_final)},
    {NULL},
};
