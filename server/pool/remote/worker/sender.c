#include "server/pool/remote/worker/sender.h"

#include "server/util/journal.h"

/* After a broker's restart, the coordinator may be a little later back than we are. */
enum { MOST_ATTEMPTS = 5, MOST_VERSIONS_SIZE = 65536 };

static bool renew_leases(struct sender *sender)
{
    for (size_t at = 0; at < sender->leases.size; at += strlen(sender->leases.data + at) + 1)
        if (!broker_update_lease(sender->broker, sender->leases.data + at, LEASE_RENEW,
                                 &sender->trouble))
            return false;
    return true;
}

/* A batch leaves the queue only after its outcomes have arrived, or nobody wants them. */
static bool deliver_loads(struct sender *sender, const struct buffer *card)
{
    LIST_EACH (struct load, load, &sender->sending) {
        if (!load_deliver(load, sender->broker, card) && ++load->attempts < MOST_ATTEMPTS)
            continue;
        bool is_ended =
            broker_update_lease(sender->broker, load->lease, LEASE_END, &sender->trouble);
        list_remove(&sender->sending, &load->link);
        load_destroy(load);
        if (!is_ended)
            return false;
    }
    return true;
}

static void work(struct work_item *work_item)
{
    struct sender *sender = CONTAINER_OF(work_item, struct sender, work_item);
    struct buffer card = {0};
    card_encode(&sender->card, &card);
    sender->went_well = (!sender->greets ||
                         broker_greet(sender->broker, &card, &sender->answers, &sender->trouble)) &&
                        renew_leases(sender) && deliver_loads(sender, &card);
    buffer_finish(&card);
}

static void start(struct sender *sender)
{
    bool has_outcomes = sender->played.count > 0 && sender->outage.is_working;
    if (sender->work_item.is_under_way || !(sender->is_tick_due || has_outcomes))
        return;
    sender->greets = sender->is_tick_due;
    sender->is_tick_due = false;
    buffer_finish(&sender->leases);
    sender->leases = sender->due_leases;
    sender->due_leases = (struct buffer){0};
    list_take_all(&sender->sending, &sender->played);
    threads_add(sender->threads, &sender->work_item);
}

/* Each version has a queue of its own, so all that is left to do about a stranger is to say so. */
static void note_version(struct sender *sender, const char *version)
{
    struct buffer line = {0};
    buffer_format(&line, "\n%.*s\n", (int)sizeof(struct version), version);
    if (!strstr(buffer_text(&sender->versions), line.data) &&
        sender->versions.size < MOST_VERSIONS_SIZE) {
        buffer_append(&sender->versions, line.data, line.size);
        if (strcmp(version, sender->card.version.text) != 0)
            journal("version-differs", "taking no jobs from a coordinator with %s: this is %s",
                    version, sender->card.version.text);
    }
    buffer_finish(&line);
}

static void done(struct work_item *work_item)
{
    struct sender *sender = CONTAINER_OF(work_item, struct sender, work_item);
    list_take_all(&sender->deferred, &sender->sending);
    LIST_EACH (struct delivery, answer, &sender->answers)
        note_version(sender, buffer_text(&answer->body));
    deliveries_finish(&sender->answers);
    if (outage_note(&sender->outage, sender->access, sender->went_well ? NULL : &sender->trouble))
        start(sender);
    else
        sender->refused(sender, &sender->trouble);
}

void sender_start(struct sender *sender, uv_loop_t *loop, const struct access *access,
                  const struct card *card)
{
    sender->access = access;
    sender->card = *card;
    sender->threads = threads_create(loop, 1);
    sender->work_item = (struct work_item){work, done};
    sender->broker = broker_create(access, card->id);
}

void sender_send(struct sender *sender, struct load *load)
{
    list_append(&sender->played, &load->link);
    start(sender);
}

static void note_leases(struct sender *sender, const struct list *loads)
{
    LIST_EACH (struct load, load, loads)
        buffer_append(&sender->due_leases, load->lease, strlen(load->lease) + 1);
}

void sender_tick(struct sender *sender, const struct list *loads)
{
    list_take_all(&sender->played, &sender->deferred);
    buffer_truncate(&sender->due_leases, 0);
    note_leases(sender, loads);
    note_leases(sender, &sender->played);
    sender->is_tick_due = true;
    start(sender);
}

static void take_leave(struct sender *sender, const struct list *unplayed)
{
    struct buffer card = {0};
    card_encode(&sender->card, &card);
    bool is_working = deliver_loads(sender, &card);
    LIST_EACH (struct load, load, unplayed)
        is_working = is_working && broker_update_lease(sender->broker, load->lease, LEASE_RETURN,
                                                       &sender->trouble);
    sender->card.slots = 0;
    buffer_truncate(&card, 0);
    card_encode(&sender->card, &card);
    if (is_working)
        broker_greet(sender->broker, &card, &sender->answers, &sender->trouble);
    buffer_finish(&card);
}

void sender_finish(struct sender *sender, struct list *unplayed)
{
    threads_destroy(sender->threads);
    list_take_all(&sender->sending, &sender->played);
    if (sender->outage.is_working)
        take_leave(sender, unplayed);
    broker_destroy(sender->broker);
    list_take_all(unplayed, &sender->sending);
    list_take_all(unplayed, &sender->deferred);
    for (struct load *load; (load = LIST_POP(unplayed, struct load));)
        load_destroy(load);
    deliveries_finish(&sender->answers);
    buffer_finish(&sender->due_leases);
    buffer_finish(&sender->leases);
    buffer_finish(&sender->versions);
}
