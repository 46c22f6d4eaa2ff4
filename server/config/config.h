/* The server's configuration. docs/configuration.md explains every key. */
#pragma once

#include "engine/games/registry.h"
#include "engine/match/setting.h"
#include "server/util/address.h"

#include <jansson.h>

#define DEFAULT_DATA_FOLDER "koth-data"
#define DEFAULT_TCP_ADDRESS "127.0.0.1:1962"
#define DEFAULT_HTTP_ADDRESS "127.0.0.1:1980"
#define DEFAULT_QUEUE "koth"

enum { DEFAULT_AUDIT_ONE_IN = 100, MOST_AUDIT_ONE_IN = 1000000 };
enum { MOST_GAMES = 100000, MOST_MATCHES_PER_BOT = 100000000, CONFIG_UNSET = -1 };

enum registration { REGISTRATION_OPEN, REGISTRATION_INVITATION, REGISTRATION_CLOSED };

enum visibility { VISIBILITY_PUBLIC, VISIBILITY_MEMBERS };

/* Each ends with NULL. */
extern const char *const visibility_names[];
extern const char *const registration_names[];
extern const char *const ranking_order_names[];

enum { MOST_PROXIES = 64, MOST_ROUNDS = 100, ROUND_NAME_SIZE = 65 };

struct round {
    char name[ROUND_NAME_SIZE];
    int64_t deadline;
    bool is_hidden;
    bool names_games, games[REGISTRY_MAX_GAMES]; /* see config_round_plays */
    int64_t knockout;                            /* the bots of one that follows it, or 0 */
};

/* Each of these owns its strings. One that is NULL was not set. */

struct nats_config {
    char *url;                     /* may hold a secret */
    char *credentials, *authority; /* files */
    char *queue;
    int64_t audit_one_in;
};

void nats_config_finish(struct nats_config *config);

/* Runs the file of a host's game, which only a worker may do. Fails with NULL. */
typedef const struct game *game_loader(const char *path, const char *name, bool is_confined,
                                       struct error *error);

struct config {
    char *title;
    char *data;
    char *tcp, *http;
    char *url;    /* of the site, as people reach it */
    char *hosts;  /* separated by spaces */
    int64_t jobs; /* CONFIG_UNSET for one a core */
    bool house_bots;
    bool confinement;
    bool open_source;
    bool arcade;      /* people may play every game, and not only the contest's */
    int registration; /* enum registration */
    int visibility;   /* enum visibility */
    int order;        /* enum ranking_order, or CONFIG_UNSET */
    int64_t retention_mb;
    int64_t provisional_seconds; /* of CPU, for one version's provisional matches */

    struct proxies {
        struct network items[MOST_PROXIES];
        size_t count;
    } proxies;

    struct hook_config {
        json_t *words; /* the program, then its arguments */
        char *folder;  /* in which it runs */
    } on_tournament;

    struct {
        char *certificate, *key;
    } tls;
    struct nats_config nats;

    struct schedule_config {
        bool nightly;
        int64_t time; /* seconds after midnight */
        char *zone;   /* NULL for the machine's */
        int64_t every_minutes;
        struct round rounds[MOST_ROUNDS]; /* by deadline */
        size_t round_count;
        int64_t closes_at;
        int64_t close_after_idle_days;
        bool hide_final;
    } schedule;

    struct quotas {
        int64_t connections, connections_per_address;
        int64_t request_seconds, idle_seconds;
        int64_t unread_reply_kb, in_flight_mb;
        int64_t registrations_per_hour; /* from one address */
        int64_t submissions_per_hour;   /* by one account */
        int64_t bots_per_account;       /* in one game */
        int64_t tries_per_hour;         /* by one account */
        int64_t live_games;
    } quotas;

    game_loader *load;    /* while the file is read */
    struct limits limits; /* those that the file sets for every game */
    struct game_config {
        bool enabled;
        bool is_added;               /* a season or a host's game that this configuration has */
        int64_t opens_at, closes_at; /* or 0. Its own close replaces the schedule's */
        int64_t games;
        int64_t matches_per_bot; /* or 0 for all */
        int64_t seats;           /* or 0 for as many as there are owners */
        struct limits limits;    /* those that the file sets for this game */
        int order;               /* enum ranking_order, or CONFIG_UNSET */
        char *file;              /* of a host's game */
        struct setting setting;
    } games[REGISTRY_MAX_GAMES];
};

/* Fills in a configuration that has its defaults. It is asked again at each reload. */
struct config_source {
    bool (*read)(const void *context, struct config *config, struct error *error);
    const void *context;
};

/* The defaults. */
void config_init(struct config *config);
void config_finish(struct config *config);

/* Lays a file over what is there. An error names the file, and the key or the line. */
bool config_read(struct config *config, const char *path, game_loader *load, struct error *error);

/* Enables a host's game, or with no `path` a season, with its defaults. */
bool config_add_game(struct config *config, const struct game *game, const char *path,
                     struct error *error);

/* Gives their defaults to the games that have been enrolled since config_init. None is enabled. */
void config_complete(struct config *config);

/* Makes the games of this configuration the versions that their names find. */
void config_enrol(const struct config *config);

/* The highest of its games' limits on a source. */
size_t config_largest_source(const struct config *config);

/* One that is built in, or that this configuration has added. Fails with NULL. */
const struct game *config_find_listed(const struct config *config, const char *name,
                                      struct error *error);

/* The order that is set for this game anywhere, or CONFIG_UNSET. */
int config_order_of(const struct config *config, const struct game *game);

static inline const struct game_config *config_of_game(const struct config *config,
                                                       const struct game *game)
{
    return &config->games[registry_index(game)];
}

/* Refuses a name, in any letter case, that no round has. */
bool config_check_round(const struct config *config, const char *name, struct error *error);

/* Unless it names its games, it has those that are open at its deadline, by their own dates. */
bool config_round_plays(const struct config *config, const struct round *round, size_t game);

/* Whether the contest plays it, and it has opened. It may have closed since. */
static inline bool config_has_opened(const struct game_config *settings, int64_t now)
{
    return settings->enabled && settings->opens_at <= now;
}

/* Refuses any other game. */
bool config_check_opened(const struct config *config, const struct game *game, struct error *error);

/* Whether what it says of its clients' addresses is believed. */
bool config_is_proxy(const struct config *config, const struct peer *peer);

/* Whether a visitor may play it live. What a host has added, or is yet to open, stays unseen. */
bool config_offers_game(const struct config *config, const struct game *game);
