#include "server/support/config.h"

#include "engine/base/memory.h"
#include "engine/base/text.h"
#include "server/support/address.h"
#include "server/support/calendar.h"
#include "server/support/files.h"
#include "server/support/json.h"
#include "server/support/rule_files.h"

#include <inttypes.h>
#include <stdlib.h>

enum { FORMAT_VERSION = 1, LARGEST_FILE = 1 << 20, A_MILLION = 1000000 };

const char *const registration_names[] = {"open", "invitation", "closed", NULL};
const char *const ranking_order_names[] = {"contest", "rating", NULL};

void config_init(struct config *config)
{
    *config = (struct config){
        .title = string_copy("King of the Hill"),
        .data = string_copy(DEFAULT_DATA_FOLDER),
        .tcp = string_copy(DEFAULT_TCP_ADDRESS),
        .http = string_copy(DEFAULT_HTTP_ADDRESS),
        .jobs = CONFIG_UNSET,
        .house_bots = true,
        .confinement = true,
        .retention_mb = 4096,
        .schedule = {.nightly = true, .time = 2L * 60 * 60},
        .quotas =
            {
                .connections = 4096,
                .connections_per_address = 2048,
                .request_seconds = 30,
                .idle_seconds = 900,
                .unread_reply_kb = 1024,
                .registrations_per_hour = 300,
                .submissions_per_hour = 240,
                .bots_per_account = 20,
            },
        .limits = limits_default(),
    };
    for (size_t i = 0; i < registry_count(); i++) {
        config->games[i] = (struct game_config){.enabled = true, .games = DEFAULT_GAMES};
        setting_init(&config->games[i].setting, registry_game(i));
    }
}

void config_finish(struct config *config)
{
    char *strings[] = {
        config->title,   config->data,          config->tcp,
        config->http,    config->hosts,         config->tls.certificate,
        config->tls.key, config->schedule.zone,
    };
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        free(strings[i]);
    for (size_t i = 0; i < registry_count(); i++)
        setting_finish(&config->games[i].setting);
}

void config_apply_limits(struct config *config)
{
    for (size_t i = 0; i < registry_count(); i++)
        config->games[i].setting.limits = config->limits;
}

struct reading {
    const char *path;
    struct buffer place; /* the keys that lead to the value being read */
    struct error *error;
};

struct key;
typedef bool reader(struct reading *reading, const struct key *key, json_t *value, void *target);

struct key {
    const char *name;
    reader *read;
    size_t offset;
    int64_t least, most;
    const void *detail; /* a section's keys, or a list of choices */
};

static bool expected(struct reading *reading, const json_t *value, const char *what)
{
    struct buffer found = {0};
    json_write(value, &found);
    error_set(reading->error, NULL, "expected %s, found %.60s", what, found.data);
    buffer_finish(&found);
    return false;
}

static bool read_flag(struct reading *reading, const struct key *key, json_t *value, void *target)
{
    *(bool *)target = json_is_true(value);
    return json_is_boolean(value) || expected(reading, value, "true or false");
}

static bool is_whole(const json_t *value)
{
    double number = json_number_value(value);
    return json_is_number(value) && number > -1e15 && number < 1e15 &&
           number == (double)(int64_t)number;
}

static bool read_integer(struct reading *reading, const struct key *key, json_t *value,
                         void *target)
{
    char wanted[80];
    snprintf(wanted, sizeof wanted, "a whole number from %" PRId64 " to %" PRId64, key->least,
             key->most);
    int64_t number = is_whole(value) ? (int64_t)json_number_value(value) : INT64_MIN;
    *(int64_t *)target = number;
    return (number >= key->least && number <= key->most) || expected(reading, value, wanted);
}

static bool read_version(struct reading *reading, const struct key *key, json_t *value,
                         void *target)
{
    return json_number_value(value) == FORMAT_VERSION ||
           expected(reading, value, "1, the newest format that this koth reads");
}

static bool read_text(struct reading *reading, const struct key *key, json_t *value, void *target)
{
    if (json_string_length(value) == 0)
        return expected(reading, value, "text in quotes");
    free(*(char **)target);
    *(char **)target = string_copy(json_string_value(value));
    return true;
}

static bool read_path(struct reading *reading, const struct key *key, json_t *value, void *target)
{
    if (!read_text(reading, key, value, target))
        return false;
    free(*(char **)target);
    *(char **)target = path_beside(reading->path, json_string_value(value));
    return true;
}

