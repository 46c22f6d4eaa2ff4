#include "server/pool/remote/coordinator/roster.h"

#include "server/pool/remote/broker.h"
#include "server/util/journal.h"
#include "server/util/json.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_MEMBERS = 10000 };

struct member *roster_find(const struct list *roster, struct id id)
{
    LIST_EACH (struct member, member, roster)
        if (strcmp(member->card.id.text, id.text) == 0)
            return member;
    return NULL;
}

static void remove_member(struct list *roster, struct member *member, const char *event)
{
    if (event)
        journal(event, "worker=%s runs=%" PRIu64, member->card.name, member->runs);
    list_remove(roster, &member->link);
    buffer_finish(&member->message);
    free(member);
}

static struct member *add_member(struct list *roster, const struct card *card)
{
    struct member *member = memory_zeroed(1, sizeof *member);
    struct version ours = protocol_version();
    member->card = *card;
    member->is_fit = strcmp(card->version.text, ours.text) == 0;
    list_append(roster, &member->link);
    if (member->is_fit)
        journal("worker-joined", "worker=%s jobs=%" PRIu32, card->name, card->slots);
    else
        journal("worker-unfit", "worker=%s takes no jobs: it has %s, and this is %s", card->name,
                card->version.text, ours.text);
    return member;
}

struct member *roster_greet(struct list *roster, const struct card *card)
{
    struct member *member = roster_find(roster, card->id);
    if (card->slots == 0) {
        if (member)
            remove_member(roster, member, "worker-left");
        return NULL;
    }
    if (!member && roster->count < MOST_MEMBERS)
        member = add_member(roster, card);
    if (member)
        member->silent_ticks = 0;
    return member;
}

bool member_add_piece(struct member *member, const struct piece *piece)
{
    if (piece->offset == 0) {
        buffer_truncate(&member->message, 0);
        member->batch = piece->batch;
    }
    if (piece->batch != member->batch || piece->offset != member->message.size)
        return false;
    buffer_append(&member->message, piece->data, piece->size);
    return member->message.size == piece->total;
}

void member_count_run(struct member *member)
{
    member->runs++;
    member->recent_runs[member->ticks % ROSTER_RATE_SECONDS]++;
}

void roster_tick(struct list *roster)
{
    LIST_EACH (struct member, member, roster) {
        member->recent_runs[++member->ticks % ROSTER_RATE_SECONDS] = 0;
        if (++member->silent_ticks > broker_lease_seconds())
            remove_member(roster, member, "worker-lost");
    }
}

void roster_finish(struct list *roster)
{
    LIST_EACH (struct member, member, roster)
        remove_member(roster, member, NULL);
}

size_t roster_slots(const struct list *roster)
{
    size_t slots = 0;
    LIST_EACH (struct member, member, roster)
        slots += member->is_fit ? member->card.slots : 0;
    return slots;
}

static double rate_of(const struct member *member)
{
    double runs = 0;
    for (int i = 0; i < ROSTER_RATE_SECONDS; i++)
        runs += member->recent_runs[i];
    return runs / (member->ticks < ROSTER_RATE_SECONDS ? member->ticks + 1 : ROSTER_RATE_SECONDS);
}

json_t *roster_describe(const struct list *roster)
{
    json_t *workers = json_array();
    LIST_EACH (struct member, member, roster) {
        const struct card *card = &member->card;
        json_array_append_new(
            workers, json_pack("{s:s, s:s, s:i, s:s, s:b, s:I, s:o, s:I}", "name", card->name, "id",
                               card->id.text, "jobs", (int)card->slots, "version",
                               card->version.text, "fit", member->is_fit, "runs",
                               (json_int_t)member->runs, "rate", json_rounded(rate_of(member), 3),
                               "disagreements", (json_int_t)member->disagreements));
    }
    return workers;
}
