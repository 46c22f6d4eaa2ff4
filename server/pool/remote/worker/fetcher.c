#include "server/pool/remote/worker/fetcher.h"

#include "server/pool/remote/catalogue.h"
#include "server/util/journal.h"
#include "server/util/loop.h"

enum { TRUST_SECONDS = 1 };

/* A coordinator that has ended leaves batches behind, and each could take a minute. */
static bool is_awaited(struct fetcher *fetcher, const struct load *load)
{
    if (strcmp(fetcher->coordinator.text, load->coordinator.text) == 0 &&
        loop_seconds() - fetcher->coordinator_seen_at < TRUST_SECONDS)
        return true;
    if (broker_write_to(fetcher->broker, load->coordinator, &fetcher->card) ==
        RECEPTION_NOBODY_THERE)
        return false;
    fetcher->coordinator = load->coordinator;
    fetcher->coordinator_seen_at = loop_seconds();
    return true;
}

/* Dropping a batch is always safe: if it is still wanted, it is posted again with its texts. */
static void unpack(struct fetcher *fetcher, struct delivery *delivery)
{
    struct error error;
    struct load *load = load_create(fetcher->broker, &fetcher->catalogue, delivery, &error);
    if (load && is_awaited(fetcher, load)) {
        list_append(&fetcher->loads, &load->link);
        return;
    }
    if (!load)
        journal("batch-dropped", "%s", error.message);
    broker_update_lease(fetcher->broker, load ? load->lease : delivery->lease, LEASE_END, &error);
    if (load)
        load_destroy(load);
}

static void work(struct work_item *work_item)
{
    struct fetcher *fetcher = CONTAINER_OF(work_item, struct fetcher, work_item);
    struct list deliveries = {0};
    fetcher->went_well =
        broker_take(fetcher->broker, fetcher->most, &deliveries, &fetcher->trouble);
    LIST_EACH (struct delivery, delivery, &deliveries)
        unpack(fetcher, delivery);
    deliveries_finish(&deliveries);
    catalogue_prune(&fetcher->catalogue);
}

static void done(struct work_item *work_item)
{
    struct fetcher *fetcher = CONTAINER_OF(work_item, struct fetcher, work_item);
    fetcher->fetched(fetcher, &fetcher->loads);
}

void fetcher_start(struct fetcher *fetcher, uv_loop_t *loop, const struct access *access,
                   const struct card *card)
{
    fetcher->threads = threads_create(loop, 1);
    fetcher->work_item = (struct work_item){work, done};
    fetcher->broker = broker_create(access, card->id);
    card_encode(card, &fetcher->card);
}

void fetcher_finish(struct fetcher *fetcher, struct list *left)
{
    threads_destroy(fetcher->threads);
    broker_destroy(fetcher->broker);
    buffer_finish(&fetcher->card);
    catalogue_finish(&fetcher->catalogue);
    list_take_all(left, &fetcher->loads);
}

void fetcher_ask(struct fetcher *fetcher, size_t most)
{
    if (fetcher->work_item.is_under_way || most == 0)
        return;
    fetcher->most = (int)most;
    threads_add(fetcher->threads, &fetcher->work_item);
}
