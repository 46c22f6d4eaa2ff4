#include "server/pool/remote/coordinator/crew.h"

#include "server/pool/remote/broker.h"
#include "server/util/journal.h"
#include "server/util/json.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_PEERS = 10000 };

struct peer *crew_find(const struct list *crew, struct id id)
{
    LIST_EACH (struct peer, peer, crew)
        if (strcmp(peer->card.id.text, id.text) == 0)
            return peer;
    return NULL;
}

static void remove_peer(struct list *crew, struct peer *peer, const char *event)
{
    if (event)
        journal(event, "worker=%s runs=%" PRIu64, peer->card.name, peer->runs);
    list_remove(crew, &peer->link);
    buffer_finish(&peer->message);
    free(peer);
}

static struct peer *add_peer(struct list *crew, const struct card *card)
{
    struct peer *peer = memory_zeroed(1, sizeof *peer);
    struct version ours = protocol_version();
    peer->card = *card;
    peer->is_fit = strcmp(card->version.text, ours.text) == 0;
    list_append(crew, &peer->link);
    if (peer->is_fit)
        journal("worker-joined", "worker=%s jobs=%" PRIu32, card->name, card->slots);
    else
        journal("worker-unfit", "worker=%s takes no jobs: it has %s, and this is %s", card->name,
                card->version.text, ours.text);
    return peer;
}

struct peer *crew_greet(struct list *crew, const struct card *card)
{
    struct peer *peer = crew_find(crew, card->id);
    if (card->slots == 0) {
        if (peer)
            remove_peer(crew, peer, "worker-left");
        return NULL;
    }
    if (!peer && crew->count < MOST_PEERS)
        peer = add_peer(crew, card);
    if (peer)
        peer->silent_ticks = 0;
    return peer;
}

bool peer_add_piece(struct peer *peer, const struct piece *piece)
{
    if (piece->offset == 0) {
        buffer_truncate(&peer->message, 0);
        peer->batch = piece->batch;
    }
    if (piece->batch != peer->batch || piece->offset != peer->message.size)
        return false;
    buffer_append(&peer->message, piece->data, piece->size);
    return peer->message.size == piece->total;
}

void peer_count_run(struct peer *peer)
{
    peer->runs++;
    peer->recent_runs[peer->ticks % CREW_RATE_SECONDS]++;
}

void crew_tick(struct list *crew)
{
    LIST_EACH (struct peer, peer, crew) {
        peer->recent_runs[++peer->ticks % CREW_RATE_SECONDS] = 0;
        if (++peer->silent_ticks > broker_lease_seconds())
            remove_peer(crew, peer, "worker-lost");
    }
}

void crew_finish(struct list *crew)
{
    LIST_EACH (struct peer, peer, crew)
        remove_peer(crew, peer, NULL);
}

size_t crew_slots(const struct list *crew)
{
    size_t slots = 0;
    LIST_EACH (struct peer, peer, crew)
        slots += peer->is_fit ? peer->card.slots : 0;
    return slots;
}

static double rate_of(const struct peer *peer)
{
    double runs = 0;
    for (int i = 0; i < CREW_RATE_SECONDS; i++)
        runs += peer->recent_runs[i];
    return runs / (peer->ticks < CREW_RATE_SECONDS ? peer->ticks + 1 : CREW_RATE_SECONDS);
}

json_t *crew_describe(const struct list *crew)
{
    json_t *workers = json_array();
    LIST_EACH (struct peer, peer, crew) {
        const struct card *card = &peer->card;
        json_array_append_new(
            workers, json_pack("{s:s, s:s, s:i, s:s, s:b, s:I, s:o, s:I}", "name", card->name, "id",
                               card->id.text, "jobs", (int)card->slots, "version",
                               card->version.text, "fit", peer->is_fit, "runs",
                               (json_int_t)peer->runs, "rate", json_rounded(rate_of(peer), 3),
                               "disagreements", (json_int_t)peer->disagreements));
    }
    return workers;
}
