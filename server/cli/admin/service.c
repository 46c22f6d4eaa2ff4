#include "server/cli/admin/service.h"

#include "engine/own/script.h"
#include "engine/ranking/standings.h"
#include "server/cli/admin/heap.h"
#include "server/cli/game/examine.h"
#include "server/cli/terminal.h"
#include "server/config/reload.h"
#include "server/league/fitting.h"
#include "server/net/http/http.h"
#include "server/net/tcp.h"
#include "server/store/db.h"
#include "server/util/calendar.h"
#include "server/util/files.h"
#include "server/util/journal.h"
#include "server/util/json.h"
#include "server/util/loop.h"
#include "server/util/signals.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

enum { TRIM_MS = 1000, WORTH_TRIMMING = 4 << 20, FEWEST_GAMES_FOR_BANDS = 5 };

struct service {
    uv_loop_t loop;
    struct signals signals;
    struct config *config;
    struct config_source source;
    struct store_pause pause;
    size_t game_count; /* of the registry's. Any more are from reloads that were not taken up */
    uv_timer_t *trimmer;
    struct listening tcp_socket, http_socket;
    struct store *store;
    struct db_task db_task;
    struct league league;
    struct front front;
    struct tcp *tcp;
    struct http *http;
};

static bool load_identity(const struct config *config, struct identity **identity,
                          struct error *error)
{
    *identity =
        config->tls.key ? identity_load(config->tls.certificate, config->tls.key, error) : NULL;
    return *identity || !config->tls.key;
}

static bool prepare(const struct config *config, struct identity **identity, struct error *error)
{
    return load_identity(config, identity, error) &&
           worker_probe((struct worker_options){.unconfined = !config->confinement}, error);
}

/* Each of these is sometimes meant, and more often a slip. */
static void look_for_slips(const struct config *config, const struct identity *identity,
                           void (*warn)(const char *text))
{
    struct error slip;
    if (!identity_check_dates(identity, time(NULL), &slip))
        warn(slip.message);
    if (config->schedule.closes_at && config->schedule.closes_at <= time(NULL))
        warn("schedule.closes_at has passed, so the contest will be closed");
    if (config->visibility == VISIBILITY_MEMBERS && config->registration == REGISTRATION_OPEN)
        warn("registration is open, so any stranger can become a member");
    if (!config->nats.url && (config->nats.credentials || config->nats.authority))
        warn("nats.url is not set, so no other machine will play");
    if (!config->nats.url && config->jobs == 0)
        warn("jobs is 0 and there is no broker, so no bot will be ranked");
    for (size_t i = 0; i < registry_count(); i++) {
        const struct game_config *game = &config->games[i];
        if (game->enabled && !game->closes_at && config->schedule.closes_at &&
            config->schedule.closes_at <= game->opens_at) {
            error_set(&slip, NULL, "schedule.closes_at closes %s before it opens: give it its own",
                      registry_game(i)->name);
            warn(slip.message);
        }
        struct plan plan = {game->setting.rules.game, .sample = (uint32_t)game->matches_per_bot};
        if (standings_choose_order(&plan, config_order_of(config, plan.game)) != ORDER_CONTEST ||
            !game->enabled || game->games >= FEWEST_GAMES_FOR_BANDS)
            continue;
        error_set(&slip, NULL,
                  "with games.%s.games under %d, one band holds most of the field and a "
                  "steady loser ranks high; consider \"order\": \"rating\"",
                  registry_game(i)->name, FEWEST_GAMES_FOR_BANDS);
        warn(slip.message);
    }
}

static void print_warning(const char *text)
{
    remark("warning: %s\n", text);
}

static void log_warning(const char *text)
{
    journal("warning", "%s", text);
}

/* Only from a data folder that is there already, and has bots that have been measured. */
static void tell_costs(const struct config *config)
{
    char *path = string_format("%s/" STORE_DATABASE, config->data);
    struct db db = {0};
    struct error ignored;
    bool is_open = path_exists(path) && db_open(&db, path, false, &ignored);
    for (size_t i = 0; i < registry_count() && is_open; i++) {
        json_t *costs = fitting_describe(&db, config, config->games[i].setting.rules.game,
                                         league_local_cores(config));
        char *explanation = fitting_explain(costs);
        if (config->games[i].enabled && json_get_number(costs, "tournament_seconds") > 0)
            say("%s: %s\n", registry_game(i)->name, explanation);
        free(explanation);
        json_decref(costs);
    }
    db_close(&db);
    free(path);
}

