#include "server/cli/flags.h"

#include "engine/base/text.h"
#include "engine/games/registry.h"
#include "engine/own/script.h"
#include "server/cli/game/file.h"
#include "server/config/rule_files.h"
#include "server/pool/remote/access.h"
#include "server/util/files.h"
#include "server/util/random.h"

#include <stdlib.h>

const struct flag flag_json = {"json", NULL, "print one JSON document, and nothing else"};
const struct flag flag_seed = {"seed", "TEXT",
                               "repeat a result exactly (default: drawn at random)"};
const struct flag flag_rule = {"rule", "NAME=VALUE",
                               "set one of the game's rule options; may be repeated"};
const struct flag flag_limit = {"limit", "NAME=VALUE",
                                "set one of the sandbox's limits; may be repeated"};
const struct flag flag_seats = {"seats", "N",
                                "the seats in a match, where the game allows several"};
const struct flag flag_games = {"games", "N",
                                "matches each way for each pair (default: the game's)"};
const struct flag flag_jobs = {"jobs", "N", "worker processes (default: one for each core)"};
const struct flag flag_no_confinement = {"no-confinement", NULL,
                                         "run bots without seccomp and resource limits"};
const struct flag flag_board_format = {"format", "csv|markdown",
                                       "print the standings for a spreadsheet or a post"};
const struct flag flag_from = {"from", "FOLDER",
                               "read the folder of koth tournament --out, and ask no server"};

const struct flag flag_nats = {"nats", "URL",
                               "the broker for many machines: nats://HOST:PORT, or tls://"};
const struct flag flag_nats_credentials = {"nats-credentials", "FILE",
                                           "holds USER:PASSWORD, or a token, for the broker"};
const struct flag flag_nats_ca = {"nats-ca", "FILE",
                                  "use TLS, and trust this certificate for the broker"};
const struct flag flag_nats_queue = {
    "nats-queue", "NAME", "keeps contests and their workers apart (default: " DEFAULT_QUEUE ")"};
const struct flag flag_audit = {
    "audit-one-in", "N", "play so many remote results again here; 0 for none (default: 100)"};

const struct game *flags_game(const struct arguments *arguments, struct error *error)
{
    const char *word = arguments->operands[0];
    if (path_is_lua(word))
        return game_file_load(word, NULL, !flags_one_worker(arguments).worker.unconfined, error);
    const struct game *game = registry_find(word, error);
    if (game)
        return game;
    char *file = string_format("%s.lua", word);
    char *advice =
        path_exists(file)
            ? string_format("did you mean %s?", file)
            : string_copy(
                  "koth game get fetches a host's own, which is a .lua file, or a season's rules");
    error_advise(error, advice);
    wrong_usage(error);
    free(advice);
    free(file);
    return NULL;
}

struct local_options flags_one_worker(const struct arguments *arguments)
{
    return (struct local_options){
        1, {.unconfined = arguments_value(arguments, &flag_no_confinement) != NULL}};
}

typedef bool assigner(void *target, const char *name, const char *value, struct error *error);

static bool assign_each(const struct arguments *arguments, const struct flag *flag,
                        assigner *assign, void *target, struct error *error)
{
    for (size_t i = 0; i < arguments->given_count; i++) {
        if (arguments->given[i].flag != flag)
            continue;
        const char *text = arguments->given[i].value;
        const char *equals = strchr(text, '=');
        if (!equals)
            return REFUSE(error, USAGE, "--%s takes NAME=VALUE, not \"%s\"", flag->name, text);
        char *name = string_format("%.*s", (int)(equals - text), text);
        bool assigned = assign(target, name, equals + 1, error);
        free(name);
        if (!assigned)
            return false;
    }
    return true;
}

/* A file that cannot be used is a failure, and anything else is wrong usage. */
static bool assign_rule(void *rules, const char *name, const char *value, struct error *error)
{
    if (rule_files_set(rules, name, value, "", error))
        return true;
    return error->code && strcmp(error->code, RULE_FILE_REFUSED) == 0 ? false : wrong_usage(error);
}

static bool assign_limit(void *limits, const char *name, const char *value, struct error *error)
{
    int64_t number;
    if (!text_to_integer(value, &number))
        return REFUSE(error, USAGE, "--limit %s must be a whole number, not \"%s\"", name, value);
    return limits_set(limits, name, number, error) || wrong_usage(error);
}

bool flags_limits(const struct arguments *arguments, struct limits *limits, struct error *error)
{
    return assign_each(arguments, &flag_limit, assign_limit, limits, error);
}

bool flags_seats(const struct arguments *arguments, struct rules *rules, struct error *error)
{
    int64_t seats = rules->game->seats;
    return arguments_integer(arguments, &flag_seats, 1, GAME_MAX_SEATS, &seats, error) &&
           (script_set_seats(rules, seats, error) || wrong_usage(error));
}

bool flags_setting(const struct arguments *arguments, struct setting *setting, struct error *error)
{
    const struct game *game = flags_game(arguments, error);
    if (!game)
        return false;
    setting_init(setting, game);
    return flags_seats(arguments, &setting->rules, error) &&
           assign_each(arguments, &flag_rule, assign_rule, &setting->rules, error) &&
           flags_limits(arguments, &setting->limits, error);
}

bool flags_workers(const struct arguments *arguments, int64_t least, struct local_options *options,
                   struct error *error)
{
    int64_t jobs = (int64_t)local_core_count();
    if (!arguments_integer(arguments, &flag_jobs, least, LOCAL_MAX_WORKERS, &jobs, error))
        return false;
    *options = (struct local_options){(size_t)jobs, flags_one_worker(arguments).worker};
    return true;
}

char *flags_seed(const struct arguments *arguments)
{
    const char *seed = arguments_value(arguments, &flag_seed);
    return string_copy(seed ? seed : random_short_seed().text);
}

bool flags_board_format(const struct arguments *arguments, const char **format, struct error *error)
{
    static const char *const formats[] = {"csv", "markdown", NULL};
    *format = arguments_value(arguments, &flag_board_format);
    return arguments_choice(arguments, &flag_board_format, formats, &(int){0}, error);
}

void flags_override(const struct arguments *arguments, const struct flag *flag, char **value)
{
    const char *given = arguments_value(arguments, flag);
    if (given) {
        free(*value);
        *value = string_copy(given);
    }
}

bool flags_nats(const struct arguments *arguments, struct nats_config *config, struct error *error)
{
    flags_override(arguments, &flag_nats, &config->url);
    flags_override(arguments, &flag_nats_credentials, &config->credentials);
    flags_override(arguments, &flag_nats_ca, &config->authority);
    flags_override(arguments, &flag_nats_queue, &config->queue);
    for (const struct flag *const *flag = FLAGS(NATS_FLAGS, &flag_audit); *flag; flag++)
        if (!config->url && arguments_value(arguments, *flag))
            return REFUSE(error, USAGE, "--%s needs --nats URL", (*flag)->name);
    return arguments_integer(arguments, &flag_audit, 0, MOST_AUDIT_ONE_IN, &config->audit_one_in,
                             error) &&
           (!config->url || access_check(config, error));
}
