#include "server/pool/remote/coordinator/outbox.h"

#include "server/pool/remote/catalogue.h"
#include "server/util/loop.h"

#include <stdlib.h>

/* One absence may only mean that the results are on their way to the loop. */
enum { MOST_ABSENCES = 2 };

/* A copy for the thread, since a batch may be answered, and its tasks freed, at any moment. */
struct parcel {
    struct link link;
    struct buffer bytes;
    struct digest hash; /* of a text */
    uint64_t number;    /* of a batch, and 0 for a text */
    enum lane lane;
};

static struct parcel *add_parcel(struct outbox *outbox)
{
    struct parcel *parcel = memory_zeroed(1, sizeof *parcel);
    list_append(&outbox->parcels, &parcel->link);
    return parcel;
}

static void drop_parcels(struct outbox *outbox)
{
    for (struct parcel *parcel; (parcel = LIST_POP(&outbox->parcels, struct parcel));) {
        buffer_finish(&parcel->bytes);
        free(parcel);
    }
}

static void pack_text(struct outbox *outbox, const struct digest *hash, const struct buffer *text)
{
    struct known *known = catalogue_look_up(outbox->catalogue, hash);
    if (known->sent_at > 0 && known->used_at - known->sent_at < BROKER_TEXT_SECONDS / 2.0)
        return;
    known->sent_at = known->used_at;
    struct parcel *parcel = add_parcel(outbox);
    parcel->hash = *hash;
    buffer_append(&parcel->bytes, text->data, text->size);
}

static struct digest pack_setting(struct outbox *outbox, const struct setting *setting)
{
    struct buffer text = {0};
    setting_encode(setting, &text);
    struct digest hash = digest_of(text.data, text.size);
    pack_text(outbox, &hash, &text);
    buffer_finish(&text);
    return hash;
}

static void pack_batch(struct outbox *outbox, struct batch *batch)
{
    struct manifest manifest = {outbox->coordinator, batch->number};
    const struct job *last = NULL;
    LIST_EACH (struct task, task, &batch->tasks) {
        const struct job *job = &task->job;
        struct manifest_job *entry = &manifest.jobs[manifest.count++];
        entry->seed = (char *)job->seed;
        entry->setting = last && job->setting == last->setting ? entry[-1].setting
                                                               : pack_setting(outbox, job->setting);
        entry->seats = (size_t)job_game(job)->seats;
        last = job;
        for (int seat = 0; seat < job_game(job)->seats; seat++) {
            entry->sources[seat] = job->sources[seat]->hash;
            pack_text(outbox, &entry->sources[seat], &job->sources[seat]->text);
        }
    }
    struct parcel *parcel = add_parcel(outbox);
    parcel->number = batch->number;
    parcel->lane = batch->lane;
    manifest_encode(&manifest, &parcel->bytes);
    batch->phase = BATCH_POSTED;
    batch->absences = 0;
}

static bool send_parcels(struct outbox *outbox)
{
    LIST_EACH (struct parcel, parcel, &outbox->parcels)
        if (!(parcel->number ? broker_post(outbox->broker, parcel->lane, parcel->number,
                                           &parcel->bytes, &outbox->trouble)
                             : broker_put_text(outbox->broker, &parcel->hash, &parcel->bytes,
                                               &outbox->trouble)))
            return false;
    return true;
}

static void work(struct work_item *work_item)
{
    struct outbox *outbox = CONTAINER_OF(work_item, struct outbox, work_item);
    buffer_truncate(&outbox->present, 0);
    outbox->went_well =
        send_parcels(outbox) &&
        (!outbox->counts || broker_list_posted(outbox->broker, &outbox->present, &outbox->trouble));
    drop_parcels(outbox);
}

static void forget_texts(struct outbox *outbox)
{
    LIST_EACH (struct known, known, outbox->catalogue)
        known->sent_at = 0;
}

static int by_number(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(uint64_t));
}

static void find_missing(struct outbox *outbox)
{
    const char *numbers = buffer_text(&outbox->present);
    size_t count = outbox->present.size / sizeof(uint64_t);
    if (count > 0)
        qsort(outbox->present.data, count, sizeof(uint64_t), by_number);
    LIST_EACH (struct batch, batch, outbox->batches) {
        if (batch->phase != BATCH_POSTED)
            continue;
        bool is_present = bsearch(&batch->number, numbers, count, sizeof(uint64_t), by_number);
        batch->absences = is_present ? 0 : batch->absences + 1;
        if (batch->absences >= MOST_ABSENCES) {
            batch->phase = BATCH_UNPOSTED;
            forget_texts(outbox);
        }
    }
}

static void done(struct work_item *work_item)
{
    struct outbox *outbox = CONTAINER_OF(work_item, struct outbox, work_item);
    outbox->is_failing = !outbox->went_well;
    if (outbox->is_failing) {
        outbox->error = outbox->trouble;
        forget_texts(outbox);
    } else if (outbox->counts) {
        find_missing(outbox);
    }
    outbox_flush(outbox);
}

static void start(struct outbox *outbox, bool counts)
{
    LIST_EACH (struct batch, batch, outbox->batches)
        if (batch->phase == BATCH_UNPOSTED && !outbox->is_failing)
            pack_batch(outbox, batch);
    outbox->counts = counts;
    if (counts || outbox->parcels.count > 0)
        threads_add(outbox->threads, &outbox->work_item);
}

void outbox_flush(struct outbox *outbox)
{
    if (!outbox->work_item.is_under_way) {
        start(outbox, outbox->is_count_due);
        outbox->is_count_due = false;
    }
}

void outbox_tick(struct outbox *outbox)
{
    outbox->is_count_due = true;
    outbox_flush(outbox);
}

void outbox_init(struct outbox *outbox, uv_loop_t *loop, const struct access *access,
                 struct id coordinator, struct list *batches, struct list *catalogue)
{
    *outbox = (struct outbox){
        .batches = batches,
        .catalogue = catalogue,
        .coordinator = coordinator,
        .broker = broker_create(access, coordinator),
        .threads = threads_create(loop, 1),
        .work_item = {work, done},
    };
}

void outbox_finish(struct outbox *outbox)
{
    threads_destroy(outbox->threads);
    broker_destroy(outbox->broker);
    drop_parcels(outbox);
    buffer_finish(&outbox->present);
}
