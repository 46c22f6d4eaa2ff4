#include "server/util/random.h"

#include "engine/base/memory.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>

void random_hex(char *text, size_t size)
{
    uint8_t bytes[32];
    REQUIRE(size / 2 <= sizeof bytes);
    randombytes_buf(bytes, size / 2);
    sodium_bin2hex(text, size, bytes, size / 2);
}

struct seed random_short_seed(void)
{
    struct seed seed;
    snprintf(seed.text, sizeof seed.text, "%" PRIu32, randombytes_random());
    return seed;
}
