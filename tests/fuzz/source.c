/* A bot's file, in whatever encoding. What is accepted must be UTF-8 with LF line ends. */
#include "engine/sandbox/source.h"

#include "engine/base/text.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

static void require_canonical(const struct buffer *text)
{
    REQUIRE(text->size <= SOURCE_MAX_SIZE);
    REQUIRE(strcspn(buffer_text(text), "\r") == text->size);
    fuzz_require_writable(json_stringn(buffer_text(text), text->size)); /* jansson checks UTF-8 */
}

/* Pieces of a source come back in error messages and logs. */
static void require_cleanable(const char *data, size_t size)
{
    struct buffer clean = {0};
    bool fitted = text_append_clean(&clean, data, size, size);
    REQUIRE(clean.size <= size && text_is_clean(clean.data, clean.size));
    REQUIRE(fitted == text_is_clean(data, size));
    buffer_finish(&clean);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct source source;
    struct error error = {0};
    if (fuzz_explained(source_decode(&source, (const char *)data, size, &error), &error))
        require_canonical(&source.text);
    source_finish(&source);
    require_cleanable((const char *)data, size);
    return 0;
}
