#include "server/config/reload.h"

#include "engine/base/memory.h"

static void exchange(char **a, char **b)
{
    char *kept = *a;
    *a = *b;
    *b = kept;
}

static bool differ(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) != 0 : a != b;
}

static bool brokers_differ(const struct nats_config *a, const struct nats_config *b)
{
    return differ(a->url, b->url) || differ(a->credentials, b->credentials) ||
           differ(a->authority, b->authority) || differ(a->queue, b->queue) ||
           a->audit_one_in != b->audit_one_in;
}

static struct digest digest_game(const struct game_config *game)
{
    struct buffer encoded = {0};
    wire_put_unsigned(&encoded, game->enabled);
    wire_put_signed(&encoded, game->games);
    setting_encode(&game->setting, &encoded);
    struct digest digest = digest_of(encoded.data, encoded.size);
    buffer_finish(&encoded);
    return digest;
}

bool reload_changes_game(const struct config *running, const struct config *fresh, size_t index)
{
    const struct digest games[] = {digest_game(&running->games[index]),
                                   digest_game(&fresh->games[index])};
    return !digest_equal(&games[0], &games[1]);
}

static void list_what_is_left(const struct config *a, const struct config *b, struct buffer *left)
{
    const struct {
        const char *key;
        bool differs;
    } keys[] = {
        {"data", differ(a->data, b->data)},
        {"tcp", differ(a->tcp, b->tcp)},
        {"http", differ(a->http, b->http)},
        {"jobs", a->jobs != b->jobs},
        {"house_bots", a->house_bots != b->house_bots},
        {"confinement", a->confinement != b->confinement},
        {"tls", !a->tls.key != !b->tls.key},
        {"nats", brokers_differ(&a->nats, &b->nats)},
        {"schedule.zone", differ(a->schedule.zone, b->schedule.zone)},
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i].differs)
            buffer_append_item(left, keys[i].key);
}

void reload_config(struct config *running, struct config *fresh, struct buffer *left)
{
    list_what_is_left(running, fresh, left);
    exchange(&running->title, &fresh->title);
    exchange(&running->hosts, &fresh->hosts);
    exchange(&running->url, &fresh->url);
    struct hook_config hook = running->on_tournament;
    running->on_tournament = fresh->on_tournament;
    fresh->on_tournament = hook;
    char *zone = running->schedule.zone;
    running->schedule = fresh->schedule;
    running->schedule.zone = zone;
    running->proxies = fresh->proxies;
    running->open_source = fresh->open_source;
    running->arcade = fresh->arcade;
    running->registration = fresh->registration;
    running->visibility = fresh->visibility;
    running->order = fresh->order;
    running->retention_mb = fresh->retention_mb;
    running->provisional_seconds = fresh->provisional_seconds;
    running->quotas = fresh->quotas;
    for (size_t i = 0; i < registry_count(); i++) {
        struct game_config game = running->games[i];
        running->games[i] = fresh->games[i];
        fresh->games[i] = game;
    }
    config_enrol(running);
}
