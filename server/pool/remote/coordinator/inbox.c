#include "server/pool/remote/coordinator/inbox.h"

static void work(struct work_item *work_item)
{
    struct inbox *inbox = CONTAINER_OF(work_item, struct inbox, work_item);
    inbox->went_well = broker_listen(inbox->broker, &inbox->deliveries, &inbox->trouble);
}

void inbox_read(struct inbox *inbox, struct wire in)
{
    struct card card;
    card_decode(&card, &in);
    struct mate *mate = in.broken ? NULL : crew_greet(&inbox->crew, &card);
    if (!mate || !mate->is_fit || in.left == 0)
        return;
    struct piece piece;
    piece_decode(&piece, &in);
    if (wire_done(&in) && mate_add_piece(mate, &piece)) {
        inbox->message(inbox, mate);
        buffer_finish(&mate->message);
    }
}

static void done(struct work_item *work_item)
{
    struct inbox *inbox = CONTAINER_OF(work_item, struct inbox, work_item);
    struct list deliveries = inbox->deliveries;
    inbox->deliveries = (struct list){0};
    inbox->is_listening = inbox->went_well;
    if (inbox->is_listening)
        threads_add(inbox->threads, work_item);
    else
        inbox->error = inbox->trouble;
    LIST_EACH (struct delivery, delivery, &deliveries)
        inbox_read(inbox, wire_open(delivery->body.data, delivery->body.size));
    deliveries_finish(&deliveries);
    inbox->listened(inbox);
}

void inbox_start(struct inbox *inbox, uv_loop_t *loop, const struct access *access,
                 struct id coordinator)
{
    inbox->broker = broker_create(access, coordinator);
    inbox->threads = threads_create(loop, 1);
    inbox->work_item = (struct work_item){work, done};
    error_set(&inbox->error, NULL, "the broker has not answered yet");
    threads_add(inbox->threads, &inbox->work_item);
}

void inbox_finish(struct inbox *inbox)
{
    threads_destroy(inbox->threads);
    broker_destroy(inbox->broker);
    deliveries_finish(&inbox->deliveries);
    crew_finish(&inbox->crew);
}

void inbox_tick(struct inbox *inbox)
{
    crew_tick(&inbox->crew);
    if (!inbox->work_item.is_under_way)
        threads_add(inbox->threads, &inbox->work_item);
}