static bool read_address(struct reading *reading, const struct key *key, json_t *value,
                         void *target)
{
    struct address address;
    return read_text(reading, key, value, target) &&
           address_parse(&address, json_string_value(value), reading->error);
}

static bool read_zone(struct reading *reading, const struct key *key, json_t *value, void *target)
{
    return read_text(reading, key, value, target) &&
           (calendar_has_zone(json_string_value(value)) ||
            expected(reading, value,
                     "a time zone that this machine knows, such as \"Europe/Berlin\""));
}

static bool read_time(struct reading *reading, const struct key *key, json_t *value, void *target)
{
    return (json_is_string(value) && calendar_parse_time(json_string_value(value), target)) ||
           expected(reading, value, "a time of day on the 24-hour clock, such as \"02:00\"");
}

static bool read_moment(struct reading *reading, const struct key *key, json_t *value, void *target)
{
    return (json_is_string(value) && calendar_parse_moment(json_string_value(value), target)) ||
           expected(reading, value,
                    "a date and time with its offset, such as \"2027-03-01T18:00:00+01:00\"");
}

static bool read_choice(struct reading *reading, const struct key *key, json_t *value, void *target)
{
    const char *const *choices = key->detail;
    struct buffer known = {0};
    int index = 0;
    for (; choices[index] &&
           !(json_is_string(value) && strcmp(choices[index], json_string_value(value)) == 0);
         index++)
        buffer_format(&known, "%s\"%s\"", index ? " or " : "", choices[index]);
    *(int *)target = index;
    bool found = choices[index] || expected(reading, value, known.data);
    buffer_finish(&known);
    return found;
}

static bool read_words(struct reading *reading, const struct key *key, json_t *value, void *target)
{
    struct buffer words = {0};
    bool valid = json_is_array(value);
    for (size_t i = 0; valid && i < json_array_size(value); i++) {
        const char *word = json_string_value(json_array_get(value, i));
        valid = word && *word && !strpbrk(word, " /");
        buffer_format(&words, "%s ", valid ? word : "");
    }
    free(*(char **)target);
    *(char **)target = words.data;
    return valid || expected(reading, value, "a list of host names");
}

typedef bool member_reader(struct reading *reading, const struct key *key, const char *name,
                           json_t *value, void *target);

/* A null leaves the default. On failure, the place stays that of the member at fault. */
static bool read_members(struct reading *reading, const struct key *key, json_t *object,
                         void *target, member_reader *read)
{
    if (!json_is_object(object))
        return expected(reading, object, "an object in { }");
    size_t outer = reading->place.size;
    const char *name;
    json_t *value;
    json_object_foreach (object, name, value) {
        buffer_format(&reading->place, "%s%s", outer ? "." : "", name);
        if (!read(reading, key, name, value, target))
            return false;
        buffer_truncate(&reading->place, outer);
    }
    return true;
}

static bool read_known_key(struct reading *reading, const struct key *section, const char *name,
                           json_t *value, void *target)
{
    for (const struct key *key = section->detail; key->name; key++)
        if (strcmp(key->name, name) == 0)
            return json_is_null(value) ||
                   key->read(reading, key, value, (char *)target + key->offset);

    struct guess guess = {.typed = name};
    struct buffer known = {0};
    for (const struct key *key = section->detail; key->name; key++) {
        guess_offer(&guess, key->name);
        buffer_append_item(&known, key->name);
    }
    if (guess.best)
        error_set(reading->error, NULL, "unknown key; did you mean \"%s\"?", guess.best);
    else
        error_set(reading->error, NULL, "unknown key; the keys here are %s", known.data);
    buffer_finish(&known);
    return false;
}

static bool read_section(struct reading *reading, const struct key *key, json_t *value,
                         void *target)
{
    return read_members(reading, key, value, target, read_known_key);
}

static bool read_limit(struct reading *reading, const struct key *key, const char *name,
                       json_t *value, void *limits)
{
    return (is_whole(value) || expected(reading, value, "a whole number")) &&
           limits_set(limits, name, (int64_t)json_number_value(value), reading->error);
}

static bool read_limits(struct reading *reading, const struct key *key, json_t *value, void *target)
{
    return read_members(reading, key, value, target, read_limit);
}

