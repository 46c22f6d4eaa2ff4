#include "engine/ranking/seeds.h"

#include <sodium.h>

static struct seed seed_from(const struct digest *digest)
{
    struct seed seed;
    sodium_bin2hex(seed.text, sizeof seed.text, digest->bytes, sizeof seed.text / 2);
    return seed;
}

struct seed seed_derive(const struct digest *key, int64_t series, uint32_t leg,
                        const struct job *job)
{
    struct buffer message = {0};
    wire_put_text(&message, job_game(job)->name);
    wire_put_signed(&message, series);
    wire_put_unsigned(&message, leg);
    if (job_game(job)->seats == 2) {
        bool swap = memcmp(&job->sources[0]->hash, &job->sources[1]->hash, DIGEST_SIZE) > 0;
        buffer_append(&message, &job->sources[swap]->hash, DIGEST_SIZE);
        buffer_append(&message, &job->sources[!swap]->hash, DIGEST_SIZE);
    }
    for (int seat = 0; seat < job_game(job)->seats && job_game(job)->seats > 2; seat++)
        buffer_append(&message, &job->sources[seat]->hash, DIGEST_SIZE);
    struct digest mac;
    crypto_auth_hmacsha256(mac.bytes, (const uint8_t *)message.data, message.size, key->bytes);
    buffer_finish(&message);

    return seed_from(&mac);
}

struct seed seed_numbered(const char *seed, size_t index)
{
    struct buffer message = {0};
    buffer_format(&message, "%zu %s", index, seed);
    struct digest digest = digest_of(message.data, message.size);
    buffer_finish(&message);
    return seed_from(&digest);
}
