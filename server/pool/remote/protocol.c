#include "server/pool/remote/protocol.h"

#include "engine/base/memory.h"
#include "engine/base/text.h"
#include "engine/games/registry.h"
#include "server/pool/local/local.h"
#include "server/util/random.h"

#include <stdlib.h>

/* Raise this when anything but the card changes, or the queue's layout in broker.c. */
enum { PROTOCOL_VERSION = 5 };

struct id id_at_random(void)
{
    struct id id;
    random_hex(id.text, sizeof id.text);
    return id;
}

/*
 * The built-in games go in as one hash, and their libraries also by name, so that a log shows
 * which differs. A host's game comes with its jobs.
 */
struct version protocol_version(void)
{
    struct buffer games = {0};
    struct buffer libraries = {0};
    for (size_t i = 0; i < registered_game_count; i++) {
        const struct game *game = registry_game(i);
        buffer_format(&games, "%s %u %s\n", game->name, game->version,
                      setting_game_engine(game).text);
        if (game->library)
            buffer_format(&libraries, ", %s", game->library);
    }
    struct digest hash = digest_of(games.data, games.size);
    buffer_finish(&games);

    struct version version;
    int length =
        snprintf(version.text, sizeof version.text,
                 "koth " KOTH_VERSION ", queue format %d, rules %.16s, %s%s", PROTOCOL_VERSION,
                 digest_hex(&hash).text, setting_engine(), buffer_text(&libraries));
    buffer_finish(&libraries);
    REQUIRE(length < (int)sizeof version.text);
    return version;
}

/* One clean line, into an array. */
static void get_line(struct wire *in, char *out, size_t room)
{
    char *text = wire_get_text(in, room - 1);
    bool is_sound = wire_check(in, text_is_clean(text, strlen(text)) && !strpbrk(text, "\n\t"));
    snprintf(out, room, "%s", is_sound ? text : "");
    free(text);
}

/* It becomes part of a subject, where a dot or a space would mean something. */
static void get_id(struct wire *in, struct id *id)
{
    get_line(in, id->text, sizeof id->text);
    wire_check(in, strspn(id->text, "0123456789abcdef") == sizeof id->text - 1);
}

void card_encode(const struct card *card, struct buffer *out)
{
    wire_put_text(out, card->id.text);
    wire_put_text(out, card->name);
    wire_put_text(out, card->version.text);
    wire_put_unsigned(out, card->slots);
}

void card_decode(struct card *card, struct wire *in)
{
    get_id(in, &card->id);
    get_line(in, card->name, sizeof card->name);
    get_line(in, card->version.text, sizeof card->version.text);
    card->slots = (uint32_t)wire_get_unsigned(in, LOCAL_MAX_WORKERS);
}

void piece_encode(const struct piece *piece, struct buffer *out)
{
    wire_put_unsigned(out, piece->batch);
    wire_put_unsigned(out, piece->total);
    wire_put_unsigned(out, piece->offset);
    wire_put_bytes(out, piece->data, piece->size);
}

void piece_decode(struct piece *piece, struct wire *in)
{
    piece->batch = wire_get_unsigned(in, INT64_MAX);
    piece->total = wire_get_unsigned(in, (uint64_t)BATCH_MAX_JOBS * MESSAGE_MAX_SIZE);
    piece->offset = wire_get_unsigned(in, piece->total);
    piece->data = wire_get_bytes(in, piece->total - piece->offset, &piece->size);
}

void manifest_encode(const struct manifest *manifest, struct buffer *out)
{
    wire_put_text(out, manifest->coordinator.text);
    wire_put_unsigned(out, manifest->number);
    wire_put_unsigned(out, manifest->count);
    for (const struct manifest_job *job = manifest->jobs; job < manifest->jobs + manifest->count;
         job++) {
        wire_put_bytes(out, &job->setting, sizeof job->setting);
        wire_put_unsigned(out, job->seats);
        wire_put_bytes(out, job->sources, job->seats * DIGEST_SIZE);
        wire_put_text(out, job->seed);
    }
}

void manifest_decode(struct manifest *manifest, struct wire *in)
{
    get_id(in, &manifest->coordinator);
    manifest->number = wire_get_unsigned(in, INT64_MAX);
    manifest->count = wire_get_unsigned(in, BATCH_MAX_JOBS);
    wire_check(in, manifest->count > 0);
    for (struct manifest_job *job = manifest->jobs; job < manifest->jobs + manifest->count; job++) {
        wire_get_exactly(in, &job->setting, sizeof job->setting);
        job->seats = wire_get_unsigned(in, GAME_MAX_SEATS);
        wire_get_exactly(in, job->sources, job->seats * DIGEST_SIZE);
        job->seed = wire_get_text(in, SEED_MAX_SIZE);
    }
}

void manifest_finish(struct manifest *manifest)
{
    for (size_t i = 0; i < manifest->count; i++)
        free(manifest->jobs[i].seed);
    manifest->count = 0;
}

void outcome_encode(const struct outcome *outcome, const struct game *game, struct buffer *out)
{
    wire_put_unsigned(out, outcome->was_played);
    if (!outcome->was_played)
        return;
    result_encode_seconds(outcome->result.seconds, out);
    result_encode(&outcome->result, game, out);
}

void outcome_decode(struct outcome *outcome, const struct game *game, struct wire *in)
{
    *outcome = (struct outcome){.was_played = wire_get_unsigned(in, true)};
    if (!outcome->was_played)
        return;
    double seconds = result_decode_seconds(in);
    result_decode(&outcome->result, game, in);
    outcome->result.seconds = seconds;
}
