#include "server/api/cache.h"

#include <stdlib.h>

struct kept {
    struct link link;
    struct digest key;
    struct content *content;
};

static void keep_at_most(struct cache *cache, size_t size)
{
    while (cache->kept_size > size) {
        struct kept *kept = LIST_POP(&cache->kept, struct kept);
        cache->kept_size -= sizeof *kept + content_memory(kept->content);
        content_release(kept->content);
        free(kept);
    }
}

void cache_finish(struct cache *cache)
{
    keep_at_most(cache, 0);
}

static void await(struct cache_order *order, struct cache_request *request)
{
    request->order = order;
    list_append(&order->requests, &request->link);
}

bool cache_ask(struct cache *cache, const struct digest *key, struct cache_request *request)
{
    LIST_EACH (struct kept, kept, &cache->kept) {
        if (digest_equal(&kept->key, key)) {
            list_remove(&cache->kept, &kept->link);
            list_append(&cache->kept, &kept->link);
            request->done(request, kept->content, NULL);
            return true;
        }
    }
    LIST_EACH (struct cache_order, order, &cache->orders) {
        if (digest_equal(&order->key, key)) {
            await(order, request);
            return true;
        }
    }
    return false;
}

void cache_place(struct cache *cache, struct cache_order *order, struct cache_request *request)
{
    list_append(&cache->orders, &order->link);
    await(order, request);
}

static struct content *keep(struct cache *cache, const struct digest *key, struct deflated *made)
{
    struct kept *kept = memory_zeroed(1, sizeof *kept);
    *kept = (struct kept){.key = *key, .content = content_adopt(made)};
    charge_set(&kept->content->charge, cache->budget, content_memory(kept->content));
    list_append(&cache->kept, &kept->link);
    cache->kept_size += sizeof *kept + content_memory(kept->content);
    return kept->content;
}

bool cache_fill(struct cache *cache, struct cache_order *order, struct deflated *made,
                const struct error *error)
{
    struct error busy = {0};
    bool fits = made && budget_check_reply(cache->budget, made->blocks.size, &busy);
    struct content *content = fits ? keep(cache, &order->key, made) : NULL;
    list_remove(&cache->orders, &order->link);
    for (struct cache_request *request;
         (request = LIST_POP(&order->requests, struct cache_request));) {
        request->order = NULL;
        request->done(request, content, made ? &busy : error);
    }
    keep_at_most(cache, cache->budget->limit / 4);
    return fits;
}

void cache_withdraw(struct cache_request *request)
{
    struct cache_order *order = request->order;
    if (!order)
        return;
    request->order = NULL;
    list_remove(&order->requests, &request->link);
    if (order->requests.count == 0)
        order->unwanted(order);
}
