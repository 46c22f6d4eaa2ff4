/* Costly contents. Each is made once, however many ask, and the latest are kept. */
#pragma once

#include "server/util/list.h"
#include "server/util/output/content.h"

/* All zero but for `budget` is empty. */
struct cache {
    struct budget *budget; /* those that are kept take up to a quarter of it */
    struct list orders;
    struct list kept; /* the one last asked for is last */
    size_t kept_size;
};

/* A content that is being made. It is part of whatever makes it. */
struct cache_order {
    struct link link;
    struct digest key;

    /* Nobody waits any longer. The maker may fill it with NULL, or go on. */
    void (*unwanted)(struct cache_order *order);

    struct list requests;
};

struct cache_request {
    struct link link;

    /* Called once, perhaps from cache_ask, with `content` or else `error`. Hold it to keep it. */
    void (*done)(struct cache_request *request, struct content *content, const struct error *error);

    struct cache_order *order; /* while it waits */
};

/* Once every order is filled. */
void cache_finish(struct cache *cache);

/* False if that content is neither kept nor on order. The caller may then order it. */
bool cache_ask(struct cache *cache, const struct digest *key, struct cache_request *request);

/* The caller has set `key` and `unwanted`, and fills the order once. `request` waits for it. */
void cache_place(struct cache *cache, struct cache_order *order, struct cache_request *request);

/*
 * Answers all who wait: with `made`, which it may take over, or if that is NULL with `error`. False
 * if they were refused, as they also are if the budget has no room.
 */
bool cache_fill(struct cache *cache, struct cache_order *order, struct deflated *made,
                const struct error *error);

/* No `done` follows. It does nothing to a request that is not waiting. */
void cache_withdraw(struct cache_request *request);