bool service_check(const struct config *config, struct error *error)
{
    struct identity *identity;
    bool fit = prepare(config, &identity, error);
    for (const struct game_config *game = config->games;
         fit && game < config->games + registry_count(); game++)
        fit = !game->file ||
              examine_game(&game->setting, game->file,
                           &(struct examining){.is_confined = config->confinement}, error);
    if (fit) {
        look_for_slips(config, identity, print_warning);
        tell_costs(config);
        say("The configuration is valid.\n");
    }
    identity_release(identity);
    return fit;
}

/* A token file that is missing, or that this database does not know, is replaced. */
static bool admit_organiser(struct db_task *db_task, struct db *db, struct error *error)
{
    struct service *service = CONTAINER_OF(db_task, struct service, db_task);
    char *path = string_format("%s/" ADMIN_TOKEN_FILE, service->front.config->data);
    struct buffer text = {0};
    struct account account = {0};
    accounts_add_built_in(db, time(NULL));
    if (file_read_text(path, sizeof(struct token), &text, error)) {
        buffer_truncate(&text, strcspn(buffer_text(&text), "\n"));
        accounts_authenticate(db, buffer_text(&text), &account);
    }
    bool admitted = account.id == ACCOUNT_ORGANISER;
    if (!admitted) {
        buffer_truncate(&text, 0);
        buffer_format(&text, "%s\n", accounts_issue_token(db, ACCOUNT_ORGANISER).text);
        admitted = file_write_private(path, text.data, error);
    }
    buffer_finish(&text);
    free(path);
    return admitted;
}

/* From here on, the server plays and films no game but those that it has been given. */
static bool recall_games(struct db_task *db_task, struct db *db, struct error *error)
{
    struct service *service = CONTAINER_OF(db_task, struct service, db_task);
    bool recalled = events_recall_games(db, error);
    config_complete(service->config);
    config_enrol(service->config);
    service->game_count = registry_count();
    script_refuse_strangers();
    return recalled && admit_organiser(db_task, db, error);
}

static void allow_many_connections(void)
{
    struct rlimit descriptors;
    if (getrlimit(RLIMIT_NOFILE, &descriptors) == 0) {
        descriptors.rlim_cur = descriptors.rlim_max;
        setrlimit(RLIMIT_NOFILE, &descriptors);
    }
}

static void announce(const struct service *service)
{
    const struct config *config = service->front.config;
    bool has_tls = config->tls.key != NULL;
    look_for_slips(config, service->front.identity, log_warning);
    if (!has_tls && service->front.listens_beyond_loopback)
        journal("warning",
                "listening beyond loopback without TLS: tokens and source can be read on the way");
    if (!config->confinement)
        journal("warning", "workers are not confined");
    journal("listening", "tcp=%s%s http=%s://%s data=%s", has_tls ? "tls://" : "",
            service->tcp_socket.text, has_tls ? "https" : "http", service->http_socket.text,
            config->data);
}

static bool open_listeners(struct service *service, struct error *error)
{
    service->front.listens_beyond_loopback =
        !service->tcp_socket.host.is_loopback || !service->http_socket.host.is_loopback;
    service->tcp = tcp_create(&service->front, &service->tcp_socket);
    service->http = http_create(&service->front, &service->http_socket, error);
    service->tcp_socket.socket = service->http_socket.socket = -1;
    return service->http != NULL;
}

/* What a crowd has taken would otherwise stay with the process after the crowd has gone. */
static void on_trimmer(uv_timer_t *trimmer)
{
    struct budget *budget = trimmer->data;
    if (budget->peak - budget->used > WORTH_TRIMMING) {
        budget->peak = budget->used;
        heap_trim();
    }
}

/* Database tasks read the configuration on their threads, so it changes between them. */
static void reload_soon(struct api *api)
{
    struct service *service = CONTAINER_OF(api, struct service, front.api);
    store_pause(service->store, &service->pause);
}

/* One that listens on every interface goes by the machine's name. */
static void name_site(struct service *service)
{
    const char *address = service->http_socket.text;
    const char *port = strrchr(address, ':');
    char host[256];
    snprintf(host, sizeof host, "%.*s", (int)(port - address), address);
    if (strcmp(host, "0.0.0.0") == 0 || strcmp(host, "[::]") == 0)
        gethostname(host, sizeof host - 1);
    snprintf(service->front.api.site, sizeof service->front.api.site, "%s://%s%s",
             service->config->tls.key ? "https" : "http", host, port);
}

