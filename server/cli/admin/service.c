#include "server/cli/admin/service.h"

#include "server/net/http.h"
#include "server/net/tcp.h"
#include "server/util/calendar.h"
#include "server/util/files.h"
#include "server/util/journal.h"
#include "server/util/signals.h"

#include <malloc.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

struct service {
    uv_loop_t loop;
    struct stop_signals signals;
    struct listening tcp_socket, http_socket;
    struct store *store;
    struct db_task db_task;
    struct league league;
    struct front front;
    struct tcp *tcp;
    struct http *http;
};

static bool prepare(const struct config *config, struct identity *identity, struct error *error)
{
    return (!config->tls.key ||
            identity_load(identity, config->tls.certificate, config->tls.key, error)) &&
           worker_probe((struct worker_options){.unconfined = !config->confinement}, error);
}

bool service_check(const struct config *config, struct error *error)
{
    struct identity identity = {0};
    bool fit = prepare(config, &identity, error);
    identity_finish(&identity);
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

static void allow_many_connections(void)
{
    struct rlimit descriptors;
    if (getrlimit(RLIMIT_NOFILE, &descriptors) == 0) {
        descriptors.rlim_cur = descriptors.rlim_max;
        setrlimit(RLIMIT_NOFILE, &descriptors);
    }
}

/*
 * Once it has freed one film, glibc would keep blocks of that size in each thread's heap, where
 * small ones pin them for good. Naming its first threshold stops it from raising it.
 */
static void give_back_large_blocks(void)
{
#ifdef M_MMAP_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, 128 << 10);
#endif
}

static void announce(const struct service *service)
{
    const struct config *config = service->front.config;
    bool has_tls = config->tls.key != NULL;
    if (!has_tls &&
        !(service->tcp_socket.host.is_loopback && service->http_socket.host.is_loopback))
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
    service->tcp = tcp_create(&service->front, &service->tcp_socket);
    service->http = http_create(&service->front, &service->http_socket, error);
    service->tcp_socket.socket = service->http_socket.socket = -1;
    return service->http != NULL;
}

static bool start(struct service *service, const struct config *config, struct error *error)
{
    calendar_use_zone(config->schedule.zone);
    allow_many_connections();
    give_back_large_blocks();
    service->db_task.work = admit_organiser;
    if (!prepare(config, &service->front.identity, error) ||
        !(service->store = store_open(&service->loop, config->data, error)) ||
        !address_listen(config->tcp, &service->tcp_socket, error) ||
        !address_listen(config->http, &service->http_socket, error) ||
        !store_write_now(service->store, &service->db_task, error) ||
        !league_init(&service->league, &service->loop, config, service->store, error))
        return false;
    api_start(&service->front.api, &service->league);
    if (!open_listeners(service, error))
        return false;
    loop_watch_start(&service->front.loop_watch, &service->loop);
    announce(service);
    return true;
}

/* Closing everything lets the loop run out, once the database tasks under way have ended. */
static void stop(struct service *service)
{
    tcp_destroy(service->tcp);
    http_destroy(service->http);
    loop_watch_stop(&service->front.loop_watch);
    api_stop(&service->front.api);
    if (service->league.loop)
        league_stop(&service->league);
    stop_signals_finish(&service->signals);
}

static void on_signal(struct stop_signals *signals)
{
    stop(CONTAINER_OF(signals, struct service, signals));
}

static void finish(struct service *service)
{
    league_finish(&service->league);
    store_close(service->store);
    api_finish(&service->front.api);
    identity_finish(&service->front.identity);
    if (service->tcp_socket.socket >= 0)
        close(service->tcp_socket.socket);
    if (service->http_socket.socket >= 0)
        close(service->http_socket.socket);
    uv_loop_close(&service->loop);
}

bool service_run(const struct config *config, struct error *error)
{
    struct service service = {
        .tcp_socket.socket = -1,
        .http_socket.socket = -1,
        .front = {&service.loop, config, .gate.quotas = &config->quotas},
    };
    uv_loop_init(&service.loop);
    json_object_seed(0); /* now, before there are threads */
    stop_signals_start(&service.signals, &service.loop, on_signal);
    bool started = start(&service, config, error);
    if (!started)
        stop(&service);
    uv_run(&service.loop, UV_RUN_DEFAULT);
    finish(&service);
    return started;
}