static bool read_rule(struct reading *reading, const struct key *key, const char *name,
                      json_t *value, void *rules)
{
    struct buffer text = {0};
    if (json_is_string(value))
        buffer_append_text(&text, json_string_value(value));
    else
        json_write(value, &text);
    bool set = rule_files_set(rules, name, buffer_text(&text), reading->path, reading->error);
    buffer_finish(&text);
    return set;
}

static bool read_rules(struct reading *reading, const struct key *key, json_t *value, void *target)
{
    return read_members(reading, key, value, target, read_rule);
}

static bool read_game(struct reading *reading, const struct key *key, const char *name,
                      json_t *value, void *games)
{
    const struct game *game = registry_find(name, reading->error);
    return game &&
           read_section(reading, key, value, (struct game_config *)games + registry_index(game));
}

static bool read_games(struct reading *reading, const struct key *key, json_t *value, void *target)
{
    return read_members(reading, key, value, target, read_game);
}

#define AT(member) offsetof(struct config, member)
#define QUOTA(name)                                                                                \
    {                                                                                              \
#name, read_integer, AT(quotas.name), 1, A_MILLION                                         \
    }

static const struct key tls_keys[] = {
    {"certificate", read_path, AT(tls.certificate)},
    {"key", read_path, AT(tls.key)},
    {NULL},
};

static const struct key schedule_keys[] = {
    {"nightly", read_flag, AT(schedule.nightly)},
    {"time", read_time, AT(schedule.time)},
    {"zone", read_zone, AT(schedule.zone)},
    {"closes_at", read_moment, AT(schedule.closes_at)},
    {"close_after_idle_days", read_integer, AT(schedule.close_after_idle_days), 1, 3650},
    {NULL},
};

static const struct key quota_keys[] = {
    QUOTA(connections),          QUOTA(connections_per_address), QUOTA(request_seconds),
    QUOTA(idle_seconds),         QUOTA(unread_reply_kb),         QUOTA(registrations_per_hour),
    QUOTA(submissions_per_hour), QUOTA(bots_per_account),        {NULL},
};

static const struct key game_keys[] = {
    {"enabled", read_flag, offsetof(struct game_config, enabled)},
    {"games", read_integer, offsetof(struct game_config, games), 1, MOST_GAMES},
    {"rules", read_rules, offsetof(struct game_config, setting.rules)},
    {NULL},
};

static const struct key top_keys[] = {
    {"version", read_version},
    {"title", read_text, AT(title)},
    {"data", read_path, AT(data)},
    {"tcp", read_address, AT(tcp)},
    {"http", read_address, AT(http)},
    {"hosts", read_words, AT(hosts)},
    {"jobs", read_integer, AT(jobs), 0, 1024},
    {"house_bots", read_flag, AT(house_bots)},
    {"confinement", read_flag, AT(confinement)},
    {"open_source", read_flag, AT(open_source)},
    {"registration", read_choice, AT(registration), .detail = registration_names},
    {"order", read_choice, AT(order), .detail = ranking_order_names},
    {"retention_mb", read_integer, AT(retention_mb), 0, 100L * A_MILLION},
    {"tls", read_section, .detail = tls_keys},
    {"schedule", read_section, .detail = schedule_keys},
    {"quotas", read_section, .detail = quota_keys},
    {"limits", read_limits, AT(limits)},
    {"games", read_games, AT(games), .detail = game_keys},
    {NULL},
};

static json_t *parse(const char *path, struct error *error)
{
    struct buffer text = {0};
    json_t *document = NULL;
    json_error_t flaw;
    if (file_read_text(path, LARGEST_FILE, &text, error) &&
        !(document = json_loads(buffer_text(&text), JSON_REJECT_DUPLICATES, &flaw)))
        error_set(error, NULL, "%s:%d:%d: this is not JSON: %s", path, flaw.line, flaw.column,
                  flaw.text);
    buffer_finish(&text);
    return document;
}

bool config_read(struct config *config, const char *path, struct error *error)
{
    json_t *document = parse(path, error);
    if (!document)
        return false;
    struct reading reading = {.path = path, .error = error};
    bool valid = read_section(&reading, &(struct key){.detail = top_keys}, document, config);
    if (valid && !config->tls.certificate != !config->tls.key)
        valid = FAIL(error, "tls: give both \"certificate\" and \"key\", or neither");
    if (!valid)
        error_locate(error, "%s%s%s", path, reading.place.size ? ": " : "",
                     buffer_text(&reading.place));
    buffer_finish(&reading.place);
    json_decref(document);
    return valid;
}