static bool start(struct service *service, const struct config *config, struct error *error)
{
    calendar_use_zone(config->schedule.zone);
    allow_many_connections();
    heap_keep_large_blocks_apart();
    service->db_task.work = recall_games;
    if (!prepare(config, &service->front.identity, error) ||
        !(service->store = store_open(&service->loop, config->data, error)) ||
        !address_listen(config->tcp, &service->tcp_socket, error) ||
        !address_listen(config->http, &service->http_socket, error) ||
        !store_write_now(service->store, &service->db_task, error) ||
        !league_init(&service->league, &service->loop, config, service->store, error))
        return false;
    api_start(&service->front.api, &service->league);
    service->front.api.reload = reload_soon;
    service->front.api.source = service->source;
    service->front.api.tcp_port = service->tcp_socket.port;
    name_site(service);
    if (!open_listeners(service, error))
        return false;
    loop_watch_start(&service->front.loop_watch, &service->loop);
    service->trimmer = loop_timer(&service->loop, &service->front.api.budget);
    uv_timer_start(service->trimmer, on_trimmer, TRIM_MS, TRIM_MS);
    announce(service);
    return true;
}

/* Closing everything lets the loop run out, once the database tasks under way have ended. */
static void stop(struct service *service)
{
    tcp_destroy(service->tcp);
    http_destroy(service->http);
    loop_release(service->trimmer);
    loop_watch_stop(&service->front.loop_watch);
    api_stop(&service->front.api);
    if (service->league.loop)
        league_stop(&service->league);
    signals_finish(&service->signals);
}

static void on_stop(struct signals *signals)
{
    stop(CONTAINER_OF(signals, struct service, signals));
}

static void take_up(struct service *service, struct config *fresh, struct identity *identity)
{
    struct front *front = &service->front;
    struct buffer left = {0};
    service->game_count = registry_count();
    for (size_t i = 0; i < registry_count(); i++)
        if (reload_changes_game(service->config, fresh, i))
            journal("game-changed", "game=%s", registry_game(i)->name);
    reload_config(service->config, fresh, &left);
    if (identity && front->identity) {
        identity_release(front->identity);
        front->identity = identity_hold(identity);
    }
    league_reconfigure(&service->league);
    api_reconfigure(&front->api);
    look_for_slips(service->config, front->identity, log_warning);
    if (left.size > 0)
        journal("warning", "these changes need a restart: %s", left.data);
    journal("reloaded", front->api.reloads.count > 0 ? "for the organiser" : "on SIGHUP");
    api_reloaded(&front->api, left.data, NULL);
    buffer_finish(&left);
}

/* A file can load, and yet fail in every match. */
static bool try_changed_games(const struct service *service, const struct config *fresh,
                              struct error *error)
{
    const struct config *running = service->config;
    for (size_t i = 0; i < registry_count(); i++) {
        const struct game_config *game = &fresh->games[i];
        if (i < service->game_count &&
            !registry_check_same_kind(registry_game(i), game->setting.rules.game, error))
            return false;
        if (game->file && game->enabled && reload_changes_game(running, fresh, i) &&
            !examine_briefly(&game->setting, game->file, running->confinement, error))
            return false;
    }
    return true;
}

static void reload(struct store_pause *pause)
{
    struct service *service = CONTAINER_OF(pause, struct service, pause);
    if (!service->league.pool)
        return; /* it has stopped since */
    struct config fresh;
    struct identity *identity = NULL;
    struct error error;
    config_init(&fresh);
    bool is_read = service->source.read(service->source.context, &fresh, &error);
    config_complete(service->config);
    if (is_read && try_changed_games(service, &fresh, &error) &&
        load_identity(&fresh, &identity, &error)) {
        take_up(service, &fresh, identity);
    } else {
        journal("reload-failed", "the old settings stay: %s", error.message);
        api_reloaded(&service->front.api, NULL, &error);
    }
    identity_release(identity);
    config_finish(&fresh);
}

static void on_reload(struct signals *signals)
{
    reload_soon(&CONTAINER_OF(signals, struct service, signals)->front.api);
}

static void finish(struct service *service)
{
    league_finish(&service->league);
    store_close(service->store);
    api_finish(&service->front.api);
    site_finish(&service->front.site);
    identity_release(service->front.identity);
    if (service->tcp_socket.socket >= 0)
        close(service->tcp_socket.socket);
    if (service->http_socket.socket >= 0)
        close(service->http_socket.socket);
    uv_loop_close(&service->loop);
}

bool service_run(struct config *config, struct config_source source, struct error *error)
{
    struct service service = {
        .signals = {on_stop, on_reload},
        .config = config,
        .source = source,
        .pause = {reload},
        .tcp_socket.socket = -1,
        .http_socket.socket = -1,
        .front = {&service.loop, config, .gate.config = config},
    };
    uv_loop_init(&service.loop);
    json_object_seed(0); /* now, before there are threads */
    signals_start(&service.signals, &service.loop);
    bool started = start(&service, config, error);
    if (!started)
        stop(&service);
    uv_run(&service.loop, UV_RUN_DEFAULT);
    finish(&service);
    return started;
}
