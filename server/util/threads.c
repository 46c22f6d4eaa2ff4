#include "server/util/threads.h"

#include <stdlib.h>

struct threads {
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
    struct threads *threads = context;
    uv_mutex_lock(&threads->lock);
    while (!threads->is_closing) {
        struct work_item *work_item = LIST_POP(&threads->waiting, struct work_item);
        if (!work_item) {
            uv_cond_wait(&threads->has_news, &threads->lock);
            continue;
        }
        uv_mutex_unlock(&threads->lock);
        work_item->work(work_item);
        uv_mutex_lock(&threads->lock);
        list_append(&threads->worked, &work_item->link);
        uv_async_send(&threads->bell);
    }
    uv_mutex_unlock(&threads->lock);
}

static void on_bell(uv_async_t *bell)
{
    struct threads *threads = bell->data;
    uv_mutex_lock(&threads->lock);
    struct list worked = threads->worked;
    threads->worked = (struct list){0};
    uv_mutex_unlock(&threads->lock);
    for (struct work_item *work_item;
         !threads->is_closing && (work_item = LIST_POP(&worked, struct work_item));) {
        work_item->is_under_way = false;
        work_item->done(work_item);
    }
}

struct threads *threads_create(uv_loop_t *loop, size_t thread_count)
{
    struct threads *threads =
        memory_zeroed(1, sizeof *threads + thread_count * sizeof(uv_thread_t));
    threads->thread_count = thread_count;
    threads->bell.data = threads;
    bool is_ready = uv_async_init(loop, &threads->bell, on_bell) == 0 &&
                    uv_mutex_init(&threads->lock) == 0 && uv_cond_init(&threads->has_news) == 0;
    for (size_t i = 0; i < thread_count && is_ready; i++)
        is_ready = uv_thread_create(&threads->threads[i], serve, threads) == 0;
    REQUIRE(is_ready);
    return threads;
}

void threads_add(struct threads *threads, struct work_item *work_item)
{
    REQUIRE(!work_item->is_under_way);
    work_item->is_under_way = true;
    uv_mutex_lock(&threads->lock);
    list_append(&threads->waiting, &work_item->link);
    uv_cond_signal(&threads->has_news);
    uv_mutex_unlock(&threads->lock);
}

static void on_closed(uv_handle_t *bell)
{
    free(bell->data);
}

void threads_destroy(struct threads *threads)
{
    if (!threads)
        return;
    uv_mutex_lock(&threads->lock);
    threads->is_closing = true;
    uv_cond_broadcast(&threads->has_news);
    uv_mutex_unlock(&threads->lock);
    for (size_t i = 0; i < threads->thread_count; i++)
        uv_thread_join(&threads->threads[i]);
    uv_cond_destroy(&threads->has_news);
    uv_mutex_destroy(&threads->lock);
    uv_close((uv_handle_t *)&threads->bell, on_closed);
}
