#include "server/config/config.h"

#include "engine/base/memory.h"
#include "engine/base/text.h"
#include "engine/own/script.h"
#include "server/config/game_keys.h"
#include "server/config/schedule_keys.h"
#include "server/util/calendar.h"
#include "server/util/files.h"
#include "server/util/json.h"

#include <stdlib.h>
#include <time.h>

enum { FORMAT_VERSION = 1, A_MILLION = 1000000 };

const char *const registration_names[] = {"open", "invitation", "closed", NULL};
const char *const visibility_names[] = {"public", "members", NULL};
const char *const ranking_order_names[] = {"contest", "rating", "points", NULL};

static void set_game(struct game_config *settings, const struct game *game)
{
    setting_finish(&settings->setting);
    *settings = (struct game_config){game->is_enabled_by_default, .games = game->games,
                                     .limits = limits_unset(), .order = CONFIG_UNSET};
    setting_init(&settings->setting, game);
}

bool config_add_game(struct config *config, const struct game *game, const char *path,
                     struct error *error)
{
    struct error unknown;
    if (!game_keys_check_name(game->name, error) ||
        (!registry_find(game->name, &unknown) && !registry_enrol(game, error)))
        return false;
    struct game_config *settings = &config->games[registry_index(game)];
    free(settings->file);
    set_game(settings, game);
    limits_lay_over(&settings->setting.limits, &config->limits);
    settings->enabled = settings->is_added = true;
    settings->file = path ? string_copy(path) : NULL;
    return true;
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
    {"quotas", keys_read_section, .detail = quota_keys},
    {"limits", game_keys_read_limits, AT(limits)},
    {"games", game_keys_read_games, .detail = game_keys, .comes_last = true},
    {"schedule", keys_read_section, AT(schedule), .detail = schedule_keys, .comes_last = true},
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

size_t config_largest_source(const struct config *config)
{
    int64_t largest = 0;
    for (size_t i = 0; i < registry_count(); i++) {
        int64_t limit = config->games[i].enabled ? config->games[i].setting.limits.source : 0;
        largest = limit > largest ? limit : largest;
    }
    return (size_t)largest;
}

const struct game *config_find_listed(const struct config *config, const char *name,
                                      struct error *error)
{
    const struct game *game = registry_find(name, error);
    if (game && !registry_is_built_in(name) && !config_of_game(config, game)->is_added) {
        error_set(error, "unknown_game", "the configuration no longer has %s", name);
        return NULL;
    }
    return game ? config_of_game(config, game)->setting.rules.game : NULL;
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

bool config_round_plays(const struct config *config, const struct round *round, size_t game)
{
    const struct game_config *settings = &config->games[game];
    return settings->enabled && (!round->names_games || round->games[game]) &&
           settings->opens_at < round->deadline &&
           (!settings->closes_at || round->deadline <= settings->closes_at);
}

bool config_check_opened(const struct config *config, const struct game *game, struct error *error)
{
    const struct game_config *settings = config_of_game(config, game);
    if (!settings->enabled)
        return REFUSE(error, "closed", "this contest does not play %s", game->name);
    return config_has_opened(settings, time(NULL)) ||
           REFUSE(error, "closed", "%s opens at %s", game->name,
                  calendar_moment(settings->opens_at).text);
}

bool config_offers_game(const struct config *config, const struct game *game)
{
    const struct game_config *settings = config_of_game(config, game);
    return settings->enabled ? config_has_opened(settings, time(NULL))
                             : config->arcade && registry_is_built_in(game->name);
}

bool config_is_proxy(const struct config *config, const struct peer *peer)
{
    for (size_t i = 0; i < config->proxies.count; i++)
        if (address_is_in(peer, &config->proxies.items[i]))
            return true;
    return false;
}
