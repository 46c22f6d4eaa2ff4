#include "server/pool/remote/worker/load.h"

#include "server/pool/remote/catalogue.h"

#include <stdlib.h>

static const struct buffer *find_text(struct broker *broker, struct list *catalogue,
                                      const struct digest *hash, struct error *error)
{
    struct buffer *text = &catalogue_look_up(catalogue, hash)->text;
    if (text->size > 0)
        return text;
    if (!broker_get_text(broker, hash, text, error))
        return NULL;
    struct digest found = digest_of(buffer_text(text), text->size);
    if (digest_equal(&found, hash))
        return text;
    error_set(error, NULL, "the text with hash %s %s", digest_hex(hash).text,
              text->size > 0 ? "was changed on the way" : "is not at the broker");
    buffer_finish(text);
    return NULL;
}

static bool build_job(struct job_storage *storage, struct manifest_job *entry,
                      struct broker *broker, struct list *catalogue, struct error *error)
{
    storage->seed = string_copy(entry->seed);
    storage->job = (struct job){&storage->setting, storage->seed, .step_limit = JOB_TO_THE_END};
    const struct buffer *text = find_text(broker, catalogue, &entry->setting, error);
    if (!text)
        return false;
    struct wire in = wire_open(text->data, text->size);
    if (!setting_decode(&storage->setting, &in, error))
        return false;
    if (entry->seats != (size_t)job_game(&storage->job)->seats)
        return FAIL(error, "its bots do not fit its seats");
    for (int seat = 0; seat < job_game(&storage->job)->seats; seat++) {
        struct source *source = &storage->sources[seat];
        source->hash = entry->sources[seat];
        if (!(text = find_text(broker, catalogue, &source->hash, error)))
            return false;
        buffer_append(&source->text, text->data, text->size);
        storage->job.sources[seat] = source;
    }
    return true;
}

struct load *load_create(struct broker *broker, struct list *catalogue, struct delivery *delivery,
                         struct error *error)
{
    struct wire in = wire_open(delivery->body.data, delivery->body.size);
    struct manifest manifest;
    manifest_decode(&manifest, &in);
    struct load *load = memory_zeroed(1, sizeof *load + manifest.count * sizeof *load->tasks);
    *load = (struct load){.coordinator = manifest.coordinator,
                          .number = manifest.number,
                          .lane = delivery->lane,
                          .count = manifest.count};
    bool is_whole = wire_done(&in) || FAIL(error, "it cannot be read");
    for (size_t i = 0; i < load->count && is_whole; i++) {
        struct load_task *task = &load->tasks[i];
        is_whole = build_job(&task->storage, &manifest.jobs[i], broker, catalogue, error);
        task->task.job = task->storage.job;
        task->load = load;
    }
    manifest_finish(&manifest);
    if (!is_whole) {
        load_destroy(load);
        return NULL;
    }
    load->lease = delivery->lease;
    delivery->lease = NULL;
    return load;
}

void load_destroy(struct load *load)
{
    for (size_t i = 0; i < load->count; i++) {
        job_storage_finish(&load->tasks[i].storage);
        result_finish(&load->tasks[i].outcome.result);
    }
    free(load->lease);
    free(load);
}

bool load_deliver(const struct load *load, struct broker *broker, const struct buffer *card)
{
    struct buffer outcomes = {0};
    for (const struct load_task *task = load->tasks; task < load->tasks + load->count; task++)
        outcome_encode(&task->outcome, job_game(&task->task.job), &outcomes);

    bool is_taken = true;
    for (size_t offset = 0; offset < outcomes.size && is_taken; offset += BROKER_PIECE_SIZE) {
        size_t left = outcomes.size - offset;
        struct piece piece = {load->number, offset,
                              left < BROKER_PIECE_SIZE ? left : BROKER_PIECE_SIZE, outcomes.size,
                              outcomes.data + offset};
        struct buffer message = {0};
        buffer_append(&message, card->data, card->size);
        piece_encode(&piece, &message);
        is_taken = broker_write_to(broker, load->coordinator, &message) == RECEPTION_TAKEN;
        buffer_finish(&message);
    }
    buffer_finish(&outcomes);
    return is_taken;
}
