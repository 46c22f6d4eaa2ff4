#include "server/util/sideline.h"

#include <stdlib.h>

struct sideline {
    uv_async_t bell;
    uv_mutex_t lock; /* over the lists and the flag */
    uv_cond_t has_news;
    struct list waiting, worked;
    bool is_closing;
    size_t thread_count;
    uv_thread_t threads[];
};

static void serve(void *context)
{
    struct sideline *sideline = context;
    uv_mutex_lock(&sideline->lock);
    while (!sideline->is_closing) {
        struct chore *chore = LIST_POP(&sideline->waiting, struct chore);
        if (!chore) {
            uv_cond_wait(&sideline->has_news, &sideline->lock);
            continue;
        }
        uv_mutex_unlock(&sideline->lock);
        chore->work(chore);
        uv_mutex_lock(&sideline->lock);
        list_append(&sideline->worked, &chore->link);
        uv_async_send(&sideline->bell);
    }
    uv_mutex_unlock(&sideline->lock);
}

static void on_bell(uv_async_t *bell)
{
    struct sideline *sideline = bell->data;
    uv_mutex_lock(&sideline->lock);
    struct list worked = sideline->worked;
    sideline->worked = (struct list){0};
    uv_mutex_unlock(&sideline->lock);
    for (struct chore *chore; !sideline->is_closing && (chore = LIST_POP(&worked, struct chore));) {
        chore->is_under_way = false;
        chore->done(chore);
    }
}

struct sideline *sideline_create(uv_loop_t *loop, size_t thread_count)
{
    struct sideline *sideline =
        memory_zeroed(1, sizeof *sideline + thread_count * sizeof(uv_thread_t));
    sideline->thread_count = thread_count;
    sideline->bell.data = sideline;
    bool is_ready = uv_async_init(loop, &sideline->bell, on_bell) == 0 &&
                    uv_mutex_init(&sideline->lock) == 0 && uv_cond_init(&sideline->has_news) == 0;
    for (size_t i = 0; i < thread_count && is_ready; i++)
        is_ready = uv_thread_create(&sideline->threads[i], serve, sideline) == 0;
    REQUIRE(is_ready);
    return sideline;
}

void sideline_add(struct sideline *sideline, struct chore *chore)
{
    REQUIRE(!chore->is_under_way);
    chore->is_under_way = true;
    uv_mutex_lock(&sideline->lock);
    list_append(&sideline->waiting, &chore->link);
    uv_cond_signal(&sideline->has_news);
    uv_mutex_unlock(&sideline->lock);
}

static void on_closed(uv_handle_t *bell)
{
    free(bell->data);
}

void sideline_destroy(struct sideline *sideline)
{
    if (!sideline)
        return;
    uv_mutex_lock(&sideline->lock);
    sideline->is_closing = true;
    uv_cond_broadcast(&sideline->has_news);
    uv_mutex_unlock(&sideline->lock);
    for (size_t i = 0; i < sideline->thread_count; i++)
        uv_thread_join(&sideline->threads[i]);
    uv_cond_destroy(&sideline->has_news);
    uv_mutex_destroy(&sideline->lock);
    uv_close((uv_handle_t *)&sideline->bell, on_closed);
}
