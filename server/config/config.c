#include "server/config/config.h"

#include "engine/base/memory.h"
#include "engine/base/text.h"
#include "engine/own/script.h"
#include "server/config/keys.h"
#include "server/config/rule_files.h"
#include "server/config/schedule_keys.h"
#include "server/util/files.h"
#include "server/util/json.h"

#include <ctype.h>
#include <stdlib.h>

enum { FORMAT_VERSION = 1, A_MILLION = 1000000, LONGEST_GAME_NAME = 32 };

const char *const registration_names[] = {"open", "invitation", "closed", NULL};
const char *const visibility_names[] = {"public", "members", NULL};
const char *const ranking_order_names[] = {"contest", "rating", "points", NULL};

static void set_game(struct game_config *settings, const struct game *game)
{
    setting_finish(&settings->setting);
    *settings = (struct game_config){game->is_enabled_by_default, game->games,
                                     .limits = limits_unset(), .order = CONFIG_UNSET};
    setting_init(&settings->setting, game);
}

void config_complete(struct config *config)
{
    for (size_t i = 0; i < registry_count(); i++)
        if (!config->games[i].setting.rules.game)
            set_game(&config->games[i], registry_game(i));
}

void config_enrol(const struct config *config)
{
    for (size_t i = registered_game_count; i < registry_count(); i++)
        registry_enrol(config->games[i].setting.rules.game, &(struct error){0});
}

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
        .arcade = true,
        .order = CONFIG_UNSET,
        .retention_mb = 4096,
        .provisional_seconds = 300,
        .nats.audit_one_in = DEFAULT_AUDIT_ONE_IN,
        .schedule = {.nightly = true, .time = 2L * 60 * 60},
        .quotas =
            {
                .connections = 4096,
                .connections_per_address = 2048,
                .request_seconds = 30,
                .idle_seconds = 900,
                .unread_reply_kb = 1024,
                .in_flight_mb = 64,
                .registrations_per_hour = 300,
                .submissions_per_hour = 240,
                .bots_per_account = 20,
                .tries_per_hour = 600,
                .live_games = 64,
            },
        .limits = limits_unset(),
    };
    config_complete(config);
}

void nats_config_finish(struct nats_config *config)
{
    free(config->url);
    free(config->credentials);
    free(config->authority);
    free(config->queue);
}

void config_finish(struct config *config)
{
    char *strings[] = {
        config->title,   config->data,
        config->tcp,     config->http,
        config->hosts,   config->tls.certificate,
        config->tls.key, config->schedule.zone,
        config->url,     config->on_tournament.folder,
    };
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        free(strings[i]);
    json_decref(config->on_tournament.words);
    nats_config_finish(&config->nats);
    for (size_t i = 0; i < registry_count(); i++) {
        setting_finish(&config->games[i].setting);
        free(config->games[i].file);
    }
}

static bool read_version(struct reading *reading, const struct key *key, json_t *value,
                         void *target)
{
    return json_number_value(value) == FORMAT_VERSION ||
           keys_expected(reading, value, "1, the newest format that this koth reads");
}

/* The command line may have turned it off already. */
static bool read_confinement(struct reading *reading, const struct key *key, json_t *value,
                             void *target)
{
    bool is_wanted = true;
    bool is_read = keys_read_flag(reading, key, value, &is_wanted);
    *(bool *)target &= is_wanted;
    return is_read;
}

static bool read_address(struct reading *reading, const struct key *key, json_t *value,
                         void *target)
{
    struct address address;
    return keys_read_text(reading, key, value, target) &&
           address_parse(&address, json_string_value(value), reading->error);
}

static bool read_url(struct reading *reading, const struct key *key, json_t *value, void *target)
{
    const char *url = json_is_string(value) ? json_string_value(value) : "";
    bool is_web = text_starts_with(url, "http://") || text_starts_with(url, "https://");
    return is_web && !strpbrk(url, " ?#") && text_is_clean(url, strlen(url))
               ? keys_read_text(reading, key, value, target)
               : keys_expected(reading, value,
                               "the site's address, such as \"https://koth.example.org\"");
}

static bool read_hook(struct reading *reading, const struct key *key, json_t *value, void *target)
{
    bool valid = json_string_length(json_array_get(value, 0)) > 0;
    for (size_t i = 0; i < json_array_size(value); i++)
        valid &= json_is_string(json_array_get(value, i));
    if (valid)
        *(struct hook_config *)target =
            (struct hook_config){json_incref(value), path_beside(reading->path, ".")};
    return valid || keys_expected(reading, value,
                                  "a list of a program and its arguments, such as [\"./post.sh\"]");
}

static bool read_hosts(struct reading *reading, const struct key *key, json_t *value, void *target)
{
    struct buffer words = {0};
    bool valid = json_is_array(value);
    for (size_t i = 0; valid && i < json_array_size(value); i++) {
        const char *word = json_string_value(json_array_get(value, i));
        valid = word && *word && !strpbrk(word, " /:");
        buffer_format(&words, "%s ", valid ? word : "");
    }
    free(*(char **)target);
    *(char **)target = words.data;
    return valid ||
           keys_expected(
               reading, value,
               "a list of host names with no scheme or port, such as [\"koth.example.org\"]");
}

