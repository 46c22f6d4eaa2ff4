/* SHA-256 digests, which name sources and matches. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { DIGEST_SIZE = 32 };

struct digest {
    uint8_t bytes[DIGEST_SIZE];
};

struct digest_hex {
    char text[2 * DIGEST_SIZE + 1];
};

struct digest digest_of(const void *data, size_t size);
struct digest_hex digest_hex(const struct digest *digest);

/* Takes the same time wherever the two differ. */
bool digest_equal(const struct digest *a, const struct digest *b);
