/* koth serve */
#include "server/cli/admin/service.h"
#include "server/cli/flags.h"
#include "server/cli/game/file.h"
#include "server/util/files.h"

static const struct flag flag_config = {"config", "FILE",
                                        "read the configuration from a JSON file"};
static const struct flag flag_data = {"data", "FOLDER",
                                      "where everything is kept (default: koth-data)"};
static const struct flag flag_tcp = {"tcp", "HOST:PORT",
                                     "where clients connect (default: " DEFAULT_TCP_ADDRESS ")"};
static const struct flag flag_http = {
    "http", "HOST:PORT", "where the site and API are (default: " DEFAULT_HTTP_ADDRESS ")"};
static const struct flag flag_game = {
    "game", "GAME|all", "play this game or FILE.lua, and none that is not named; may be repeated"};
static const struct flag flag_no_house_bots = {"no-house-bots", NULL,
                                               "keep the house bots out of the contest"};
static const struct flag flag_check = {"check", NULL, "check the configuration, and start nothing"};

static bool choose_games(const struct arguments *arguments, struct config *config,
                         struct error *error)
{
    for (size_t i = 0; i < registry_count() && arguments_value(arguments, &flag_game); i++)
        config->games[i].enabled = false;
    for (const struct given_flag *given = arguments->given;
         given < arguments->given + arguments->given_count; given++) {
        if (given->flag != &flag_game)
            continue;
        bool is_all = strcmp(given->value, "all") == 0;
        if (path_is_lua(given->value)) {
            const struct game *own = game_file_load(given->value, NULL, config->confinement, error);
            if (!own || !config_add_game(config, own, given->value, error))
                return false;
            continue;
        }
        const struct game *game = is_all ? NULL : registry_find(given->value, error);
        if (!is_all && !game)
            return wrong_usage(error);
        for (size_t i = 0; i < registry_count(); i++)
            config->games[i].enabled |= is_all
                                            ? config->games[i].is_added || i < registered_game_count
                                            : registry_same_game(registry_game(i), game);
    }
    return true;
}

static bool configure(const void *context, struct config *config, struct error *error)
{
    const struct arguments *arguments = context;
    const char *path = arguments_value(arguments, &flag_config);
    struct limits limits = limits_unset();
    config->confinement = !arguments_value(arguments, &flag_no_confinement);
    if ((path && !config_read(config, path, game_file_load, error)) ||
        !flags_nats(arguments, &config->nats, error) || !flags_limits(arguments, &limits, error) ||
        !choose_games(arguments, config, error) ||
        !arguments_integer(arguments, &flag_jobs, 0, LOCAL_MAX_WORKERS, &config->jobs, error))
        return false;
    for (size_t i = 0; i < registry_count(); i++)
        limits_lay_over(&config->games[i].setting.limits, &limits);
    flags_override(arguments, &flag_data, &config->data);
    flags_override(arguments, &flag_tcp, &config->tcp);
    flags_override(arguments, &flag_http, &config->http);
    config->house_bots &= !arguments_value(arguments, &flag_no_house_bots);
    struct address address;
    return (address_parse(&address, config->tcp, error) &&
            address_parse(&address, config->http, error)) ||
           wrong_usage(error);
}

static bool run(const struct arguments *arguments, struct error *error)
{
    struct config config;
    config_init(&config);
    bool done = configure(arguments, &config, error) &&
                (arguments_value(arguments, &flag_check)
                     ? service_check(&config, error)
                     : service_run(&config, (struct config_source){configure, arguments}, error));
    config_finish(&config);
    return done;
}

const struct command command_serve = {
    .name = "serve",
    .operands = "",
    .summary = "run a contest, until SIGINT or SIGTERM; SIGHUP reloads",
    .example = "koth serve --data contest --http 127.0.0.1:8080",
    .flags =
        FLAGS(&flag_config, &flag_data, &flag_tcp, &flag_http, &flag_game, &flag_jobs, &flag_limit,
              &flag_no_house_bots, &flag_no_confinement, NATS_FLAGS, &flag_audit, &flag_check),
    .run = run,
};