static bool read_proxies(struct reading *reading, const struct key *key, json_t *value,
                         void *target)
{
    struct proxies *proxies = target;
    bool valid = json_is_array(value) && json_array_size(value) <= MOST_PROXIES;
    for (proxies->count = 0; valid && proxies->count < json_array_size(value); proxies->count++) {
        const char *text = json_string_value(json_array_get(value, proxies->count));
        valid = text && address_parse_network(&proxies->items[proxies->count], text);
    }
    return valid || keys_expected(reading, value,
                                  "a list of up to 64 addresses or ranges, such as [\"127.0.0.1\", "
                                  "\"10.0.0.0/8\"]");
}

static bool read_limit(struct reading *reading, const struct key *key, const char *name,
                       json_t *value, void *limits)
{
    if (json_is_null(value))
        return limits_check_name(name, reading->error);
    return (keys_is_whole(value) || keys_expected(reading, value, "a whole number")) &&
           limits_set(limits, name, (int64_t)json_number_value(value), reading->error);
}

static bool read_limits(struct reading *reading, const struct key *key, json_t *value, void *target)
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

/* It goes into addresses, where the site's own pages have names too. */
static bool check_game_name(const char *name, struct error *error)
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

bool config_add_game(struct config *config, const struct game *game, const char *path,
                     struct error *error)
{
    struct error unknown;
    if (!check_game_name(game->name, error) ||
        (!registry_find(game->name, &unknown) && !registry_enrol(game, error)))
        return false;
    struct game_config *settings = &config->games[registry_index(game)];
    free(settings->file);
    set_game(settings, game);
    limits_lay_over(&settings->setting.limits, &config->limits);
    settings->enabled = true;
    settings->file = string_copy(path);
    return true;
}

/* The file comes first, whatever the order of the keys, since it says what rules there are. */
static bool read_own_game(struct reading *reading, const char *name, json_t *file,
                          struct config *config)
{
    char *path = NULL;
    const struct game *game = NULL;
    if (check_game_name(name, reading->error) && keys_read_path(reading, NULL, file, &path))
        game = config->load(path, name, config->confinement, reading->error);
    bool is_added = game && config_add_game(config, game, path, reading->error);
    free(path);
    return is_added;
}

