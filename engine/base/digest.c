#include "engine/base/digest.h"

#include <sodium.h>

struct digest digest_of(const void *data, size_t size)
{
    struct digest digest;
    crypto_hash_sha256(digest.bytes, size ? data : "", size);
    return digest;
}

struct digest_hex digest_hex(const struct digest *digest)
{
    struct digest_hex hex;
    sodium_bin2hex(hex.text, sizeof hex.text, digest->bytes, DIGEST_SIZE);
    return hex;
}

bool digest_equal(const struct digest *a, const struct digest *b)
{
    return sodium_memcmp(a->bytes, b->bytes, DIGEST_SIZE) == 0;
}
