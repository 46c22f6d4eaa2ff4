#include "server/pool/remote/coordinator/crew.h"

#include "server/pool/remote/broker.h"
#include "server/util/journal.h"
#include "server/util/json.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_PEERS = 10000 };

struct mate *crew_find(const struct list *crew, struct id id)
{
    LIST_EACH (struct mate, mate, crew)
        if (strcmp(mate->card.id.text, id.text) == 0)
            return mate;
    return NULL;
}

static void remove_mate(struct list *crew, struct mate *mate, const char *event)
{
    if (event)
        journal(event, "worker=%s runs=%" PRIu64, mate->card.name, mate->runs);
    list_remove(crew, &mate->link);
    buffer_finish(&mate->message);
    free(mate);
}

static struct mate *add_mate(struct list *crew, const struct card *card)
{
    struct mate *mate = memory_zeroed(1, sizeof *mate);
    struct version ours = protocol_version();
    mate->card = *card;
    mate->is_fit = strcmp(card->version.text, ours.text) == 0;
    list_append(crew, &mate->link);
    if (mate->is_fit)
        journal("worker-joined", "worker=%s jobs=%" PRIu32, card->name, card->slots);
    else
        journal("worker-unfit", "worker=%s takes no jobs: it has %s, and this is %s", card->name,
                card->version.text, ours.text);
    return mate;
}

struct mate *crew_greet(struct list *crew, const struct card *card)
{
    struct mate *mate = crew_find(crew, card->id);
    if (card->slots == 0) {
        if (mate)
            remove_mate(crew, mate, "worker-left");
        return NULL;
    }
    if (!mate && crew->count < MOST_PEERS)
        mate = add_mate(crew, card);
    if (mate)
        mate->silent_ticks = 0;
    return mate;
}

bool mate_add_piece(struct mate *mate, const struct piece *piece)
{
    if (piece->offset == 0) {
        buffer_truncate(&mate->message, 0);
        mate->batch = piece->batch;
    }
    if (piece->batch != mate->batch || piece->offset != mate->message.size)
        return false;
    buffer_append(&mate->message, piece->data, piece->size);
    return mate->message.size == piece->total;
}

void mate_count_run(struct mate *mate)
{
    mate->runs++;
    mate->recent_runs[mate->ticks % CREW_RATE_SECONDS]++;
}

void crew_tick(struct list *crew)
{
    LIST_EACH (struct mate, mate, crew) {
        mate->recent_runs[++mate->ticks % CREW_RATE_SECONDS] = 0;
        if (++mate->silent_ticks > broker_lease_seconds())
            remove_mate(crew, mate, "worker-lost");
    }
}

void crew_finish(struct list *crew)
{
    LIST_EACH (struct mate, mate, crew)
        remove_mate(crew, mate, NULL);
}

size_t crew_slots(const struct list *crew)
{
    size_t slots = 0;
    LIST_EACH (struct mate, mate, crew)
        slots += mate->is_fit ? mate->card.slots : 0;
    return slots;
}

static double rate_of(const struct mate *mate)
{
    double runs = 0;
    for (int i = 0; i < CREW_RATE_SECONDS; i++)
        runs += mate->recent_runs[i];
    return runs / (mate->ticks < CREW_RATE_SECONDS ? mate->ticks + 1 : CREW_RATE_SECONDS);
}

json_t *crew_describe(const struct list *crew)
{
    json_t *workers = json_array();
    LIST_EACH (struct mate, mate, crew) {
        const struct card *card = &mate->card;
        json_array_append_new(
            workers, json_pack("{s:s, s:s, s:i, s:s, s:b, s:I, s:o, s:I}", "name", card->name, "id",
                               card->id.text, "jobs", (int)card->slots, "version",
                               card->version.text, "fit", mate->is_fit, "runs",
                               (json_int_t)mate->runs, "rate", json_rounded(rate_of(mate), 3),
                               "disagreements", (json_int_t)mate->disagreements));
    }
    return workers;
}