static bool read_game(struct reading *reading, const struct key *key, const char *name,
                      json_t *value, void *target)
{
    struct config *config = target;
    if (json_has(value, "file") &&
        !read_own_game(reading, name, json_object_get(value, "file"), config))
        return false;
    const struct game *game = registry_find(name, reading->error);
    if (!game)
        return error_advise(reading->error, "a game of your own needs \"file\"");
    struct game_config *settings = &config->games[registry_index(game)];
    return (!game->script || settings->file ||
            FAIL(reading->error, "a game of your own needs \"file\"")) &&
           keys_read_section(reading, key, value, settings);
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

static bool read_games(struct reading *reading, const struct key *key, json_t *value, void *target)
{
    return keys_read_members(reading, key, value, target, read_game);
}

/* The usual message would repeat a URL that was given in place of the section, password and all. */
static bool read_nats(struct reading *reading, const struct key *key, json_t *value, void *target)
{
    return json_is_object(value)
               ? keys_read_section(reading, key, value, target)
               : FAIL(reading->error,
                      "expected an object, such as {\"url\": \"nats://127.0.0.1:4222\"}");
}

#define AT(member) offsetof(struct config, member)

static const struct key tls_keys[] = {
    {"certificate", keys_read_path, AT(tls.certificate)},
    {"key", keys_read_path, AT(tls.key)},
    {NULL},
};

static const struct key nats_keys[] = {
    {"url", keys_read_text, AT(nats.url)},
    {"credentials", keys_read_path, AT(nats.credentials)},
    {"ca", keys_read_path, AT(nats.authority)},
    {"queue", keys_read_text, AT(nats.queue)},
    {"audit_one_in", keys_read_integer, AT(nats.audit_one_in), 0, MOST_AUDIT_ONE_IN},
    {NULL},
};

static const struct key quota_keys[] = {
    {"connections", keys_read_integer, AT(quotas.connections), 1, A_MILLION},
    {"connections_per_address", keys_read_integer, AT(quotas.connections_per_address), 1,
     A_MILLION},
    {"request_seconds", keys_read_integer, AT(quotas.request_seconds), 1, A_MILLION},
    {"idle_seconds", keys_read_integer, AT(quotas.idle_seconds), 1, A_MILLION},
    {"unread_reply_kb", keys_read_integer, AT(quotas.unread_reply_kb), 1, A_MILLION},
    {"in_flight_mb", keys_read_integer, AT(quotas.in_flight_mb), 8, A_MILLION},
    {"registrations_per_hour", keys_read_integer, AT(quotas.registrations_per_hour), 1, A_MILLION},
    {"submissions_per_hour", keys_read_integer, AT(quotas.submissions_per_hour), 1, A_MILLION},
    {"bots_per_account", keys_read_integer, AT(quotas.bots_per_account), 1, A_MILLION},
    {"tries_per_hour", keys_read_integer, AT(quotas.tries_per_hour), 1, A_MILLION},
    {"live_games", keys_read_integer, AT(quotas.live_games), 0, 1024},
    {NULL},
};

static const struct key game_keys[] = {
    {"file", read_nothing}, /* see read_own_game */
    {"order", keys_read_choice, offsetof(struct game_config, order), .detail = ranking_order_names},
    {"enabled", keys_read_flag, offsetof(struct game_config, enabled)},
    {"games", keys_read_integer, offsetof(struct game_config, games), 1, MOST_GAMES},
    {"matches_per_bot", keys_read_integer, offsetof(struct game_config, matches_per_bot), 1,
     MOST_MATCHES_PER_BOT},
    {"seats", read_seats, offsetof(struct game_config, seats), 1, GAME_MAX_SEATS},
    {"limits", read_limits, offsetof(struct game_config, limits)},
    {"rules", read_rules, offsetof(struct game_config, setting.rules)},
    {NULL},
};

static const struct key top_keys[] = {
    {"version", read_version},
    {"title", keys_read_text, AT(title)},
    {"data", keys_read_path, AT(data)},
    {"tcp", read_address, AT(tcp)},
    {"http", read_address, AT(http)},
    {"url", read_url, AT(url)},
    {"hosts", read_hosts, AT(hosts)},
    {"proxies", read_proxies, AT(proxies)},
    {"jobs", keys_read_integer, AT(jobs), 0, 1024},
    {"house_bots", keys_read_flag, AT(house_bots)},
    {"confinement", read_confinement, AT(confinement)},
    {"open_source", keys_read_flag, AT(open_source)},
    {"arcade", keys_read_flag, AT(arcade)},
    {"registration", keys_read_choice, AT(registration), .detail = registration_names},
    {"visibility", keys_read_choice, AT(visibility), .detail = visibility_names},
    {"order", keys_read_choice, AT(order), .detail = ranking_order_names},
    {"retention_mb", keys_read_integer, AT(retention_mb), 0, 100L * A_MILLION},
    {"provisional_seconds", keys_read_integer, AT(provisional_seconds), 1, A_MILLION},
    {"tls", keys_read_section, .detail = tls_keys},
    {"nats", read_nats, .detail = nats_keys},
    {"on_tournament", read_hook, AT(on_tournament)},
    {"schedule", keys_read_section, AT(schedule), .detail = schedule_keys},
    {"quotas", keys_read_section, .detail = quota_keys},
    {"limits", read_limits, AT(limits)},
    {"games", read_games, .detail = game_keys, .comes_last = true},
    {NULL},
};

static void apply_limits(struct config *config)
{
    for (struct game_config *game = config->games; game < config->games + registry_count();
         game++) {
        limits_lay_over(&game->setting.limits, &config->limits);
        limits_lay_over(&game->setting.limits, &game->limits);
    }
}

static bool plays_a_game(const struct config *config)
{
    bool plays = false;
    for (size_t i = 0; i < registry_count(); i++)
        plays |= config->games[i].enabled;
    return plays;
}

bool config_read(struct config *config, const char *path, game_loader *load, struct error *error)
{
    config->load = load;
    config->registration = CONFIG_UNSET;
    if (!keys_read_file(path, top_keys, config, error))
        return false;
    if (config->registration == CONFIG_UNSET)
        config->registration =
            config->visibility == VISIBILITY_MEMBERS ? REGISTRATION_CLOSED : REGISTRATION_OPEN;
    apply_limits(config);
    return (!config->tls.certificate == !config->tls.key ||
            FAIL(error, "%s: tls: give both \"certificate\" and \"key\", or neither", path)) &&
           (plays_a_game(config) || FAIL(error, "%s: games: enable at least one", path));
}

int config_order_of(const struct config *config, const struct game *game)
{
    int own = config_of_game(config, game)->order;
    if (own != CONFIG_UNSET)
        return own;
    return config->order != CONFIG_UNSET || !game->script ? config->order : game->script->order;
}

bool config_check_round(const struct config *config, const char *name, struct error *error)
{
    const struct schedule_config *plan = &config->schedule;
    for (size_t i = 0; i < plan->round_count; i++)
        if (strcasecmp(plan->rounds[i].name, name) == 0)
            return true;
    struct buffer known = {0};
    for (size_t i = 0; i < plan->round_count; i++)
        buffer_append_item(&known, plan->rounds[i].name);
    error_set(error, "not_found", "there is no round \"%.80s\"; the schedule has %s", name,
              known.size > 0 ? known.data : "none");
    buffer_finish(&known);
    return false;
}

bool config_check_enabled(const struct config *config, const struct game *game, struct error *error)
{
    return config_of_game(config, game)->enabled ||
           REFUSE(error, "closed", "this contest does not play %s", game->name);
}

bool config_is_proxy(const struct config *config, const struct peer *peer)
{
    for (size_t i = 0; i < config->proxies.count; i++)
        if (address_is_in(peer, &config->proxies.items[i]))
            return true;
    return false;
}
